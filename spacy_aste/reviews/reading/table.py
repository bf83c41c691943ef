"""What every reader gives: named columns, and rows that can be read again."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from ...errors import AsteError
from ...triplet import FIELDS

Row = dict[str, Any]
# What an option that can be repeated is given.
Names = str | Sequence[str] | None
MAX_COLUMNS = 16_384
_LISTED_COLUMNS = 40


@dataclass
class Table:
    """A file that has been checked from end to end, and can be read again as often as needed."""

    name: str
    columns: list[str]
    rows: Callable[[], Iterator[Row]]  # Wholly blank rows are not among them.
    size: int
    # What the user should know about how the file was read.
    notes: list[str] = field(default_factory=list)
    # The file's own Arrow schema, where it has one.
    schema: Any = None
    # In our CSV outputs, an apostrophe guards text that looks like a formula.
    is_csv: bool = False
    # Where in a JSON file the reviews are, as in "feed.entry.". A column may be named with it.
    prefix: str = ""
    # The rows' numbers, where an earlier run gave them some.
    numbers: Sequence[int] = ()

    def find_column(self, wanted: str) -> str:
        """The column that a user means, whatever its case, or its prefix in an output."""
        for name in (
            wanted,
            wanted.removeprefix(self.prefix),
            wanted.removeprefix("input_"),
            f"input_{wanted}",
        ):
            if name in self.columns:
                return name
            if len(matches := [c for c in self.columns if same_name(c, name)]) == 1:
                return matches[0]
        raise AsteError(
            f"{self.name} has no column {wanted!r}. Its columns: {list_names(self.columns)}."
        )


class FlatRow(dict[str, Any]):
    """A row with dotted columns that remembers how it was nested, for a JSON output."""

    def __init__(self, cells: Row, nested: Row) -> None:
        super().__init__(cells)
        self.nested = nested


def as_list(names: Names) -> list[str]:
    return [names] if isinstance(names, str) else list(names or [])


def list_names(names: Sequence[str]) -> str:
    listed = ", ".join(repr(name[:80]) for name in names[:_LISTED_COLUMNS])
    return listed + (f" and {more:,} more" if (more := len(names[_LISTED_COLUMNS:])) else "")


def same_name(cell: object, name: str) -> bool:
    return str(cell).strip().casefold() == name.strip().casefold()


def output_name(cell: object) -> str:
    """The name as `extract` writes it, of a column that someone retitled as "Aspect Start"."""
    return str(cell)[:50].strip().lower().replace(" ", "_")


def is_output_header(names: Collection[Any]) -> bool:
    """Whether these are the columns of a table that `extract` wrote."""
    return len(names) > len(FIELDS) and {"row", *FIELDS} <= set(map(output_name, names))


def is_blank(value: object) -> bool:
    return value is None or (isinstance(value, str) and not value.strip())


def scan_records(
    name: str, read: Callable[[], Iterator[Row]], *, keep_blank: bool = False
) -> Table:
    """A table of records, whose columns are all the keys that any of them has."""

    def rows() -> Iterator[Row]:
        return (row for row in read() if keep_blank or not all(map(is_blank, row.values())))

    columns: dict[str, None] = {}
    size = 0
    for row in rows():
        columns.update(dict.fromkeys(row))
        size += 1
        if len(columns) > MAX_COLUMNS:
            raise AsteError(f"{name} has over {MAX_COLUMNS:,} columns.")
    return Table(name, list(columns), rows, size)
