"""Which bundled model should read a text, if any.

A wrong guess must not lose a review. So the multilingual model takes what is in doubt, and a text
is turned away only where it is clearly in a language that no model knows.
"""

import json
import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from enum import Enum, auto
from functools import cache, lru_cache
from itertools import chain, filterfalse
from typing import Any

import regex

from .bundles import ENGLISH, MULTILINGUAL, covered_languages, find_bundle
from .language_names import LANGUAGE_NAMES


def _word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


# The identifier's varieties of a language, which count as that language.
_VARIETIES = {
    "ary": "ar",
    "arz": "ar",
    "grc": "el",
    "hbo": "he",
    "nn": "no",
    "pcm": "en",
    "uzs": "uz",
    "wuu": "zh",
    "yue": "zh",
}
_NO_LANGUAGE = "zxx"
# Few reviews are written in these, and most texts that look so are in a larger neighbour.
_RARE = _word_set(
    """ace an bcl br crh eo ext fuv fy gcf gcr gom gug guw jv kab kik la lb lg lij ln ltg nso oc
    om qu sa sdh se sn st vec vo wa"""
)
_RARE_WEIGHT = 0.02

# Most English needs no identifier: it has one of these words, and the English model knows the
# words that hold most of its letters.
_ENGLISH_MARKERS = _word_set(
    """the and with this that it you they not but very are were have had would could should too
    when what from does didn doesn than there our your his she been"""
)
_KNOWN_SHARE = 0.7
# Hindi is often typed in Latin letters, which the identifier takes for an African language.
_HINDI_MARKERS = _word_set(
    """hai hain nahi nahin nhi bahut bohot bhi kya kuch accha acha achha raha rha rahi yeh aur lekin
    mera mujhe karta karo hota bilkul bekar bakwas bhai"""
)
_SURE, _LIKELY, _RULED_OUT = 0.9, 0.5, 0.01
# The chance of an uncovered language from which a text is turned away. The identifier understates
# it between near kin, and a few words mislead it. benchmarks/routing.py measures both errors.
_REFUSAL, _FEW_WORDS, _REFUSAL_OF_FEW = 0.75, 5, 0.95
# A passage in another language makes a text mixed if it has this share of it, or so many bytes.
_MIXED_SHARE, _MIXED_BYTES = 0.25, 30
# From this share of texts in other languages, their neighbours are no longer taken for English.
_MIXED_BATCH = 0.05
_SAMPLE_CHARACTERS = 400

_NOT_PROSE = re.compile(r"(?:https?://|www\.)\S+|<[^<>]{1,200}>|&#?\w{2,7};")
_SENTENCE = re.compile(r"[^.!?\n。！？।؟]+")
_ASCII_WORD = re.compile("[a-z]+")
_WORD = regex.compile(r"\p{L}[\p{L}\p{M}]*")
_STRETCH = re.compile(r"(.)\1{2,}")


class _Kind(Enum):
    ENGLISH = auto()
    OTHER = auto()
    ENGLISH_WORDS = auto()  # But "Gut", "Bra" and "El hotel" are made of those too.
    UNKNOWN = auto()
    NO_WORDS = auto()


def choose_bundles(texts: Sequence[str]) -> list[str]:
    """For each of `texts`, "en" or "xx". One that is too short to tell goes with the others."""
    if not find_bundle(MULTILINGUAL):
        return [ENGLISH] * len(texts)
    kinds = list(map(_kind, texts))
    counts = Counter(kinds)
    english, other = counts[_Kind.ENGLISH] + counts[_Kind.ENGLISH_WORDS], counts[_Kind.OTHER]
    is_mixed = other > _MIXED_BATCH * (english + other)

    def is_english(text: str, kind: _Kind) -> bool:
        if kind is _Kind.ENGLISH_WORDS:
            return not is_mixed or _guess(_joined(_sentences(text)))[ENGLISH] >= _LIKELY
        if kind is _Kind.UNKNOWN:
            return not is_mixed and english >= counts[_Kind.UNKNOWN]
        return kind is not _Kind.OTHER

    return [ENGLISH if known else MULTILINGUAL for known in map(is_english, texts, kinds)]


