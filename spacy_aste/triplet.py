"""The triplet: as a plain record, as Spans, and in `Doc._.triplets` and `Span._.triplets`."""

import sys
import zlib
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import srsly
from spacy.tokens import Doc, Span
from spacy.tokens.underscore import Underscore

from .errors import AsteError


class Offsets(NamedTuple):
    """A range of characters, end excluded."""

    start: int
    end: int

    def cut(self, text: str) -> str:
        return text[self.start : self.end]

    def shifted(self, by: int) -> "Offsets":
        return Offsets(self.start + by, self.end + by)


# The fields of a triplet in every output, in order, with their types.
FIELDS: dict[str, type] = {
    "aspect": str,
    "aspect_start": int,
    "aspect_end": int,
    "opinion": str,
    "opinion_start": int,
    "opinion_end": int,
    "sentiment": str,
    "score": float,
}


class CharTriplet(NamedTuple):
    """A triplet by the characters of its text. Gold, predictions and outputs all take this form.

    Where the text names no aspect, `aspect` is the empty range at the opinion's start.
    """

    aspect: Offsets
    opinion: Offsets
    sentiment: str | None
    score: float = 1.0

    @classmethod
    def of(
        cls,
        aspect: tuple[int, int] | None,
        opinion: tuple[int, int],
        sentiment: str | None,
        score: float = 1.0,
    ) -> "CharTriplet":
        """From plain pairs. An aspect that is None or empty is put at the opinion's start."""
        if aspect is None or aspect[0] == aspect[1]:
            aspect = opinion[0], opinion[0]
        return cls(Offsets(*aspect), Offsets(*opinion), sentiment, score)

    @classmethod
    def from_dict(cls, fields: dict[str, Any]) -> "CharTriplet":
        """The reverse of `to_dict`."""
        aspect = fields["aspect_start"], fields["aspect_end"]
        opinion = fields["opinion_start"], fields["opinion_end"]
        return cls.of(aspect, opinion, fields["sentiment"], fields["score"])

    @property
    def has_aspect(self) -> bool:
        return self.aspect.start < self.aspect.end

    @property
    def pair(self) -> tuple[Offsets, Offsets]:
        return self.aspect, self.opinion

    def shifted(self, by: int) -> "CharTriplet":
        return self._replace(aspect=self.aspect.shifted(by), opinion=self.opinion.shifted(by))

    def to_dict(self, text: str) -> dict[str, Any]:
        """The values of `FIELDS`, with the phrases cut from `text`."""
        return self._to_dict(self.aspect.cut(text), self.opinion.cut(text))

    def _to_dict(self, aspect: str, opinion: str) -> dict[str, Any]:
        values = aspect, *self.aspect, opinion, *self.opinion, self.sentiment, self.score
        return dict(zip(FIELDS, values, strict=True))


