"""Give the fields of nested objects dotted columns, the same for every row."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from .table import MAX_COLUMNS, FlatRow, Row, Table, scan_records

# An object with more keys than this, over all rows, is a look-up table and stays one value.
_MOST_KEYS = 200


@dataclass
class _Shape:
    """What stands under one key, over all rows."""

    inner: dict[str, "_Shape"] = field(default_factory=dict)
    is_closed: bool = False

    def add(self, value: Any) -> None:
        if self.is_closed or value is None or value == []:
            return
        if (fields := as_object(value)) is None or len(self.inner) > _MOST_KEYS:
            self.inner, self.is_closed = {}, True
            return
        for key, item in fields.items():
            self.inner.setdefault(key, _Shape()).add(item)


def as_object(value: Any) -> Row | None:
    """A list is one object in parts where no key comes twice, as Google Play's `comments` are."""
    if isinstance(value, list) and value and all(isinstance(part, dict) for part in value):
        merged = {key: item for part in value for key, item in part.items()}
        in_parts = all(len(p) == 1 for p in value) and all(
            isinstance(i, dict) for i in merged.values()
        )
        return merged if in_parts and len(merged) == len(value) else None
    return value if isinstance(value, dict) else None


def scan_nested(name: str, read: Callable[[], Iterator[Row]], *, keep_blank: bool = False) -> Table:
    shapes: dict[str, _Shape] = defaultdict(_Shape)
    for row in read():
        for key, value in row.items():
            shapes[key].add(value)
        if len(shapes) > MAX_COLUMNS:
            break  # It is refused below.
    if len(shapes) > MAX_COLUMNS or not any(shape.inner for shape in shapes.values()):
        return scan_records(name, read, keep_blank=keep_blank)
    return scan_records(
        name, lambda: (FlatRow(_flatten(row, shapes), row) for row in read()), keep_blank=keep_blank
    )


def _flatten(fields: Row, shapes: dict[str, _Shape], prefix: str = "") -> Row:
    cells: Row = {}
    for key, value in fields.items():
        inner, name = shapes[key].inner, f"{prefix}{key}"
        # A key with a dot of its own must not be overwritten.
        if inner and not any(f"{key}.{part}" in shapes for part in inner):
            cells |= _flatten(as_object(value) or {}, inner, f"{name}.")
        else:
            cells[name] = value
    return cells
