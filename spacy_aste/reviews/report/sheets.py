"""Write a table of figures for a spreadsheet."""

import csv
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ...files.saving import replacing
from ..writing.formats import defuse
from ..writing.layout import to_text
from .phrases import shorten

if TYPE_CHECKING:
    import pyarrow

SHEET_SUFFIXES = (".csv", ".xlsx")


def write_sheet(path: Path, table: "pyarrow.Table") -> None:
    """A list becomes one cell, with semicolons between its items."""
    rows = [table.column_names, *(list(map(_to_cell, row.values())) for row in table.to_pylist())]
    with replacing(path) as draft:
        (_write_csv if path.suffix.lower() == ".csv" else _write_xlsx)(draft, rows)


def _to_cell(value: Any) -> Any:
    return "; ".join(map(shorten, value)) if isinstance(value, list) else value


def _write_csv(path: Path, rows: list[list[Any]]) -> None:
    with path.open("w", encoding="utf-8-sig", newline="") as stream:
        csv.writer(stream).writerows([defuse(to_text(cell)) for cell in row] for row in rows)


def _write_xlsx(path: Path, rows: list[list[Any]]) -> None:
    import xlsxwriter

    from ..writing.worksheet import write_text

    with path.open("wb") as stream, xlsxwriter.Workbook(stream, {"in_memory": True}) as workbook:
        sheet = workbook.add_worksheet("Themes")
        sheet.freeze_panes(1, 1)
        for line, cells in enumerate(rows):
            for column, cell in enumerate(cells):
                if isinstance(cell, str):
                    write_text(sheet, line, column, cell)
                else:
                    sheet.write(line, column, cell)
        sheet.autofilter(0, 0, len(rows) - 1, len(rows[0]) - 1)
        sheet.autofit(300)
