"""CSV and TSV. Every value stays the text that it was."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path

from ...errors import AsteError
from ...files.opening import open_text
from .grid import SAMPLE_ROWS, Cells, extent, find_header, scan_grid
from .table import Table, same_name
from .text_column import is_text_name

_SEPARATORS = "\t;,|"
# A separator that no text has, for a file of one column.
_NONE = "\x1f"
_EXCEL_HINT = re.compile(r"sep=.\s*", re.IGNORECASE)
# Far above the limit on a review, which is enforced with its row number.
_MAX_CELL = 1 << 27


class _BadQuotes(AsteError):
    pass


def read_delimited(
    path: Path, *, name: str, encoding: str | None, text_column: str | None
) -> Table:
    csv.field_size_limit(max(csv.field_size_limit(), _MAX_CELL))

    def cells(separator: str, *, quoted: bool = True, strict: bool = True) -> Iterator[Cells]:
        with open_text(path, encoding=encoding) as stream:
            first = stream.readline()
            lines = chain(["" if _EXCEL_HINT.fullmatch(first) else first], stream)
            reader = csv.reader(
                lines,
                delimiter=separator,
                quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
                strict=strict,
                skipinitialspace=padded,
            )
            line = 0
            try:
                for row in reader:
                    yield row
                    line = reader.line_num
            except csv.Error as error:
                raise _BadQuotes(
                    f"{name}, line {line + 1}: a quote is not closed, or text follows it. "
                    'Inside a quoted cell, write a quote as "".'
                ) from error

    def sample(separator: str) -> list[Cells]:
        return list(islice(filter(extent, cells(separator, strict=False)), SAMPLE_ROWS))

    padded = False
    separator = max([_NONE, *_SEPARATORS], key=lambda s: _fit(sample(s), s, text_column))
    if rows := sample(separator):
        # As typed by hand: `id, text`.
        names = rows[find_header(rows, text_column)][1:]
        padded = bool(names) and all(cell.startswith(" ") for cell in names)
    try:
        return scan_grid(name, lambda: cells(separator), text_column=text_column, ragged=False)
    except _BadQuotes:
        # Many programs write TSV without quoting, and so do people who list reviews.
        if separator not in ("\t", _NONE):
            raise
    table = scan_grid(
        name, lambda: cells(separator, quoted=False), text_column=text_column, ragged=False
    )
    table.notes.append("The file's quotes do not pair up, so they are read as part of the text.")
    return table


def _fit(rows: list[Cells], separator: str, text_column: str | None) -> tuple[int, float]:
    """How well a separator suits the file: whether it frees a known name, and cuts rows alike."""
    if not rows:
        return 0, 0
    header = find_header(rows, text_column)
    names, width = rows[header], len(rows[header])
    if width == 1 and separator != _NONE:
        return -1, 0
    named = any(same_name(cell, text_column) or is_text_name(cell) for cell in names)
    if separator == _NONE:
        return named, 0.6
    # A comma in prose has a space after it.
    if (
        not named
        and separator != "\t"
        and all(cell[:1] == " " for cell in names[1:])
        and len(" ".join(names).split()) > 1.5 * width
    ):
        return -1, 0
    return named, Counter(map(len, rows[header:]))[width] / len(rows[header:]) + min(
        width, 50
    ) / 1000
