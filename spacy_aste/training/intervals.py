"""How far an F1, or the difference between two, could be owed to the choice of texts."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy

from .counts import Counts, as_array, rates

_DRAWS = 2000
_LEVEL = 0.05


class Estimate(NamedTuple):
    """A value with its 95% interval."""

    value: float
    low: float
    high: float


class Comparison(NamedTuple):
    gain: Estimate
    p_value: float

    @property
    def is_clear(self) -> bool:
        """On a handful of texts the bootstrap alone is too sure, so both tests must agree."""
        return self.p_value < _LEVEL and not self.gain.low <= 0 <= self.gain.high


def f1_interval(counts: Sequence[Counts]) -> Estimate:
    """F1 with its percentile bootstrap interval.

    counts: One for each text. Whole texts are drawn, as a review's triplets are not independent.
    """
    rows = as_array(counts)
    return _estimate(_f1(rows.sum(0)), _f1(_resample(rows)))


def compare(counts: Sequence[Counts], baseline: Sequence[Counts]) -> Comparison:
    """The gain in F1 by a paired bootstrap, and the p-value of a paired permutation test.

    counts: One model's, for each text.
    baseline: The other model's, for the same texts.
    """
    rows = numpy.hstack([as_array(counts), as_array(baseline)])
    gain = _gain(rows.sum(0))
    kinds, frequencies = numpy.unique(rows, axis=0, return_counts=True)
    swaps = numpy.random.default_rng(0).binomial(frequencies, 0.5, (_DRAWS, len(kinds)))
    swapped = numpy.hstack(numpy.hsplit(kinds, 2)[::-1])
    by_chance = _gain(rows.sum(0) + swaps @ (swapped - kinds))
    as_large = int((abs(by_chance) >= abs(gain) - 1e-12).sum())
    return Comparison(_estimate(gain, _gain(_resample(rows))), (as_large + 1) / (_DRAWS + 1))


def _resample(rows: numpy.ndarray) -> numpy.ndarray:
    """The column totals of each draw. Equal rows are drawn as one, so a large corpus is quick."""
    kinds, frequencies = numpy.unique(rows, axis=0, return_counts=True)
    draws = numpy.random.default_rng(0).multinomial(len(rows), frequencies / len(rows), _DRAWS)
    return draws @ kinds


def _f1(totals: numpy.ndarray) -> numpy.ndarray:
    return rates(totals)["f"]


def _gain(totals: numpy.ndarray) -> numpy.ndarray:
    ours, baseline = numpy.split(totals, 2, axis=-1)
    return _f1(ours) - _f1(baseline)


def _estimate(value: numpy.ndarray, draws: numpy.ndarray) -> Estimate:
    low, high = numpy.quantile(draws, [_LEVEL / 2, 1 - _LEVEL / 2]).tolist()
    return Estimate(float(value), low, high)
