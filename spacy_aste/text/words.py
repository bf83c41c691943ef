"""Cut text into the model's own words and sentences.

spaCy leaves `soup!!!The` as one token, and a host's tokens are not ours to change.
"""

import html
import unicodedata
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import regex

_TAG_END = r"""(?:\s+[\w-]+=(?>"[^"<>]*"|'[^'<>]*'|[^\s<>]+))*\s*/?>"""
_ENDINGS = r"(?:s|re|ve|ll|d|m)\b"
_NEGATED = r"(?:do|does|did|is|are|was|were|has|have|had|ca|wo|could|would|should|ai)"
# A short cut for most of English: words of plain letters, each before one space, and none of them
# a part of "don t" or "do n't". The other rules would cut them in the same way, one at a time.
_PLAIN_WORDS = rf"(?:(?-i:[A-Za-z]{{1,64}}+)(?<!{_NEGATED}n)[ ](?!n(?-i:[^a-z]))){{1,64}}+"


def _compile(*, word: str, apostrophe: str, stops: str, blank: str = "") -> regex.Pattern:
    return regex.compile(
        rf"""
        (?P<plain>{_PLAIN_WORDS})
        | (?P<url>(?:https?://|www\.)[^\s<>"]*[^\s<>".,;:!?)])
        | (?P<word>{word})
        | (?P<clitic>(?<=\w){apostrophe}{_ENDINGS})
        | (?P<line>\r\n?|[\n\x0b\x0c\x85\u2028\u2029]|\\n(?-i:(?![a-z])))
        | (?P<block></?(?:br|p|div|li|ul|ol|tr|td|h[1-6]){_TAG_END})
        | (?P<blank></?(?:a|b|i|u|em|strong|span|font){_TAG_END} | &nbsp;
            | \x1b\[[\d;]*m | [\p{{Cf}}\p{{Cc}}{blank}])
        | (?P<entity>&(?:[a-z]{{2,6}}|\#\d{{2,6}}|\#x[\da-f]{{2,5}});)
        | (?P<stop>[{stops}]+)
        | (?P<mark>(?P<first>\S)(?P=first)*\p{{M}}*)
        """,
        regex.VERBOSE | regex.IGNORECASE,
    )


def _spaced_word(run: str, apostrophe: str) -> str:
    number = r"\d{1,20}(?:[.,:]\d{1,20}){1,3}"
    return rf"{number} | {run}(?:-{run}){{0,3}}(?:{apostrophe}(?!{_ENDINGS}){run})?"


_IDEOGRAPH = r"[\p{Han}\p{Hiragana}\p{Katakana}]"
_PIECE_V1 = _compile(
    word=_IDEOGRAPH + "|" + _spaced_word(r"[\p{L}\p{N}][\p{L}\p{N}\p{M}]{0,63}", "['’]"),
    apostrophe="['’]",
    stops=".!?…。！？",
)

# In scripts without spaces each character is a word, until an encoder joins them into its pieces.
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}ーｰﾞﾟ\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
UNSPACED = regex.compile(f"[{_UNSPACED}]")
_APOSTROPHE = r"(?:['’‘´`ʼ′]|&(?:\#0?39|\#x27|\#8217|apos|rsquo);|â€™)"
_APOSTROPHES = regex.compile(_APOSTROPHE, regex.IGNORECASE)
_SPLIT_NEGATION = regex.compile(r"\s*n\s*'?\s*t$", regex.IGNORECASE)
_RUN = rf"(?=[\p{{L}}\p{{N}}])[^\W_\p{{Pc}}{_UNSPACED}ʼ]{{1,64}}"
_PIECE = _compile(
    word=rf"""
        {_NEGATED}(?:n[ ]?{_APOSTROPHE}?[ ]?|[ ]n{_APOSTROPHE})t(?![\w-])
        | {_spaced_word(_RUN, _APOSTROPHE)}
        | (?=[\p{{L}}\p{{N}}])\S\p{{M}}*
    """,
    apostrophe=_APOSTROPHE,
    stops=".!?…。！？．｡।॥؟۔",
    blank=r"\ufe0f",
)
_STRETCH = regex.compile(r"(\p{L})\1{2,}", regex.IGNORECASE)
_EMOJI = regex.compile(
    r"(?![©®™])[\p{Extended_Pictographic}\p{Emoji_Modifier}\p{Regional_Indicator}]"
)
_ABBREVIATIONS = frozenset(
    ["mr", "mrs", "ms", "dr", "st", "vs", "approx", "incl", "esp", "mt", "ave", "jr", "co"]
)
_PLAIN_MARKS = str.maketrans("‘’“”", "''\"\"")
_COMMON_MARKS = frozenset(".,!?-():;")  # They need no normalising.
# A line this long that runs on in lower case was wrapped by an editor, not ended by its writer.
_WRAPPED_LINE = 55


class Word(NamedTuple):
    text: str  # As the encoder reads it; the offsets give the original.
    start: int
    end: int
    is_content: bool  # Phrases begin and end on letters or digits, never on a mark or a URL.


# From a tuple of its fields, in half the time of a call to the class.
_new_word = partial(tuple.__new__, Word)


def split_sentences(text: str) -> list[list[Word]]:
    """The words of each sentence. Sentences end at full stops, line ends and block markup."""
    return _split(text, _PIECE, _normalise)


def split_sentences_v1(text: str) -> list[list[Word]]:
    """It knows two apostrophes, and joins Latin letters to the Chinese that follows them."""
    return _split(text, _PIECE_V1, _normalise_v1)


def unstretched(word: str) -> list[str]:
    """A letter that is typed three times or more stands for two ("goooood") or one ("slooow")."""
    if not _STRETCH.search(word):
        return [word]
    return [_STRETCH.sub(r"\1\1", word), _STRETCH.sub(r"\1", word)]


def _split(
    text: str, pattern: regex.Pattern, normalise: Callable[[str | None, str], str]
) -> list[list[Word]]:
    sentences: list[list[Word]] = [[]]
    line_start = 0
    stopped = False
    for match in pattern.finditer(text):
        kind, (start, end), piece = match.lastgroup, match.span(), match[0]
        words = sentences[-1]
        if kind == "plain":
            if stopped:
                sentences.append(words := [])
                stopped = False
            for word in piece.split():
                end = start + len(word)
                words.append(_new_word((word, start, end, True)))
                start = end + 1
            continue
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
        if kind != "word" or not (piece.isascii() and piece.isalnum()):
            stopped = stopped or (kind == "stop" and _ends_sentence(text, start, end, words))
            if piece not in _COMMON_MARKS:
                piece = normalise(kind, piece)
        words.append(_new_word((piece, start, end, kind == "word")))
    return [words for words in sentences if words]


def _normalise(kind: str | None, piece: str) -> str:
    # Few vocabularies have emoji, and a model takes "Great" beside an unknown piece for noise.
    if kind == "mark" and _EMOJI.match(piece):
        return "!"
    if kind in ("word", "clitic"):
        piece = _APOSTROPHES.sub("'", piece)
        if " " in piece:
            piece = _SPLIT_NEGATION.sub("n't", piece)
    return _normalise_v1(kind, piece)


def _normalise_v1(kind: str | None, piece: str) -> str:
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
