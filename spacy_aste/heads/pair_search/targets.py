"""Place gold triplets on the candidate spans and pairs."""

from typing import NamedTuple

import torch
from torch import Tensor

from ..base import WordTriplet
from ..losses import label_class
from .pairs import Edges
from .spans import Spans


class Gold(NamedTuple):
    """A batch's triplets by sentence, and all K of them as tensors."""

    triplets: list[list[WordTriplet]]
    sentence: Tensor
    edges: Edges
    classes: Tensor
    scores: Tensor

    def named_aspects(self) -> Tensor:
        """Rows of (sentence, start, end)."""
        start, end = self.edges.aspect_start, self.edges.aspect_end
        return torch.stack([self.sentence, start, end], 1)[start < end]


class Targets(NamedTuple):
    classes: Tensor  # (B, A, S), 0 where the pair is no triplet
    scores: Tensor  # (B, A, S), how likely that triplet is


def gather_gold(gold: list[list[WordTriplet]], device: torch.device) -> Gold:
    flat = [(i, triplet) for i, triplets in enumerate(gold) for triplet in triplets]
    rows = [(i, *t.aspect, *t.opinion, label_class(t.label)) for i, t in flat]
    sentence, *edges, classes = torch.tensor(rows, dtype=torch.long, device=device).view(-1, 6).T
    scores = torch.tensor([t.score for _, t in flat], dtype=torch.float, device=device)
    return Gold(gold, sentence, Edges(*edges), classes, scores)


def place_gold(gold: Gold, aspects: Spans, opinions: Spans, *, exactly: bool) -> Targets:
    """Unless `exactly`, a phrase goes to the first candidate that overlaps it."""
    as_aspect, as_opinion = _match(gold, aspects, opinions, exactly)
    placed = as_aspect.any(1) & as_opinion.any(1)
    cells = gold.sentence, as_aspect.byte().argmax(1), as_opinion.byte().argmax(1)
    cells = cells[0][placed], cells[1][placed], cells[2][placed]
    shape = (*aspects.mask.shape, opinions.mask.shape[1])
    return Targets(
        gold.classes.new_zeros(shape).index_put_(cells, gold.classes[placed]),
        gold.scores.new_zeros(shape).index_put_(cells, gold.scores[placed]),
    )


def mark_phrases(gold: Gold, spans: Spans) -> Tensor:
    """(B, S), 1 where the span is an aspect or an opinion."""
    as_aspect, as_opinion = _match(gold, spans, spans, exactly=True)
    marks = gold.scores.new_zeros(spans.mask.shape)
    return marks.index_add_(0, gold.sentence, (as_aspect | as_opinion).float()).clamp(max=1)


def _match(gold: Gold, aspects: Spans, opinions: Spans, exactly: bool) -> tuple[Tensor, Tensor]:
    def match(spans: Spans, start: Tensor, end: Tensor) -> Tensor:
        starts, ends, mask = (part[gold.sentence] for part in spans)
        start, end = start[:, None], end[:, None]
        same = (starts == start) & (ends == end) if exactly else (starts < end) & (start < ends)
        return mask & torch.where(start < end, same, starts == ends)

    edges = gold.edges
    return (
        match(aspects, edges.aspect_start, edges.aspect_end),
        match(opinions, edges.opinion_start, edges.opinion_end),
    )
