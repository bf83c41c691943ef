"""The aspect-opinion pair construction layer (section 2.3)."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from .layers import linear_blocks
from .spans import Spans


class PairSearch(nn.Module):
    def __init__(self, widths: Sequence[int], *, dropout: float) -> None:
        super().__init__()
        self.as_aspect = linear_blocks(widths, dropout=dropout)
        self.as_opinion = linear_blocks(widths, dropout=dropout)

    def embed(self, aspects: Tensor, opinions: Tensor) -> tuple[Tensor, Tensor]:
        """Unit vectors a = W_A s and o = W_O s."""
        return (
            nn.functional.normalize(self.as_aspect(aspects).float(), dim=-1),
            nn.functional.normalize(self.as_opinion(opinions).float(), dim=-1),
        )

    def forward(self, aspects: Tensor, opinions: Tensor) -> Tensor:
        """The similarities (cos + 1) / 2 of (B, A, D) aspects and (B, S, D) opinions: (B, A, S)."""
        aspects, opinions = self.embed(aspects, opinions)
        return ((aspects @ opinions.transpose(1, 2)).float() + 1) / 2


def possible_pairs(aspects: Spans, opinions: Spans) -> Tensor:
    """(B, A, S): both spans are real, and they share no word."""
    apart = (aspects.ends[:, :, None] <= opinions.starts[:, None]) | (
        opinions.ends[:, None] <= aspects.starts[:, :, None]
    )
    return apart & aspects.mask[:, :, None] & opinions.mask[:, None]


def select_pairs(
    similarity: Tensor, possible: Tensor, *, tau: float | Tensor, per_aspect: int
) -> Tensor:
    """φ_τ: (B, A, S), true where the similarity exceeds τ.

    Each aspect keeps its `per_aspect` nearest opinions at most, which bounds the next layer's work.
    """
    nearest = similarity.masked_fill(~possible, -1).topk(min(per_aspect, possible.shape[2]), 2)
    return torch.zeros_like(possible).scatter(2, nearest.indices, nearest.values > tau) & possible
