"""Pairs of candidate spans, as padded tensors."""

from collections.abc import Iterator
from typing import NamedTuple

import torch
from torch import Tensor

from .spans import Spans, pad_by_sentence


class Pairs(NamedTuple):
    """P pairs for each of G sentences, by their candidates' indices. The real ones come first."""

    sentence: Tensor  # (G, 1)
    aspect: Tensor  # (G, P)
    opinion: Tensor  # (G, P)
    mask: Tensor  # (G, P)

    def pick(self, values: Tensor) -> Tensor:
        """(G, P) from (B, A, S)."""
        return values[self.sentence, self.aspect, self.opinion]

    def edges(self, aspects: Spans, opinions: Spans) -> "Edges":
        opinion_start = opinions.starts[self.sentence, self.opinion]
        start, end = (edge[self.sentence, self.aspect] for edge in (aspects.starts, aspects.ends))
        is_named = start < end
        return Edges(
            torch.where(is_named, start, opinion_start),
            torch.where(is_named, end, opinion_start),
            opinion_start,
            opinions.ends[self.sentence, self.opinion],
        )


class Edges(NamedTuple):
    """Where pairs lie, in words. An unnamed aspect is empty, at its opinion's start."""

    aspect_start: Tensor
    aspect_end: Tensor
    opinion_start: Tensor
    opinion_end: Tensor

    def distance(self) -> Tensor:
        """1 where the opinion follows at once, -1 where it comes just before, 0 if unnamed."""
        signed = torch.where(
            self.opinion_start >= self.aspect_end,
            self.opinion_start - self.aspect_end + 1,
            self.opinion_end - self.aspect_start - 1,
        )
        return signed * (self.aspect_start < self.aspect_end)


def group_pairs(chosen: Tensor) -> Iterator[Pairs]:
    """The pairs that a (B, A, S) mask marks.

    Most sentences have few pairs and some have dozens, so like ones are padded together.
    """
    counts = chosen.flatten(1).sum(1)
    size_class = ((counts + 3) // 4).float().log2().ceil()
    if chosen.is_cuda:  # There padding costs less than another pass.
        size_class = size_class.clamp(max=0)
    for size in size_class[counts > 0].unique():
        sentence = (size_class == size).nonzero()
        row, aspect, opinion = chosen[sentence[:, 0]].nonzero(as_tuple=True)
        cells, mask = pad_by_sentence(
            torch.stack([aspect, opinion], 1), row.contiguous(), len(sentence)
        )
        yield Pairs(sentence, cells[..., 0], cells[..., 1], mask)
