"""Write a table of figures for a spreadsheet."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from ...files.saving import replacing
from ..values import to_text
from ..writing.delimited import defuse, write_csv
from .phrases import shorten

if TYPE_CHECKING:
    import pyarrow

SHEET_SUFFIXES = (".csv", ".xlsx")
_WIDEST = 40


def write_sheet(path: Path, table: "pyarrow.Table") -> None:
    """A list becomes one cell, with semicolons between its items."""
    header = table.column_names
    rows = [list(map(_to_cell, row.values())) for row in table.to_pylist()]
    with replacing(path) as draft:
        if path.suffix.lower() == ".csv":
            write_csv(draft, header, (map(defuse, row) for row in rows))
        else:
            from ..writing.worksheet import write_worksheet

            longest = (max(map(len, map(to_text, c))) for c in zip(header, *rows, strict=True))
            widths = [min(length + 3, _WIDEST) for length in longest]
            write_worksheet(draft, header, rows, title="Themes", widths=widths)


def _to_cell(value: Any) -> Any:
    return "; ".join(map(shorten, value)) if isinstance(value, list) else value
