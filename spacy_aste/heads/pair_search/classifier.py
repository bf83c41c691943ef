"""The triplet construction layer (section 2.4)."""

import torch
from torch import Tensor, nn

from ..base import DISTANCE_BUCKETS, distance_bucket
from .layers import linear_blocks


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
        self.transformer = nn.ModuleList(
            nn.TransformerEncoderLayer(
                width, heads, 2 * width, dropout, batch_first=True, norm_first=True
            )
            for _ in range(layers)
        )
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
        # A sentence without any pair still needs something to attend to.
        padding = ~mask & mask.any(1, keepdim=True)
        for layer in self.transformer:
            pairs = layer(pairs, src_key_padding_mask=padding)
        return self.output(self.norm(pairs))
