"""Average the weights of several runs, and keep as much of their change as the gold supports.

Weights part of the way from the starting model to the trained one have forgotten much less. From
a few sentences, they also score higher.
"""

from collections.abc import Sequence

import torch
from torch import Tensor

from ..pipeline.scoring import ByText, judgeable
from .counts import exact_counts, micro_scores
from .evaluation import scoring_at_least
from .tuning import trust_in

SHARES = (0.25, 0.5, 1.0)
# The F1 that the whole change has to gain where there is next to no gold.
_CAUTION = 0.25
# A mean changes less than its runs do, so with enough gold it is taken this much further.
_STRETCH = 0.2

Weights = dict[str, Tensor]


def blend(start: Weights, trained: Weights, share: float) -> Weights:
    """The weights that lie this `share` of the way from `start` to `trained`."""
    return {
        name: torch.lerp(start[name].to(weight), weight, share)
        if weight.is_floating_point()
        else weight
        for name, weight in trained.items()
    }


def merge(start: Weights, runs: Sequence[Weights], gold: ByText) -> Weights:
    """Weights with what the `runs` from `start` on `gold` share, and less of their accidents."""
    mean = runs[0]
    for count, run in enumerate(runs[1:], 2):
        mean = blend(mean, run, 1 / count)
    return blend(start, mean, 1 + _STRETCH * trust_in(gold))


def choose_share(found: dict[float, ByText], gold: ByText, *, threshold: float) -> float:
    """The share with the best exact F1. A larger one has to gain more, the less gold there is.

    found: For each share, the predictions on texts that the model had not learnt.
    gold: The gold of those texts.
    threshold: The least score that counts.
    """

    def merit(share: float) -> float:
        kept = scoring_at_least(judgeable(found[share], gold), threshold)
        return micro_scores(exact_counts(kept, gold))["f"] - _CAUTION * (1 - trust_in(gold)) * share

    return max(found, key=merit)