def uncovered_language(text: str, covered: Collection[str] | None = None) -> str | None:
    """The code of the text's language, if it is clearly none of those that are covered.

    text: A review. One that is partly in a covered language gives None.
    covered: Languages' codes. By default, those of the bundled models.
    """
    if not find_bundle(MULTILINGUAL):
        return None
    covered = covered or covered_languages()
    sentences = _sentences(text)
    words = _joined(sentences)
    # A face such as ಠ_ಠ is no Kannada.
    if _looks_english(words) or len(set("".join(words))) < 3:
        return None
    if len(_HINDI_MARKERS.intersection(words)) > 1:
        return None
    needed = _REFUSAL if len(words) > _FEW_WORDS else _REFUSAL_OF_FEW
    harmless, code = {*covered, _NO_LANGUAGE}, _likeliest(words)
    if code in harmless or 1 - _chance(words, harmless) < needed:
        return None
    readable = _joined(
        passage
        for passage in _split_scripts(sentences)
        if (len(passage) > 1 and _looks_english(passage) and _likeliest(passage) == ENGLISH)
        or _chance(passage, covered) >= _SURE
    )
    return None if _is_large_part(readable, words) else code


def name_languages(counts: Counter[str]) -> str:
    """Counts by languages' codes, as "Thai (10), Finnish (2)"."""
    return ", ".join(
        f"{LANGUAGE_NAMES.get(code, code)} ({n:,})" for code, n in counts.most_common()
    )


def _kind(text: str) -> _Kind:
    sentences = _sentences(text)
    words = _joined(sentences)
    if not words:
        return _Kind.NO_WORDS
    if _ENGLISH_MARKERS.isdisjoint(words):
        kind, foreign = _Kind.ENGLISH_WORDS, _joined(filterfalse(_looks_english, sentences))
    else:
        kind, foreign = _Kind.ENGLISH, _joined(filterfalse(_is_mostly_known, sentences))
    if not _is_large_part(foreign, words):
        return kind
    chances = _guess(foreign)
    if chances[ENGLISH] >= _LIKELY:
        return _Kind.ENGLISH
    is_language = chances[_NO_LANGUAGE] < _LIKELY <= max(chances.values())
    is_language |= (
        not "".join(foreign).isascii() or _chance(foreign, covered_languages()) >= _LIKELY
    )
    return _Kind.OTHER if is_language and chances[ENGLISH] < _RULED_OUT else _Kind.UNKNOWN


def _joined(sentences: Iterable[list[str]]) -> list[str]:
    return list(chain.from_iterable(sentences))


def _sentences(text: str) -> list[list[str]]:
    """Lower-case words. It is rough, since the model's own cutting would cost ten times as much."""
    text = _NOT_PROSE.sub(" ", unicodedata.normalize("NFKC", text)).lower()
    found = ((_ASCII_WORD if s.isascii() else _WORD).findall(s) for s in _SENTENCE.findall(text))
    return list(filter(None, found))


def _split_scripts(sentences: list[list[str]]) -> Iterator[list[str]]:
    for sentence in sentences:
        runs = regex.findall(r"[\p{Latin} ]+|\P{Latin}+", " ".join(sentence))
        yield from filter(None, map(str.split, runs))


def _looks_english(words: list[str]) -> bool:
    if _english_words().issuperset(words):
        return True
    return not _ENGLISH_MARKERS.isdisjoint(words) and _is_mostly_known(words)


def _is_mostly_known(words: list[str]) -> bool:
    return _size(filter(_english_words().__contains__, words)) >= _KNOWN_SHARE * _size(words)


def _is_large_part(part: list[str], whole: list[str]) -> bool:
    return _size(part) >= min(_MIXED_BYTES, _MIXED_SHARE * _size(whole))


def _size(words: Iterable[str]) -> int:
    """In bytes, since a Chinese character says more than a letter."""
    return len("".join(words).encode())


@cache
def _english_words() -> frozenset[str]:
    bundle = find_bundle(ENGLISH)
    assert bundle
    pieces = json.loads((bundle.folder / "tokenizer.json").read_bytes())["model"]["vocab"]
    return frozenset(filter(_ASCII_WORD.fullmatch, pieces))


def _chance(words: list[str], codes: Collection[str]) -> float:
    chances = _guess(words)
    return sum(chances.get(code, 0) for code in codes)


def _likeliest(words: list[str]) -> str:
    chances = _guess(words)
    return max(chances, key=chances.__getitem__)


def _guess(words: list[str]) -> dict[str, float]:
    """Each language's chance, from the text's start."""
    return _identify(_STRETCH.sub(r"\1\1", " ".join(words)[:_SAMPLE_CHARACTERS]))


# A batch is looked at to choose its models, and again by the multilingual one.
@lru_cache(maxsize=1024)
def _identify(sample: str) -> dict[str, float]:
    chances: dict[str, float] = {}
    for label, chance in _identifier().rank(f" {sample} "):
        code = _VARIETIES.get(label, label)
        chances[code] = chances.get(code, 0) + chance * (_RARE_WEIGHT if code in _RARE else 1)
    total = sum(chances.values())
    return {code: chance / total for code, chance in chances.items()}


@cache
def _identifier() -> Any:
    """One of our own, since the library's shared one may have been narrowed by the host."""
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
