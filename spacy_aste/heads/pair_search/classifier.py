"""The triplet construction layer (section 2.4)."""

import torch
from torch import Tensor, nn

from ..base import DISTANCE_BUCKETS, distance_bucket
from .layers import linear_blocks

# Finite, so that a sentence without any pair still has something to attend to.
_UNSEEN = -1e9


class PairLayer(nn.TransformerEncoderLayer):
    """PyTorch's layer, with a forward pass that can be traced for any number of pairs."""

    def __init__(self, width: int, heads: int, dropout: float) -> None:
        super().__init__(width, heads, 2 * width, dropout, batch_first=True, norm_first=True)

    def forward(self, pairs: Tensor, mask: Tensor) -> Tensor:  # type: ignore[override]
        """New vectors for `pairs` (G, P, width), whose `mask` is false on padding."""
        attention = self.self_attn
        heads, depth = attention.num_heads, attention.head_dim
        stacked = nn.functional.linear(
            self.norm1(pairs), attention.in_proj_weight, attention.in_proj_bias
        )
        stacked = stacked.view(pairs.shape[0], -1, 3 * heads, depth).transpose(1, 2)
        queries, keys, values = stacked.split(heads, 1)
        scores = queries @ keys.transpose(2, 3) * depth**-0.5
        weights = torch.where(mask[:, None, None], scores, _UNSEEN).softmax(3)
        weights = nn.functional.dropout(weights, attention.dropout, self.training)
        mixed = (weights @ values).transpose(1, 2).reshape_as(pairs)
        pairs = pairs + self.dropout1(attention.out_proj(mixed))
        hidden = self.dropout(self.linear1(self.norm2(pairs)).relu())
        return pairs + self.dropout2(self.linear2(hidden))


class PairClassifier(nn.Module):
    """Classifies a sentence's pairs together, through a transformer without positions.

    With `layers=0` each pair passes through a fully connected layer alone: the paper's ablation.
    """

    def __init__(
        self,
        *,
        span_width: int,
        summary_width: int,
        distance_width: int,
        context_width: int,
        width: int,
        layers: int,
        heads: int,
        n_labels: int,
        dropout: float,
    ) -> None:
        super().__init__()
        self.distances = nn.Embedding(DISTANCE_BUCKETS, distance_width)
        self.reduce = nn.Sequential(
            linear_blocks(
                [2 * span_width + summary_width + distance_width + context_width, width],
                dropout=dropout,
            ),
            nn.ReLU(),
            nn.Dropout(dropout),
        )
        self.transformer = nn.ModuleList(PairLayer(width, heads, dropout) for _ in range(layers))
        self.alone = None if layers else nn.Sequential(nn.Linear(width, width), nn.ReLU())
        self.norm = nn.LayerNorm(width)
        self.output = nn.Linear(width, 1 + n_labels)
        # Nearly every pair is invalid. Starting there keeps the first steps from drowning the rest.
        nn.init.constant_(self.output.bias[:1], 3.0)

    def forward(
        self,
        *,
        aspects: Tensor,
        opinions: Tensor,
        summary: Tensor,
        distance: Tensor,
        context: Tensor,
        mask: Tensor,
    ) -> Tensor:
        """Logits (G, P, 1 + labels) for the P pairs of G sentences. Class 0 is "invalid".

        `summary` is (G, 1, D), and `mask` is false on padding.
        """
        summary = summary.expand(-1, mask.shape[1], -1)
        parts = [aspects, opinions, summary, self.distances(distance_bucket(distance)), context]
        pairs = self.reduce(torch.cat(parts, 2))
        if self.alone is not None:
            pairs = self.alone(pairs)
        for layer in self.transformer:
            pairs = layer(pairs, mask)
        return self.output(self.norm(pairs))
