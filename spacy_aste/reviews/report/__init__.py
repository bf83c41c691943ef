"""What customers like and dislike: as a table, or as one HTML page."""

from .page import write_page
from .summary import Summary, make_summary
from .tables import summarize, theme_table

__all__ = ["Summary", "make_summary", "summarize", "theme_table", "write_page"]
