"""What ties two phrases together, beyond the vector of each."""

import torch
from torch import Tensor, nn

from ..base import WordBatch


class PairContext(nn.Module):
    """The maximum over the words between two phrases, and a product of the phrases' vectors.

    Without it, a classifier learns which phrases are valid long before it learns which go together.
    """

    def __init__(self, *, input_width: int, span_width: int, width: int) -> None:
        super().__init__()
        self.between = nn.Linear(input_width, width)
        self.as_aspect = nn.Linear(span_width, width)
        self.as_opinion = nn.Linear(span_width, width)

    def forward(self, batch: WordBatch, rows: Tensor, aspects: Tensor, opinions: Tensor) -> Tensor:
        """(P, 2 width) for P rows of (sentence, aspect start and end, opinion start and end)."""
        first, stop = rows[:, 2::2].amin(1, keepdim=True), rows[:, 1::2].amax(1, keepdim=True)
        positions = torch.arange(batch.mask.shape[1], device=rows.device)
        inside = (first <= positions) & (positions < stop)
        words = self.between(batch.vectors).relu().index_select(0, rows[:, 0])
        between = (words * inside[:, :, None]).max(1).values
        return torch.cat([between, self.as_aspect(aspects) * self.as_opinion(opinions)], 1)
