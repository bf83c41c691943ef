"""Run exported programs on the CPU with ONNX Runtime, the encoder's in int8."""

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property, partial
from itertools import groupby
from typing import TYPE_CHECKING

import numpy
import onnx
import torch
from torch import Tensor

from .int8 import Weights, quantise
from .privacy import import_onnxruntime
from .threads import preparing

if TYPE_CHECKING:
    import onnxruntime
else:
    onnxruntime = import_onnxruntime()

# Runs of about this many pieces stay in the CPU's cache, and share out evenly among threads.
_RUN_PIECES = 384
# A forked child inherits sessions but not their threads, and would hang while freeing one.
_inherited_sessions: list[onnxruntime.InferenceSession] = []


def weight_shapes(program: bytes) -> dict[str, Sequence[int]]:
    """The weights that the ONNX `program` names and does not hold."""
    tensors = onnx.load_from_string(program).graph.initializer
    return {tensor.name: tensor.dims for tensor in tensors if tensor.external_data}


def program_weights(program: bytes, weights: Weights) -> Weights:
    """The `weights` in the form that the ONNX `program` takes them."""
    shapes = weight_shapes(program)
    layers = {n.removesuffix(".scales"): len(s) for n, s in shapes.items() if n.endswith(".scales")}
    quantised = quantise(
        {name: weight.cpu() for name, weight in weights.items()},
        matrices={layer for layer, rank in layers.items() if rank == 1},
        embeddings={layer for layer, rank in layers.items() if rank == 2},
    )
    return {name: weight for name, weight in quantised.items() if name in shapes}


class Sessions:
    """A program with its weights, opened once for each number of threads.

    program: A traced one, which holds no weights.
    weights: In float or already in int8.
    """

    def __init__(self, program: bytes, weights: Weights) -> None:
        self._process = os.getpid()
        self._program, self._weights = program, weights
        self._sessions: dict[int, onnxruntime.InferenceSession] = {}

    @property
    def is_current(self) -> bool:
        return self._process == os.getpid()

    @cached_property
    def input_names(self) -> list[str]:
        return [value.name for value in self.get(1).get_inputs()]

    def get(self, threads: int) -> onnxruntime.InferenceSession:
        if threads not in self._sessions:
            with preparing():
                if threads not in self._sessions:
                    self._sessions[threads] = self._open(threads)
        return self._sessions[threads]

    def _open(self, threads: int) -> onnxruntime.InferenceSession:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        options.log_severity_level = 4  # Errors are raised as well.
        # It would plan, and keep the plan, for each new shape of the inputs.
        options.enable_mem_pattern = False
        # Idle threads would otherwise spin against PyTorch's while the head runs.
        options.add_session_config_entry("session.force_spinning_stop", "1")
        weights = program_weights(self._program, self._weights)
        values = [onnxruntime.OrtValue.ortvalue_from_numpy(w.numpy()) for w in weights.values()]
        options.add_external_initializers(list(weights), values)
        return onnxruntime.InferenceSession(
            self._program,
            options,
            providers=["CPUExecutionProvider"],
            # That fused operation takes six times as long as its parts.
            disabled_optimizers=["SkipLayerNormFusion"],
        )

    def __del__(self) -> None:
        if not self.is_current:
            _inherited_sessions.extend(self._sessions.values())


class Int8Backend(Sessions):
    """Runs the encoder on unpadded batches, so a sequence has the same vectors in every batch."""

    def __call__(self, ids: list[list[int]]) -> Tensor:
        return torch.from_numpy(self.vectors(ids, torch.get_num_threads()))

    def vectors(self, ids: list[list[int]], threads: int) -> numpy.ndarray:
        """As a call, on that many `threads`."""
        runs = list(_split_runs(ids))
        # Threads that share a run wait for each other at every node, so each takes its own.
        if 1 < threads < len(runs):
            with ThreadPoolExecutor(threads) as pool:
                return numpy.concatenate(list(pool.map(partial(_run, self.get(1)), runs)))
        return numpy.concatenate([_run(self.get(threads), rows) for rows in runs])


def _split_runs(ids: list[list[int]]) -> Iterator[list[list[int]]]:
    """Neighbours of one length run together, so nothing is ever padded."""
    for length, group in groupby(ids, len):
        rows = list(group)
        size = -(-len(rows) // -(-len(rows) * length // _RUN_PIECES))
        for start in range(0, len(rows), size):
            yield rows[start : start + size]


def _run(session: onnxruntime.InferenceSession, rows: list[list[int]]) -> numpy.ndarray:
    [vectors] = session.run(None, {"ids": numpy.array(rows, numpy.int64)})
    return vectors.reshape(-1, vectors.shape[2])
