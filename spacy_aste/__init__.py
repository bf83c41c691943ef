"""Aspect sentiment triplet extraction for spaCy."""

from .errors import AsteError
from .triplet import Triplet

__all__ = ["AsteError", "Triplet"]
