"""Aspect sentiment triplet extraction for spaCy."""

import traceback

from .errors import AsteError
from .pipeline.display import render
from .pipeline.parse_steps import show_parse
from .triplet import Triplet, register_extensions

__all__ = ["AsteError", "Triplet", "render", "show_parse"]

# spaCy's registry, catalogue, imports every installed plugin, wanted or not.
if all(frame.f_globals.get("__name__") != "catalogue" for frame, _ in traceback.walk_stack(None)):
    register_extensions(if_free=True)
