from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

Row = dict[str, Any]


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


def is_blank(value: object) -> bool:
    return value is None or (isinstance(value, str) and not value.strip())


def scan_records(name: str, read: Callable[[], Iterator[Row]]) -> Table:
    """A table of records, whose columns are all the keys that any of them has."""

    def rows() -> Iterator[Row]:
        return (row for row in read() if not all(map(is_blank, row.values())))

    columns: dict[str, None] = {}
    size = 0
    for row in rows():
        columns.update(dict.fromkeys(row))
        size += 1
    return Table(name, list(columns), rows, size)