@dataclass(frozen=True, slots=True)
class Triplet:
    """An opinion on an aspect. Unpacks to `aspect, opinion, sentiment`.

    The spans are the tokens that cover the phrases. A phrase can end inside a token, as "soup"
    does in `soup!!!The`, so the offsets say exactly where it is. Where the text names no aspect,
    `aspect` is an empty Span at the opinion's start. `sentiment` is None for a bare pair.
    `topic` is None unless `aste_topics` found one that fits.
    """

    aspect: Span
    opinion: Span
    sentiment: str | None
    score: float = 1.0
    aspect_offsets: Offsets = field(default=Offsets(0, 0), kw_only=True)
    opinion_offsets: Offsets = field(default=Offsets(0, 0), kw_only=True)
    topic: str | None = field(default=None, kw_only=True)

    def __post_init__(self) -> None:
        aspect, opinion = self.aspect, self.opinion
        if not isinstance(aspect, Span) or not isinstance(opinion, Span) or not opinion:
            raise AsteError(
                "A triplet's aspect and opinion must be Spans, and only the aspect may be empty: "
                f"{aspect!r}, {opinion!r}"
            )
        opinion_at = _within(opinion, self.opinion_offsets)
        object.__setattr__(self, "opinion_offsets", opinion_at)
        if aspect:
            object.__setattr__(self, "aspect_offsets", _within(aspect, self.aspect_offsets))
        else:
            object.__setattr__(self, "aspect", opinion[:0])
            object.__setattr__(self, "aspect_offsets", Offsets(opinion_at.start, opinion_at.start))
        register_extensions()

    @classmethod
    def from_offsets(
        cls,
        doc: Doc,
        aspect: tuple[int, int] | None,
        opinion: tuple[int, int],
        sentiment: str | None,
        score: float = 1.0,
        *,
        topic: str | None = None,
    ) -> "Triplet":
        """Build a triplet from character offsets, which need not fall on token boundaries.

        doc: The Doc whose text the offsets count.
        aspect: The aspect's start and end. None, or an empty range, where none is named.
        opinion: The opinion's start and end.
        sentiment: Its label, or None for a bare pair.
        score: How likely the triplet is to be right.
        topic: The name of its topic, if it has one.
        """
        record = CharTriplet.of(aspect, opinion, sentiment, score)
        opinion_span = _cover(doc, record.opinion)
        aspect_span = _cover(doc, record.aspect) if record.has_aspect else doc[:0]
        if aspect_span is None or opinion_span is None or record.aspect.start > record.aspect.end:
            raise AsteError(
                f"The offsets {tuple(record.aspect)} and {tuple(opinion)} do not mark phrases of "
                "the text. Are they from another text?"
            )
        return cls(
            aspect_span,
            opinion_span,
            sentiment,
            score,
            aspect_offsets=record.aspect,
            opinion_offsets=record.opinion,
            topic=topic,
        )

    @property
    def record(self) -> CharTriplet:
        return CharTriplet(self.aspect_offsets, self.opinion_offsets, self.sentiment, self.score)

    def __iter__(self) -> Iterator[Any]:
        return iter((self.aspect, self.opinion, self.sentiment))

    def to_dict(self) -> dict[str, Any]:
        """The exact phrases and their character offsets, as in an output file, and any topic."""
        fields = self.record._to_dict(*_phrases(self))
        return fields if self.topic is None else fields | {"topic": self.topic}


class _Triplets(list[Any]):
    """A list of Triplets, which turn into their dicts on the way through `Doc.to_json`.

    spaCy has no hook for that. It passes the getter's list to `srsly.is_json_serializable`, which
    first looks for `__call__` on it, and then puts the same list in its result.
    """

    def __getattr__(self, name: str) -> Any:
        if sys._getframe(1).f_code is srsly.is_json_serializable.__code__:
            self[:] = [item.to_dict() if isinstance(item, Triplet) else item for item in self]
        raise AttributeError(f"'list' object has no attribute '{name}'")

    def __reduce__(self) -> tuple[type, tuple[list[Any]]]:
        return list, (list(self),)


def _within(span: Span, offsets: Offsets) -> Offsets:
    """The span's own offsets stand in for none, or after `dataclasses.replace` has swapped it."""
    start, end = offsets
    fits = span.start_char <= start < end <= span.end_char
    return Offsets(start, end) if fits else Offsets(span.start_char, span.end_char)


def _cover(doc: Doc, offsets: Offsets) -> Span | None:
    start, end = offsets
    if not len(doc) or not 0 <= start < end <= doc[-1].idx + len(doc[-1]):
        return None
    span = doc.char_span(start, end, alignment_mode="expand")
    covers = span is not None and span.start_char <= start and end <= span.end_char
    return span if covers else None


def _phrases(triplet: Triplet) -> tuple[str, str]:
    aspect, opinion = triplet.aspect, triplet.opinion
    return (
        triplet.aspect_offsets.shifted(-aspect.start_char).cut(aspect.text),
        triplet.opinion_offsets.shifted(-opinion.start_char).cut(opinion.text),
    )


# Each triplet is one `user_data` entry in the form of a Span extension on its aspect, because
# spaCy moves those along in `Doc.from_docs` and `Span.as_doc`. `as_doc` also copies the entries
# outside its span. The phrases in the value expose such strays, and the checksum in the name keeps
# one from overwriting a real entry when Docs are joined.
_NAME_PREFIX = "aste.v1."
# Tells a Doc that has no triplets from one that nobody has annotated.
_ANNOTATED = "aste.annotated"
_Key = tuple[str, str, int, int]
# Spares a loop over a long Doc's sentences from scanning every entry for each sentence.
_sorted_keys: "WeakKeyDictionary[Doc, tuple[dict, int, list[_Key]]]" = WeakKeyDictionary()


def _entries(doc: Doc) -> dict[Any, Any]:
    return doc.user_data  # spaCy's type for it allows only string keys.


