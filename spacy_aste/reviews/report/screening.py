"""Which rows are no new review: the empty ones, and texts that were seen before."""

import unicodedata

import regex

from ..themes.wordings import plain

# Many customers write "Great app, love it". Few write the same thirty characters.
LEAST_REPEAT_WIDTH = 30

_PLACEHOLDERS = frozenset(
    regex.split(
        r"\s*,\s*",
        """n a, na, nan, nil, null, none, nothing, empty, blank, undefined, x, xx, xxx,
        no comment, no comments, no review, no text, no review text, not applicable, no negative,
        no positive, deleted, removed, there are no comments available for this review,
        nada, ninguno, sin comentarios, sem comentários, nenhum, rien, ras, r a s, aucun, k a,
        keine angabe, kein kommentar, nichts, niente, nessun commento, nvt, n v t, geen, brak,
        нет, без комментариев, yok, لا يوجد, tidak ada, không có, 无, 無, 暂无, 此用户没有填写评价,
        此用户没有填写评论, なし, 特になし, 없음""",
    )
)
_LONGEST_PLACEHOLDER = 60
_WORD = regex.compile(r"[\p{L}\p{M}\p{N}\p{So}]+")


def is_empty(text: str) -> bool:
    """Whether each line is blank, bare punctuation or a placeholder such as "N/A"."""
    return all(map(_says_nothing, text.splitlines()))


def _says_nothing(line: str) -> bool:
    if len(line := line.strip()) > _LONGEST_PLACEHOLDER:
        return not _WORD.search(line)
    words = " ".join(_WORD.findall(line.casefold()))
    return not words or words in _PLACEHOLDERS


class Repeats:
    """Remembers texts, whatever their case and spacing."""

    def __init__(self) -> None:
        self._seen: set[str] = set()

    def is_repeat(self, text: str) -> bool:
        text = plain(text)
        if text in self._seen:
            return True
        if _width(text[:LEAST_REPEAT_WIDTH]) >= LEAST_REPEAT_WIDTH:
            self._seen.add(text)
        return False


def _width(text: str) -> int:
    """A Chinese, Japanese or Korean character says more than a letter, and counts double."""
    if text.isascii():
        return len(text)
    return sum(2 if unicodedata.east_asian_width(c) == "W" else 1 for c in text)
