from collections.abc import Sequence
from itertools import pairwise

from torch import nn


def linear_blocks(widths: Sequence[int], *, dropout: float) -> nn.Sequential:
    """Appendix B's blocks of LayerNorm, Linear, ReLU and Dropout. The last ends at its Linear."""
    layers: list[nn.Module] = []
    for width_in, width_out in pairwise(widths):
        layers += [nn.LayerNorm(width_in), nn.Linear(width_in, width_out)]
        layers += [nn.ReLU(), nn.Dropout(dropout)]
    return nn.Sequential(*layers[:-2])
