"""ASTE-Transformer (Naglik and Lango, 2024)."""

from .head import PairSearchHead
from .settings import PairSearchSettings

__all__ = ["PairSearchHead", "PairSearchSettings"]
