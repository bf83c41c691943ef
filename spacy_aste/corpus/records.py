"""`Record`: a text and its gold triplets, which every format is read into."""

import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from spacy.language import Language
from spacy.tokens import Doc

from ..errors import AsteError
from ..text.words import has_content, split_sentences
from ..triplet import CharTriplet, Offsets, store_triplets
from .spacing import restore_spaces

SENTIMENTS = {"POS": "positive", "NEG": "negative", "NEU": "neutral"}


class BadRecord(AsteError):
    """Raised by a format's parser. The reader adds the file and the line."""


class LeftOut(NamedTuple):
    """An annotation in a file that cannot be a triplet."""

    reason: str
    example: str


@dataclass
class Record:
    text: str
    triplets: list[CharTriplet]
    left_out: list[LeftOut] = field(default_factory=list)

    @classmethod
    def from_tokens(cls, tokens: Sequence[str], triplets: Sequence[CharTriplet]) -> "Record":
        """Restore the text's spacing. Here the triplets' spans count tokens."""
        starts, text = [], ""
        for token, space in zip(tokens, restore_spaces(tokens), strict=True):
            starts.append(len(text))
            text += token + " " * space

        def characters(span: Offsets) -> tuple[int, int]:
            start, last = span.start, span.end - 1
            if not 0 <= start <= last < len(tokens):
                raise BadRecord(f"the span {start}..{last} is not within the {len(tokens)} tokens")
            return starts[start], starts[last] + len(tokens[last])

        placed = [
            CharTriplet.of(
                characters(t.aspect) if t.has_aspect else None, characters(t.opinion), t.sentiment
            )
            for t in triplets
        ]
        return cls(text, placed)

    @classmethod
    def from_doc(cls, doc: Doc) -> "Record":
        return cls(doc.text, [triplet.record._replace(score=1.0) for triplet in doc._.triplets])

    def sentences(self) -> Iterator["Record"]:
        """Each sentence that has a word, with the triplets that lie inside it."""
        waiting = sorted(self.triplets, key=lambda triplet: triplet.aspect, reverse=True)
        for words in split_sentences(self.text):
            start, end, inside = words[0].start, words[-1].end, []
            while waiting and waiting[-1].aspect.start < end:
                triplet = waiting.pop()
                edges = *triplet.aspect, *triplet.opinion
                if start <= min(edges) and max(edges) <= end:
                    inside.append(triplet.shifted(-start))
            if has_content(words):
                yield Record(self.text[start:end], inside)

    def check_length(self, nlp: Language) -> None:
        if len(self.text) > nlp.max_length:
            raise AsteError(
                f"A text has {len(self.text):,} characters. The limit is {nlp.max_length:,}."
            )

    def to_doc(self, nlp: Language) -> Doc:
        """The text as `nlp` tokenises it, with the triplets in `Doc._.triplets`."""
        self.check_length(nlp)
        doc = nlp.make_doc(self.text)
        store_triplets(doc, self.triplets, self.text)
        return doc


def read_sentiment(label: object) -> str | None:
    """Spell out POS, NEG and NEU. Any other label is the user's own, and stays."""
    if label is None or label == "":
        return None
    if isinstance(label, bool) or not isinstance(label, str | int):
        raise BadRecord(f"the sentiment {label!r} is not a label")
    name = unicodedata.normalize("NFKC", str(label)).strip().rstrip(".")
    if name.lower() in SENTIMENTS.values():
        return name.lower()
    return SENTIMENTS.get(name.upper(), name)
