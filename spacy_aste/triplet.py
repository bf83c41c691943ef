"""`Triplet`, and the `Doc._.triplets` and `Span._.triplets` extensions."""

import zlib
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from spacy.tokens import Doc, Span

from .errors import AsteError


class Offsets(NamedTuple):
    """A range of characters, end excluded."""

    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Triplet:
    """An opinion on an aspect. Unpacks to `aspect, opinion, sentiment`.

    The spans are the tokens that cover the phrases. A phrase can end inside a token, as "soup"
    does in `soup!!!The`, so the offsets say exactly where it is. `sentiment` is None for a bare
    aspect-opinion pair.
    """

    aspect: Span
    opinion: Span
    sentiment: str | None
    score: float = 1.0
    aspect_offsets: Offsets = field(default=Offsets(0, 0), kw_only=True)
    opinion_offsets: Offsets = field(default=Offsets(0, 0), kw_only=True)

    def __post_init__(self) -> None:
        for name, span in (("aspect_offsets", self.aspect), ("opinion_offsets", self.opinion)):
            if not isinstance(span, Span) or len(span) == 0:
                raise AsteError(f"A triplet's aspect and opinion must be non-empty Spans: {span!r}")
            start, end = getattr(self, name)
            # Also true after `dataclasses.replace` has swapped a span.
            if not span.start_char <= start < end <= span.end_char:
                object.__setattr__(self, name, Offsets(span.start_char, span.end_char))

    @classmethod
    def from_offsets(
        cls,
        doc: Doc,
        aspect: tuple[int, int],
        opinion: tuple[int, int],
        sentiment: str | None,
        score: float = 1.0,
    ) -> "Triplet":
        """Build a triplet from character offsets, which need not fall on token boundaries."""
        aspect_span, opinion_span = _cover(doc, *aspect), _cover(doc, *opinion)
        if aspect_span is None or opinion_span is None:
            raise AsteError(
                f"The offsets {tuple(aspect)} and {tuple(opinion)} do not mark phrases of the "
                "text. Are they from another text?"
            )
        return cls(
            aspect_span,
            opinion_span,
            sentiment,
            score,
            aspect_offsets=Offsets(*aspect),
            opinion_offsets=Offsets(*opinion),
        )

    def __iter__(self) -> Iterator[Any]:
        return iter((self.aspect, self.opinion, self.sentiment))

    def to_dict(self) -> dict[str, Any]:
        """The exact phrases and their character offsets, as in an output file."""
        return {
            "aspect": _exact_text(self.aspect, self.aspect_offsets),
            "aspect_start": self.aspect_offsets.start,
            "aspect_end": self.aspect_offsets.end,
            "opinion": _exact_text(self.opinion, self.opinion_offsets),
            "opinion_start": self.opinion_offsets.start,
            "opinion_end": self.opinion_offsets.end,
            "sentiment": self.sentiment,
            "score": self.score,
        }


def _cover(doc: Doc, start: int, end: int) -> Span | None:
    if not len(doc) or not 0 <= start < end <= doc[-1].idx + len(doc[-1]):
        return None
    span = doc.char_span(start, end, alignment_mode="expand")
    covers = span is not None and span.start_char <= start and end <= span.end_char
    return span if covers else None


def _exact_text(span: Span, offsets: Offsets) -> str:
    return span.text[offsets.start - span.start_char : offsets.end - span.start_char]


class StoredTriplet(NamedTuple):
    """A triplet as plain values, which is what `Doc.user_data` can carry."""

    aspect_start: int
    aspect: str
    opinion_start: int
    opinion: str
    sentiment: str | None
    score: float


