"""Rows read and written by the bare libraries, with no checks, to measure ours against."""

import csv
import json
from collections import deque
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import TextIO

import pyarrow.parquet
import xlsxwriter
from python_calamine import CalamineWorkbook


def _open(path: str, mode: str = "r") -> TextIO:
    return Path(path).open(mode, encoding="utf-8", newline="")


def _read_text(parse: Callable[[TextIO], Iterable], path: str) -> None:
    with _open(path) as stream:
        deque(parse(stream), 0)


def _write_lines(path: str, lines: Iterable[str]) -> None:
    with _open(path, "w") as stream:
        stream.writelines(f"{line}\n" for line in lines)


def _write_csv(path: str, rows: list[dict], delimiter: str = ",") -> None:
    with _open(path, "w") as stream:
        csv.writer(stream, delimiter=delimiter).writerows([rows[0], *map(dict.values, rows)])


def _write_xlsx(path: str, rows: list[dict]) -> None:
    options = {"constant_memory": True, "strings_to_urls": False, "strings_to_formulas": False}
    with xlsxwriter.Workbook(path, options) as workbook:
        sheet = workbook.add_worksheet()
        for line, cells in enumerate([rows[0], *map(dict.values, rows)]):
            sheet.write_row(line, 0, cells)


READERS = {
    ".csv": partial(_read_text, csv.DictReader),
    ".tsv": partial(_read_text, partial(csv.DictReader, delimiter="\t")),
    ".json": partial(_read_text, json.load),
    ".jsonl": partial(_read_text, partial(map, json.loads)),
    ".txt": partial(_read_text, partial(map, str.rstrip)),
    ".xlsx": lambda path: CalamineWorkbook.from_path(path).get_sheet_by_index(0).to_python(),
    ".parquet": lambda path: pyarrow.parquet.read_table(path).to_pylist(),
}
WRITERS = {
    ".csv": _write_csv,
    ".tsv": partial(_write_csv, delimiter="\t"),
    ".json": lambda path, rows: _write_lines(path, [json.dumps(rows)]),
    ".jsonl": lambda path, rows: _write_lines(path, map(json.dumps, rows)),
    ".txt": lambda path, rows: _write_lines(path, (" ".join(r["text"].split()) for r in rows)),
    ".xlsx": _write_xlsx,
    ".parquet": lambda path, rows: pyarrow.parquet.write_table(
        pyarrow.Table.from_pylist(rows), path
    ),
}
