"""Which bundled model should read a text, if any.

Only the text itself decides, so that it gets the same triplets in any file and any batch.
A wrong guess must not lose a review. So the multilingual model takes what is in doubt, and a text
is turned away only where it is clearly in a language that no model knows.
"""

import json
import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from functools import cache, lru_cache
from itertools import chain, filterfalse
from typing import Any

import regex

from ..text.words import unstretched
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
# The English model's vocabulary has these too, but a short review with one is seldom English.
_FOREIGN_WORDS = _word_set(
    """af al alla als au auf aus aux av bei bel bella belle bien bon bra bu buena ce che cher como
    da dan dans das de dei del della delle dem den der des det di dos du ein eine el en es est este
    et grande gut ich ik il ja je kan la las le les los mal mas med mein mi mig mit mon na ne nickel
    nos nur och og om ou para pas por prima que qui se si sur tak te til top tres un una und une var
    yang za ze zu"""
)
# Hindi is often typed in Latin letters, which the identifier takes for an African language.
_HINDI_MARKERS = _word_set(
    """hai hain nahi nahin nhi bahut bohot bhi kya kuch accha acha achha raha rha rahi yeh aur lekin
    mera mujhe karta karo hota bilkul bekar bakwas bhai"""
)
_SURE, _LIKELY = 0.9, 0.5
# The chance of an uncovered language from which a text is turned away. The identifier understates
# it between near kin, and a few words mislead it. benchmarks/routing.py measures both errors.
_REFUSAL, _FEW_WORDS, _REFUSAL_OF_FEW = 0.75, 5, 0.95
# A passage in another language makes a text mixed if it has this share of it, or so many bytes.
_MIXED_SHARE, _MIXED_BYTES = 0.25, 30
_SAMPLE_CHARACTERS = 400

_NOT_PROSE = re.compile(r"(?:https?://|www\.)\S+|<[^<>]{1,200}>|&#?\w{2,7};")
_SENTENCE = re.compile(r"[^.!?\n。！？।؟]+")
_ASCII_WORD = re.compile("[a-z]+")
_WORD = regex.compile(r"\p{L}[\p{L}\p{M}]*")


def choose_bundles(texts: Iterable[str]) -> list[str]:
    """For each of `texts`, "en" or "xx"."""
    return [ENGLISH if _is_english(text) else MULTILINGUAL for text in texts]


def uncovered_language(text: str, covered: Collection[str] | None = None) -> str | None:
    """The code of the text's language, if it is clearly none of those that are covered.

    text: A review. One that is partly in a covered language gives None.
    covered: Languages' codes. By default, those of the bundled models.
    """
    covered = covered or covered_languages()
    sentences = _sentences(text)
    words = _joined(sentences)
    # A face such as ಠ_ಠ is no Kannada.
    if _looks_english(words) or all(len(set(word)) == 1 for word in words):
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


def _is_english(text: str) -> bool:
    sentences = _sentences(text)
    words = _joined(sentences)
    has_marker = not _ENGLISH_MARKERS.isdisjoint(words)
    doubtful = _joined(filterfalse(_is_mostly_known if has_marker else _looks_english, sentences))
    if not _is_large_part(doubtful, words):
        return True
    known = [not _english_words().isdisjoint(unstretched(word)) for word in doubtful]
    if all(known):  # As in "sooo goood", and in a text without words.
        return True
    chances = _guess(doubtful)
    english, best = chances[ENGLISH], max(chances.values())
    if not _FOREIGN_WORDS.isdisjoint(doubtful) or not "".join(doubtful).isascii():
        return english >= _LIKELY
    # The identifier is seldom sure of a few words, and then those that we know tip the balance.
    if best < _LIKELY:
        return has_marker or (any(known) and english == best)
    return english == best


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
    return frozenset(filter(_ASCII_WORD.fullmatch, pieces)) - _FOREIGN_WORDS


def _chance(words: list[str], codes: Collection[str]) -> float:
    chances = _guess(words)
    return sum(chances.get(code, 0) for code in codes)


def _likeliest(words: list[str]) -> str:
    chances = _guess(words)
    return max(chances, key=chances.__getitem__)


def _guess(words: list[str]) -> dict[str, float]:
    """Each language's chance, from the text's start."""
    return _identify(unstretched(" ".join(words)[:_SAMPLE_CHARACTERS])[0])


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
