"""Find the column that holds the reviews."""

import re
from collections.abc import Callable
from itertools import islice
from statistics import mean

from ...errors import AsteError
from .table import Names, Table, as_list, list_names

_TEXT_NAME = re.compile(
    r"(customer|user|guest|verified|full)?(review|comment|feedback)s?(text|body|content)?"
    r"|text|body|content|sentence|texte|texto|testo|tekst|avis|commentaire|comentario|comentário"
    r"|kommentar|komentarz|bewertung|rezension|recensione|recenzja|opinia|reseña|отзыв|текст|评论"
)
# The last part of `content.label` says nothing of what it holds.
_WRAPPER = re.compile(r"\.(label|value|raw|rendered)$")
_NOT_THE_REVIEWERS = re.compile(r"reply|response|developer|owner|original|translat|^parent\.", re.I)
_PART_OF_A_REVIEW = re.compile(r"review|comment|feedback|pros|cons|like|positive|negative", re.I)
# Chinese, Japanese and Thai have no spaces, so a few characters count as a word.
_WORD = re.compile(r"[\u0e00-\u0e7f\u3040-\u30ff\u4e00-\u9fff]{1,2}|[^\W\d]\S*")
_SAMPLE_ROWS = 1000
PROSE_WORDS = 4


def is_text_name(cell: object) -> bool:
    """Whether a column or a dotted field is called what reviews are called."""
    if not isinstance(cell, str) or len(cell) > 200 or _NOT_THE_REVIEWERS.search(cell):
        return False
    name = _WRAPPER.sub("", cell.lower())
    last = name if " " in name else name.rpartition(".")[2]
    return any(_TEXT_NAME.fullmatch(re.sub(r"[\s_-]|\.(?=.)", "", part)) for part in (name, last))


def count_words(text: str) -> int:
    return len(_WORD.findall(text[:1000]))


def choose_text_columns(
    table: Table, wanted: Names, *, note: Callable[[str], None] = lambda message: None
) -> list[str]:
    """The named columns, or else the one that is plainly the review text."""
    return list(dict.fromkeys(map(table.find_column, as_list(wanted)))) or [_find_text(table, note)]


def _find_text(table: Table, note: Callable[[str], None]) -> str:
    if len(table.columns) == 1 or {"text", "triplets"} <= set(table.columns):
        return "text" if "text" in table.columns else table.columns[0]

    sample = list(islice(table.rows(), _SAMPLE_ROWS))
    wordy, prose = [], []
    for column in table.columns:
        values = [v for row in sample if isinstance(v := row.get(column), str) and v.strip()]
        words = mean(map(count_words, values)) if values else 0
        # An address or a product's name is long too, but it comes again and again.
        varied = len(set(values)) > len(values) / 2 or _PART_OF_A_REVIEW.search(column)
        wordy += [column] * (words >= 2)
        prose += [column] * bool(words >= PROSE_WORDS and varied)
    named = [column for column in table.columns if is_text_name(column)]
    others = [column for column in prose if not _NOT_THE_REVIEWERS.search(column)]
    # A column called "feedback" or "review" can also hold a grade or an id.
    for candidates in ([c for c in named if c in wordy], others or prose, named + wordy):
        if len(candidates) > 1:
            break
        if candidates:
            note(f"Reading the reviews from the column {candidates[0]!r}.")
            if unread := [column for column in others if column != candidates[0]]:
                note(
                    f"There is also text in {list_names(unread)}. To read several columns as one "
                    "review, repeat --text-column."
                )
            return candidates[0]
    raise AsteError(
        f"Which column of {table.name} holds the reviews? Name one or more with --text-column: "
        f"{list_names(table.columns)}."
    )
