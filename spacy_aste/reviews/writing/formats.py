"""Choose the writer by the output's name. JSON Lines and CSV are here too."""

import csv
import json
import re
from collections.abc import Iterable
from pathlib import Path

from ...saving import replacing
from .layout import Layout, Result, to_json_value, to_text

SUFFIXES = (".jsonl", ".csv", ".xlsx", ".parquet")

_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@＝＋－＠]")
_NUMBER = re.compile(r"[-+]?\d*[.,]?\d+([eE][-+]?\d+)?")
# JSON allows these raw, but many readers take them for line ends.
_LINE_ENDS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}


def write_results(path: Path, layout: Layout, results: Iterable[Result]) -> None:
    suffix = path.suffix.lower()
    with replacing(path) as draft:
        if suffix == ".xlsx":
            from .worksheet import write_worksheet

            write_worksheet(draft, layout, results)
        elif suffix == ".parquet":
            from .parquet import write_parquet

            write_parquet(draft, layout, results)
        elif suffix == ".csv":
            _write_csv(draft, layout, results)
        else:
            _write_json_lines(draft, layout, results)


def _write_json_lines(path: Path, layout: Layout, results: Iterable[Result]) -> None:
    names = layout.output_names({"text", "triplets"})
    # Half an emoji, which JSON can carry and UTF-8 cannot, is written as its JSON escape.
    with path.open("w", encoding="utf-8", errors="backslashreplace", newline="\n") as stream:
        for _, row, text, triplets in results:
            record = {names[column]: to_json_value(value) for column, value in row.items()}
            line = json.dumps(record | {"text": text, "triplets": triplets}, ensure_ascii=False)
            stream.write((line if line.isascii() else line.translate(_LINE_ENDS)) + "\n")


def _write_csv(path: Path, layout: Layout, results: Iterable[Result]) -> None:
    # Without the byte order mark, Excel reads UTF-8 as Windows-1252.
    with path.open("w", encoding="utf-8-sig", errors="replace", newline="") as stream:
        writer = csv.writer(stream)
        writer.writerow(map(defuse, layout.header))
        writer.writerows(
            [defuse(to_text(cell)) for cell in row] for row in layout.table_rows(results)
        )


def defuse(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run."""
    return f"'{text}" if _FORMULA.match(text) and not _NUMBER.fullmatch(text) else text
