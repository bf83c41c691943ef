"""The triplet construction layer (section 2.4)."""

import torch
from torch import Tensor, nn

from ..base import DISTANCE_BUCKETS, distance_bucket
from .layers import linear_blocks
from .spans import pad_by_sentence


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
        sentence: Tensor,
    ) -> Tensor:
        """Logits (P, 1 + labels) for P pairs sorted by `sentence`. Class 0 is "invalid"."""
        parts = [aspects, opinions, summary, self.distances(distance_bucket(distance)), context]
        pairs = self.reduce(torch.cat(parts, 1))
        if self.alone is not None:
            pairs = self.alone(pairs)
        elif len(pairs):
            pairs = self._attend(pairs, sentence)
        return self.output(self.norm(pairs))

    def _attend(self, pairs: Tensor, sentence: Tensor) -> Tensor:
        # Most sentences have few pairs and some have dozens, so like ones are padded together.
        _, row, counts = sentence.unique_consecutive(return_inverse=True, return_counts=True)
        size_class = ((counts + 3) // 4).float().log2().ceil()[row]
        if pairs.is_cuda:  # There padding costs less than another pass.
            size_class.zero_()
        result = torch.empty_like(pairs)
        for size in size_class.unique():
            chosen = size_class == size
            rows, dense = row[chosen].unique_consecutive(return_inverse=True)
            padded, mask = pad_by_sentence(pairs[chosen], dense, len(rows))
            for layer in self.transformer:
                padded = layer(padded, src_key_padding_mask=~mask)
            result[chosen] = padded[mask].to(result.dtype)
        return result
