"""Find the column that holds the reviews."""

import re
from itertools import islice
from statistics import mean

from ...errors import AsteError
from .table import Names, Table, as_list, list_names

_TEXT_NAME = re.compile(
    r"(customer|user|guest|verified|full)?(review|comment|feedback)s?(text|body|content)?"
    r"|text|body|content|sentence"
)
_SAMPLE_ROWS = 1000


def is_text_name(cell: object) -> bool:
    return isinstance(cell, str) and bool(
        _TEXT_NAME.fullmatch(re.sub(r"[\s_.-]", "", cell.lower()))
    )


def choose_text_columns(table: Table, wanted: Names) -> list[str]:
    """The named columns, or else the one that is plainly the review text."""
    return list(dict.fromkeys(map(table.find_column, as_list(wanted)))) or [_find_text(table)]


def _find_text(table: Table) -> str:
    listing = list_names(table.columns)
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
