"""Trace an encoder's own PyTorch code into an int8 ONNX program that holds no weights.

Each token is quantised with a scale of its own. So the program needs no calibration, serves any
later weights of the same shape, and gives a sentence the same result in every batch.
"""

import copy

import torch
from torch import Tensor, nn
from torch.onnx.ops import symbolic
from transformers import PreTrainedModel

from .int8 import quantise
from .runtime import Int8Backend
from .tracing import OPSET, plain_pytorch, trace

# RoBERTa-base and MiniLM reach about 0.99.
_LEAST_LIKENESS = 0.95
# Tracing takes seconds, and a program serves every encoder with the same config.
_traced: dict[str, bytes] = {}


def _int8_product(inputs: Tensor, codes: Tensor, scales: Tensor) -> Tensor:
    """ONNX Runtime's own operations, which give values only there."""
    step, zero = torch.tensor(1 / 127), torch.tensor(128, dtype=torch.uint8)
    peak = inputs.abs().amax(-1, keepdim=True).clamp(min=1e-12)
    levels = symbolic(
        "QuantizeLinear",
        (inputs / peak, step, zero),
        dtype=torch.uint8,
        shape=inputs.shape,
        version=OPSET,
    )
    return peak * symbolic(
        "com.microsoft::MatMulIntegerToFloat",
        (levels, codes, step, scales, zero),
        dtype=torch.float32,
        shape=(*inputs.shape[:-1], codes.shape[1]),
        version=1,
    )


class _Int8Layer(nn.Module):
    """Stands in for a Linear, or for the word embeddings."""

    def __init__(self, layer: nn.Module) -> None:
        super().__init__()
        self.is_matrix = isinstance(layer, nn.Linear)
        weights = quantise(
            {"x.weight": layer.get_parameter("weight").detach()},
            matrices=["x"] if self.is_matrix else [],
            embeddings=[] if self.is_matrix else ["x"],
        )
        self.codes = nn.Buffer(weights["x.codes"])
        self.scales = nn.Buffer(weights["x.scales"])
        self.bias = getattr(layer, "bias", None)

    def forward(self, inputs: Tensor) -> Tensor:
        if not self.is_matrix:
            return self.codes[inputs].float() * self.scales[inputs]
        product = _int8_product(inputs, self.codes, self.scales)
        return product if self.bias is None else product + self.bias


class _HiddenStates(nn.Module):
    def __init__(self, encoder: PreTrainedModel) -> None:
        super().__init__()
        self.encoder = encoder

    def forward(self, ids: Tensor) -> Tensor:
        return self.encoder(input_ids=ids).last_hidden_state


@plain_pytorch()
def export_program(module: PreTrainedModel, samples: list[list[int]]) -> bytes:
    """A program from unpadded ids (B, T) to vectors (B, T, D). Weights are named, not included.

    module: The transformer, which is left as it is.
    samples: Piece ids on which the program must agree with `module`, or a ValueError is raised.
    """
    reference = copy.deepcopy(module).cpu().eval()
    expected = [reference(input_ids=torch.tensor([ids])).last_hidden_state[0] for ids in samples]
    weights = reference.state_dict()
    if (architecture := reference.config.to_json_string()) not in _traced:
        _traced[architecture] = _trace(reference)
    program = _traced[architecture]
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
    return trace(_HiddenStates(encoder), {"ids": torch.full((2, 5), 4)})
