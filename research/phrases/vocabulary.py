"""Choose the table's entries: expressions and words, and pieces for the words that it lacks."""

from collections import Counter
from itertools import chain, pairwise
from typing import NamedTuple

import regex

from spacy_aste.encoders.phrases import Entries, spell

from .gathering import Material
from .teachers import read_pieces
from .word_lists import read_glossary, read_groups

_ENGLISH_WORDS, _WORDS_A_LANGUAGE, _PIECES = 16_000, 4_500, 55_000
# An expression costs less than its words, a word less than a stem, and that less than most pieces.
_EXPRESSION, _WORD, _STEM, _SPACE = -4.0, -5.0, -6.0, -1.0
_LONGEST_ENDING = 4
_UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}ー]")
_OUR_SCRIPTS = regex.compile(
    r"[\p{Latin}\p{Cyrillic}\p{Arabic}\p{Devanagari}\p{Hangul}\p{Han}\p{Hiragana}\p{Katakana}ー0-9]+"
)
_SYLLABLE = regex.compile(r"[\p{Han}\p{Hangul}]")
# In these, a word is often two entries.
_PAIRING_LANGUAGES = ("zh", "ja", "vi")


class Vocabulary(NamedTuple):
    entries: Entries
    english: list[str]  # The English words and expressions, the listed and the common ones first.
    listed: int  # How many of those are in the word lists.
    glossed: dict[str, str]  # The entries that the glossary translates, with their English.


def choose_vocabulary(material: Material) -> Vocabulary:
    groups = read_groups("synonyms") + read_groups("roles")
    listed = [phrase for group in groups for phrase in (*group.heading, *group.phrases)]
    common = _common_words(material.word_counts["en"], _ENGLISH_WORDS)
    english = list(dict.fromkeys(listed + common))
    scores = {"<unknown>": -20.0, " ": _SPACE, **_pieces()}
    for counts in material.word_counts.values():
        scores |= dict.fromkeys(_common_words(counts, _WORDS_A_LANGUAGE), _WORD)
    scores |= {entry: _score(entry) for entry in english}
    glossed = _gloss(scores, protected=set(listed), english=set(english))
    scores |= {entry: _score(entry) for entry in glossed}
    scores |= _pairs(material, Entries(scores), set(glossed))
    return Vocabulary(Entries(scores), english, len(set(listed)), glossed)


def _score(entry: str) -> float:
    return _EXPRESSION if "  " in entry else _WORD if entry.endswith(" ") else _STEM


def _common_words(counts: dict[str, int], size: int) -> list[str]:
    words = [w for w, n in Counter(counts).most_common() if n > 1 and not _UNSPACED.search(w)]
    return [f" {word} " for word in words if not word.isdigit()][:size]


def _pieces() -> dict[str, float]:
    scores: dict[str, float] = {}
    for piece, score in sorted(read_pieces(), key=lambda item: -item[1]):
        letters = piece.removeprefix("▁")
        if _OUR_SCRIPTS.fullmatch(letters) and (
            len(scores) < _PIECES or len(letters) == 1 or _is_short_word(letters, score)
        ):
            starts_word = piece != letters and not _UNSPACED.match(letters)
            scores.setdefault(" " * starts_word + spell(letters).strip(), round(score, 1))
    return {piece: score for piece, score in scores.items() if piece.strip()}


def _is_short_word(letters: str, score: float) -> bool:
    """Chinese, Japanese and Korean words, which no list of whole words makes up for."""
    return bool(_SYLLABLE.match(letters) or _UNSPACED.match(letters)) and score > -13.6


def _gloss(scores: dict[str, float], *, protected: set[str], english: set[str]) -> dict[str, str]:
    stems, words = {}, {}
    for translation, meaning, is_stem in read_glossary():
        if _UNSPACED.search(translation):
            words[translation.strip()] = meaning
        elif is_stem:
            stems[translation.rstrip()] = meaning
        else:
            words[translation] = meaning
    inflected = {
        entry: stems[stem]
        for entry in scores
        for ending in range(_LONGEST_ENDING, -1, -1)
        if entry not in english and (stem := entry.rstrip()[: -ending or None]) in stems
    }
    found = stems | inflected | words
    return {entry: meaning for entry, meaning in found.items() if entry not in protected}


def _pairs(material: Material, entries: Entries, glossed: set[str]) -> dict[str, float]:
    """Join neighbouring entries that are seldom apart."""
    names, pairs = list(entries.scores), {}
    for language in _PAIRING_LANGUAGES:
        rows = [[names[i] for i in row] for row in entries.cut(material.parallel[language])]
        alone = Counter(chain.from_iterable(rows))
        for (first, second), count in Counter(chain.from_iterable(map(pairwise, rows))).items():
            is_usable = all(
                e.strip() and e != names[0] and e not in glossed for e in (first, second)
            )
            if is_usable and count >= max(3, 0.2 * (alone[first] * alone[second]) ** 0.5):
                score = entries.scores[first] + entries.scores[second] + 2
                pairs[first + second] = round(score, 1)
    return {pair: score for pair, score in pairs.items() if pair not in entries.scores}
