from collections.abc import Iterator
from pathlib import Path

import pyarrow
import pyarrow.parquet

from ...errors import AsteError
from ...files.opening import open_bytes
from .table import Row, Table, scan_records


def read_parquet(path: Path, *, name: str) -> Table:
    def rows() -> Iterator[Row]:
        with open_bytes(path) as stream:
            file = pyarrow.parquet.ParquetFile(stream, buffer_size=1 << 20, pre_buffer=False)
            for batch in file.iter_batches(batch_size=1000):
                yield from batch.to_pylist()

    try:
        table = scan_records(name, rows)
        with open_bytes(path) as stream:
            table.schema = pyarrow.parquet.read_schema(stream)
    except pyarrow.ArrowException as error:
        raise AsteError(f"{name} is not a Parquet file, or is damaged: {error}") from error
    table.columns = table.schema.names
    return table
