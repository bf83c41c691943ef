"""Place gold triplets on the candidate spans and pairs."""

from typing import NamedTuple

import torch
from torch import Tensor

from ..base import SURE, WordTriplet
from ..losses import label_class
from .spans import Spans


class Targets(NamedTuple):
    classes: Tensor  # (B, A, S), 0 where the pair is no triplet
    scores: Tensor  # (B, A, S), how likely that triplet is: 1 for gold, less for a teacher's
    phrases: Tensor  # (B, S), 1 where the span is an aspect or an opinion


def gold_rows(gold: list[list[WordTriplet]], device: torch.device) -> tuple[Tensor, Tensor]:
    """Rows of (sentence, aspect start and end, opinion start and end, class), and their scores."""
    flat = [(i, triplet) for i, triplets in enumerate(gold) for triplet in triplets]
    rows = [(i, *t.aspect, *t.opinion, label_class(t.label)) for i, t in flat]
    return (
        torch.tensor(rows, dtype=torch.long, device=device).view(-1, 6),
        torch.tensor([t.score for _, t in flat], dtype=torch.float, device=device),
    )


def place_gold(rows: Tensor, scores: Tensor, aspects: Spans, opinions: Spans) -> Targets:
    sentence = rows[:, 0]

    def match(spans: Spans, column: int) -> Tensor:
        starts, ends = rows[:, column, None], rows[:, column + 1, None]
        return (
            spans.mask[sentence]
            & (spans.starts[sentence] == starts)
            & (spans.ends[sentence] == ends)
        )

    as_opinion = match(opinions, 3)
    cells = sentence, match(aspects, 1).byte().argmax(1), as_opinion.byte().argmax(1)
    shape = (*aspects.mask.shape, opinions.mask.shape[1])
    phrases = ((as_opinion | match(opinions, 1)) & (scores[:, None] >= SURE)).float()
    return Targets(
        rows.new_zeros(shape).index_put_(cells, rows[:, 5]),
        scores.new_zeros(shape).index_put_(cells, scores),
        scores.new_zeros(opinions.mask.shape).index_add_(0, sentence, phrases).clamp(max=1),
    )
