"""Give the forms of one aspect, such as "room" and "the rooms", one name in any language.

Spelling proposes that two forms are one word, and their vectors must agree: "car" is no "care".
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from ...encoders.phrases import unit
from ...pipeline.phrase_table import load_phrase_table
from ...text.words import UNSPACED

# The cosine that two forms need, by the letters in both their endings: "y" and "ies" are 4.
_SAME_MEANING = {1: 0.95, 2: 0.96, 3: 0.985, 4: 0.96}
_LONGEST_ARTICLE = 3
_ARTICLE_SUBSTANCE = 0.05
_LONGEST_ENDING = 3
_SHORTEST_STEM = 2
_FORMS_A_STEM = 12
_PROOFS_OF_AN_ENDING = 2
_BETWEEN_WORDS = re.compile("[ -]")


def name_aspects(counts: Counter[str]) -> dict[str, str]:
    """Each form's name, which is the commonest form of its kind."""
    bare = _without_articles(set(counts))
    totals: Counter[str] = Counter()
    for form, count in counts.items():
        totals[bare[form]] += count
    forms = sorted(totals, key=lambda form: (-totals[form], len(form), form))
    spellings: dict[str, str] = {}
    for form in forms:
        spellings.setdefault(_letters(form), form)
    commoner = _link_endings(list(spellings.values()))
    names: dict[str, str] = {}
    for form in spellings.values():
        names[form] = names[commoner[form]] if form in commoner else form
    return {form: names[spellings[_letters(bare[form])]] for form in counts}


def _letters(form: str) -> str:
    """The same for "wi-fi", "wi fi" and "wifi"."""
    return _BETWEEN_WORDS.sub("", form) or form


def _without_articles(forms: set[str]) -> dict[str, str]:
    """A short first word that means next to nothing is dropped, if the rest also stands alone."""
    parts = {form: form.partition(" ") for form in forms}
    short = sorted({first for first, _, _ in parts.values() if len(first) <= _LONGEST_ARTICLE})
    substance = dict(zip(short, load_phrase_table()(short).substance, strict=True))
    articles = {word for word in short if word.isalpha() and substance[word] < _ARTICLE_SUBSTANCE}
    return {
        # "You tube" is no tube, as "youtube" shows.
        form: rest
        if rest and first in articles and rest in forms and first + rest not in forms
        else form
        for form, (first, _, rest) in parts.items()
    }


def _link_endings(forms: list[str]) -> dict[str, str]:
    """For a form that differs from an earlier one in its ending alone, that one."""
    pairs = list(_near_pairs(forms))
    paired = sorted({form for pair in pairs for form in pair[:2]})
    vectors = dict(zip(paired, unit(load_phrase_table()(paired).vectors), strict=True))
    agree = [vectors[a] @ vectors[b] >= _SAME_MEANING[sum(map(len, e))] for a, b, e in pairs]
    tried = Counter(endings for _, _, endings in pairs)
    proved = Counter(pair[2] for pair, is_same in zip(pairs, agree, strict=True) if is_same)
    # Endings that mostly keep a word's meaning in these reviews are trusted for every word.
    trusted = {e for e, n in proved.items() if n >= max(_PROOFS_OF_AN_ENDING, tried[e] / 2)}
    links: dict[str, str] = {}
    for (form, other, endings), is_same in zip(pairs, agree, strict=True):
        if is_same or endings in trusted:
            links.setdefault(form, other)
    return links


def _near_pairs(forms: list[str]) -> Iterator[tuple[str, str, frozenset[str]]]:
    """Each form with the earlier ones that share its stem, and the two endings."""
    by_stem: dict[str, list[tuple[str, str]]] = defaultdict(list)
    for form in forms:
        word, letters = _BETWEEN_WORDS.split(form)[-1], _letters(form)
        if not word.isalpha() or UNSPACED.search(word):
            continue
        for cut in range(min(_LONGEST_ENDING, len(word) - _SHORTEST_STEM) + 1):
            stem, ours = letters[: len(letters) - cut], letters[len(letters) - cut :]
            for other, theirs in (earlier := by_stem[stem]):
                if ours[:1] != theirs[:1] and len(ours + theirs) in _SAME_MEANING:
                    yield form, other, frozenset([ours, theirs])
            if len(earlier) < _FORMS_A_STEM:
                earlier.append((form, ours))
