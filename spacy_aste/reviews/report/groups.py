"""Put reviews into groups by a column's value, or by month where it holds dates."""

import re
from collections import Counter
from collections.abc import Callable
from datetime import datetime

from ...errors import AsteError
from ..reading import Row, Table
from ..reading.text_column import same_name
from ..writing.layout import to_text

NO_VALUE = "(empty)"
_TIME = re.compile(r"(?:T|,? +)\d{1,2}:\d\d.*")
# Separators are turned into spaces first.
_DATE_FORMATS = [
    "%Y %m %d",
    *(
        f"{day} {year}"
        for day in ("%d %m", "%m %d", "%d %b", "%d %B", "%b %d", "%B %d")
        for year in ("%Y", "%y")
    ),
    "%Y %m",
    "%b %Y",
    "%B %Y",
]


def make_grouper(
    table: Table, column: str, *, day_first: bool | None = None
) -> tuple[Callable[[Row], str], bool]:
    """A function from a row to its group's name, and whether the groups are months."""
    names = [
        name
        for name in table.columns
        if same_name(name, column) or same_name(name, f"input_{column}")
    ]
    if not names:
        raise AsteError(
            f"{table.name} has no column {column!r}. Its columns: "
            f"{', '.join(map(repr, table.columns))}."
        )
    # Where a name clashed with one of ours, the user's column has the prefix.
    name = max(names, key=lambda name: (len(name), name == column))

    def value(row: Row) -> str:
        return to_text(row.get(name)).strip()

    months = _find_months(
        Counter(_TIME.sub("", v) for v in map(value, table.rows()) if v), name, day_first
    )
    if not months:
        return lambda row: value(row) or NO_VALUE, False
    return lambda row: months.get(
        _TIME.sub("", value(row)), "(not a date)" if value(row) else NO_VALUE
    ), True


def _find_months(values: Counter[str], column: str, day_first: bool | None) -> dict[str, str]:
    """Each date's month, by the format that fits most. Empty where few of the values are dates."""
    ruled_out = {None: "none", True: "%m %d", False: "%d %m"}[day_first]
    dates = {
        v: " ".join(re.split(r"[-/., ]+", v))
        for v in values
        if len(v) <= 20 and not re.fullmatch(r"\d+\.\d+|\d\.\d+\.\d+", v)
    }
    readings = [
        {value: month for value, date in dates.items() if (month := _month(date, form))}
        for form in _DATE_FORMATS
        if not form.startswith(ruled_out)
        and any(_month(date, form) for date in list(dates.values())[:50])
    ]
    readings.sort(key=lambda months: -sum(values[value] for value in months))
    if not readings or sum(values[value] for value in readings[0]) < 0.8 * values.total():
        return {}
    best = readings[0]
    for other in readings[1:]:
        if other.keys() == best.keys() and other != best:
            example = next(value for value in best if best[value] != other[value])
            raise AsteError(
                f"In the column {column!r}, {example} can be read in two ways. Add --day-first or "
                "--month-first."
            )
    return best


def _month(date: str, form: str) -> str | None:
    try:
        return datetime.strptime(date, form).strftime("%Y-%m")
    except ValueError:
        return None
