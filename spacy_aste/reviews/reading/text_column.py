"""Find the column that holds the reviews."""

import re
from itertools import islice
from statistics import mean

from ...errors import AsteError
from .table import Table

_TEXT_NAME = re.compile(
    r"(customer|user|guest|verified|full)?(review|comment|feedback)s?(text|body|content)?"
    r"|text|body|content|sentence"
)
_SAMPLE_ROWS = 1000


def is_text_name(cell: object) -> bool:
    return isinstance(cell, str) and bool(
        _TEXT_NAME.fullmatch(re.sub(r"[\s_.-]", "", cell.lower()))
    )


def same_name(cell: object, name: str | None) -> bool:
    return name is not None and str(cell).strip().casefold() == name.strip().casefold()


def choose_text_column(table: Table, wanted: str | None) -> str:
    """The named column, or else the one that is plainly the review text."""
    listing = ", ".join(map(repr, table.columns))
    if wanted is not None:
        matches = (
            [wanted]
            if wanted in table.columns
            else [c for c in table.columns if same_name(c, wanted)]
        )
        if len(matches) != 1:
            raise AsteError(f"{table.name} has no column {wanted!r}. Its columns: {listing}.")
        return matches[0]
    if len(table.columns) == 1 or {"text", "triplets"} <= set(table.columns):
        return "text" if "text" in table.columns else table.columns[0]

    sample = list(islice(table.rows(), _SAMPLE_ROWS))
    words, varied = {}, set()
    for column in table.columns:
        values = [v for row in sample if isinstance(v := row.get(column), str) and v.strip()]
        words[column] = mean(len(re.findall(r"[^\W\d]+\S*", v)) for v in values) if values else 0
        if len(set(values)) > len(values) / 2:
            varied.add(column)
    prose = [column for column in table.columns if words[column] >= 4 and column in varied]
    wordy = [column for column in table.columns if words[column] >= 2]
    named = [column for column in table.columns if is_text_name(column)]
    # A column called "feedback" or "review" can also hold a grade or an id.
    for candidates in ([c for c in named if c in wordy], prose, wordy, named):
        if len(candidates) > 1:
            break
        if candidates:
            return candidates[0]
    raise AsteError(
        f"Which column of {table.name} holds the reviews? Name it with --text-column: {listing}."
    )
