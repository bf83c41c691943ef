"""Write reviews and their triplets as JSON Lines or as a table."""

from .formats import SUFFIXES, write_results
from .layout import TRIPLET_FIELDS, Layout, Result

__all__ = ["SUFFIXES", "TRIPLET_FIELDS", "Layout", "Result", "write_results"]
