"""The counts behind precision and recall. Kept for each text, they can be resampled."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy

from ..pipeline.scoring import ByText, exact_keys


class Counts(NamedTuple):
    found: int
    right: int  # The predictions that match some gold.
    gold: int
    recalled: int  # The gold that some prediction matches.


def exact_counts(found: ByText, gold: ByText) -> list[Counts]:
    """Each text's counts, where both spans and the sentiment must be the gold's."""
    keys = (exact_keys(*text) for text in zip(found, gold, strict=True))
    return [
        Counts(len(ours), len(ours & right), len(right), len(ours & right)) for ours, right in keys
    ]


def as_array(counts: Sequence[Counts]) -> numpy.ndarray:
    return numpy.array(counts, numpy.int64).reshape(-1, len(Counts._fields))


def rates(totals: numpy.ndarray) -> dict[str, numpy.ndarray]:
    """Precision, recall and F1 as p, r and f, from an array whose last axis holds `Counts`."""
    found, right, gold, recalled = numpy.moveaxis(totals, -1, 0)
    p, r = right / numpy.maximum(found, 1), recalled / numpy.maximum(gold, 1)
    return {"p": p, "r": r, "f": 2 * p * r / numpy.maximum(p + r, 1e-12)}


def micro_scores(counts: Iterable[Counts]) -> dict[str, float]:
    """Precision, recall and F1 over all the texts, as p, r and f."""
    return {name: float(value) for name, value in rates(as_array(list(counts)).sum(0)).items()}
