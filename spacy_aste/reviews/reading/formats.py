"""Choose the reader by the file's name."""

import re
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ...errors import AsteError
from ...files.opening import open_text
from .delimited import read_delimited
from .json_files import read_json
from .table import Names, Row, Table, as_list, same_name, scan_records
from .text_column import is_text_name

FORMATS = ("csv", "tsv", "xlsx", "json", "jsonl", "parquet", "txt")
_ALIASES = {"ndjson": "jsonl", "tab": "tsv", "xlsm": "xlsx", "text": "txt", "": "txt"}


@contextmanager
def open_table(
    path: Path,
    *,
    input_format: str | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
    text_column: Names = None,
) -> Iterator[Table]:
    """`-` is standard input. A pipe is copied to a temporary file, since it is read twice."""
    text_column = next(iter(as_list(text_column)), None)
    name = "Standard input" if str(path) == "-" else str(path)
    suffix = Path(path.name.lower().removesuffix(".gz")).suffix.lstrip(".")
    kind = (input_format or suffix).lower()
    kind = _ALIASES.get(kind, kind)
    if kind not in FORMATS:
        raise AsteError(
            f"{name} is of no known kind. Save it as one of {', '.join(FORMATS)}, or name its "
            "kind with --format."
        )
    with tempfile.TemporaryDirectory() as folder:
        if str(path) == "-" or path.is_fifo():
            source = sys.stdin.buffer if str(path) == "-" else path.open("rb")
            path = Path(folder, f"input.{kind}")
            with path.open("wb") as copy:
                shutil.copyfileobj(source, copy)
        if kind == "txt" and input_format is None:
            kind = _kind_of_text(path, encoding, text_column)
        table = _read(
            path, kind, name=name, encoding=encoding, sheet=sheet, text_column=text_column
        )
        table.is_csv = kind in ("csv", "tsv")
        if not table.size:
            raise AsteError(f"{name} holds no reviews.")
        yield table


def _kind_of_text(path: Path, encoding: str | None, text_column: str | None) -> str:
    """A .txt file or a pipe can hold a table: Excel saves its "Unicode Text" that way."""
    with open_text(path, encoding=encoding) as stream:
        first = next((line.strip("\r\n") for line in stream if line.strip()), "")
    if first.lstrip().startswith(('{"', "[{", '["')) or first.strip() in ("[", "{"):
        return "jsonl"
    names = [name.strip('"') for name in re.split(r"[\t,;|]", first)]
    is_header = any(same_name(name, text_column) or is_text_name(name) for name in names)
    return "csv" if is_header or text_column not in (None, "text") else "txt"


def _read(
    path: Path,
    kind: str,
    *,
    name: str,
    encoding: str | None,
    sheet: str | None,
    text_column: str | None,
) -> Table:
    # The libraries for workbooks and Parquet are slow to import, and most runs need neither.
    if kind == "xlsx":
        from .worksheet import read_worksheet

        return read_worksheet(path, name=name, sheet=sheet, text_column=text_column)
    if kind == "parquet":
        from .parquet import read_parquet

        return read_parquet(path, name=name)
    if kind in ("json", "jsonl"):
        return read_json(path, name=name, encoding=encoding)
    if kind in ("csv", "tsv"):
        return read_delimited(path, name=name, encoding=encoding, text_column=text_column)

    def lines() -> Iterator[Row]:
        with open_text(path, encoding=encoding) as stream:
            yield from ({"text": line.rstrip("\r\n")} for line in stream)

    return scan_records(name, lines)
