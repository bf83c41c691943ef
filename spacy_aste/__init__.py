"""Aspect sentiment triplet extraction for spaCy."""

from .display import render
from .errors import AsteError
from .pipeline.parse_steps import show_parse
from .triplet import Triplet

__all__ = ["AsteError", "Triplet", "render", "show_parse"]
