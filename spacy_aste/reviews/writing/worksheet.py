"""A workbook of one sheet, in which no value is cut short, rounded or run as a formula."""

import datetime
import math
import tempfile
from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

import xlsxwriter
from xlsxwriter.exceptions import FileCreateError

from ...errors import AsteError
from ..values import to_text, without_half_characters

MAX_ROWS = 1_048_576
MAX_COLUMNS = 16_384
MAX_CELL_CHARACTERS = 32_767
_ADVICE = "Write another format, such as .csv. The work so far is kept."
_USUAL_WIDTH = 18
# A fixed date makes the file depend on its content alone.
_CREATED = datetime.datetime(2000, 1, 1)


def check_size(rows: int, columns: int) -> None:
    """Refuse a table that cannot fit, before any time is spent on it."""
    if rows >= MAX_ROWS or columns > MAX_COLUMNS:
        raise AsteError(
            f"A worksheet holds {MAX_ROWS - 1:,} rows and {MAX_COLUMNS:,} columns, and this needs "
            f"{rows:,} and {columns:,}. Write to .csv, .parquet or .jsonl instead."
        )


def write_worksheet(
    path: Path,
    header: list[str],
    rows: Iterable[list[Any]],
    *,
    title: str,
    widths: Sequence[int] = (),
) -> None:
    """`widths` are the columns', in characters. An error names its row by the first cell."""
    with tempfile.TemporaryDirectory() as folder:
        options = {"constant_memory": True, "tmpdir": folder, "use_zip64": True}
        workbook = xlsxwriter.Workbook(path, options)
        workbook.set_properties({"created": _CREATED})
        formats = {
            datetime.date: workbook.add_format({"num_format": "yyyy-mm-dd"}),
            datetime.datetime: workbook.add_format({"num_format": "yyyy-mm-dd hh:mm:ss"}),
        }
        sheet = workbook.add_worksheet(title)
        sheet.freeze_panes(1, 1)
        for column, width in enumerate(widths or [_USUAL_WIDTH] * len(header)):
            sheet.set_column(column, column, width)

        def refusal(cells: list[Any], problem: str) -> AsteError:
            return AsteError(f"{header[0].capitalize()} {cells[0]!r}: {problem}. {_ADVICE}")

        for line, cells in enumerate(chain([header], rows)):
            if line >= MAX_ROWS:
                raise refusal(cells, f"the worksheet is full, at {MAX_ROWS:,} rows")
            for column, value in enumerate(cells):
                if isinstance(value, bool):
                    sheet.write_boolean(line, column, value)
                elif _is_exact_number(value):
                    sheet.write_number(line, column, value)
                elif type(value) in formats and _is_exact_date(value):
                    sheet.write_datetime(line, column, value, formats[type(value)])
                elif len(text := to_text(value)) > MAX_CELL_CHARACTERS:
                    raise refusal(
                        cells,
                        f"a value has {len(text):,} characters, and a worksheet's cell holds "
                        f"{MAX_CELL_CHARACTERS:,}",
                    )
                elif text:
                    _write_text(sheet, line, column, without_half_characters(text))
        sheet.autofilter(0, 0, line, len(header) - 1)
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


def _write_text(sheet: Any, line: int, column: int, text: str) -> None:
    if text.startswith("<r>") and text.endswith("</r>"):
        # XlsxWriter would take this for its own markup, and write it unescaped.
        sheet.write_rich_string(line, column, text[0], text[1], text[2:])
    else:
        sheet.write_string(line, column, text)
