"""Choose the writer by the output's name. JSON Lines and CSV are here too."""

import csv
import json
import re
import sys
from collections.abc import Iterable, Iterator
from enum import StrEnum
from pathlib import Path
from typing import Any, BinaryIO

from ...files.saving import replacing
from .layout import Layout, Result, to_text
from .tasks import doccano_tasks, label_studio_tasks

SUFFIXES = (".jsonl", ".csv", ".xlsx", ".parquet")
STANDARD_OUTPUT = Path("-")

_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@＝＋－＠]")
_NUMBER = re.compile(r"[-+]?\d*[.,]?\d+([eE][-+]?\d+)?")
# JSON allows these raw, but many readers take them for line ends.
_LINE_ENDS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}


class Tool(StrEnum):
    DOCCANO = "doccano"
    LABEL_STUDIO = "label-studio"

    @property
    def suffix(self) -> str:
        return ".jsonl" if self is Tool.DOCCANO else ".json"


def write_results(
    path: Path, layout: Layout, results: Iterable[Result], *, tasks: Tool | None = None
) -> None:
    """`tasks` writes them for a labelling tool to import. `STANDARD_OUTPUT` takes JSON."""
    if path == STANDARD_OUTPUT:
        _write_json(sys.stdout.buffer, layout, results, tasks)
        return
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
            with draft.open("wb") as stream:
                _write_json(stream, layout, results, tasks)


def _write_json(
    stream: BinaryIO, layout: Layout, results: Iterable[Result], tasks: Tool | None
) -> None:
    if tasks is Tool.LABEL_STUDIO:
        lines = _as_list(label_studio_tasks(layout, results))
    else:
        records = doccano_tasks(layout, results) if tasks else _records(layout, results)
        lines = (f"{_to_json(record)}\n" for record in records)
    # Half an emoji, which JSON can carry and UTF-8 cannot, is written as its JSON escape.
    stream.writelines(line.encode(errors="backslashreplace") for line in lines)
    stream.flush()


def _records(layout: Layout, results: Iterable[Result]) -> Iterator[dict[str, Any]]:
    return (layout.record(r, ["triplets"]) | {"triplets": r.triplets} for r in results)


def _as_list(records: Iterable[dict[str, Any]]) -> Iterator[str]:
    yield "["
    yield from (f"{',' if i else ''}\n{_to_json(record)}" for i, record in enumerate(records))
    yield "\n]\n"


def _to_json(record: dict[str, Any]) -> str:
    line = json.dumps(record, ensure_ascii=False)
    return line if line.isascii() else line.translate(_LINE_ENDS)


def _write_csv(path: Path, layout: Layout, results: Iterable[Result]) -> None:
    # Without the byte order mark, Excel reads UTF-8 as Windows-1252.
    with path.open("w", encoding="utf-8-sig", errors="replace", newline="") as stream:
        writer = csv.writer(stream)
        writer.writerow(map(defuse, layout.header))
        writer.writerows(
            [defuse(to_text(cell)) for cell in row] for row in layout.table_rows(results)
        )


def defuse(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run.

    Such text gets one also where it has some already, so that `restore` is exact.
    """
    bare = text.lstrip("'")
    return f"'{text}" if _FORMULA.match(bare) and not _NUMBER.fullmatch(bare) else text


def restore(cell: Any) -> Any:
    """The reverse of `defuse`."""
    was_defused = isinstance(cell, str) and cell.startswith("'") and defuse(cell[1:]) == cell
    return cell[1:] if was_defused else cell
