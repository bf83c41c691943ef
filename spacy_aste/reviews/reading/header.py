"""Tell a grid's header from the titles above it, and from the reviews below it."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from ...errors import AsteError
from .table import is_blank, is_output_header, same_name
from .text_column import count_words, is_text_name

Cells = list[Any]

_MOST_TITLES = 20
_NUMBER_OR_DATE = re.compile(r"[-+$€£]?\d[\d.,:/ +TZ%-]*([AP]M)?")
_NO_VALUE = re.compile(r"#?n/?a|nan|null|none|unknown|[-?]+", re.I)
_COMMON_NAME = re.compile(
    r"(\w+ )?(id|name|date|rating|title)|score|stars|author|pros|cons|label|sentiment|opinion"
    r"|description|answer|message|summary|remarks|notes",
    re.I,
)
_IDENTIFIER = re.compile(r"[^\W\d_]+([_.][^\W\d_]+)+|[a-z]+([A-Z][a-z]+)+|Q\d+")
_NUMBERED = re.compile(r"column_\d+", re.I)


class Header(NamedTuple):
    names: Cells  # All None where the grid has no header.
    start: int  # The first row of reviews.
    notes: list[str]


def extent(cells: Cells) -> int:
    """The number of cells up to the last that holds something."""
    width = len(cells)
    while width and is_blank(cells[width - 1]):
        width -= 1
    return width


def is_number(cell: Any) -> bool:
    return bool(_NUMBER_OR_DATE.fullmatch(str(cell).strip()))


def is_named(cells: Cells, wanted: Sequence[str]) -> bool:
    """Whether a cell is the name that the user gave, or one that reviews often have."""
    return any(is_text_name(cell) or _is_wanted(cell, wanted) for cell in cells)


def read_header(name: str, sample: list[Cells], wanted: Sequence[str]) -> Header:
    """Where the first row may be names or a review, the user is asked."""
    index = find_header(sample, wanted)
    if index is None:
        first, width = sample[0], max(map(len, sample))
        if _is_header(first, sample[1:], wanted) is None and not any(map(_NUMBERED.match, wanted)):
            longest = max(range(len(first)), key=lambda i: sum(map(len, _column(sample, i))))
            raise AsteError(
                f"{name}, line 1: is {str(first[longest])[:60]!r} a column's name, or a review? "
                "For a name, give it to --text-column. For a review, add "
                f"--text-column column_{longest + 1}."
            )
        note = "The first row is not a header, so the columns are numbered."
        return Header([None] * width, 0, [note])
    names, below = sample[index], sample[index + 1 :]
    extra = below[: _count_survey_rows(names, below)]
    notes = [f"Skipped a line above the header: {_describe(row)}" for row in sample[:index]]
    notes += [f"Skipped a survey's extra header row: {_describe(row)}" for row in extra]
    if extra:  # SurveyMonkey names only the first of a question's columns.
        parts = extra[0] + [None] * len(names)
        names = [parts[i] if is_blank(cell) else cell for i, cell in enumerate(names)]
    return Header(names, index + 1 + len(extra), notes)


def find_header(sample: list[Cells], wanted: Sequence[str]) -> int | None:
    """The row that is surely a header, and has only titles above it."""
    found = None
    usual = sorted(map(extent, sample))[len(sample) // 2]
    for index, cells in enumerate(sample[:_MOST_TITLES]):
        named, filled = is_named(cells, wanted), len(_filled(cells))
        if (
            (named or filled > 1 or usual == 1)
            and all(_is_title(above, cells, named=named) for above in sample[:index])
            and _is_header(cells, sample[index + 1 :], wanted)
        ):
            if named and filled > 1:
                return index
            # One name alone can be a title such as "Reviews", but not once reviews have begun.
            if found is None or filled > len(_filled(sample[found])) or _is_plural(sample[found]):
                found = index
    return found


def _is_plural(cells: Cells) -> bool:
    return str(_filled(cells)[0]).strip().lower().endswith(("reviews", "comments"))


def _is_title(cells: Cells, header: Cells, *, named: bool) -> bool:
    filled, width = _filled(cells), len(_filled(header))
    if len(filled) < width and (named or len(filled) <= max(2, width // 2)):
        return True
    # "Exported,2026-05-01" is as wide as a table of two columns.
    return (
        named
        and len(filled) <= 2
        and not any(_is_sentence(str(cell)) for cell in filled)
        and (width > 1 or bool(re.search(r"\d|:|reviews|export|report", str(filled[0]), re.I)))
    )


def _is_header(cells: Cells, below: list[Cells], wanted: Sequence[str]) -> bool | None:
    """Each cell is weighed against its column. None where the evidence is even."""
    texts = {i: str(cell).strip() for i, cell in enumerate(cells) if not is_blank(cell)}
    numbered = list(texts.values()) == [str(i) for i in range(len(texts))]  # As pandas has them.
    if is_output_header(cells) or (numbered and len(texts) > 1):
        return True
    below = [row for row in below[_count_survey_rows(cells, below) :] if row != cells]
    if any(_is_wanted(text, wanted) and text not in _column(below, i) for i, text in texts.items()):
        return True
    if len(texts) > 1 and all(text.endswith(("?", ":")) for text in texts.values()):
        return True
    weight = sum(_weigh(text, _column(below, i)) for i, text in texts.items())
    if not weight and len(texts) == 1:
        [text] = texts.values()
        return False if " " in text and not text.endswith(("?", ":")) else None
    return weight > 0 if weight else None


def _weigh(cell: str, column: list[str]) -> int:
    """Above zero where the cell looks like its column's name, and below where like its values."""
    numeric = 2 * sum(map(is_number, column)) > len(column)
    if is_number(cell):
        return -2 if numeric or not column else 0
    if cell in column:
        return -2
    if is_text_name(cell):
        return 3
    if numeric and not _NO_VALUE.fullmatch(cell):
        return 2
    if _COMMON_NAME.fullmatch(cell) or (
        _IDENTIFIER.fullmatch(cell) and not any(map(_IDENTIFIER.fullmatch, column))
    ):
        return 1
    return -1 if _is_sentence(cell) else 0


def _count_survey_rows(header: Cells, below: list[Cells]) -> int:
    """Qualtrics adds the questions and then their ids. SurveyMonkey adds the kinds of answer."""
    for count, cells in enumerate(below[:2], 1):
        if all(str(cell).startswith(('{"ImportId"', "{'ImportId'")) for cell in _filled(cells)):
            return count
    if not below or below[0] == header:
        return 0
    for name, cell in zip(header, below[0], strict=False):
        spelt_out = str(cell).replace(" ", "").lower()
        if (
            cell == "Open-Ended Response"
            or (name == "Respondent ID" and is_blank(cell))
            or (
                spelt_out in ("startdate", "responseid")
                and name in ("V1", "StartDate", "ResponseId")
            )
        ):
            return 1
    return 0


def _is_sentence(text: str) -> bool:
    words = count_words(text)
    return not text.endswith(("?", ":")) and words >= (2 if text.endswith((".", "!", "。")) else 5)


def _is_wanted(cell: Any, wanted: Sequence[str]) -> bool:
    return any(same_name(cell, name) for name in wanted)


def _filled(cells: Cells) -> Cells:
    return [cell for cell in cells if not is_blank(cell)]


def _column(rows: list[Cells], index: int) -> list[str]:
    return [str(row[index]).strip() for row in rows if _filled(row[index : index + 1])]


def _describe(cells: Cells) -> str:
    return repr(str(_filled(cells)[-1])[:200])
