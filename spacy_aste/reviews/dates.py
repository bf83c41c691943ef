"""Read a column of dates, in whatever form an export writes them."""

import re
from collections import Counter
from collections.abc import Iterable
from datetime import UTC, date, datetime, timedelta
from functools import cache, lru_cache
from itertools import islice
from typing import Any

from ..errors import AsteError
from .values import to_text

_LEAST_SHARE = 0.8
_SAMPLE = 25
_LONGEST = 100
_TIME = re.compile(
    r"(?:(?<=\d)T|,? +(?:at +)?)\d{1,2}:\d\d(?::\d\d(?:[.,]\d+)?)?(?: ?[AaPp]\.?[Mm]\.?)?"
    r"(?: ?(?:Z|[A-Z]{3,4})\b)?(?: ?[+-]\d\d(?::?\d\d)?\b)?(?: [A-Z]{3,4}$)?"
)
_YEAR_FIRST = re.compile(r"((?:19|20)\d\d)(?:[-/]|\. ?(?=\d+\.))(\d\d?)(?:[-/.] ?(\d\d?)\.?)?")
_COMPACT = re.compile(r"((?:19|20)\d\d)(\d\d)(\d\d)(?:T?\d{6}Z?)?")
_MONTH_AND_YEAR = re.compile(r"(\d\d?)[-/]((?:19|20)\d\d)")
# With dots and a short year, only two digits throughout tell a date from a version.
_THREE_NUMBERS = re.compile(
    r"\d\d?[-/. ] ?\d\d?[-/. ] ?(19|20)\d\d\.?|(\d\d?[-/]){2}\d\d|(\d\d\.){2}\d\d"
)
_YEAR_AMONG_WORDS = re.compile(r"(?<!\d)(19|20)\d\d(?!\d)|^\d\d?[- /]\w{3,}\.?[- /]\d\d$|, \d\d$")
_DAY_AND_YEAR = re.compile(r"(?:\D*? )??([^\d ]+ )?(\d\d?)(\D+)((?:19|20)\d\d)(\D*)")
_LONG_WORD = re.compile(r"[^\W\d]{3}")
# Such a date must follow the column's one order, and not a language's habit.
_WORDS_BEFORE_DIGITS = re.compile(
    r"^\D+ (?=(\d\d?([-/.])\d\d?\2\d{4}|\d\d?/\d\d?/\d\d|\d{4}-\d\d-\d\d)$)"
)
_ID_NAME = re.compile(r"(?i:(\b|_)id|number|code|phone|sku|isbn)$|[a-z]I[Dd]$")
_UNIX_SECONDS = range(788_918_400, 2_208_988_800)  # From 1995 to 2040.
_EXCEL_DAYS = range(34_700, 51_136)


def read_dates(
    values: Iterable[Any], *, column: str, day_first: bool | None = None
) -> list[date | None] | None:
    """Each value's day, or None for a value that is no date. None where few of them are dates.

    values: A column's cells: dates, Unix times, or dates in digits or in words of any language.
    column: Its name, for messages. The numbers in a column of ids are not taken for times.
    day_first: Whether the day comes before the month. Without it, the values must show it.
    """
    texts = [_bare_date(to_text(value)) for value in values]
    counts = Counter(filter(None, texts))
    unordered = [text for text in counts if _THREE_NUMBERS.fullmatch(text)]
    words = _WordReader()

    def read(text: str) -> date | None:
        return _read_digits(text, column) or words.read(text)

    # Words that are no date are slow to try, so a column of names is given up early.
    common = [text for text, _ in counts.most_common(_SAMPLE)]
    if not any(_THREE_NUMBERS.fullmatch(text) or read(text) for text in common):
        return None
    days: dict[str, date] = {}
    unread = 0
    for text in sorted(counts.keys() - set(unordered)):
        if day := read(text):
            days[text] = day
        elif (unread := unread + counts[text]) > (1 - _LEAST_SHARE) * counts.total() + 1e-9:
            return None
    days |= _read_in_one_order(unordered, column, day_first)
    if sum(counts[text] for text in days) < _LEAST_SHARE * counts.total():
        return None
    return [days.get(text) for text in texts]


def _bare_date(text: str) -> str:
    if len(text) > _LONGEST:
        return text
    return _WORDS_BEFORE_DIGITS.sub("", " ".join(_TIME.sub("", text).split()))


def _day(year: int, month: int, day: int) -> date | None:
    if year < 100:
        year += 2000 if year < 69 else 1900
    try:
        return date(year, month, day)
    except ValueError:
        return None


