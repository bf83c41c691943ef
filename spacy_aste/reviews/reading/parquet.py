"""A Parquet file, or a folder of them as Spark writes it."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import pyarrow
import pyarrow.dataset
import pyarrow.parquet

from ...errors import AsteError
from ...files.opening import open_bytes
from .arrow_tables import Batches, read_batches
from .table import Table, scan_records

_BATCH_ROWS = 1000


def read_parquet(path: Path, *, name: str) -> Table:
    try:
        table = read_batches(name, *(_open_folder(path) if path.is_dir() else _open_file(path)))
        filled = scan_records(name, table.rows)
    except (pyarrow.ArrowException, OverflowError, OSError) as error:
        if getattr(error, "errno", None):
            raise
        raise AsteError(f"{name} is not a Parquet file, or is damaged: {error}") from error
    return replace(table, rows=filled.rows, size=filled.size)


def _open_file(path: Path) -> tuple[pyarrow.Schema, Batches]:
    def batches() -> Iterator[pyarrow.RecordBatch]:
        with open_bytes(path) as stream:
            file = pyarrow.parquet.ParquetFile(stream, buffer_size=1 << 20, pre_buffer=False)
            yield from file.iter_batches(batch_size=_BATCH_ROWS)

    with open_bytes(path) as stream:
        return pyarrow.parquet.read_schema(stream), batches


def _open_folder(path: Path) -> tuple[pyarrow.Schema, Batches]:
    """Subfolders such as `year=2026` give columns."""
    parts = pyarrow.dataset.dataset(path, format="parquet", partitioning="hive")
    # Left to itself, Arrow keeps only the first file's columns.
    schemas = [parts.schema, *(part.physical_schema for part in parts.get_fragments())]
    schema = pyarrow.unify_schemas(schemas, promote_options="permissive")

    def batches() -> Iterator[pyarrow.RecordBatch]:
        for part in parts.get_fragments():
            yield from part.to_batches(schema=schema, batch_size=_BATCH_ROWS, use_threads=False)

    return schema, batches
