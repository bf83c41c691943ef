"""JSON and JSON Lines."""

import json
from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path
from typing import Any, TextIO

import ijson

from ...errors import AsteError
from ...files.opening import open_text
from .table import Row, Table, scan_records
from .text_column import is_text_name


def read_json(path: Path, *, name: str, encoding: str | None) -> Table:
    """A list of reviews, an object that holds one such list, or a review on each line."""

    def lines() -> Iterator[Row]:
        with open_text(path, encoding=encoding) as stream:
            for number, line in enumerate(stream, 1):
                try:
                    if line.strip():
                        yield _as_row(json.loads(line, parse_float=Decimal), name)
                except json.JSONDecodeError as error:
                    raise AsteError(
                        f"{name}, line {number}: not valid JSON at column {error.colno} "
                        f"({error.msg})."
                    ) from None

    def items(prefix: str) -> Iterator[Row]:
        with open_text(path, encoding=encoding) as stream:
            for item in ijson.items(_Utf8(stream), prefix, multiple_values=True):
                yield _as_row(item, name)

    try:
        with open_text(path, encoding=encoding) as stream:
            prefix = _find_list(
                stream, name, one_per_line=".json" not in [s.lower() for s in path.suffixes]
            )
        return scan_records(name, lines if prefix is None else lambda: items(prefix))
    except ijson.JSONError as error:
        cause = error.args[0]
        cause = cause.decode(errors="replace") if isinstance(cause, bytes) else cause
        raise AsteError(f"{name} is not valid JSON: {' '.join(cause.split())}") from None


def _find_list(stream: TextIO, name: str, *, one_per_line: bool) -> str | None:
    """The ijson prefix of the reviews, or None where each line is one."""
    head = stream.read(1 << 20).lstrip()
    first, _, rest = head.partition("\n")
    if head.startswith("["):
        return "item"
    if not head or (first.rstrip() != "{" and (one_per_line or rest.lstrip().startswith("{"))):
        return None
    stream.seek(0)
    lists, has_text = set(), False
    for prefix, event, _ in ijson.parse(_Utf8(stream), multiple_values=True):
        has_text = has_text or (event == "string" and is_text_name(prefix))
        if (
            event in ("start_map", "string")
            and prefix.split(".").count("item") == 1
            and prefix.endswith(".item")
        ):
            lists.add((event, prefix))
    found = sorted(p for event, p in lists if event == "start_map") or sorted(p for _, p in lists)
    if has_text or not found:
        return ""
    if len(found) > 1:
        keys = ", ".join(prefix.removesuffix(".item") for prefix in found)
        raise AsteError(f"{name} holds several lists ({keys}). Save the reviews' list alone.")
    return found[0]


class _Utf8:
    """ijson takes UTF-8 bytes."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def read(self, size: int) -> bytes:
        return self._stream.read(size).encode()


def _as_row(item: Any, name: str) -> Row:
    if isinstance(item, str) or item is None:
        return {"text": item}
    if not isinstance(item, dict):
        raise AsteError(f"{name}: a review must be an object or a string, not {str(item)[:40]}.")
    return _exact(item)


def _exact(value: Any) -> Any:
    """A number that a float cannot hold stays as its digits."""
    if isinstance(value, Decimal):
        return float(value) if Decimal(repr(float(value))) == value else str(value)
    if isinstance(value, dict):
        return {key: _exact(item) for key, item in value.items()}
    return [_exact(item) for item in value] if isinstance(value, list) else value
