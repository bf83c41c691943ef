"""From a labelling tool's spans and the relations between them to triplets."""

import re
from collections.abc import Container, Hashable, Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from ..triplet import CharTriplet
from .records import SENTIMENTS, BadRecord, LeftOut, Record, read_sentiment

ASPECT, OPINION = "aspect", "opinion"
# These also match ASPEKT, OPINIA and opinion_term.
_ROLE_NAMES = {ASPECT: re.compile("asp|target", re.I), OPINION: re.compile("opin", re.I)}
# As `extract --tasks` writes it, with any label of the model's. "opinion_term" is only a role.
_OWN_SENTIMENT = re.compile(
    rf"{OPINION}_(?!(?:term|word|phrase|span|expression)s?$)(?P<sentiment>.+)", re.I
)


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
    choice: str = ""  # In Label Studio, a sentiment may be a choice on one span.


class Relation(NamedTuple):
    """It may point either way. The spans' labels tell the aspect from the opinion."""

    one: Hashable
    other: Hashable
    label: object


class Markup(NamedTuple):
    """One text of an export, as it was marked."""

    text: str
    spans: dict[Hashable, Marked]
    relations: Sequence[Relation]
    left_out: Sequence[LeftOut] = ()

    def linked(self, hints: Hints) -> Iterator[tuple[Relation, list[Marked], list[str]]]:
        """Each relation with its two spans and their roles."""
        for relation in self.relations:
            one, other = relation.one, relation.other
            if one not in self.spans or other not in self.spans:
                raise BadRecord(
                    f"a relation joins the spans {one!r} and {other!r}, but one is missing"
                )
            ends = [self.spans[one], self.spans[other]]
            yield relation, ends, _find_roles(ends, hints)

    def aspect_labels(self, hints: Hints) -> set[str]:
        """The labels of the spans that its relations show to be aspects."""
        return {
            end.label
            for _, ends, roles in self.linked(hints)
            for end, role in zip(ends, roles, strict=True)
            if role == ASPECT
        }


def link_spans(markup: Markup, hints: Hints, *, aspect_labels: Container[str]) -> Record:
    """A relation is a triplet, and so is an opinion that has a sentiment and stands alone.

    markup: The text with its spans and relations.
    hints: What the user says of the labels.
    aspect_labels: The labels that aspects have anywhere in the export. Some projects label them
        with the sentiment, and there a lone "negative" span is no opinion.
    """
    text, alone = markup.text, dict(markup.spans)
    record = Record(text, [], list(markup.left_out))
    for relation, ends, roles in markup.linked(hints):
        if roles[0] == roles[1]:
            phrases = " / ".join(text[slice(*end.span)] for end in ends)
            record.left_out.append(LeftOut(f"a relation between two {roles[0]}s", phrases))
            continue
        aspect, opinion = ends if roles[0] == ASPECT else ends[::-1]
        sentiment = read_sentiment(relation.label or opinion.choice or aspect.choice)
        if sentiment not in SENTIMENTS.values():
            sentiment = (
                _named_sentiment(opinion.label) or _named_sentiment(aspect.label) or sentiment
            )
        record.triplets.append(CharTriplet.of(aspect.span, opinion.span, sentiment))
        alone.pop(relation.one, None)
        alone.pop(relation.other, None)
    for marked in alone.values():
        role, phrase = _role(marked.label, hints), text[slice(*marked.span)]
        is_opinion = role == OPINION or (role is None and marked.label not in aspect_labels)
        if is_opinion and (sentiment := _own_sentiment(marked, hints)):
            record.triplets.append(CharTriplet.of(None, marked.span, sentiment))
        elif role == OPINION:
            record.left_out.append(LeftOut("an opinion with no aspect and no sentiment", phrase))
        else:
            record.left_out.append(LeftOut("a phrase that is in no pair", phrase))
    return record


def _own_sentiment(opinion: Marked, hints: Hints) -> str | None:
    if opinion.choice and _role(opinion.label, hints) == OPINION:
        return read_sentiment(opinion.choice)
    own = _OWN_SENTIMENT.fullmatch(opinion.label)
    if own and not _is_among(opinion.label, hints.opinion_labels):
        return read_sentiment(own["sentiment"])
    return _named_sentiment(opinion.label)


def _find_roles(ends: Sequence[Marked], hints: Hints) -> list[str]:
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
        if _is_among(label, given):
            return role
    named = [role for role, name in _ROLE_NAMES.items() if name.search(label)]
    return named[0] if len(named) == 1 else None


def _is_among(label: str, names: Sequence[str] | None) -> bool:
    return label.casefold() in (name.casefold() for name in names or ())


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
    """An offset in the characters of `text`, as JavaScript counts it."""
    return len(text[:offset].encode("utf-16-le", "surrogatepass")) // 2


def from_utf16(text: str, offset: int) -> int:
    """An offset past the end stays past it."""
    units = text.encode("utf-16-le", "surrogatepass")
    return len(units[: 2 * offset].decode("utf-16-le", "surrogatepass")) + max(
        0, offset - len(units) // 2
    )
