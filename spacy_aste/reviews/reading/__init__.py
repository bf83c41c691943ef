"""Read an export of reviews, in any ordinary format, as a stream of rows."""

from .formats import open_table
from .table import Row, Table
from .text_column import choose_text_columns

__all__ = ["Row", "Table", "choose_text_columns", "open_table"]
