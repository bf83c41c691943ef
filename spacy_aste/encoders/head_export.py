"""Trace a head's own PyTorch code into a float32 ONNX program for each of its stages."""

import copy
from collections import defaultdict
from collections.abc import Sequence

import numpy
import torch
from numpy import ndarray
from torch import Tensor, nn

from ..heads.base import Head, to_host
from ..text.windows import MAX_WORDS, Window
from ..text.words import Word
from .batches import Passage, lay_out
from .runtime import Sessions
from .traced_head import FIRST_STAGE, begin_from_pieces, run_program
from .tracing import plain_pytorch, trace

# The words in each sentence of each sample batch. The first batch is the one that is traced.
_SAMPLES = ((9, 14, 23), (1,), (2, 3), (1, 5, 30, MAX_WORDS))


class _Stage(nn.Module):
    def __init__(self, head: Head, name: str) -> None:
        super().__init__()
        self.head, self.name = head, name

    def forward(self, *inputs: Tensor) -> tuple[Tensor, ...]:
        if self.name == FIRST_STAGE:
            return self.head.narrow(begin_from_pieces(self.head, *inputs))
        return getattr(self.head, self.name)(*inputs)


@plain_pytorch()
def export_head(head: Head, input_width: int) -> dict[str, bytes]:
    """Each stage's program. A ValueError is raised unless they all agree with PyTorch.

    head: It is left as it is, and its weights do not matter.
    input_width: The encoder's width.
    """
    random = numpy.random.default_rng(0)
    stand_in = _with_random_weights(head, random)
    programs = {}
    for name, calls in _record_calls(stand_in, input_width, random).items():
        inputs = {f"x{i}": torch.as_tensor(array) for i, array in enumerate(calls[0][0])}
        programs[name] = trace(_Stage(stand_in, name), inputs)
        # Tracing can turn a size into a constant, and says nothing.
        sessions = Sessions(programs[name], stand_in.state_dict())
        for arrays, expected in calls:
            for found, exact in zip(run_program(sessions, arrays), expected, strict=True):
                if found.shape != exact.shape or not numpy.allclose(found, exact, 1e-3, 1e-3):
                    raise ValueError(f"its stage '{name}' differs from PyTorch's")
    return programs


def _with_random_weights(head: Head, random: numpy.random.Generator) -> Head:
    """A trained head finds nothing in random vectors, so little of it would be checked."""
    head = copy.deepcopy(head).cpu().eval()
    for weight in head.parameters():
        spread = 1.5 * weight.shape[-1] ** -0.5
        weight.data = torch.from_numpy(random.normal(0, spread, weight.shape)).float()
    for layer in head.modules():
        if isinstance(layer, nn.LayerNorm):
            layer.weight.data += 1
    return head


def _record_calls(
    head: Head, input_width: int, random: numpy.random.Generator
) -> dict[str, list[tuple[Sequence, Sequence[ndarray]]]]:
    """The inputs and outputs of each stage, while PyTorch predicts on the samples."""
    calls: dict[str, list] = defaultdict(list)

    def run(name: str, /, *inputs: ndarray | Tensor) -> Sequence[ndarray]:
        outputs = to_host(_Stage(head, name)(*map(torch.as_tensor, inputs)))
        calls[name].append((inputs, outputs))
        return outputs

    for lengths in _SAMPLES:
        passages = [_random_passage(length, random) for length in lengths]
        pieces = sum(len(passage.ids) for passage in passages)
        inputs = [random.standard_normal((pieces, input_width), "f"), *lay_out(passages, 1)]
        if head.reads_graph:
            inputs.append(random.random((len(lengths), max(lengths), max(lengths)), "f") / 8)
        head.finish(run(FIRST_STAGE, numpy.array(0.3, "f"), *inputs), len(lengths), 0.0, run)
    return calls


def _random_passage(length: int, random: numpy.random.Generator) -> Passage:
    counts = random.integers(1, 4, length).tolist()
    words = [Word("", 0, 0, is_content=i % 7 != 6) for i in range(length)]
    return Passage(0, Window.of(words, 0, length), [0] * (sum(counts) + 2), counts)
