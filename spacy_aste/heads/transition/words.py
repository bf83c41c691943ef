"""The buffer's BiLSTM, which runs once for a sentence, and the vectors of phrases."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from ..base import WordBatch
from .settings import TransitionSettings

_WIDEST_PHRASE = 6


class Words(NamedTuple):
    """Three vectors for each kept word of a batch, in order. Row 0 is zeros: no word.

    They are arrays once they have reached the host.
    """

    as_buffer: Tensor  # The parser takes it as `ActionClassifier.weigh_buffer` leaves it.
    as_first: Tensor
    as_last: Tensor


class WordEncoder(nn.Module):
    def __init__(self, settings: TransitionSettings, *, input_width: int) -> None:
        super().__init__()
        width, lstm_width = settings.width, settings.lstm_width
        self.mix = nn.Linear(input_width, input_width) if settings.graph else None
        self.dropout = nn.Dropout(settings.dropout)
        self.project = nn.Linear(input_width, width)
        self.lstms = nn.ModuleList(nn.LSTM(width, lstm_width, batch_first=True) for _ in range(2))
        self.views = nn.Linear(width + 2 * lstm_width, 3 * width)
        self.widths = nn.Embedding(_WIDEST_PHRASE, width)
        nn.init.normal_(self.widths.weight, std=0.1)

    def forward(self, batch: WordBatch) -> Tensor:
        """(B, N, ·): each word, and the BiLSTM's states at it."""
        vectors = batch.vectors
        if self.mix is not None and batch.graph is not None:
            vectors = vectors + self.mix(batch.graph @ vectors).relu()
        words = self.project(self.dropout(vectors))
        # Reversing each sentence within its length keeps padding out of the backward pass,
        # and is much quicker on a CPU than a packed sequence.
        size, length = batch.mask.shape
        positions = torch.arange(length, device=words.device)
        mirror = (batch.mask.sum(1, keepdim=True) - 1 - positions).clamp(min=0)
        rows = torch.arange(size, device=words.device)[:, None]
        forward = self.lstms[0](words)[0]
        backward = self.lstms[1](words[rows, mirror])[0][rows, mirror]
        return torch.cat([words, forward, backward], 2)

    def select(self, states: Tensor, is_kept: Tensor) -> tuple[Tensor, Words]:
        """From the `states` of `forward`: each word's row, or 0 if it is not kept, and `Words`."""
        kept = is_kept.flatten().long()
        views = self.views(states.flatten(0, 1)[kept.nonzero()[:, 0]]).float()
        rows = (kept.cumsum(0) * kept).view_as(is_kept)
        return rows, Words(*nn.functional.pad(views, (0, 0, 1, 0)).chunk(3, 1))

    def phrases(self, as_first: Tensor, as_last: Tensor, first: Tensor, last: Tensor) -> Tensor:
        """(K, width), at the same cost for any length. All of a phrase's words must be kept."""
        widths = self.widths((last - first).clamp(max=_WIDEST_PHRASE - 1))
        return (as_first[first] + as_last[last] + widths).tanh()
