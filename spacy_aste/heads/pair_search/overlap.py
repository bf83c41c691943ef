"""The overlap filter (appendix B)."""

from typing import Protocol, TypeVar

from ..base import overlaps


class _Scored(Protocol):
    """A triplet, by words or by characters."""

    @property
    def aspect(self) -> tuple[int, int]: ...
    @property
    def opinion(self) -> tuple[int, int]: ...
    @property
    def score(self) -> float: ...
    @property
    def has_aspect(self) -> bool: ...


Scored = TypeVar("Scored", bound=_Scored)


def drop_overlapping(triplets: list[Scored]) -> list[Scored]:
    """Keep the likelier of two triplets that cut the same words into different phrases.

    An opinion has named aspects or none, never both.
    """
    if len(triplets) < 2:
        return triplets
    kept: list[Scored] = []
    for triplet in sorted(triplets, key=lambda triplet: -triplet.score):
        if not any(_conflict(triplet, other) for other in kept):
            kept.append(triplet)
    return kept


def _conflict(one: _Scored, other: _Scored) -> bool:
    return (
        (one.aspect != other.aspect and overlaps(one.aspect, other.aspect))
        or (one.opinion != other.opinion and overlaps(one.opinion, other.opinion))
        or (one.opinion == other.opinion and one.has_aspect != other.has_aspect)
        or overlaps(one.aspect, other.opinion)
        or overlaps(one.opinion, other.aspect)
    )
