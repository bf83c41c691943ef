"""Give the fields of nested objects dotted columns, the same for every row."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import chain, count
from typing import Any

from .table import MAX_COLUMNS, FlatRow, Row, Table, scan_records

# An object with more keys than this, over all rows, is a look-up table and stays one value.
_MOST_KEYS = 200
# For each key, its column's name, or else the plan for the object that it holds.
_Plan = dict[str, "str | _Plan"]


@dataclass
class _Shape:
    """What stands under one key, over all rows."""

    inner: dict[str, "_Shape"] = field(default_factory=lambda: defaultdict(_Shape))
    is_closed: bool = False

    def add(self, value: Any) -> None:
        if value is None or value == []:
            return
        if (fields := as_object(value)) is None or len(self.inner) > _MOST_KEYS:
            self.inner, self.is_closed = {}, True
        else:
            self.add_fields(fields)

    def add_fields(self, fields: Row) -> None:
        for key, item in fields.items():
            if not (shape := self.inner[key]).is_closed:
                shape.add(item)


def as_object(value: Any) -> Row | None:
    """A list is one object in parts where no key comes twice, as Google Play's `comments` are."""
    if isinstance(value, dict):
        return value
    if isinstance(value, list) and value and all(isinstance(part, dict) for part in value):
        merged = {key: item for part in value for key, item in part.items()}
        in_parts = all(len(p) == 1 for p in value) and all(
            isinstance(i, dict) for i in merged.values()
        )
        return merged if in_parts and len(merged) == len(value) else None
    return None


def scan_nested(name: str, read: Callable[[], Iterator[Row]], *, keep_blank: bool = False) -> Table:
    shape = _Shape()
    for row in read():
        shape.add_fields(row)
        if len(shape.inner) > MAX_COLUMNS:
            break  # It is refused below.
    if len(shape.inner) > MAX_COLUMNS or not any(part.inner for part in shape.inner.values()):
        return scan_records(name, read, keep_blank=keep_blank)
    plan = _plan(shape, "", set())

    def rows() -> Iterator[Row]:
        return (FlatRow(_flatten(row, plan, {}), row) for row in read())

    return scan_records(name, rows, keep_blank=keep_blank)


def _plan(shape: _Shape, prefix: str, taken: set[str]) -> _Plan:
    """A key may have dots of its own, so two fields can ask for one name. The outer one wins."""
    plan: _Plan = {}
    for key, part in sorted(shape.inner.items(), key=lambda pair: bool(pair[1].inner)):
        name = f"{prefix}{key}"
        if part.inner:
            plan[key] = _plan(part, f"{name}.", taken)
            continue
        free = (f"{name}_{number}" for number in count(2))
        plan[key] = column = next(n for n in chain([name], free) if n not in taken)
        taken.add(column)
    return plan


def _flatten(fields: Row, plan: _Plan, cells: Row) -> Row:
    for key, value in fields.items():
        if isinstance(place := plan[key], str):
            cells[place] = value
        elif inner := as_object(value):
            _flatten(inner, place, cells)
    return cells
