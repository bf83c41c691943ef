"""Run an exported encoder on the CPU, in int8, with ONNX Runtime."""

import os

import numpy
import onnx
import onnxruntime
import torch
from torch import Tensor

from .int8 import Weights, quantise

# A forked child inherits sessions but not their threads, and would hang while freeing one.
_inherited_sessions: list[onnxruntime.InferenceSession] = []


def graph_weights(graph: bytes, weights: Weights) -> Weights:
    """The weights in the form that `graph` takes them."""
    shapes = {t.name: t.dims for t in onnx.load_from_string(graph).graph.initializer}
    layers = {n.removesuffix(".scales"): len(s) for n, s in shapes.items() if n.endswith(".scales")}
    quantised = quantise(
        {name: weight.cpu() for name, weight in weights.items()},
        matrices={layer for layer, rank in layers.items() if rank == 1},
        embeddings={layer for layer, rank in layers.items() if rank == 2},
    )
    return {name: weight for name, weight in quantised.items() if name in shapes}


class Int8Runtime:
    def __init__(self, graph: bytes, weights: Weights) -> None:
        self.process = os.getpid()
        self.threads = torch.get_num_threads()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = self.threads
        options.log_severity_level = 3
        # Idle threads would otherwise spin against PyTorch's while the head runs.
        options.add_session_config_entry("session.force_spinning_stop", "1")
        arrays = {name: w.numpy() for name, w in graph_weights(graph, weights).items()}
        values = [onnxruntime.OrtValue.ortvalue_from_numpy(array) for array in arrays.values()]
        options.add_external_initializers(list(arrays), values)
        self._session = onnxruntime.InferenceSession(
            graph, options, providers=["CPUExecutionProvider"]
        )

    @property
    def is_current(self) -> bool:
        return self.process == os.getpid() and self.threads == torch.get_num_threads()

    def __call__(self, ids: list[list[int]]) -> Tensor:
        """Vectors (B, T, D) for sequences of one length."""
        return torch.from_numpy(self._session.run(None, {"ids": numpy.array(ids, numpy.int64)})[0])

    def __del__(self) -> None:
        if self.process != os.getpid():
            _inherited_sessions.append(self._session)
