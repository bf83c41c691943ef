"""From a grid of cells, as in CSV or a worksheet, to a table with named columns."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any

from ...errors import AsteError
from .table import Row, Table, is_blank, same_name
from .text_column import is_text_name

Cells = list[Any]
SAMPLE_ROWS = 50
_NUMBER_OR_DATE = re.compile(r"\d[\d.,:/ -]*")


def extent(cells: Cells) -> int:
    """The number of cells up to the last that holds something."""
    return next((i for i in range(len(cells), 0, -1) if not is_blank(cells[i - 1])), 0)


def scan_grid(
    name: str, read: Callable[[], Iterator[Cells]], *, text_column: str | None, ragged: bool
) -> Table:
    """`ragged` allows cells beyond the header. In a CSV they mean that a row was cut wrongly."""

    def filled() -> Iterator[Cells]:
        return filter(extent, read())

    sample = list(islice(filled(), SAMPLE_ROWS))
    if not sample:
        return Table(name, [], lambda: iter(()), 0)
    start = find_header(sample, text_column)
    notes = [f"Skipped a line above the header: {row[extent(row) - 1]!r}" for row in sample[:start]]
    header = sample[start]
    if _is_data(header, text_column):
        notes.append("The first row is not a header, so the columns are numbered.")
        header = [None] * len(header)
    else:
        start += 1

    size, used = 0, {i for i, cell in enumerate(header) if not is_blank(cell)}
    for size, cells in enumerate(islice(filled(), start, None), 1):
        if extent(cells) > len(header) and not ragged:
            raise AsteError(
                f"{name}, row {size}: it has {extent(cells)} cells, and the header has "
                f"{len(header)}. Text that holds the separator must be in quotes."
            )
        used.update(i for i in range(len(cells)) if i not in used and not is_blank(cells[i]))
    names = name_columns(header, sorted(used))

    def rows() -> Iterator[Row]:
        for cells in islice(filled(), start, None):
            yield {column: cells[i] if i < len(cells) else None for i, column in names.items()}

    return Table(name, list(names.values()), rows, size, notes)


def find_header(sample: list[Cells], text_column: str | None) -> int:
    """Titles above the header are narrower than the table."""
    for index, cells in enumerate(sample):
        if text_column and any(same_name(cell, text_column) for cell in cells):
            return index
    usual = sorted(map(extent, sample))[len(sample) // 2]
    widest = next(i for i, cells in enumerate(sample) if extent(cells) >= usual)
    for index, cells in enumerate(sample[:5]):
        # A title can be the one word "Reviews", so a lone name must be the last of its kind.
        named_below = any(is_text_name(cell) for row in sample[index + 1 : 5] for cell in row)
        if any(map(is_text_name, cells)) and not named_below:
            return index
    return widest


def _is_data(first: Cells, text_column: str | None) -> bool:
    cells = [str(cell).strip() for cell in first if not is_blank(cell)]
    if any(is_text_name(cell) or same_name(cell, text_column) for cell in cells):
        return False
    if any(cell.endswith(("?", ":")) for cell in cells):  # A survey's questions.
        return False
    most_words = max(len(cell.split()) for cell in cells)
    has_number = any(_NUMBER_OR_DATE.fullmatch(cell) for cell in cells)
    is_sentence = any(" " in cell and cell.endswith((".", "!")) for cell in cells)
    return (most_words > 1 and (has_number or len(cells) == 1)) or (is_sentence and most_words > 2)


def name_columns(header: Cells, used: Iterable[int]) -> dict[int, str]:
    """Unnamed and repeated columns get names of their own, so that no value is lost."""
    given = {i: str(cell).strip() for i, cell in enumerate(header) if not is_blank(cell)}
    taken, copies, names = set(given.values()), Counter[str](), {}
    for index in used:
        name = base = given.get(index, f"column_{index + 1}")
        if copies[base] or (index not in given and base in taken):
            copies[base] = max(copies[base], 1)
            while name in taken:
                copies[base] += 1
                name = f"{base}_{copies[base]}"
        else:
            copies[base] = 1
        taken.add(name)
        names[index] = name
    return names
