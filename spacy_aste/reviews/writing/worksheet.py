import datetime
import math
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import xlsxwriter
from xlsxwriter.exceptions import FileCreateError

from ...errors import AsteError
from .layout import Layout, Result, to_text

MAX_ROWS = 1_048_576
MAX_COLUMNS = 16_384
MAX_CELL_CHARACTERS = 32_767
_ADVICE = "Write to .csv, .parquet or .jsonl instead; the work so far is kept."
# A fixed date makes the file depend on its content alone.
_CREATED = datetime.datetime(2000, 1, 1)


def write_worksheet(path: Path, layout: Layout, results: Iterable[Result]) -> None:
    if layout.size >= MAX_ROWS or len(layout.header) > MAX_COLUMNS:
        raise AsteError(
            f"A worksheet holds {MAX_ROWS - 1:,} rows and {MAX_COLUMNS:,} columns, and the input "
            f"has {layout.size:,} rows. Write to .csv, .parquet or .jsonl instead."
        )
    with tempfile.TemporaryDirectory() as folder:
        options = {"constant_memory": True, "tmpdir": folder, "use_zip64": True}
        workbook = xlsxwriter.Workbook(path, options)
        workbook.set_properties({"created": _CREATED})
        formats = {
            datetime.date: workbook.add_format({"num_format": "yyyy-mm-dd"}),
            datetime.datetime: workbook.add_format({"num_format": "yyyy-mm-dd hh:mm:ss"}),
        }
        sheet = workbook.add_worksheet("Triplets")
        sheet.freeze_panes(1, 0)
        sheet.set_column(1, len(layout.header), 18)
        for column, name in enumerate(layout.header):
            write_text(sheet, 0, column, name)
        for line, cells in enumerate(layout.table_rows(results), 1):
            if line >= MAX_ROWS:
                raise AsteError(
                    f"Row {cells[0]}: the worksheet is full, at {MAX_ROWS:,} rows. {_ADVICE}"
                )
            for column, value in enumerate(cells):
                if isinstance(value, bool):
                    sheet.write_boolean(line, column, value)
                elif _is_exact_number(value):
                    sheet.write_number(line, column, value)
                elif type(value) in formats and _is_exact_date(value):
                    sheet.write_datetime(line, column, value, formats[type(value)])
                elif len(text := to_text(value)) > MAX_CELL_CHARACTERS:
                    raise AsteError(
                        f"Row {cells[0]}: a value has {len(text):,} characters, and a worksheet's "
                        f"cell holds {MAX_CELL_CHARACTERS:,}. {_ADVICE}"
                    )
                elif text:
                    write_text(sheet, line, column, text)
        try:
            workbook.close()
        except FileCreateError as error:
            raise error.args[0] from None


def _is_exact_number(value: Any) -> bool:
    """Excel keeps 15 digits, which would spoil a long id."""
    if isinstance(value, float):
        return math.isfinite(value) and float(f"{value:.16g}") == value
    return isinstance(value, int) and abs(value) < 10**15


def _is_exact_date(value: datetime.date) -> bool:
    return (
        value.year > 1900
        and not getattr(value, "tzinfo", None)
        and not getattr(value, "microsecond", 0)
    )


def write_text(sheet: Any, line: int, column: int, text: str) -> None:
    text = text.encode(errors="replace").decode()
    if text.startswith("<r>") and text.endswith("</r>"):
        # XlsxWriter would take this for its own markup, and write it unescaped.
        sheet.write_rich_string(line, column, text[0], text[1], text[2:])
    else:
        sheet.write_string(line, column, text)
