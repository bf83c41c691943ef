"""The reviews and the columns of an output."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import count, islice
from typing import Any, NamedTuple

from ...triplet import FIELDS
from ..reading import Row, Table
from ..reading.table import FlatRow, as_list
from ..values import to_json_value

# Fields that a triplet has only in some runs. In a table they follow `FIELDS`.
OPTIONAL_FIELDS: dict[str, type] = {"column": str, "topic": str}
BETWEEN_CELLS = "\n\n"


class Review(NamedTuple):
    number: int  # The first review is 1. The header and blank rows do not count.
    row: Row


class Result(NamedTuple):
    number: int
    row: Row
    text: str
    triplets: list[dict[str, Any]]


class Layout:
    """Which reviews of a table are taken, where their text is, and what their output holds.

    text_column: The column with the text, or several that together are one review.
    conditions: Tests that a row must pass.
    limit: How many reviews to take at most.
    """

    def __init__(
        self,
        table: Table,
        text_column: str | Sequence[str],
        *,
        conditions: Sequence[Callable[[Row], bool]] = (),
        limit: int | None = None,
    ) -> None:
        self.table, self.text_columns = table, as_list(text_column)
        self._conditions, self._limit = conditions, limit
        self.is_joined = len(self.text_columns) > 1
        # A triplet's fields in this output. Every writer follows them.
        self.fields = dict(FIELDS)
        if self.is_joined:
            self.add_field("column")
        self.size = (
            sum(1 for _ in self.reviews()) if conditions else min(table.size, limit or table.size)
        )

    def add_field(self, name: str) -> None:
        """Have the output hold one of `OPTIONAL_FIELDS`."""
        self.fields[name] = OPTIONAL_FIELDS[name]

    def reviews(self) -> Iterator[Review]:
        chosen: Iterator[Review] = map(Review, self.table.numbers or count(1), self.table.rows())
        if self._conditions:
            chosen = (r for r in chosen if all(holds(r.row) for holds in self._conditions))
        return islice(chosen, self._limit)

    def output_names(self, columns: Collection[str], ours: Collection[str]) -> dict[str, str]:
        """Each column's name in the output, clear of `ours`."""
        names = {}
        for column in columns:
            name = column
            if column in ours and [column] == self.text_columns:
                name = "text"
            elif column in ours:
                name = f"input_{column}"
                while name in columns:
                    name = f"input_{name}"
            names[column] = name
        return names

    def record(self, result: Result, ours: Collection[str] = ()) -> dict[str, Any]:
        """The row's values for JSON, under names that are clear of `ours`, and the text."""
        row = result.row.nested if isinstance(result.row, FlatRow) else result.row
        names = self.output_names([c for c in row if isinstance(c, str)], {"text", *ours})
        return {name: to_json_value(row[c]) for c, name in names.items()} | {"text": result.text}

    @property
    def header(self) -> list[str]:
        names = self.output_names(self.table.columns, {"row", "text", *self.fields})
        return ["row", *names.values(), *["text"] * self.is_joined, *self.fields]

    def table_rows(
        self, results: Iterable[Result], convert: Callable[[Any], Any] = lambda cell: cell
    ) -> Iterator[list[Any]]:
        """A row for each triplet. A review without any has one row, with their fields empty.

        convert: Gives a cell its form in the output. A review's own cells pass it only once.
        """
        for number, row, text, triplets in results:
            own = [number, *map(row.get, self.table.columns), *[text] * self.is_joined]
            cells = list(map(convert, own))
            for triplet in triplets or [{}]:
                yield [*cells, *map(convert, map(triplet.get, self.fields))]
