"""Pack sequences side by side into rows of one width, for a GPU.

A batch of sentences of any lengths then has little padding, and one of a few shapes.
"""

from collections.abc import Iterable, Iterator
from itertools import chain

import numpy
import torch
from torch import Tensor

from ..heads.base import to_device
from .backends import TorchBackend
from .batches import Passage

ROW_PIECES = 256  # No passage is longer.
ROW_COUNTS = (1, 2, 4, 8, 12, 16, 20, 24, 28, 32, 40, 48, 56, 64, 80, 96)


def _place(end: int, length: int) -> int:
    """Where a sequence starts, after those that reach `end`. It never crosses into the next row."""
    room = -end % ROW_PIECES
    return end if length <= room else end + room


def batch_in_order(passages: Iterable[Passage], max_pieces: int) -> Iterator[list[Passage]]:
    """Fill the most rows, or until the head's batch has `max_pieces` with its padding."""
    batch: list[Passage] = []
    end = longest = 0
    for passage in passages:
        length = len(passage.ids)
        end, longest = _place(end, length) + length, max(longest, length)
        if batch and (end > ROW_COUNTS[-1] * ROW_PIECES or (len(batch) + 1) * longest > max_pieces):
            yield batch
            batch, end, longest = [], length, length
        batch.append(passage)
    if batch:
        yield batch


class PackedBackend(TorchBackend):
    """Each sequence counts its positions anew, and attends only to itself."""

    def __call__(self, ids: list[list[int]]) -> Tensor:
        starts, end = [], 0
        for row in ids:
            starts.append(_place(end, len(row)))
            end = starts[-1] + len(row)
        needed = -(-end // ROW_PIECES)
        size = next((count for count in ROW_COUNTS if count >= needed), needed)

        lengths = numpy.array([len(row) for row in ids])
        positions = numpy.arange(lengths.sum()) - (lengths.cumsum() - lengths).repeat(lengths)
        kept = numpy.repeat(starts, lengths) + positions
        # The padding is sequence 0, so that it has something to attend to.
        packed = numpy.zeros((3, size * ROW_PIECES), numpy.int64)
        packed[0, kept] = list(chain.from_iterable(ids))
        # RoBERTa's positions count from after the index of its padding.
        packed[1, kept] = positions + getattr(self._module.embeddings, "padding_idx", -1) + 1
        packed[2, kept] = numpy.arange(1, len(ids) + 1).repeat(lengths)

        inputs, places, owners = to_device(packed.reshape(3, size, ROW_PIECES), self._device)
        mask = owners[:, None, :, None] == owners[:, None, None, :]
        output = self._module(input_ids=inputs, position_ids=places, attention_mask=mask)
        return output.last_hidden_state.flatten(0, 1).index_select(0, to_device(kept, self._device))

    @torch.no_grad()
    def agrees_on(self, samples: list[list[int]]) -> bool:
        """Whether packing leaves the vectors of `samples` as they are."""
        with torch.autocast(self._device.type, enabled=False):
            exact = TorchBackend.__call__(self, samples)
            try:
                return torch.allclose(self(samples), exact, rtol=1e-2, atol=5e-3)
            except Exception:  # Each architecture refuses such a mask in a way of its own.
                return False
