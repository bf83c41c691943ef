"""What customers like and dislike: as a table, or as one HTML page."""

from .page import write_report
from .summary import summarize

__all__ = ["summarize", "write_report"]
