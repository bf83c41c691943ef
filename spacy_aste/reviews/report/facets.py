"""The columns that a report shows beside the text: a rating, a date and a group."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, field
from datetime import date
from typing import Generic, NamedTuple, TypeVar

from ...errors import AsteError
from ...text.plurals import counted
from ..conditions import read_number
from ..dates import read_dates
from ..sources import Reviews
from ..themes.wordings import plain
from ..values import to_text

NO_VALUE = "(empty)"
NO_DATE = "(not a date)"
# In place of a column's name, it turns the search for that column off.
NO_COLUMN = "none"

_RATING_NAME = re.compile(
    r"((review|reviews|reviewer|overall|total|user|customer|star|im|input) )*"
    r"(ratings?|stars?|score|overall|nps|note|nota|bewertung|sterne|estrellas|estrelas|étoiles"
    r"|stelle|voto|puntuación|valoración|calificación|avaliação|beoordeling|ocena|hodnocení|betyg"
    r"|bedømmelse|оценка|рейтинг|puan|التقييم|评分|評分|評価|평점|별점)"
)
_DATE_NAME = re.compile(
    r"((review|reviews|unix|submission|submit|publish|published|post|posted|created?|recorded"
    r"|submitted|start|end|last|input) )*"
    r"(date|time|timestamp|datetime|at|on|created|published|posted|submitted|updated|modified"
    r"|datum|fecha|data|dato|дата|tarih|tanggal|ngày|التاريخ|日期|时间|日付|날짜)"
    r"( (time|date|utc|at|on|created|published|posted|submitted|of review))*"
)
# A nested field is named by its last part, unless that only wraps a value.
_WRAPPER = re.compile(r"\.(label|value|seconds)$")
_NOT_THE_REVIEW = re.compile(
    r"(reply|response|developer|owner|author|reviewer|consumer|product|business|place)[^.]*\."
    r"|(^|\.)user\.",
    re.IGNORECASE,
)
_HIGHEST_RATING = 10
_LEAST_SHARE = 0.8
_CANDIDATES = 4

Value = TypeVar("Value")


class Column(NamedTuple, Generic[Value]):
    """`values` has one for each review of the source, in order."""

    name: str
    values: list[Value]


@dataclass
class Facets:
    """`by_month` says that the groups are the months of a column of dates."""

    rating: Column[float | None] | None = None
    day: Column[date | None] | None = None
    group: Column[str] | None = None
    by_month: bool = False
    notes: list[str] = field(default_factory=list)
    # Each review's place in the columns, by its number, since a caller may skip some reviews.
    places: dict[int, int] = field(default_factory=dict)

    def value(self, column: Column[Value] | None, number: int) -> Value | None:
        return column.values[self.places[number]] if column else None


def read_facets(
    reviews: Reviews,
    *,
    group_by: str | None = None,
    rating_column: str | None = None,
    date_column: str | None = None,
    day_first: bool | None = None,
) -> Facets:
    """Read the columns that were named, and look for a rating and a date by their usual names."""
    group_by = reviews.find_column(group_by) if group_by else None
    ratings = _candidates(reviews, rating_column, _RATING_NAME)
    days = _candidates(reviews, date_column, _DATE_NAME)
    facets = Facets()
    cells: dict[str, list[str]] = {name: [] for name in [group_by, *ratings, *days] if name}
    for place, review in enumerate(reviews.layout.reviews() if cells else ()):
        facets.places[review.number] = place
        for name, values in cells.items():
            values.append(to_text(review.row.get(name)).strip())
    for name in ratings:
        facets.rating = facets.rating or _read_ratings(name, cells[name], bool(rating_column))
    if rating := facets.rating:
        pairs = zip(cells[rating.name], rating.values, strict=True)
        if unread := sum(1 for cell, value in pairs if cell and value is None):
            facets.notes.append(
                f"Taken as unrated: {counted(unread, 'row')} whose {rating.name!r} is no rating."
            )
    if group_by:
        _add_groups(facets, group_by, cells[group_by], day_first)
    if date_column and days:
        facets.day = _read_days(days[0], cells[days[0]], day_first)
        if not facets.day:
            raise AsteError(f"The column {days[0]!r} does not hold dates.")
    for name in days:
        try:
            facets.day = facets.day or _read_days(name, cells[name], day_first)
        except AsteError as error:
            # Nobody asked for these dates, so the rest of the report need not wait for them.
            facets.notes.append(f"The dates are not shown. {error}")
            break
    return facets


def _candidates(reviews: Reviews, named: str | None, usual: re.Pattern) -> list[str]:
    if named == NO_COLUMN and named not in reviews.columns:
        return []
    if named:
        return [reviews.find_column(named)]
    found = [
        column
        for column in reviews.columns
        if column not in reviews.text_columns
        and not _NOT_THE_REVIEW.search(column)
        and usual.fullmatch(_words(column))
    ]
    # A "score" may be anything, and a review is updated later than it is written.
    return sorted(found, key=lambda name: bool(re.search("(?i)score|updated|modified", name)))[
        :_CANDIDATES
    ]


def _words(column: str) -> str:
    """The name in plain words, so that `reviews.dateTime` is `date time`."""
    name = _WRAPPER.sub("", column).rstrip(".").rpartition(".")[2]
    return " ".join(re.findall(r"[^\W_]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", name))).casefold()


def _read_ratings(name: str, cells: list[str], is_named: bool) -> Column[float | None] | None:
    numbers = {cell: read_number(cell) for cell in set(cells)}
    values = [numbers[cell] for cell in cells]
    read = [value for value in values if value is not None]
    are_numbers = bool(read) and len(read) >= _LEAST_SHARE * sum(map(bool, cells))
    if is_named and not are_numbers:
        example = next((cell for cell in cells if cell and numbers[cell] is None), "")
        raise AsteError(
            f"The column {name!r} holds {repr(example[:40]) if example else 'nothing'}, and "
            "ratings must be numbers, such as 4 or 4/5."
        )
    if is_named:
        return Column(name, values)
    # A row of totals, or a slip of the finger, does not make the column something else.
    usual = [
        value if value is not None and 0 <= value <= _HIGHEST_RATING else None for value in values
    ]
    strays = usual.count(None) - values.count(None)
    fits = are_numbers and strays <= max(1, len(read) // 100) and any(v and v > 1 for v in usual)
    return Column(name, usual) if fits else None


def _read_days(name: str, cells: list[str], day_first: bool | None) -> Column[date | None] | None:
    days = read_dates(cells, column=name, day_first=day_first)
    return Column(name, days) if days else None


def _add_groups(facets: Facets, name: str, cells: list[str], day_first: bool | None) -> None:
    # "HARBOUR" is the same branch as "Harbour", and the commonest spelling names it.
    spellings: dict[str, str] = {}
    names = {
        cell: spellings.setdefault(plain(unicodedata.normalize("NFKC", cell)), cell)
        for cell, _ in Counter(cells).most_common()
    }
    groups = [names[cell] or NO_VALUE for cell in cells]
    if days := _read_days(name, cells, day_first):
        facets.day, facets.by_month = days, True
        groups = [
            day.isoformat()[:7] if day else NO_DATE if cell else NO_VALUE
            for cell, day in zip(cells, days.values, strict=True)
        ]
    facets.group = Column(name, groups)
