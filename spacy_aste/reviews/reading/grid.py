"""From a grid of cells, as in CSV or a worksheet, to a table with named columns."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice

from ...errors import AsteError
from .header import Cells, extent, read_header
from .table import MAX_COLUMNS, Row, Table, is_blank, is_output_header

SAMPLE_ROWS = 50


def take_sample(name: str, rows: Iterator[Cells]) -> list[Cells]:
    """The first rows that hold something, with long cells cut short."""
    sample = []
    for cells in islice(filter(extent, rows), SAMPLE_ROWS):
        if extent(cells) > MAX_COLUMNS:
            raise AsteError(f"{name} has over {MAX_COLUMNS:,} columns.")
        sample.append([c[:5000] if isinstance(c, str) else c for c in cells[:MAX_COLUMNS]])
    return sample


def scan_grid(
    name: str, read: Callable[[], Iterator[Cells]], *, wanted: Sequence[str], ragged: bool
) -> Table:
    """`ragged` allows cells beyond the header. In a CSV they mean that a row was cut wrongly."""
    if not (sample := take_sample(name, read())):
        return Table(name, [], lambda: iter(()), 0)
    first, start, notes = read_header(name, sample, wanted)

    def under_headers() -> Iterator[tuple[tuple, Cells]]:
        """Files that were pasted together each bring their header."""
        header, width = tuple(first), extent(first)
        for cells in islice(filter(extent, read()), start, None):
            if "aspect_start" in cells and is_output_header(cells):
                header = tuple(cells)
            elif width < 2 or cells[:width] != first[:width]:
                yield header, cells

    size = 0
    used: dict[tuple, set[int]] = {}
    for size, (header, cells) in enumerate(under_headers(), 1):
        if (width := extent(cells)) > len(header) and not ragged:
            raise AsteError(
                f"{name}, row {size}: it has {width} cells, and the header has "
                f"{len(header)}. Text that holds the separator must be in quotes."
            )
        if (filled := used.get(header)) is None:
            filled = used[header] = {i for i, cell in enumerate(header) if not is_blank(cell)}
        filled.update(i for i in range(width) if i not in filled and not is_blank(cells[i]))
    names = {header: name_columns(header, sorted(filled)) for header, filled in used.items()}

    def rows() -> Iterator[Row]:
        for header, cells in under_headers():
            yield {c: cells[i] if i < len(cells) else None for i, c in names[header].items()}

    columns = dict.fromkeys(column for part in names.values() for column in part.values())
    return Table(name, list(columns), rows, size, notes)


def name_columns(header: Sequence[object], used: Iterable[int]) -> dict[int, str]:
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
