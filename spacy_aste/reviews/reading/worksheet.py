"""Workbooks of Excel and LibreOffice."""

import datetime
import zipfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import IO, Any

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, CellError, SheetTypeEnum

from ...errors import AsteError
from ...files.opening import open_bytes
from .grid import scan_grid
from .header import Cells
from .table import Table, list_names

# A sheet is held in memory.
MAX_UNPACKED_BYTES = 2_000_000_000


def read_worksheet(path: Path, *, name: str, sheet: str | None, wanted: Sequence[str]) -> Table:
    try:
        with open_bytes(path) as stream:
            _check_size(stream, name)
            with CalamineWorkbook.from_filelike(stream) as workbook:
                chosen = _choose_sheet(workbook, name, sheet)
    except (CalamineError, zipfile.BadZipFile) as error:
        raise AsteError(f"{name} is not a workbook that can be read: {error}.") from error

    def cells() -> Iterator[Cells]:
        return chosen.iter_rows(preserve_errors=True, empty_as_none=True) if chosen else iter(())

    # Midnight is read as a bare date, also among times.
    timed = {i for row in cells() for i, cell in enumerate(row) if type(cell) is datetime.datetime}

    def values() -> Iterator[Cells]:
        return ([_value(cell, i in timed) for i, cell in enumerate(row)] for row in cells())

    return scan_grid(name, values, wanted=wanted, ragged=True)


def _check_size(stream: IO[bytes], name: str) -> None:
    if zipfile.is_zipfile(stream):
        size = sum(part.file_size for part in zipfile.ZipFile(stream).infolist())
        if size > MAX_UNPACKED_BYTES:
            raise AsteError(f"{name} unpacks to over {MAX_UNPACKED_BYTES:,} bytes. Save it as CSV.")
    stream.seek(0)


def _choose_sheet(
    workbook: CalamineWorkbook, name: str, wanted: str | None
) -> CalamineSheet | None:
    titles = [s.name for s in workbook.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
    if wanted is not None and wanted not in titles:
        raise AsteError(f"{name} has no sheet {wanted!r}. Its sheets: {list_names(titles)}.")
    filled: list[str] = []
    last = None
    for title in titles if wanted is None else [wanted]:
        if (sheet := workbook.get_sheet_by_name(title, load_merged_cells=False)).height:
            filled, last = [*filled, title], sheet
    if len(filled) > 1:
        raise AsteError(f"{name} has several sheets. Choose one with --sheet: {', '.join(filled)}.")
    return last


def _value(cell: Any, timed: bool) -> Any:
    if type(cell) is float and cell.is_integer() and abs(cell) < 2**53:
        return int(cell)
    if timed and type(cell) is datetime.date:
        return datetime.datetime.combine(cell, datetime.time())
    return cell.value if isinstance(cell, CellError) else cell
