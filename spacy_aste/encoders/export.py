"""Trace an encoder's own PyTorch code into an int8 ONNX program that holds no weights.

Each token is quantised with a scale of its own. So the program needs no calibration, serves any
later weights of the same shape, and gives a sentence the same result in every batch.
"""

import copy
from typing import Any

import torch
from torch import Tensor, nn
from transformers import PreTrainedModel

from .int8 import quantise
from .runtime import Int8Backend
from .tracing import trace

# RoBERTa-base and MiniLM reach about 0.99.
_LEAST_LIKENESS = 0.95


class _Int8MatMul(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, inputs: Tensor, codes: Tensor, scales: Tensor) -> Tensor:
        return inputs @ (codes * scales)

    @staticmethod
    def symbolic(graph: Any, inputs: Any, codes: Any, scales: Any) -> Any:
        def constant(value: Any, dtype: torch.dtype = torch.float32) -> Any:
            return graph.op("Constant", value_t=torch.tensor(value, dtype=dtype))

        step, zero = constant(1 / 127), constant(128, torch.uint8)
        peak = graph.op("ReduceMax", graph.op("Abs", inputs), constant([-1], torch.int64))
        peak = graph.op("Max", peak, constant(1e-12))
        levels = graph.op("QuantizeLinear", graph.op("Div", inputs, peak), step, zero)
        product = graph.op("com.microsoft::MatMulIntegerToFloat", levels, codes, step, scales, zero)
        shape = inputs.type().with_sizes([None, None, codes.type().sizes()[1]])
        return graph.op("Mul", product.setType(shape), peak)


class _Int8Layer(nn.Module):
    """Stands in for a Linear, or for the word embeddings."""

    def __init__(self, layer: nn.Module) -> None:
        super().__init__()
        self.is_matrix = isinstance(layer, nn.Linear)
        kinds = {
            "matrices": [],
            "embeddings": [],
            "matrices" if self.is_matrix else "embeddings": ["x"],
        }
        weights = quantise({"x.weight": layer.get_parameter("weight").detach()}, **kinds)
        self.codes = nn.Buffer(weights["x.codes"])
        self.scales = nn.Buffer(weights["x.scales"])
        self.bias = getattr(layer, "bias", None)

    def forward(self, inputs: Tensor) -> Tensor:
        if not self.is_matrix:
            return self.codes[inputs].float() * self.scales[inputs]
        product = _Int8MatMul.apply(inputs, self.codes, self.scales)
        return product if self.bias is None else product + self.bias


class _HiddenStates(nn.Module):
    def __init__(self, encoder: PreTrainedModel) -> None:
        super().__init__()
        self.encoder = encoder

    def forward(self, ids: Tensor) -> Tensor:
        return self.encoder(input_ids=ids).last_hidden_state


def export_program(module: PreTrainedModel, samples: list[list[int]]) -> bytes:
    """A program from unpadded ids (B, T) to vectors (B, T, D). Weights are named, not included.

    module: The transformer, which is left as it is.
    samples: Piece ids on which the program must agree with `module`, or a ValueError is raised.
    """
    reference = copy.deepcopy(module).cpu().eval()
    with torch.no_grad():
        expected = [
            reference(input_ids=torch.tensor([ids])).last_hidden_state[0] for ids in samples
        ]
    weights = reference.state_dict()
    program = _trace(reference)
    # Tracing can turn a length into a constant, and says nothing.
    found = Int8Backend(program, weights)(samples).split([len(ids) for ids in samples])
    for vectors, exact in zip(found, expected, strict=True):
        likeness = torch.cosine_similarity(vectors, exact).mean().item()
        if not likeness >= _LEAST_LIKENESS:
            raise ValueError(f"its vectors differ from PyTorch's (cosine {likeness:.2f})")
    return program


def _trace(encoder: PreTrainedModel) -> bytes:
    encoder.set_attn_implementation("eager")
    embeddings = encoder.get_input_embeddings()
    for name, layer in list(encoder.named_modules()):
        if isinstance(layer, nn.Linear) or layer is embeddings:
            encoder.set_submodule(name, _Int8Layer(layer))
    inputs = {"ids": torch.full((2, 5), 4)}
    with torch.no_grad():
        return trace(_HiddenStates(encoder), inputs, {"ids": {0: "batch", 1: "length"}})
