"""The columns of an output, and values in the forms that every format can hold."""

import base64
import datetime
import json
import math
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from ...triplet import FIELDS
from ..reading import Row, Table


class Result(NamedTuple):
    number: int  # The first review is 1. The header and blank rows do not count.
    row: Row
    text: str
    triplets: list[dict[str, Any]]

    def fields(self, names: dict[str, str]) -> dict[str, Any]:
        """The row's values for JSON, under their output names, and the text."""
        row = {names[column]: to_json_value(value) for column, value in self.row.items()}
        return row | {"text": self.text}


@dataclass
class Layout:
    table: Table
    text_column: str

    def output_names(self, ours: Collection[str]) -> dict[str, str]:
        """Each input column's name in the output, clear of `ours`."""
        names = {}
        for column in self.table.columns:
            name = column
            if column == self.text_column and column in ours:
                name = "text"
            elif column in ours:
                name = f"input_{column}"
                while name in self.table.columns:
                    name = f"input_{name}"
            names[column] = name
        return names

    @property
    def table_names(self) -> dict[str, str]:
        return self.output_names({"row", "text", *FIELDS})

    @property
    def header(self) -> list[str]:
        return ["row", *self.table_names.values(), *FIELDS]

    def table_rows(self, results: Iterable[Result]) -> Iterator[list[Any]]:
        """A row for each triplet. A review without any has one row, with their fields empty."""
        for number, row, _, triplets in results:
            cells = [number, *(row.get(column) for column in self.table.columns)]
            for triplet in triplets or [{}]:
                yield [*cells, *(triplet.get(name) for name in FIELDS)]


def to_json_value(value: Any) -> Any:
    if isinstance(value, float) and not math.isfinite(value):
        return None if math.isnan(value) else str(value)
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, dict):
        return {key: to_json_value(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [to_json_value(item) for item in value]
    if isinstance(value, datetime.date | datetime.time):
        return value.isoformat()
    return base64.b64encode(value).decode() if isinstance(value, bytes) else str(value)


def to_text(value: Any) -> str:
    plain = to_json_value(value)
    if plain is None or isinstance(plain, str):
        return plain or ""
    return json.dumps(plain, ensure_ascii=False)
