"""Scores for which spans need only overlap, since their edges are largely a matter of habit."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ..heads.base import overlaps
from ..pipeline.scoring import accepted_sentiments
from ..triplet import CharTriplet
from .counts import Counts, micro_scores


class _Rule(NamedTuple):
    sentiment: str | None = None  # Only such triplets count.
    with_aspects: bool = False


_RULES = {
    "opinions": _Rule(),
    "complaints": _Rule("negative"),
    "praise": _Rule("positive"),
    "triplets": _Rule(with_aspects=True),
}


def overlap_scores(
    found: Iterable[Sequence[CharTriplet]], gold: Iterable[Sequence[CharTriplet]]
) -> dict[str, dict[str, float]]:
    """Precision, recall and F1, as p, r and f, for each of four kinds of match.

    For `opinions`, the opinions overlap and the sentiments match. `complaints` and `praise` are the
    same for the negative and the positive triplets alone. For `triplets`, the aspects overlap too,
    or both are empty. Precision counts the predictions that match some gold, and recall the gold
    that some prediction matches.

    found: Each text's predictions.
    gold: Each text's gold, in the same order.
    """
    ours, right = list(found), list(gold)
    return {kind: micro_scores(overlap_counts(ours, right, kind)) for kind in _RULES}


def overlap_counts(
    found: Iterable[Sequence[CharTriplet]], gold: Iterable[Sequence[CharTriplet]], kind: str
) -> list[Counts]:
    """Each text's counts for one `kind` of `overlap_scores`."""
    rule, counts = _RULES[kind], []
    for text in zip(found, gold, strict=True):
        ours, right = ({t for t in side if rule.sentiment in (None, t.sentiment)} for side in text)
        matches = list(find_matches(ours, right, with_aspects=rule.with_aspects))
        counts.append(
            Counts(
                found=len(ours),
                right=len({prediction for prediction, _ in matches}),
                gold=len(right),
                recalled=len({match for _, match in matches}),
            )
        )
    return counts


def find_matches(
    found: Iterable[CharTriplet], gold: Iterable[CharTriplet], *, with_aspects: bool = True
) -> Iterator[tuple[CharTriplet, CharTriplet]]:
    """Every prediction of one text with every gold triplet that it matches by overlap."""
    for ours, right in overlapping_opinions(found, gold):
        fits = not with_aspects or aspects_overlap(ours, right)
        if fits and right.sentiment in accepted_sentiments(ours):
            yield ours, right


def overlapping_opinions(
    triplets: Iterable[CharTriplet], others: Iterable[CharTriplet]
) -> Iterator[tuple[CharTriplet, CharTriplet]]:
    """Each of `triplets` with each of `others` whose opinion overlaps its own."""
    ordered = sorted(others, key=lambda other: other.opinion)
    starts = [other.opinion.start for other in ordered]
    longest = max((other.opinion.end - other.opinion.start for other in ordered), default=0)
    for triplet in triplets:
        start, end = triplet.opinion
        for other in ordered[bisect_left(starts, start - longest) : bisect_left(starts, end)]:
            if overlaps(triplet.opinion, other.opinion):
                yield triplet, other


def aspects_overlap(one: CharTriplet, other: CharTriplet) -> bool:
    """Two unnamed aspects count as overlapping."""
    if one.has_aspect and other.has_aspect:
        return overlaps(one.aspect, other.aspect)
    return one.has_aspect == other.has_aspect
