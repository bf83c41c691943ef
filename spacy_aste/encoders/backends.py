"""What a way to run the encoder looks like, and the one that uses PyTorch."""

from itertools import chain
from typing import TYPE_CHECKING, Protocol

import numpy
import torch
from torch import Tensor

from ..heads.base import to_device
from .threads import preparing

if TYPE_CHECKING:
    from transformers import PreTrainedModel


class Backend(Protocol):
    def __call__(self, ids: list[list[int]]) -> Tensor:
        """The vectors of all pieces, one sequence after another: (ΣT, D).

        ids: Each sequence's piece ids, unpadded. Sorted by length, they run quickest.
        """


class TorchBackend:
    """Runs padded batches on any device, and can learn.

    module: The transformer, which is moved to `device`.
    train: Whether dropout is on.
    """

    def __init__(self, module: "PreTrainedModel", device: torch.device, *, train: bool) -> None:
        with preparing():
            if module.device != device:
                module.to(device)  # type: ignore[arg-type]
            if module.training != train:
                module.train(train)
        self._module, self._device = module, device

    def __call__(self, ids: list[list[int]]) -> Tensor:
        lengths = numpy.array([len(row) for row in ids])
        real = numpy.arange(lengths.max()) < lengths[:, None]
        padded = numpy.full(real.shape, self._module.config.pad_token_id or 0)
        padded[real] = list(chain.from_iterable(ids))
        inputs, mask, kept = (
            to_device(array, self._device)
            for array in (padded, real.astype(numpy.int64), numpy.flatnonzero(real))
        )
        states = self._module(input_ids=inputs, attention_mask=mask).last_hidden_state
        return states.flatten(0, 1).index_select(0, kept)
