"""The span and matching losses of section 3."""

import torch
from torch import Tensor

from ..losses import weighted_mean

_EXCLUDED = -1e4


def dice_loss(logits: Tensor, valid: Tensor, *, alpha: float = 0.7, gamma: float = 1.0) -> Tensor:
    """Σ 1 - (2 (1-p)^α p z + γ) / ((1-p)^α p + z + γ) over spans, for each valid span.

    (1-p)^α is a weight and passes no gradient. Otherwise p = 1 would be a minimum where z = 0.
    """
    probability = logits.float().sigmoid()
    weighted = (1 - probability.detach()) ** alpha * probability
    dice = (2 * weighted * valid + gamma) / (weighted + valid + gamma)
    return (1 - dice).sum() / valid.sum().clamp(min=1)


def contrastive_loss(
    similarity: Tensor,
    possible: Tensor,
    gold: Tensor,
    *,
    anchor: float,
    temperature: float,
    negatives: int,
) -> Tensor:
    """-log(e^right / (e^right + Σ e^wrong)) over the nearest wrong partners of each phrase.

    All are (B, phrases, partners), and `gold` is how likely each pair is. A phrase without a right
    partner is pushed away from all, with the constant `anchor` in the numerator. A right partner
    has to beat that constant too, or all similarities would sink below τ together.
    """
    scores = similarity / temperature
    is_gold = gold > 0
    wrong = scores.masked_fill(is_gold | ~possible, _EXCLUDED)
    hardest = wrong.topk(min(negatives, wrong.shape[2]), 2).values.logsumexp(2, keepdim=True)
    rivals = hardest.logaddexp(hardest.new_tensor(anchor / temperature))
    pulled = torch.nn.functional.softplus(rivals - scores)
    invalid = possible.any(2) & ~is_gold.any(2)
    pushed = torch.nn.functional.softplus(hardest[..., 0] - anchor / temperature)
    return weighted_mean(pulled, gold * possible) + weighted_mean(pushed, invalid)