def store_triplets(
    doc: Doc, triplets: Iterable[CharTriplet], text: str, topics: Iterable[str | None] = ()
) -> None:
    """Replace the Doc's triplets. `text` is the Doc's, which spaCy would build anew each time."""
    register_extensions()
    for key in _find_keys(doc) + _find_keys(doc, _ANNOTATED):
        del _entries(doc)[key]
    _entries(doc)["._.", _ANNOTATED, 0, 0] = True
    _sorted_keys.pop(doc, None)
    for (aspect, opinion, sentiment, score), topic in zip_longest(triplets, topics):
        content = (aspect.cut(text), opinion.start - aspect.start, opinion.cut(text), sentiment)
        name = f"{_NAME_PREFIX}{zlib.crc32(ascii(content).encode()):08x}"
        value = (*content, float(score), *([] if topic is None else [topic]))
        _entries(doc)["._.", name, aspect.start, aspect.end] = value


def is_annotated(doc: Doc) -> bool:
    """Whether triplets were ever set on `doc`, be it none. Version 0.1 did not record this."""
    return bool(_find_keys(doc, _ANNOTATED))


def _find_keys(doc: Doc, prefix: str = _NAME_PREFIX) -> list[_Key]:
    return [
        key
        for key in _entries(doc)
        if isinstance(key, tuple) and len(key) == 4 and str(key[1]).startswith(prefix)
    ]


def _read_triplets(doc: Doc, keys: Iterable[_Key]) -> list[Triplet]:
    triplets = []
    for key in keys:
        aspect, shift, opinion, sentiment, score, *more = _entries(doc)[key]
        topic = more[0] if more else None
        aspect_at = Offsets(key[2], key[3])
        opinion_at = Offsets(key[2] + shift, key[2] + shift + len(opinion))
        try:
            triplet = Triplet.from_offsets(
                doc, aspect_at, opinion_at, sentiment, score, topic=topic
            )
        except AsteError:
            continue
        if _phrases(triplet) == (aspect, opinion):
            triplets.append(triplet)
    return sorted(triplets, key=lambda t: (t.aspect_offsets, t.opinion_offsets))


def get_doc_triplets(doc: Doc) -> list[Triplet]:
    return _Triplets(_read_triplets(doc, _find_keys(doc)))


def set_doc_triplets(doc: Doc, triplets: Iterable[Triplet | tuple | dict[str, Any]]) -> None:
    """Replace the triplets of `doc` by `triplets`: Triplets, their arguments or their dicts."""
    text, records, topics = doc.text, [], []
    for item in triplets:
        if isinstance(item, dict):
            fields = item
        else:
            fields = (item if isinstance(item, Triplet) else Triplet(*item)).to_dict()
        if missing := [name for name in FIELDS if name not in fields]:
            raise AsteError(f"The triplet {fields} lacks the fields {missing}.")
        record = CharTriplet.from_dict(fields)
        # A triplet from another Doc is welcome where the text is the same.
        phrases = fields["aspect"], fields["opinion"]
        if (record.aspect.cut(text), record.opinion.cut(text)) != phrases:
            raise AsteError(f"The triplet {phrases} belongs to another text.")
        records.append(record)
        topics.append(fields.get("topic"))
    store_triplets(doc, records, text, topics)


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


def _has_other_extension() -> bool:
    """Whether the program has a `triplets` extension of its own."""
    for extensions in (Underscore.doc_extensions, Underscore.span_extensions):
        if "triplets" in extensions:
            _, _, getter, _ = extensions["triplets"]
            if getattr(getter, "__module__", None) != __name__:
                return True
    return False


def register_extensions(*, if_free: bool = False) -> None:
    """Add `Doc._.triplets` and `Span._.triplets`.

    if_free: Where the program has its own extension of that name, do nothing and raise no error.
    """
    if _has_other_extension():
        if not if_free:
            raise AsteError(
                "This program has its own `triplets` extension on Doc or Span, and spacy-aste "
                "needs that name. Give the program's extension another name."
            )
        return
    if "triplets" not in Underscore.doc_extensions:
        Doc.set_extension("triplets", getter=get_doc_triplets, setter=set_doc_triplets)
    if "triplets" not in Underscore.span_extensions:
        Span.set_extension("triplets", getter=get_span_triplets)


def _register_on_first_read(underscore: Underscore) -> Any:
    if not underscore.has("triplets"):
        register_extensions(if_free=True)
    return underscore.get("triplets")


# spaCy imports this package in every program, so the name stays free until it is used. Reading
# stored Docs is a use too, and this is the only place where it shows.
Underscore.triplets = property(_register_on_first_read)  # type: ignore[attr-defined]
