"""`Record`: a text and its gold triplets, which every format is read into."""

import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from spacy.language import Language
from spacy.tokens import Doc

from ..errors import AsteError
from ..triplet import StoredTriplet, store_triplets
from ..words import has_room_for_a_pair, split_sentences
from .spacing import restore_spaces

SENTIMENTS = {"POS": "positive", "NEG": "negative", "NEU": "neutral"}


class BadRecord(AsteError):
    """Raised by a format's parser. The reader adds the file and the line."""


class GoldTriplet(NamedTuple):
    """Spans are (start, end) in characters."""

    aspect: tuple[int, int]
    opinion: tuple[int, int]
    sentiment: str | None


class LeftOut(NamedTuple):
    """An annotation in a file that cannot be a triplet."""

    reason: str
    example: str


@dataclass
class Record:
    text: str
    triplets: list[GoldTriplet]
    left_out: list[LeftOut] = field(default_factory=list)

    @classmethod
    def from_tokens(cls, tokens: Sequence[str], triplets: Sequence[GoldTriplet]) -> "Record":
        """Restore the text's spacing. Here the triplets' spans count tokens."""
        starts, text = [], ""
        for token, space in zip(tokens, restore_spaces(tokens), strict=True):
            starts.append(len(text))
            text += token + " " * space

        def characters(span: tuple[int, int]) -> tuple[int, int]:
            start, last = span[0], span[1] - 1
            if not 0 <= start <= last < len(tokens):
                raise BadRecord(f"the span {start}..{last} is not within the {len(tokens)} tokens")
            return starts[start], starts[last] + len(tokens[last])

        return cls(text, [GoldTriplet(characters(a), characters(o), s) for a, o, s in triplets])

    @classmethod
    def from_doc(cls, doc: Doc) -> "Record":
        triplets = [
            GoldTriplet(t.aspect_offsets, t.opinion_offsets, t.sentiment) for t in doc._.triplets
        ]
        return cls(doc.text, triplets)

    def sentences(self) -> Iterator["Record"]:
        """Each sentence that has room for a pair, with the triplets that lie inside it."""
        waiting = sorted(self.triplets, key=lambda triplet: triplet.aspect, reverse=True)
        for words in split_sentences(self.text):
            start, end, inside = words[0].start, words[-1].end, []
            while waiting and waiting[-1].aspect[0] < end:
                a, o, label = waiting.pop()
                if start <= min(*a, *o) and max(*a, *o) <= end:
                    inside.append(
                        GoldTriplet(
                            (a[0] - start, a[1] - start), (o[0] - start, o[1] - start), label
                        )
                    )
            if has_room_for_a_pair(words):
                yield Record(self.text[start:end], inside)

    def to_doc(self, nlp: Language) -> Doc:
        if len(self.text) > nlp.max_length:
            raise AsteError(
                f"A text has {len(self.text):,} characters. The limit is {nlp.max_length:,}."
            )
        doc = nlp.make_doc(self.text)
        store_triplets(
            doc,
            [
                StoredTriplet(
                    a[0], self.text[a[0] : a[1]], o[0], self.text[o[0] : o[1]], sentiment, 1.0
                )
                for a, o, sentiment in self.triplets
            ],
        )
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
