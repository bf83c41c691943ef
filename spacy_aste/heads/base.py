"""What every head takes and gives."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import torch
from torch import Tensor, nn

NO_LABEL = -1


class WordTriplet(NamedTuple):
    """Spans are (start, end) in words, end excluded. A gold pair may have `NO_LABEL`."""

    aspect: tuple[int, int]
    opinion: tuple[int, int]
    label: int
    score: float = 1.0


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


class Head(nn.Module, ABC):
    # The prefix of the parameters whose shape depends on the labels.
    label_layer: str
    # The subword pieces in one batch, padding included.
    cpu_batch_pieces: int
    reads_graph = False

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
        return not overlaps(triplet.aspect, triplet.opinion)


class HeadBuilder(Protocol):
    def __call__(self, *, input_width: int, n_labels: int) -> Head: ...


def round_scores(scores: Tensor) -> Tensor:
    """Round before the threshold is applied, so that it is compared with what users see."""
    return scores.double().round(decimals=3)


def overlaps(one: tuple[int, int], other: tuple[int, int]) -> bool:
    return one[0] < other[1] and other[0] < one[1]


def distance_bucket(distance: Tensor) -> Tensor:
    """Bucket signed distances: exact up to 4, then ever wider, in `range(DISTANCE_BUCKETS)`."""
    edges = torch.tensor(_DISTANCE_EDGES, device=distance.device)
    size = torch.bucketize(distance.abs(), edges, right=True)
    return size * distance.sign() + len(_DISTANCE_EDGES)


_DISTANCE_EDGES = (1, 2, 3, 4, 5, 7, 10, 15, 24)
DISTANCE_BUCKETS = 2 * len(_DISTANCE_EDGES) + 1


def gold_log_probability(logits: Tensor, classes: Tensor) -> Tensor:
    """log p(class) for logits (P, 1 + labels), where class 0 is "not a triplet".

    Class -1 is a pair without a sentiment, for which every label is right.
    """
    log_probs = logits.float().log_softmax(-1)
    exact = log_probs.gather(1, classes.clamp(min=0)[:, None])[:, 0]
    return torch.where(classes < 0, log_probs[:, 1:].logsumexp(-1), exact)


def label_class(label: int) -> int:
    """A label's class for `gold_log_probability`."""
    return -1 if label == NO_LABEL else label + 1
