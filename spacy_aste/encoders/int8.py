"""The int8 form of an encoder's weights.

A quantised matrix `x.weight` is stored as `x.codes` and `x.scales`, with one scale for each row.
"""

from collections.abc import Collection

import torch
from torch import Tensor

Weights = dict[str, Tensor]

# Without VNNI, x86 adds two u8 × s8 products in 16 bits. Seven-bit weights cannot saturate that.
# See "When to use reduce-range" in ONNX Runtime's quantization guide.
MATRIX_LIMIT = 63
EMBEDDING_LIMIT = 127


def quantise(
    weights: Weights, *, matrices: Collection[str], embeddings: Collection[str]
) -> Weights:
    """Quantise the named layers that are still in float. Matrices are transposed for MatMul.

    weights: A state dict.
    matrices, embeddings: The names of its linear layers, and of its embedding tables.
    """
    result = {}
    for name, weight in weights.items():
        layer = name.removesuffix(".weight")
        if layer not in matrices and layer not in embeddings:
            result[name] = weight
            continue
        limit = MATRIX_LIMIT if layer in matrices else EMBEDDING_LIMIT
        scales = weight.abs().amax(1, keepdim=True).clamp(min=1e-12) / limit
        codes = (weight / scales).round().to(torch.int8)
        result[f"{layer}.codes"] = codes.T.contiguous() if layer in matrices else codes
        result[f"{layer}.scales"] = scales[:, 0] if layer in matrices else scales
    return result


def dequantise(weights: Weights) -> Weights:
    """The state dict in float, from `weights` of which any may be in int8."""
    result = {}
    for name, weight in weights.items():
        if name.endswith(".codes"):
            layer = name.removesuffix(".codes")
            scales = weights[f"{layer}.scales"]
            restored = weight * scales
            result[f"{layer}.weight"] = restored.T.contiguous() if scales.ndim == 1 else restored
        elif not name.endswith(".scales"):
            result[name] = weight
    return result