# Each triplet is one `user_data` entry in the form of a Span extension on its aspect, because
# spaCy moves those along in `Doc.from_docs` and `Span.as_doc`. `as_doc` also copies the entries
# outside its span. The phrases in the value expose such strays, and the checksum in the name keeps
# one from overwriting a real entry when Docs are joined.
_NAME_PREFIX = "aste.v1."
_Key = tuple[str, str, int, int]
# Spares a loop over a long Doc's sentences from scanning every entry for each sentence.
_sorted_keys: "WeakKeyDictionary[Doc, tuple[dict, int, list[_Key]]]" = WeakKeyDictionary()


def _entries(doc: Doc) -> dict[Any, Any]:
    return doc.user_data  # spaCy's type for it allows only string keys.


def store_triplets(doc: Doc, triplets: Iterable[StoredTriplet]) -> None:
    """Replace the Doc's triplets."""
    for key in _find_keys(doc):
        del _entries(doc)[key]
    _sorted_keys.pop(doc, None)
    for start, aspect, opinion_start, opinion, sentiment, score in triplets:
        content = (aspect, opinion_start - start, opinion, sentiment)
        name = f"{_NAME_PREFIX}{zlib.crc32(ascii(content).encode()):08x}"
        _entries(doc)["._.", name, start, start + len(aspect)] = (*content, score)


def _find_keys(doc: Doc) -> list[_Key]:
    return [
        key
        for key in _entries(doc)
        if isinstance(key, tuple) and len(key) == 4 and str(key[1]).startswith(_NAME_PREFIX)
    ]


def _read_triplets(doc: Doc, keys: Iterable[_Key]) -> list[Triplet]:
    triplets = []
    for key in keys:
        aspect, shift, opinion, sentiment, score = _entries(doc)[key]
        aspect_at = Offsets(key[2], key[3])
        opinion_at = Offsets(key[2] + shift, key[2] + shift + len(opinion))
        try:
            triplet = Triplet.from_offsets(doc, aspect_at, opinion_at, sentiment, score)
        except AsteError:
            continue
        found = _exact_text(triplet.aspect, aspect_at), _exact_text(triplet.opinion, opinion_at)
        if found == (aspect, opinion):
            triplets.append(triplet)
    return sorted(triplets, key=lambda t: (t.aspect_offsets, t.opinion_offsets))


def get_doc_triplets(doc: Doc) -> list[Triplet]:
    return _read_triplets(doc, _find_keys(doc))


def set_doc_triplets(doc: Doc, triplets: Iterable[Triplet | tuple]) -> None:
    stored = []
    for item in triplets:
        triplet = item if isinstance(item, Triplet) else Triplet(*item)
        record = triplet.to_dict()
        # A triplet from another Doc is welcome where the text is the same.
        aspect, opinion = triplet.aspect_offsets, triplet.opinion_offsets
        if (
            Triplet.from_offsets(doc, aspect, opinion, triplet.sentiment, triplet.score).to_dict()
            != record
        ):
            raise AsteError(f"The triplet {tuple(triplet)} belongs to another text.")
        record["score"] = float(triplet.score)
        stored.append(StoredTriplet(*(record[name] for name in StoredTriplet._fields)))
    store_triplets(doc, stored)


def get_span_triplets(span: Span) -> list[Triplet]:
    doc, data = span.doc, _entries(span.doc)
    known_data, known_size, keys = _sorted_keys.get(doc, (None, 0, []))
    if known_data is not data or known_size != len(data):
        keys = sorted(_find_keys(doc), key=lambda key: key[2])
        _sorted_keys[doc] = (data, len(data), keys)
    start, end = span.start_char, span.end_char
    first, last = (bisect_left(keys, at, key=lambda key: key[2]) for at in (start, end))
    return [
        triplet
        for triplet in _read_triplets(doc, keys[first:last])
        if start <= triplet.opinion_offsets.start
        and max(triplet.aspect_offsets.end, triplet.opinion_offsets.end) <= end
    ]


Doc.set_extension("triplets", getter=get_doc_triplets, setter=set_doc_triplets, force=True)
Span.set_extension("triplets", getter=get_span_triplets, force=True)
