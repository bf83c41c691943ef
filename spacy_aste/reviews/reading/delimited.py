"""CSV and TSV. Every value stays the text that it was."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from importlib.util import find_spec, module_from_spec
from itertools import chain
from pathlib import Path
from typing import Any

from ...errors import AsteError
from ...files.opening import MAX_CHARACTERS, open_text, read_lines
from .grid import scan_grid, take_sample
from .header import Cells, find_header, is_named, is_number
from .table import Table, is_output_header

EXCEL_HINT = re.compile(r'"?sep=(.)"?\s*', re.IGNORECASE)
_SEPARATORS = "\t;,|"
# A separator that no text has, for a file of one column.
_NONE = "\x1f"


class _BadQuotes(AsteError):
    pass


def read_delimited(path: Path, *, name: str, encoding: str, wanted: Sequence[str]) -> Table:
    with open_text(path, encoding=encoding) as stream:
        hint = EXCEL_HINT.fullmatch(stream.readline(20))

    def numbered(separator: str, **dialect: Any) -> Iterator[tuple[int, Cells]]:
        with open_text(path, encoding=encoding) as stream:
            lines = read_lines(stream, name)
            if hint:
                next(lines)
            yield from _parse(name, chain([""] * bool(hint), lines), delimiter=separator, **dialect)

    def sample(separator: str) -> list[Cells]:
        try:
            return take_sample(name, (cells for _, cells in numbered(separator)))
        except _BadQuotes:  # With the wrong separator, a quote may seem never to close.
            rows = numbered(separator, quoting=csv.QUOTE_NONE)
            return take_sample(name, (cells for _, cells in rows))

    choices = [hint[1]] if hint else [_NONE, *_SEPARATORS]
    separator = max(choices, key=lambda s: _fit(sample(s), s, wanted))
    rows = sample(separator)
    names = rows[_likely_header(rows, wanted)] if rows else []
    # As typed by hand: `id, text`.
    padded = len(names) > 1 and all(cell.startswith(" ") for cell in names[1:])
    swallowing: dict[int, None] = {}

    def quoted() -> Iterator[Cells]:
        for line, cells in numbered(separator, strict=True, skipinitialspace=padded):
            if _swallowed_rows(cells, separator):
                swallowing[line] = None
            yield cells

    def scan(read: Callable[[], Iterator[Cells]]) -> Table:
        return scan_grid(name, read, wanted=wanted, ragged=False)

    try:
        table = scan(quoted)
    except _BadQuotes:
        # Many programs write TSV without quoting, and so do people who list reviews.
        if separator not in ("\t", _NONE):
            raise
    else:
        if not swallowing or is_output_header(names):
            return table
        if separator != "\t":
            table.notes.append(
                f"{name}, line {min(swallowing)}: a quoted cell swallowed what look like rows"
                + (f", as did {len(swallowing) - 1:,} more" if len(swallowing) > 1 else "")
                + ". If the opening quote is the reviewer's, put the cell in quotes, and double it."
            )
            return table
    table = scan(lambda: (cells for _, cells in numbered(separator, quoting=csv.QUOTE_NONE)))
    table.notes.append("The file's quotes do not enclose cells, so they are read as text.")
    return table


@cache
def _own_csv() -> Any:
    """The limit on a cell belongs to the module, so ours is raised in a copy of it."""
    spec: Any = find_spec("_csv")
    module = module_from_spec(spec)
    spec.loader.exec_module(module)
    module.field_size_limit(MAX_CHARACTERS)
    return module


def _parse(name: str, lines: Iterator[str], **dialect: Any) -> Iterator[tuple[int, Cells]]:
    """Each row, with the line on which it starts."""
    reader, line = _own_csv().reader(lines, **dialect), 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except _own_csv().Error as error:
        cause = "text follows it"
        if "field limit" in str(error):
            cause = f"its cell has over {MAX_CHARACTERS:,} characters"
        raise _BadQuotes(
            f"{name}, line {line}: a quote is not closed, or {cause}. "
            'Inside a quoted cell, write a quote as "".'
        ) from error


def _swallowed_rows(cells: Cells, separator: str) -> bool:
    """Whether a row that spans lines would be as many whole rows, were its quotes plain text."""
    if "\n" not in (joined := separator.join(cells)):
        return False
    if separator == _NONE:
        return joined[-1].isdigit()  # It was closed by an inch mark.
    cut = re.compile(re.escape(separator) + ("" if separator == "\t" else "(?! )"))
    first, *rest = (list(map(is_number, cut.split(line))) for line in joined.split("\n"))
    is_telling = any(first) or all(map(str.strip, cut.split(joined.replace("\n", separator))))
    return len(first) == len(cells) and is_telling and all(row == first for row in rest)


def _likely_header(rows: list[Cells], wanted: Sequence[str]) -> int:
    if (index := find_header(rows, wanted)) is not None:
        return index
    usual = sorted(map(len, rows))[len(rows) // 2]
    return next(index for index, cells in enumerate(rows) if len(cells) >= usual)


def _fit(rows: list[Cells], separator: str, wanted: Sequence[str]) -> tuple[int, float]:
    """How well a separator suits the file: whether it frees a known name, and cuts rows alike."""
    if not rows:
        return 0, 0
    if is_output_header(rows[0]):
        return 2, 0
    rows = rows[_likely_header(rows, wanted) :]
    names, width = rows[0], len(rows[0])
    named = is_named(names, wanted)
    if separator == _NONE:
        return named, 0.6
    # A comma in prose has a space after it.
    is_prose = (
        separator != "\t"
        and all(cell[:1] == " " for cell in names[1:])
        and len(" ".join(names).split()) > (2 if named else 1.5) * width
    )
    if width == 1 or is_prose:
        return -1, 0
    alike = Counter(map(len, rows))[width] / len(rows)
    return named, alike + min(width, 50) / 1000 + (separator == "\t") / 20
