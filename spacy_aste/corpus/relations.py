"""From a labelling tool's spans and the relations between them to triplets."""

import re
from collections.abc import Hashable, Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple

from ..triplet import CharTriplet
from .records import SENTIMENTS, BadRecord, LeftOut, Record, read_sentiment

ASPECT, OPINION = "aspect", "opinion"
# These also match ASPEKT, OPINIA and opinion_term.
_ROLE_NAMES = {ASPECT: re.compile("asp|target", re.I), OPINION: re.compile("opin", re.I)}


class OffsetUnit(StrEnum):
    UTF16 = "utf-16"  # As JavaScript counts: most emoji are two.
    CHARACTERS = "characters"


class Hints(NamedTuple):
    """What a user says of an export where it is ambiguous."""

    aspect_labels: Sequence[str] | None = None
    opinion_labels: Sequence[str] | None = None
    offsets: OffsetUnit | None = None
    text_field: str | None = None


NO_HINTS = Hints()


class Marked(NamedTuple):
    span: tuple[int, int]
    label: str


class Relation(NamedTuple):
    """It may point either way. The spans' labels tell the aspect from the opinion."""

    one: Hashable
    other: Hashable
    label: object


def link_spans(
    text: str, spans: dict[Hashable, Marked], relations: Iterable[Relation], hints: Hints
) -> Record:
    record, unlinked = Record(text, []), dict(spans)
    for one, other, label in relations:
        if one not in spans or other not in spans:
            raise BadRecord(f"a relation joins the spans {one!r} and {other!r}, but one is missing")
        ends = spans[one], spans[other]
        roles = _find_roles(ends, hints)
        if roles[0] == roles[1]:
            phrases = " / ".join(text[slice(*end.span)] for end in ends)
            record.left_out.append(LeftOut(f"a relation between two {roles[0]}s", phrases))
            continue
        aspect, opinion = ends if roles[0] == ASPECT else ends[::-1]
        sentiment = read_sentiment(label)
        if sentiment not in SENTIMENTS.values():
            sentiment = (
                _named_sentiment(opinion.label) or _named_sentiment(aspect.label) or sentiment
            )
        record.triplets.append(CharTriplet.of(aspect.span, opinion.span, sentiment))
        unlinked.pop(one, None)
        unlinked.pop(other, None)
    record.left_out += [
        LeftOut("a phrase that is in no pair", text[slice(*span)]) for span, _ in unlinked.values()
    ]
    return record


def _find_roles(ends: tuple[Marked, Marked], hints: Hints) -> list[str]:
    """Where one end's role is known, the other may be labelled with its sentiment alone."""
    roles = [_role(end.label, hints) for end in ends]
    for i, end in enumerate(ends):
        if roles[i] is None and roles[1 - i] and _named_sentiment(end.label):
            roles[i] = ASPECT if roles[1 - i] == OPINION else OPINION
    if None in roles:
        raise BadRecord(
            f"the labels {ends[0].label!r} and {ends[1].label!r} do not show which is the aspect "
            "and which the opinion. Give --aspect-label and --opinion-label to convert, train or "
            "evaluate"
        )
    return [role for role in roles if role]


def _role(label: str, hints: Hints) -> str | None:
    for role, given in ((ASPECT, hints.aspect_labels), (OPINION, hints.opinion_labels)):
        if label.casefold() in (name.casefold() for name in given or ()):
            return role
    named = [role for role, name in _ROLE_NAMES.items() if name.search(label)]
    return named[0] if len(named) == 1 else None


def _named_sentiment(label: str) -> str | None:
    """The sentiment in a label such as NEG or opinion_positive. "Very positive" stays as it is."""
    parts = [
        part
        for part in re.findall(r"[^\W_]+", label)
        if not any(n.search(part) for n in _ROLE_NAMES.values())
    ]
    if any(read_sentiment(part) in SENTIMENTS.values() for part in parts):
        return read_sentiment(" ".join(parts))
    return None


def to_utf16(text: str, offset: int) -> int:
    return len(text[:offset].encode("utf-16-le", "surrogatepass")) // 2


def from_utf16(text: str, offset: int) -> int:
    """An offset past the end stays past it."""
    units = text.encode("utf-16-le", "surrogatepass")
    return len(units[: 2 * offset].decode("utf-16-le", "surrogatepass")) + max(
        0, offset - len(units) // 2
    )
