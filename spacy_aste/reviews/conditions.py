"""Choose rows by conditions such as `rating<=2`. They are parsed, and never run as code."""

import operator
import re
from collections.abc import Callable
from datetime import date
from typing import Any

from ..errors import AsteError
from .dates import read_dates
from .reading import Row, Table
from .values import to_text

_CONDITION = re.compile(r"""\s*("[^"]+"|'[^']+'|.+?)\s*(<=|>=|!=|==|=|<|>|~)(.*)""", re.DOTALL)
_COMPARISONS = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
    "==": operator.eq,
    "!=": operator.ne,
}
_NUMBER = re.compile(r"([-+]?(?:\d+(?:[.,]\d+)?|\.\d+))(?: ?/ ?\d+| ?[%★]| [^\W\d].*)?")
_PLAIN_NUMBER = re.compile(r"[-+]?(\d+([.,]\d+)?|\.\d+)")
_TWO_WAYS = re.compile(r"[-+]?[1-9]\d{0,2},\d{3}")
_DAY = re.compile(r"\d{4}-\d\d-\d\d")
_NO_VALUE = {"", "-", "?", "n/a", "#n/a", "na", "nan", "none", "null"}

Condition = Callable[[Row], bool]


def read_number(value: Any) -> float | None:
    """A cell's number: 4, "4,5", "4/5", "4.0 out of 5 stars" or "★★★★☆". None for any other."""
    text = to_text(value).strip()
    if re.fullmatch("[★⭐\ufe0f]+☆*", text):
        return float(text.count("★") + text.count("⭐"))
    found = _NUMBER.fullmatch(text)
    if not found or _TWO_WAYS.fullmatch(found[1]):
        return None
    return float(found[1].replace(",", "."))


def parse_condition(table: Table, condition: str, *, day_first: bool | None = None) -> Condition:
    """A test for the table's rows, from a column's name, a comparison and a value."""
    found = _CONDITION.fullmatch(condition)
    if not found or found[3].startswith(("<", ">", "=")):
        raise AsteError(
            f'The condition {condition!r} is not like "rating<=2": a column, then one of '
            "= != < <= > >= ~, then a value."
        )
    column, sign, wanted = table.find_column(_unquote(found[1])), found[2], _unquote(found[3])

    def text(row: Row) -> str:
        return to_text(row.get(column)).strip()

    if sign == "~":
        return lambda row: wanted.casefold() in text(row).casefold()
    compare = _COMPARISONS[sign]
    if _DAY.fullmatch(wanted):
        day = _parse_day(wanted)
        cells = [text(row) for row in table.rows()]
        if (read := read_dates(cells, column=column, day_first=day_first)) is None:
            raise AsteError(f"The column {column!r} does not hold dates.")
        days = dict(zip(cells, read, strict=True))
        return _comparing(column, text, days.get, compare, day, kind="date")
    number = read_number(wanted) if _PLAIN_NUMBER.fullmatch(wanted) else None
    if compare in (operator.eq, operator.ne):
        # An id can have more digits than a float holds, or a leading zero that matters.
        by_value = number is not None and len(wanted) < 15 and not re.match(r"0\d", wanted)
        return lambda row: compare(
            text(row).casefold() == wanted.casefold()
            or (by_value and read_number(text(row)) == number),
            True,
        )
    if number is None:
        raise AsteError(
            f"In the condition {condition!r}, {sign} needs a number, or a date such as 2026-01-31. "
            "For several conditions, repeat --where."
        )
    return _comparing(column, text, read_number, compare, number, kind="number")


def _comparing(
    column: str,
    text: Callable[[Row], str],
    read: Callable[[str], Any],
    compare: Callable[[Any, Any], bool],
    wanted: Any,
    *,
    kind: str,
) -> Condition:
    def holds(row: Row) -> bool:
        if (cell := text(row)).casefold() in _NO_VALUE:
            return compare is operator.ne
        if (value := read(cell)) is None:
            raise AsteError(
                f"The column {column!r} holds {cell[:40]!r}, which is not plainly a {kind}. "
                f'To leave such rows out, first add --where "{column}!={cell[:40]}".'
            )
        return compare(value, wanted)

    return holds


def _parse_day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise AsteError(f"{text} is not a day, written as year-month-day.") from None


def _unquote(text: str) -> str:
    text = text.strip()
    return text[1:-1] if len(text) > 1 and text[0] == text[-1] and text[0] in "\"'" else text
