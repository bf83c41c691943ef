"""How a report words things. The rules for reviewers' phrases know no language."""

import regex

from ...text.words import UNSPACED
from ...triplet import CharTriplet
from ..themes.wordings import plain

_REACH = 60
_WORDS_BEFORE = 3
_WORDS_AFTER = 2
_CHARACTERS_A_WORD = 2
_CLAUSE_END = regex.compile(r"[\p{Terminal_Punctuation}\n()<>…—]| - ")


def opinion_in_context(text: str, triplet: CharTriplet) -> str:
    """The opinion with the nearest words of its clause: "could be more comfortable"."""
    start, end = triplet.opinion
    first, last = max(0, start - _REACH), end + _REACH
    if triplet.has_aspect and triplet.aspect.end <= start:
        first = max(first, triplet.aspect.end)
    elif triplet.has_aspect and triplet.aspect.start >= end:
        last = min(last, triplet.aspect.start)
    before = _CLAUSE_END.split(text[first:start])[-1]
    after = _CLAUSE_END.split(text[end:last])[0]
    if before.strip():
        return plain(_nearest(before[::-1], _WORDS_BEFORE)[::-1] + text[start:end])
    return plain(text[start:end] + _nearest(after, _WORDS_AFTER))


def _nearest(text: str, words: int) -> str:
    if UNSPACED.match(text.lstrip()):
        return text[: words * _CHARACTERS_A_WORD]
    found = regex.match(rf"(?:\s*\S+){{0,{words}}}", text)
    return found[0] if found else ""


def shorten(text: str, limit: int = 120) -> str:
    return text if len(text) <= limit else f"{text[: limit // 2]} … {text[-limit // 2 :]}"
