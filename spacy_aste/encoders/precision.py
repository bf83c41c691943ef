"""Mixed precision. bfloat16 has float32's range, so the gradients need no scaling."""

from collections.abc import Iterator
from contextlib import contextmanager

import torch
from torch.nn.attention import SDPBackend, sdpa_kernel

_ATTENTION_BACKENDS = {
    # Not cuDNN's, which builds a plan for each new shape. Nearly every batch of ours has one.
    "cuda": [SDPBackend.FLASH_ATTENTION, SDPBackend.EFFICIENT_ATTENTION, SDPBackend.MATH],
    # On sentences, the fused kernel's backward pass takes a quarter of a training step.
    "cpu": [SDPBackend.MATH],
}


def has_bfloat16(device: torch.device) -> bool:
    """Whether `device` has instructions for it. Emulated, it is slower than float32."""
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return bool(torch.cpu.get_capabilities().get("avx512_bf16"))


@contextmanager
def bfloat16_on(device: torch.device) -> Iterator[None]:
    """Inside, products on `device` are taken in bfloat16."""
    with torch.autocast(device.type, torch.bfloat16), sdpa_kernel(_ATTENTION_BACKENDS[device.type]):
        yield
