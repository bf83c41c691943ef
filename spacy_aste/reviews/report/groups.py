"""Put reviews into groups by a column's value, or by month where it holds dates."""

from collections.abc import Callable

from ..dates import read_dates
from ..reading import Row
from ..sources import Reviews
from ..writing.layout import to_text

NO_VALUE = "(empty)"


def make_grouper(
    reviews: Reviews, column: str, *, day_first: bool | None = None
) -> tuple[Callable[[Row], str], bool]:
    """A function from a row to its group's name, and whether the groups are months."""
    column = reviews.find_column(column)
    values = [to_text(value).strip() for value in reviews.values(column)]
    days = read_dates(values, column=column, day_first=day_first)
    names = {"": NO_VALUE}
    for value, day in zip(values, days or [], strict=False):
        names.setdefault(value, f"{day:%Y-%m}" if day else "(not a date)")
    return lambda row: names.get(value := to_text(row.get(column)).strip(), value), bool(days)
