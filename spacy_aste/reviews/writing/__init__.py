"""Write reviews and their triplets as JSON Lines or as a table."""

from .formats import STANDARD_OUTPUT, SUFFIXES, Tool, write_results
from .layout import Layout, Result

__all__ = ["STANDARD_OUTPUT", "SUFFIXES", "Layout", "Result", "Tool", "write_results"]
