"""The table of triplets in Arrow, and as a Parquet file."""

import datetime
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import pyarrow
import pyarrow.parquet

from ...triplet import FIELDS
from ..reading import Table
from ..values import to_text, without_half_characters
from .layout import Layout, Result

_TYPES = {
    frozenset([bool]): pyarrow.bool_(),
    frozenset([int]): pyarrow.int64(),
    frozenset([float]): pyarrow.float64(),
    frozenset([int, float]): pyarrow.float64(),
    frozenset([datetime.date]): pyarrow.date32(),
    frozenset([datetime.datetime]): pyarrow.timestamp("us"),
}
_FIELD_TYPES = {str: pyarrow.string(), int: pyarrow.int64(), float: pyarrow.float64()}
TRIPLET_TYPE = pyarrow.struct((name, _FIELD_TYPES[kind]) for name, kind in FIELDS.items())
_GROUP_ROWS = 10_000
# Each row repeats its review, so long reviews need smaller groups.
_GROUP_CHARACTERS = 20_000_000


def write_parquet(path: Path, layout: Layout, results: Iterable[Result]) -> None:
    schema = _schema(layout)
    with pyarrow.parquet.ParquetWriter(path, schema) as writer:
        for batch in _batches(schema, layout, results):
            writer.write_batch(batch)


def to_arrow(layout: Layout, results: Iterable[Result]) -> pyarrow.Table:
    schema = _schema(layout)
    return pyarrow.Table.from_batches(list(_batches(schema, layout, results)), schema)


def _schema(layout: Layout) -> pyarrow.Schema:
    types = [
        pyarrow.int64(),
        *_column_types(layout.table),
        *[pyarrow.string()] * layout.is_joined,
        *(_FIELD_TYPES[kind] for kind in layout.fields.values()),
    ]
    return pyarrow.schema(zip(layout.header, types, strict=True))


def _batches(
    schema: pyarrow.Schema, layout: Layout, results: Iterable[Result]
) -> Iterator[pyarrow.RecordBatch]:
    for rows in _groups(layout.table_rows(results)):
        columns = zip(zip(*rows, strict=True), schema.types, strict=True)
        yield pyarrow.record_batch([_array(*column) for column in columns], schema=schema)


def _groups(rows: Iterable[list[Any]]) -> Iterator[list[list[Any]]]:
    group, characters = [], 0
    for row in rows:
        group.append(row)
        characters += sum([len(cell) for cell in row if type(cell) is str])
        if len(group) == _GROUP_ROWS or characters >= _GROUP_CHARACTERS:
            yield group
            group, characters = [], 0
    if group:
        yield group


def _array(values: Iterable[Any], kind: pyarrow.DataType) -> pyarrow.Array:
    if kind == pyarrow.string():
        texts = (v if v is None or type(v) is str else to_text(v) for v in values)
        values = [text and without_half_characters(text) for text in texts]
    return pyarrow.array(values, kind)


def _column_types(table: Table) -> list[pyarrow.DataType]:
    """A column's own type where all its values fit one, and otherwise text."""
    if table.schema is not None:
        return table.schema.types
    seen: dict[str, set[Any]] = {column: set() for column in table.columns}
    for row in table.rows():
        for column, value in row.items():
            if value is not None and column in seen:
                seen[column].add(_kind(value))
    return [
        pyarrow.int64()
        if kinds - {int} == {"long"}
        else _TYPES.get(frozenset(kinds), pyarrow.string())
        for kinds in seen.values()
    ]


def _kind(value: Any) -> Any:
    if type(value) is int and abs(value) > 2**53:  # A float cannot hold it.
        return "long" if abs(value) < 2**63 else str
    return str if getattr(value, "tzinfo", None) else type(value)  # As text, it keeps its zone.
