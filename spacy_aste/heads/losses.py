"""What both heads' pair classifiers train with."""

import torch
from torch import Tensor

from .base import NO_LABEL


def gold_log_probability(logits: Tensor, classes: Tensor) -> Tensor:
    """log p(class) for logits (P, 1 + labels), where class 0 is "not a triplet".

    Class -1 is a pair without a sentiment, for which every label is right.
    """
    log_probs = logits.float().log_softmax(-1)
    exact = log_probs.gather(1, classes.clamp(min=0)[:, None])[:, 0]
    return torch.where(classes < 0, log_probs[:, 1:].logsumexp(-1), exact)


def label_class(label: int) -> int:
    """A label's class for `gold_log_probability`."""
    return -1 if label == NO_LABEL else label + 1


def pair_losses(logits: Tensor, classes: Tensor, scores: Tensor, *, gamma: float = 0.0) -> Tensor:
    """-(1 - y)^γ ln y for each pair, where y is p(the right class).

    A pair is of its class with the probability in `scores`, and is invalid otherwise.
    """
    options = torch.stack([gold_log_probability(logits, c) for c in (classes, classes * 0)])
    right, invalid = -((1 - options.exp()).clamp(min=1e-6) ** gamma) * options
    return scores * right + (1 - scores) * invalid


def focal_loss(logits: Tensor, classes: Tensor, scores: Tensor, *, gamma: float = 2.0) -> Tensor:
    """The sum of `pair_losses`, for each gold pair."""
    return pair_losses(logits, classes, scores, gamma=gamma).sum() / scores.sum().clamp(min=1)


def sentiment_loss(logits: Tensor, classes: Tensor, scores: Tensor) -> Tensor:
    """Cross-entropy among the labels alone, on the gold pairs.

    A loss over all classes is spent on telling valid pairs from invalid ones.
    """
    losses = torch.nn.functional.cross_entropy(
        logits[:, 1:].float(), (classes - 1).clamp(min=0), reduction="none"
    )
    return weighted_mean(losses, scores * (classes > 0))


def weighted_mean(values: Tensor, weights: Tensor) -> Tensor:
    return (values * weights).sum() / weights.sum().clamp(min=1)