def _read_digits(text: str, column: str) -> date | None:
    if found := _YEAR_FIRST.fullmatch(text):
        return _day(*map(int, found.groups("1")))
    if found := _MONTH_AND_YEAR.fullmatch(text):
        return _day(int(found[2]), int(found[1]), 1)
    if _ID_NAME.search(column):
        return None
    if (found := _COMPACT.fullmatch(text)) and (day := _day(*map(int, found.groups()))):
        return day
    if found := re.fullmatch(r"(\d{5,19})(\.\d+)?", text):
        number = int(found[1])
        for per_second in (1, 10**3, 10**6, 10**9):
            if number // per_second in _UNIX_SECONDS:
                return datetime.fromtimestamp(number // per_second, UTC).date()
        if number in _EXCEL_DAYS and "date" in column.lower():
            return date(1899, 12, 30) + timedelta(number)
    return None


def _read_in_one_order(texts: list[str], column: str, day_first: bool | None) -> dict[str, date]:
    """Dates such as 01/02/26, in the one order of day, month and year that fits them all."""
    orders = {True: ["dmy"], False: ["mdy", "ymd"], None: ["dmy", "mdy", "ymd"]}[day_first]
    readings = [
        {text: day for text in texts if (day := _read_in_order(text, order))} for order in orders
    ]
    best = max(readings, key=len)
    if day_first is not None:
        return best
    fitting = [reading for reading in readings if len(reading) == len(best)]
    # No review is written next year, so 31/01/26 is not in 2031.
    latest = date.today() + timedelta(366)
    fitting = [r for r in fitting if all(day <= latest for day in r.values())] or fitting
    best = fitting[0]
    advice = "Add --day-first, or --month-first if the month comes before the day."
    for reading in readings[:2]:
        for text in islice(reading.keys() - best.keys(), 1):
            raise AsteError(
                f"In the column {column!r}, {text} has its day and month in another order than "
                f"the other dates. {advice}"
            )
    for reading in fitting[1:]:
        for text, day in best.items():
            if reading.get(text, day) != day:
                raise AsteError(
                    f"In the column {column!r}, {text} can be {day} or {reading[text]}. {advice}"
                )
    return best


def _read_in_order(text: str, order: str) -> date | None:
    if order == "ymd" and not re.fullmatch(r"\d\d\D\d\d\D\d\d", text):
        return None
    parts = dict(zip(order, map(int, re.findall(r"\d+", text)), strict=True))
    return _day(parts["y"], parts["m"], parts["d"])


class _WordReader:
    """Dates in words, which may end a phrase: "Reviewed in Canada on May 5, 2026"."""

    def __init__(self) -> None:
        # For each wording, the word at which its date starts, and its language.
        self._known: dict[str, tuple[int, str]] = {}

    def read(self, text: str) -> date | None:
        if len(text) > _LONGEST or not _YEAR_AMONG_WORDS.search(text):
            return None
        if day := _read_by_month(text):
            return day
        words, wording = text.split(), re.sub(r"\d+", "0", text)
        starts = [0, *range(max(1, len(words) - 5), len(words) - 1)]
        known = self._known.get(wording)
        for start, locale in [known] if known else [(start, None) for start in starts]:
            tail = " ".join(words[start:])
            # Without its day, a phrase may be a name: "Summer sale May 2026".
            if not re.search(r"[^\W\d]", tail) or (start and len(re.findall(r"\d+", tail)) < 2):
                continue
            if (found := _parser(locale).get_date_data(tail)).date_obj:
                self._known[wording] = start, found.locale
                return found.date_obj.date()
        return None


def _read_by_month(text: str) -> date | None:
    """The parser is slow. Where only the month is a word, it is asked once for each month."""
    if not (found := _DAY_AND_YEAR.fullmatch(text)):
        return None
    before, day, between, year, after = found.groups("")
    sample = f"{'' if _LONG_WORD.search(between) else before}28{between}2004{after}"
    month = _month_of(sample) if _LONG_WORD.search(sample) else None
    return _day(int(year), month, int(day)) if month else None


@lru_cache(maxsize=1024)
def _month_of(sample: str) -> int | None:
    found = _parser(None).get_date_data(sample).date_obj
    return found.month if found and (found.day, found.year) == (28, 2004) else None


@cache
def _parser(locale: str | None) -> Any:
    from dateparser.date import DateDataParser

    settings = {
        "PARSERS": ["absolute-time"],
        "REQUIRE_PARTS": ["month", "year"],
        "PREFER_DAY_OF_MONTH": "first",
        "TIMEZONE": "UTC",
    }
    return DateDataParser(locales=[locale] if locale else None, settings=settings)
