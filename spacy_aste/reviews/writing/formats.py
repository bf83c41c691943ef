"""Choose the writer by the output's name. JSON is written here too."""

import json
import re
import sys
from collections.abc import Iterable, Iterator
from enum import StrEnum
from pathlib import Path
from typing import Any, BinaryIO

from ...files.saving import replacing
from .delimited import defuse, write_csv
from .layout import Layout, Result
from .tasks import doccano_tasks, label_studio_tasks

SUFFIXES = (".jsonl", ".csv", ".xlsx", ".parquet")
STANDARD_OUTPUT = Path("-")

# JSON allows these raw, but many readers take them for line ends.
_LINE_END = re.compile("[\x85\u2028\u2029]")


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
            from .worksheet import check_size, write_worksheet

            check_size(layout.size, len(layout.header))
            write_worksheet(draft, layout.header, layout.table_rows(results), title="Triplets")
        elif suffix == ".parquet":
            from .parquet import write_parquet

            write_parquet(draft, layout, results)
        elif suffix == ".csv":
            write_csv(draft, layout.header, layout.table_rows(results, defuse))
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
    return line if line.isascii() else _LINE_END.sub(lambda end: json.dumps(end[0])[1:-1], line)
