"""From Arrow's record batches to a table. A struct's fields become dotted columns."""

from collections.abc import Callable, Iterable, Iterator

import pyarrow
from pyarrow import types

from .grid import name_columns
from .table import FlatRow, Row, Table

Batches = Callable[[], Iterable[pyarrow.RecordBatch]]


def read_batches(name: str, schema: pyarrow.Schema, batches: Batches) -> Table:
    names = list(name_columns(schema.names, range(len(schema))).values())

    def tables(*, exact: bool) -> Iterator[pyarrow.Table]:
        readable = pyarrow.schema(
            zip(names, (_readable(t, exact) for t in schema.types), strict=True)
        )
        yield readable.empty_table()
        for batch in batches():
            yield pyarrow.table(batch.columns, names=names).cast(readable)

    try:
        exact, size = False, sum(map(len, tables(exact=False)))
    except pyarrow.ArrowInvalid:
        exact, size = True, sum(map(len, tables(exact=True)))

    def rows() -> Iterator[Row]:
        for table in tables(exact=exact):
            flat = _flatten(table)
            nested = table.to_pylist()
            yield from nested if flat is table else map(FlatRow, flat.to_pylist(), nested)

    flat_schema = _flatten(next(tables(exact=exact))).schema
    return Table(name, flat_schema.names, rows, size, schema=flat_schema)


def _flatten(table: pyarrow.Table) -> pyarrow.Table:
    while any(map(types.is_struct, table.schema.types)):
        table = table.flatten()
        names = name_columns(table.column_names, range(table.num_columns))
        table = table.rename_columns(list(names.values()))
    return table


def _readable(kind: pyarrow.DataType, exact: bool) -> pyarrow.DataType:
    """Python's times end at microseconds. `exact` keeps finer ones, as text."""
    if getattr(kind, "unit", None) == "ns":
        if exact:
            return pyarrow.string()
        if types.is_timestamp(kind):
            return pyarrow.timestamp("us", kind.tz)
        return pyarrow.time64("us") if types.is_time(kind) else pyarrow.duration("us")
    if types.is_list(kind) or types.is_large_list(kind):
        make = pyarrow.list_ if types.is_list(kind) else pyarrow.large_list
        return make(kind.value_field.with_type(_readable(kind.value_type, exact)))
    if types.is_struct(kind):
        return pyarrow.struct(field.with_type(_readable(field.type, exact)) for field in kind)
    return kind.value_type if types.is_dictionary(kind) else kind
