"""The overlap filter (appendix B)."""

from ..base import WordTriplet, overlaps


def drop_overlapping(triplets: list[WordTriplet]) -> list[WordTriplet]:
    """Keep the likelier of two triplets that cut the same words into different phrases.

    An opinion has named aspects or none, never both.
    """
    if len(triplets) < 2:
        return triplets
    kept: list[WordTriplet] = []
    for triplet in sorted(triplets, key=lambda triplet: -triplet.score):
        if not any(_conflict(triplet, other) for other in kept):
            kept.append(triplet)
    return kept


def _conflict(one: WordTriplet, other: WordTriplet) -> bool:
    return (
        (one.aspect != other.aspect and overlaps(one.aspect, other.aspect))
        or (one.opinion != other.opinion and overlaps(one.opinion, other.opinion))
        or (one.opinion == other.opinion and one.has_aspect != other.has_aspect)
        or overlaps(one.aspect, other.opinion)
        or overlaps(one.opinion, other.aspect)
    )
