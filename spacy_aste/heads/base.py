"""What every head takes and gives."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

import numpy
import torch
from numpy import ndarray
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

    def __call__(self, probabilities: ndarray) -> ndarray:
        """Rounded, so that the threshold is compared with the score that users see."""
        probabilities = probabilities.astype(float).clip(1e-6, 1 - 1e-6)
        logits = self.slope * numpy.log(probabilities / (1 - probabilities)) + self.shift
        return (0.5 + numpy.tanh(logits / 2) / 2).round(3)  # A sigmoid that cannot overflow.


class RunStage(Protocol):
    def __call__(self, name: str, /, *inputs: ndarray | Tensor) -> Sequence[ndarray]:
        """What the head's method `name`, which takes tensors and gives some, makes of `inputs`."""


class Head(nn.Module, ABC):
    """A head predicts in `decode`. Ours do so in two halves, which can be traced and overlapped:
    `begin` is the device's work, and `finish` the host's. Another head may override `decode` alone.
    """

    # The linear layer with a row for "not a triplet", and then one for each label.
    label_layer: str
    # The subword pieces in one batch, padding included.
    cpu_batch_pieces: int
    gpu_batch_pieces = 32768
    # The settings that `begin` and the stages read. None where they cannot be traced.
    traced_settings: tuple[str, ...] | None = None
    # Raise it when a stage's inputs, outputs or arithmetic change. Stored programs are then unused.
    stages_version = 1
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

    @property
    def has_halves(self) -> bool:
        return type(self).begin is not Head.begin

    @property
    def cutoff(self) -> float:
        """The setting by which `begin` prunes. It is an input, so that tuning needs no tracing."""
        return 0.0

    def begin(self, batch: WordBatch, cutoff: float | Tensor) -> tuple[Tensor, ...]:
        """All that can be computed without looking at a value."""
        raise NotImplementedError

    def narrow(self, begun: Sequence[Tensor]) -> tuple[Tensor, ...]:
        """What the host is given of `begun`. Here, shapes may depend on values."""
        return tuple(begun)

    def finish(
        self, begun: Sequence[ndarray], size: int, threshold: float, run: RunStage
    ) -> list[list[WordTriplet]]:
        """Each sentence's triplets that score at least `threshold`.

        begun: What `narrow` kept of `begin`'s results.
        size: The number of sentences.
        run: Runs any later stage of the network.
        """
        raise NotImplementedError

    def decode(self, batch: WordBatch, threshold: float) -> list[list[WordTriplet]]:
        """Both halves, in PyTorch."""
        begun = to_host(self.narrow(self.begin(batch, self.cutoff)))
        return self.finish(begun, len(batch.mask), threshold, self.run_stage)

    @torch.no_grad()
    def run_stage(self, name: str, /, *inputs: ndarray | Tensor) -> Sequence[ndarray]:
        """The `RunStage` that uses PyTorch."""
        device = next(self.parameters()).device
        return to_host(getattr(self, name)(*(to_device(array, device) for array in inputs)))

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


def to_device(array: ndarray | Tensor, device: torch.device) -> Tensor:
    # Only CUDA has read an array by the time that a non-blocking copy returns.
    return torch.as_tensor(array).to(device, non_blocking=device.type == "cuda")


def to_host(tensors: Sequence[Tensor]) -> list[ndarray]:
    """This waits for a GPU."""
    return [tensor.detach().contiguous().cpu().numpy() for tensor in tensors]


def overlaps(one: tuple[int, int], other: tuple[int, int]) -> bool:
    return one[0] < other[1] and other[0] < one[1]


def distance_bucket(distance: Tensor) -> Tensor:
    """Bucket signed distances: exact up to 4, then ever wider, in `range(DISTANCE_BUCKETS)`."""
    edges = to_device(torch.tensor(_DISTANCE_EDGES), distance.device)
    size = (distance.abs()[..., None] >= edges).sum(-1)
    return size * distance.sign() + len(_DISTANCE_EDGES)


_DISTANCE_EDGES = (1, 2, 3, 4, 5, 7, 10, 15, 24)
DISTANCE_BUCKETS = 2 * len(_DISTANCE_EDGES) + 1
