"""Write reviews and their triplets as JSON Lines or as a table."""

from .formats import SUFFIXES, Tool, write_results
from .layout import TRIPLET_FIELDS, Layout, Result

__all__ = ["SUFFIXES", "TRIPLET_FIELDS", "Layout", "Result", "Tool", "write_results"]
