"""Cut text into the model's own words and sentences.

spaCy leaves `soup!!!The` as one token, and a host's tokens are not ours to change.
"""

import html
import unicodedata
from typing import NamedTuple

import regex

_RUN = r"[\p{L}\p{N}][\p{L}\p{N}\p{M}]{0,63}"
_IDEOGRAPH = r"[\p{Han}\p{Hiragana}\p{Katakana}]"
_CLITIC = r"['’](?:s|re|ve|ll|d|m)\b"
_TAG_END = r"""(?:\s+[\w-]+=(?>"[^"<>]*"|'[^'<>]*'|[^\s<>]+))*\s*/?>"""
_PIECE = regex.compile(
    rf"""
    (?P<url>(?:https?://|www\.)[^\s<>"]*[^\s<>".,;:!?)])
    | (?P<word>{_IDEOGRAPH} | \d{{1,20}}(?:[.,:]\d{{1,20}}){{1,3}}
        | {_RUN}(?:-{_RUN}){{0,3}}(?:(?!{_CLITIC})['’]{_RUN})?)
    | (?P<clitic>(?<=\w){_CLITIC})
    | (?P<line>\r\n?|[\n\x0b\x0c\x85\u2028\u2029]|\\n(?-i:(?![a-z])))
    | (?P<block></?(?:br|p|div|li|ul|ol|tr|td|h[1-6]){_TAG_END})
    | (?P<blank></?(?:a|b|i|u|em|strong|span|font){_TAG_END} | &nbsp;
        | \x1b\[[\d;]*m | [\p{{Cf}}\p{{Cc}}])
    | (?P<entity>&(?:[a-z]{{2,6}}|\#\d{{2,6}}|\#x[\da-f]{{2,5}});)
    | (?P<stop>[.!?…。！？]+)
    | (?P<mark>(?P<first>\S)(?P=first)*\p{{M}}*)
    """,
    regex.VERBOSE | regex.IGNORECASE,
)
_ABBREVIATIONS = frozenset(
    ["mr", "mrs", "ms", "dr", "st", "vs", "approx", "incl", "esp", "mt", "ave", "jr", "co"]
)
_PLAIN_MARKS = str.maketrans("‘’“”", "''\"\"")
# A line this long that runs on in lower case was wrapped by an editor, not ended by its writer.
_WRAPPED_LINE = 55


class Word(NamedTuple):
    text: str  # As the encoder reads it; the offsets give the original.
    start: int
    end: int
    is_content: bool  # Phrases begin and end on letters or digits, never on a mark or a URL.


def split_sentences(text: str) -> list[list[Word]]:
    """The words of each sentence. Sentences end at full stops, line ends and block markup."""
    sentences: list[list[Word]] = [[]]
    line_start = 0
    stopped = False
    for match in _PIECE.finditer(text):
        kind, (start, end), piece = match.lastgroup, match.span(), match[0]
        words = sentences[-1]
        if kind == "blank":
            continue
        if kind == "block" or kind == "line":
            wrapped = kind == "line" and start - line_start >= _WRAPPED_LINE
            if words and (stopped or not (wrapped and text[end : end + 1].islower())):
                sentences.append([])
                stopped = False
            line_start = end
            continue
        # A closing quote or bracket that touches the stop stays with its sentence.
        if stopped and (kind == "word" or start > words[-1].end):
            sentences.append(words := [])
            stopped = False
        if kind != "word" or not piece.isascii():
            stopped = stopped or (kind == "stop" and _ends_sentence(text, start, end, words))
            piece = _normalise(kind, piece)
        words.append(Word(piece, start, end, kind == "word"))
    return [words for words in sentences if words]


def _normalise(kind: str | None, piece: str) -> str:
    if kind == "url":
        return "link"
    if kind == "entity":
        piece = html.unescape(piece)
    elif kind in ("stop", "mark"):
        piece = piece[:3]
    piece = unicodedata.normalize("NFC", piece)
    # Lone surrogates cannot be passed to a subword tokenizer.
    return piece.translate(_PLAIN_MARKS).encode(errors="replace").decode()


def _ends_sentence(text: str, start: int, end: int, words: list[Word]) -> bool:
    stop, following = text[start:end], text[end : end + 3]
    if stop == ".":
        previous = words[-1].text if words and words[-1].end == start else ""
        is_initial = len(previous) == 1 and previous.isalpha()
        inside_name = following[:1].islower() or following[:1].isdigit()  # amazon.com
        return not (is_initial or inside_name or previous.lower() in _ABBREVIATIONS)
    if not stop.strip(".…"):  # "The pasta... delicious" is one thought.
        return following.lstrip()[:1].isupper()
    return True


def has_content(words: list[Word]) -> bool:
    return any(word.is_content for word in words)
