"""Aspect sentiment triplet extraction for spaCy."""

from .errors import AsteError
from .pipeline.display import render
from .pipeline.parse_steps import show_parse
from .triplet import Triplet

__all__ = ["AsteError", "Triplet", "render", "show_parse"]
