"""Run an exported encoder on the CPU, in int8, with ONNX Runtime."""

import os
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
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


def program_weights(program: bytes, weights: Weights) -> Weights:
    """The `weights` in the form that the ONNX `program` takes them."""
    shapes = {t.name: t.dims for t in onnx.load_from_string(program).graph.initializer}
    layers = {n.removesuffix(".scales"): len(s) for n, s in shapes.items() if n.endswith(".scales")}
    quantised = quantise(
        {name: weight.cpu() for name, weight in weights.items()},
        matrices={layer for layer, rank in layers.items() if rank == 1},
        embeddings={layer for layer, rank in layers.items() if rank == 2},
    )
    return {name: weight for name, weight in quantised.items() if name in shapes}


class Int8Backend:
    """Runs unpadded batches, so a sequence has the same vectors in every batch.

    program: What `export_program` gave.
    weights: The encoder's, in float or already in int8.
    """

    def __init__(self, program: bytes, weights: Weights) -> None:
        self.process = os.getpid()
        self._program, self._weights = program, weights
        self._sessions: dict[int, onnxruntime.InferenceSession] = {}

    @property
    def is_current(self) -> bool:
        return self.process == os.getpid()

    def __call__(self, ids: list[list[int]]) -> Tensor:
        runs, threads = list(_split_runs(ids)), torch.get_num_threads()
        # Threads that share a run wait for each other at every node, so each takes its own.
        if 1 < threads < len(runs):
            with ThreadPoolExecutor(threads) as pool:
                return torch.cat(list(pool.map(partial(_run, self._session(1)), runs)))
        return torch.cat([_run(self._session(threads), rows) for rows in runs])

    def _session(self, threads: int) -> onnxruntime.InferenceSession:
        with preparing():
            if threads not in self._sessions:
                self._sessions[threads] = self._open_session(threads)
            return self._sessions[threads]

    def _open_session(self, threads: int) -> onnxruntime.InferenceSession:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        options.log_severity_level = 4  # Errors are raised as well.
        # Idle threads would otherwise spin against PyTorch's while the head runs.
        options.add_session_config_entry("session.force_spinning_stop", "1")
        weights = program_weights(self._program, self._weights)
        values = [onnxruntime.OrtValue.ortvalue_from_numpy(w.numpy()) for w in weights.values()]
        options.add_external_initializers(list(weights), values)
        return onnxruntime.InferenceSession(
            self._program, options, providers=["CPUExecutionProvider"]
        )

    def __del__(self) -> None:
        if self.process != os.getpid():
            _inherited_sessions.extend(self._sessions.values())


def _split_runs(ids: list[list[int]]) -> Iterator[list[list[int]]]:
    """Neighbours of one length run together, so nothing is ever padded."""
    for length, group in groupby(ids, len):
        rows = list(group)
        size = -(-len(rows) // -(-len(rows) * length // _RUN_PIECES))
        for start in range(0, len(rows), size):
            yield rows[start : start + size]


def _run(session: onnxruntime.InferenceSession, rows: list[list[int]]) -> Tensor:
    [vectors] = session.run(None, {"ids": numpy.array(rows, numpy.int64)})
    return torch.from_numpy(vectors).flatten(0, 1)
