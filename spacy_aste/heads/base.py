"""What every head takes and gives."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple, Protocol

import torch
from torch import Tensor, nn

NO_LABEL = -1


class WordTriplet(NamedTuple):
    """Spans are (start, end) in words, end excluded. A gold pair may have `NO_LABEL`.

    An unnamed aspect is empty, at the opinion's start. In gold, `score` is how likely it is.
    """

    aspect: tuple[int, int]
    opinion: tuple[int, int]
    label: int
    score: float = 1.0

    @property
    def has_aspect(self) -> bool:
        return self.aspect[0] < self.aspect[1]


@dataclass
class WordBatch:
    """B sentences, padded to N words, from an encoder of width D."""

    vectors: Tensor  # (B, N, D)
    summary: Tensor  # (B, D), the CLS vector
    mask: Tensor  # (B, N), false on padding
    is_content: Tensor  # (B, N), where a phrase may begin or end
    graph: Tensor | None = None  # (B, N, N), weighted dependency arcs


class Proposals(NamedTuple):
    """What a head's early stages let through. Each item begins with its sentence's index."""

    aspects: list[tuple[int, tuple[int, int]]]
    pairs: list[tuple[int, tuple[int, int], tuple[int, int]]]


class Calibration(NamedTuple):
    """A line through the logits of a head's probabilities, fitted on dev."""

    slope: float = 1.0
    shift: float = 0.0

    def __call__(self, probabilities: Tensor) -> Tensor:
        """Rounded, so that the threshold is compared with the score that users see."""
        logits = probabilities.cpu().double().logit(1e-6)
        return (self.slope * logits + self.shift).sigmoid().round(decimals=3)


class Head(nn.Module, ABC):
    # The linear layer with a row for "not a triplet", and then one for each label.
    label_layer: str
    # The subword pieces in one batch, padding included.
    cpu_batch_pieces: int
    reads_graph = False
    finds_unnamed = False  # Whether an opinion can stand without an aspect.
    calibration = Calibration()
    settings: Any

    @property
    def max_opinion_words(self) -> int | None:
        """None where an opinion can have any length."""
        return None

    @abstractmethod
    def loss(self, batch: WordBatch, gold: list[list[WordTriplet]]) -> Tensor:
        """The mean loss over the batch, as a scalar."""

    @abstractmethod
    def decode(self, batch: WordBatch, threshold: float) -> list[list[WordTriplet]]:
        """Each sentence's triplets that score at least `threshold`."""

    @abstractmethod
    def propose(self, batch: WordBatch) -> Proposals:
        """The candidates before the last classifier, for diagnosis."""

    def can_express(self, triplet: WordTriplet) -> bool:
        """Whether the head could ever predict this triplet."""
        (start, end), limit = triplet.opinion, self.max_opinion_words
        fits = limit is None or end - start <= limit
        fits = fits and (triplet.has_aspect or self.finds_unnamed)
        return fits and not overlaps(triplet.aspect, triplet.opinion)


class HeadBuilder(Protocol):
    def __call__(self, *, input_width: int, n_labels: int) -> Head: ...


def overlaps(one: tuple[int, int], other: tuple[int, int]) -> bool:
    return one[0] < other[1] and other[0] < one[1]


def distance_bucket(distance: Tensor) -> Tensor:
    """Bucket signed distances: exact up to 4, then ever wider, in `range(DISTANCE_BUCKETS)`."""
    size = (distance.abs()[..., None] >= _distance_edges(distance.device)).sum(-1)
    return size * distance.sign() + len(_DISTANCE_EDGES)


@cache
def _distance_edges(device: torch.device) -> Tensor:
    return torch.tensor(_DISTANCE_EDGES, device=device)


_DISTANCE_EDGES = (1, 2, 3, 4, 5, 7, 10, 15, 24)
DISTANCE_BUCKETS = 2 * len(_DISTANCE_EDGES) + 1
