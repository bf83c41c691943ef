"""Excel workbooks."""

import datetime
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import ParseError

import openpyxl
from openpyxl.utils.escape import unescape

from ...errors import AsteError
from ...files.opening import open_bytes
from .grid import Cells, scan_grid
from .table import Table

_ZERO_PADDED = re.compile("00+")


def read_worksheet(path: Path, *, name: str, sheet: str | None, text_column: str | None) -> Table:
    with _open_workbook(path, name) as workbook:
        filled = [
            s.title
            for s in workbook.worksheets
            if any(any(c is not None for c in r) for r in _cells(s))
        ]
    if sheet is None and len(filled) > 1:
        raise AsteError(f"{name} has several sheets. Choose one with --sheet: {', '.join(filled)}.")
    if sheet is not None and sheet not in filled:
        raise AsteError(
            f"{name} has no data in a sheet '{sheet}'. Its sheets: {', '.join(filled)}."
        )

    def cells() -> Iterator[Cells]:
        with _open_workbook(path, name) as workbook:
            if filled:
                yield from _cells(workbook[sheet or filled[0]])

    return scan_grid(name, cells, text_column=text_column, ragged=True)


@contextmanager
def _open_workbook(path: Path, name: str) -> Iterator[Any]:
    # These warnings are about styles and other features that are not read.
    warnings.filterwarnings("ignore", module="openpyxl")
    try:
        with (
            open_bytes(path) as stream,
            closing(openpyxl.load_workbook(stream, read_only=True, data_only=True)) as workbook,
        ):
            yield workbook
    except (zipfile.BadZipFile, KeyError, ParseError) as error:
        raise AsteError(
            f"{name} is not an xlsx workbook, or is damaged or locked by a password."
        ) from error


def _cells(sheet: Any) -> Iterator[Cells]:
    sheet.reset_dimensions()  # Some programs state too small a size, which would cut rows off.
    return ([_value(cell) for cell in row] for row in sheet.iter_rows())


def _value(cell: Any) -> Any:
    value = cell.value
    if isinstance(value, str):
        return unescape(value)
    if type(value) is int and _ZERO_PADDED.fullmatch(cell.number_format):
        return str(value).zfill(len(cell.number_format))
    if isinstance(value, datetime.datetime) and "h" not in cell.number_format.lower():
        return value.date() if value.time() == datetime.time() else value
    return value
