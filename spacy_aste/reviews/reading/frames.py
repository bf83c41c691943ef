"""Reviews that are in memory: a pandas or Polars frame, an Arrow table, or a list."""

from collections.abc import Iterable, Mapping
from typing import Any

import pyarrow

from ...errors import AsteError
from .arrow_tables import read_batches
from .nesting import scan_nested
from .table import Table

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
        return read_batches("The table", table.schema, lambda: table.to_batches(_BATCH_ROWS))
    if not isinstance(source, Iterable) or isinstance(source, Mapping | bytes):
        raise AsteError(
            "Reviews must be a path, a pandas or Polars frame, an Arrow table or a list of "
            f"strings, not {type(source).__name__}."
        )
    items = (item if isinstance(item, Mapping) else {"text": item} for item in source)
    rows = [{str(name): cell for name, cell in item.items()} for item in items]
    table = scan_nested("The list", lambda: iter(rows), keep_blank=True)
    table.columns = table.columns or ["text"]
    return table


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
