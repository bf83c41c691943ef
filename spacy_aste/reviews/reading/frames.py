"""Reviews that are in memory: a pandas or Polars frame, an Arrow table, or a list."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import pyarrow

from ...errors import AsteError
from .grid import name_columns
from .table import Row, Table

_NAME = "The table"
_BATCH_ROWS = 1000


def read_frame(source: Any) -> Table:
    """Blank rows are kept, so that a review's number is its place in the source."""
    if hasattr(source, "iloc"):
        source = _from_pandas(source)
    elif hasattr(source, "to_arrow"):
        source = source.to_arrow()
    if isinstance(source, pyarrow.Array | pyarrow.ChunkedArray):
        source = pyarrow.table({"text": source})
    if hasattr(source, "__arrow_c_stream__"):
        table = pyarrow.table(source)
        return from_batches(
            _NAME, table.schema, lambda: table.to_batches(_BATCH_ROWS), table.num_rows
        )
    if not isinstance(source, Iterable) or isinstance(source, Mapping | bytes):
        raise AsteError(
            "Reviews must be a path, a pandas or Polars frame, an Arrow table or a list of "
            f"strings, not {type(source).__name__}."
        )
    rows = [dict(item) if isinstance(item, Mapping) else {"text": item} for item in source]
    columns = list(dict.fromkeys(column for row in rows for column in row)) or ["text"]
    return Table("The list", columns, lambda: iter(rows), len(rows))


def from_batches(name: str, schema: pyarrow.Schema, batches: Any, size: int) -> Table:
    """`batches` is a function that gives the record batches. A struct's fields become columns."""
    flat = _flatten(schema.empty_table()).schema
    names = list(name_columns(flat.names, range(len(flat))).values())
    readable = pyarrow.schema(zip(names, map(_readable, flat.types), strict=True))

    def rows() -> Iterator[Row]:
        for batch in batches():
            table = _flatten(pyarrow.Table.from_batches([batch])).rename_columns(names)
            yield from table.cast(readable, safe=False).to_pylist()

    return Table(name, names, rows, size, schema=readable)


def _flatten(table: pyarrow.Table) -> pyarrow.Table:
    while any(map(pyarrow.types.is_struct, table.schema.types)):
        table = table.flatten()
    return table


def _readable(kind: pyarrow.DataType) -> pyarrow.DataType:
    """Python's times end at microseconds."""
    if getattr(kind, "unit", None) == "ns":
        if pyarrow.types.is_timestamp(kind):
            return pyarrow.timestamp("us", kind.tz)
        return pyarrow.time64("us") if pyarrow.types.is_time(kind) else pyarrow.duration("us")
    if pyarrow.types.is_list(kind):
        return pyarrow.list_(kind.value_field.with_type(_readable(kind.value_type)))
    if pyarrow.types.is_struct(kind):
        return pyarrow.struct(field.with_type(_readable(field.type)) for field in kind)
    return kind.value_type if pyarrow.types.is_dictionary(kind) else kind


def _from_pandas(frame: Any) -> pyarrow.Table:
    if frame.ndim == 1:
        frame = frame.to_frame("text" if frame.name is None else frame.name)
    # An index that is more than the rows' places is what joins the triplets to the frame.
    if any(frame.index.names) or list(frame.index) != list(range(len(frame))):
        frame = frame.reset_index(allow_duplicates=True)
    columns = [_from_series(series) for _, series in frame.items()]
    return pyarrow.table(columns, names=list(map(str, frame.columns)))


def _from_series(series: Any) -> pyarrow.Array:
    try:
        return pyarrow.array(series, from_pandas=True)
    except (pyarrow.ArrowException, UnicodeError, OverflowError):  # Values of several types.
        cells = zip(series, series.isna(), strict=True)
        texts = [None if absent else str(cell).encode(errors="replace") for cell, absent in cells]
        return pyarrow.array(texts, pyarrow.string())
