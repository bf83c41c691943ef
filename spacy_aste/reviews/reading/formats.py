"""Choose the reader by the file's name."""

import re
import shutil
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from ...errors import AsteError
from ...files.opening import UTF_8, find_encoding, open_text, read_lines
from .delimited import EXCEL_HINT, read_delimited
from .header import is_named
from .json_files import read_json
from .table import Names, Row, Table, as_list, is_output_header, scan_records

_WORKBOOKS = ("xlsx", "xls", "ods")
FORMATS = ("csv", "tsv", *_WORKBOOKS, "json", "jsonl", "parquet", "txt")
_ANY_TEXT = "lines, a table or JSON"
_ALIASES = {
    "ndjson": "jsonl",
    "tab": "tsv",
    "xlsm": "xlsx",
    "xlsb": "xlsx",
    "text": "txt",
    "": "txt",
}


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
    name = "Standard input" if str(path) == "-" else str(path)
    kind, wanted = _find_kind(path, name, input_format), as_list(text_column)
    with tempfile.TemporaryDirectory() as folder:
        if str(path) == "-" or path.is_fifo():
            source = sys.stdin.buffer if str(path) == "-" else path.open("rb")
            path = Path(folder, "input")
            with path.open("wb") as copy:
                shutil.copyfileobj(source, copy)
        try:
            table = _read(path, kind, name, encoding, sheet, wanted)
        except AsteError as error:  # The copy's name means nothing to the user.
            raise AsteError(str(error).replace(str(path), name, 1)) from error.__cause__
        if not table.size:
            raise AsteError(f"{name} holds no reviews.")
        yield table


def _read(
    path: Path, kind: str, name: str, encoding: str | None, sheet: str | None, wanted: Sequence[str]
) -> Table:
    # The libraries for workbooks and Parquet are slow to import, and most runs need neither.
    if kind in _WORKBOOKS:
        from .worksheet import read_worksheet

        return read_worksheet(path, name=name, sheet=sheet, wanted=wanted)
    if kind == "parquet":
        from .parquet import read_parquet

        return read_parquet(path, name=name)
    encoding = encoding or find_encoding(path)
    if kind == _ANY_TEXT:
        kind = _kind_of_text(path, name, encoding, wanted)
    table = _read_text(path, kind, name=name, encoding=encoding, wanted=wanted)
    if encoding != UTF_8:
        table.notes.insert(0, f"Reading the file as {encoding}.")
    return table


def _find_kind(path: Path, name: str, input_format: str | None) -> str:
    if path.is_dir():
        if input_format != "parquet" and not any(path.rglob("*.parquet")):
            raise AsteError(f"{name} is a folder with no Parquet files. Name a file in it.")
        return "parquet"
    suffix = Path(path.name.lower().removesuffix(".gz")).suffix.lstrip(".")
    kind = (input_format or suffix).lower()
    if (kind := _ALIASES.get(kind, kind)) not in FORMATS:
        raise AsteError(
            f"{name} is of no known kind. Save it as one of {', '.join(FORMATS)}, or name its "
            "kind with --format."
        )
    return _ANY_TEXT if kind == "txt" and not input_format else kind


def _kind_of_text(path: Path, name: str, encoding: str, wanted: Sequence[str]) -> str:
    """A .txt file or a pipe can hold a table: Excel saves its "Unicode Text" that way."""
    with open_text(path, encoding=encoding) as stream:
        if re.match(r'\s*(\{\s*"|\[\s*[{"])', stream.read(1000)):
            return "jsonl"
    with open_text(path, encoding=encoding) as stream:
        filled = (line[:10_000].rstrip("\r\n") for line in read_lines(stream, name) if line.strip())
        lines = list(islice(filled, 50)) or [""]
    names = [part.strip('" ') for part in re.split(r"[\t,;|]", lines[0])]
    # "Feedback, as you asked: it is slow" is a review.
    is_prose = ", " in lines[0] and any(" " in part for part in names)
    has_header = is_output_header(names) or (is_named(names, wanted) and not is_prose)
    tabs = {line.count("\t") if "\t" in line.strip() else 0 for line in lines}
    is_table = has_header or EXCEL_HINT.fullmatch(lines[0]) or (len(tabs) == 1 and tabs != {0})
    return "csv" if is_table or set(wanted) - {"text"} else "txt"


def _read_text(path: Path, kind: str, *, name: str, encoding: str, wanted: Sequence[str]) -> Table:
    if kind in ("json", "jsonl"):
        return read_json(path, name=name, encoding=encoding, wanted=wanted)
    if kind in ("csv", "tsv"):
        table = read_delimited(path, name=name, encoding=encoding, wanted=wanted)
        table.is_csv = True
        return table

    def lines() -> Iterator[Row]:
        with open_text(path, encoding=encoding) as stream:
            yield from ({"text": line.rstrip("\r\n")} for line in read_lines(stream, name))

    return scan_records(name, lines)
