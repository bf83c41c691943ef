"""Candidate spans and their vectors (section 2.2)."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from ..base import WordBatch

# Wider spans share the last embedding, so the limit on opinions can change after training.
_WIDTHS = 5


class Spans(NamedTuple):
    """S spans for each of B sentences. Masked ones still point at real words."""

    starts: Tensor  # (B, S)
    ends: Tensor  # (B, S), excluded
    mask: Tensor  # (B, S)

    def with_unnamed(self) -> "Spans":
        """With an empty span in front, which stands for an aspect that is not named."""
        zero = torch.zeros_like(self.starts[:, :1])
        firsts = zero, zero, zero == 0
        return Spans(*(torch.cat(parts, 1) for parts in zip(firsts, self, strict=True)))


def enumerate_spans(is_edge: Tensor, max_width: int) -> Spans:
    """Every span of up to `max_width` words whose first and last word may be an edge."""
    ahead = nn.functional.pad(is_edge, (0, max_width - 1)).unfold(1, max_width, 1)
    rows = (is_edge[:, :, None] & ahead).nonzero()
    padded, mask = pad_by_sentence(rows[:, 1:], rows[:, 0].contiguous(), len(is_edge))
    return Spans(padded[..., 0], padded.sum(2) + 1, mask)


def rank_in_sentence(sentence: Tensor) -> Tensor:
    """For sorted sentence indices, each item's position among those of its sentence."""
    return torch.arange(len(sentence), device=sentence.device) - torch.searchsorted(
        sentence, sentence
    )


def pad_by_sentence(values: Tensor, sentence: Tensor, size: int) -> tuple[Tensor, Tensor]:
    """Turn (K, ...) values of sorted sentences into (size, most, ...), with its mask."""
    rank = rank_in_sentence(sentence)
    most = int(rank.max()) + 1 if len(rank) else 1
    padded = values.new_zeros(size, most, *values.shape[1:])
    padded[sentence, rank] = values
    mask = torch.zeros(size, most, dtype=torch.bool, device=values.device)
    mask[sentence, rank] = True
    return padded, mask


class SpanEncoder(nn.Module):
    """s = max-pool(e_j, ..., e_k), plus terms for the first word, last word and width.

    A maximum alone hardly tells "battery life" from "the battery life".
    """

    def __init__(self, *, input_width: int, width: int, boundaries: bool) -> None:
        super().__init__()
        self.width = width
        self.project = nn.Identity() if width == input_width else nn.Linear(input_width, width)
        self.edges = nn.Linear(input_width, 2 * width) if boundaries else None
        self.widths = nn.Embedding(_WIDTHS, width) if boundaries else None
        if self.widths is not None:
            nn.init.normal_(self.widths.weight, std=0.1)

    def forward(self, batch: WordBatch, *span_sets: Spans, widest: int) -> list[Tensor]:
        """(B, S, width) vectors for each set of spans, which have at most `widest` words."""
        size, length, _ = batch.vectors.shape
        flat = batch.vectors.flatten(0, 1)
        rows = size * length
        # Level k holds the maximum of 2^k words from each word on. Two of its rows cover a span.
        levels = [self.project(flat)]
        for k in range(widest.bit_length() - 1):
            levels.append(levels[-1].maximum(levels[-1].roll(-(2**k), 0)))
        maxima = torch.cat(levels)
        extras = None
        if self.edges is not None and self.widths is not None:
            extras = torch.cat([*self.edges(flat).chunk(2, -1), self.widths.weight])

        offset = torch.arange(size, device=flat.device)[:, None] * length
        reaches = 2 ** torch.arange(len(levels), device=flat.device)
        results = []
        for spans in span_sets:
            start, end = (spans.starts + offset).flatten(), (spans.ends + offset).flatten()
            level = ((end - start)[:, None] >= reaches).sum(1) - 1
            vectors = maxima.index_select(0, level * rows + start)
            vectors = vectors.maximum(maxima.index_select(0, level * rows + end - reaches[level]))
            if extras is not None:
                width = (2 * rows + end - start - 1).clamp(max=2 * rows + _WIDTHS - 1)
                for picks in (start, rows + end - 1, width):
                    vectors = vectors + extras.index_select(0, picks)
            results.append(vectors.view(size, -1, self.width))
        return results
