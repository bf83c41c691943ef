"""Keep only as much of training's change to the weights as the gold shows to be worth it.

Weights part of the way from the starting model to the trained one have most of the gain, and have
forgotten much less.
"""

import torch
from torch import Tensor

from ..pipeline.scoring import ByText, judgeable
from .counts import exact_counts, micro_scores
from .evaluation import scoring_at_least
from .tuning import chance_in_f1

SHARES = (0.25, 0.5, 1.0)

Weights = dict[str, Tensor]


def blend(start: Weights, trained: Weights, share: float) -> Weights:
    """The weights that lie this `share` of the way from `start` to `trained`."""
    return {
        name: torch.lerp(start[name].to(weight), weight, share)
        if weight.is_floating_point()
        else weight
        for name, weight in trained.items()
    }


def choose_share(found: dict[float, ByText], gold: ByText, *, threshold: float) -> float:
    """The share with the best exact F1. A larger one has to gain more, the less gold there is.

    found: For each share, the predictions on texts that the model had not learnt.
    gold: The gold of those texts.
    threshold: The least score that counts.
    """

    def merit(share: float) -> float:
        kept = scoring_at_least(judgeable(found[share], gold), threshold)
        return micro_scores(exact_counts(kept, gold))["f"] - chance_in_f1(gold) * share

    return max(found, key=merit)
