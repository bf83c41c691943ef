"""Turn clean, labelled sentences into text as people type it. The labels follow their words."""

import random
from collections import Counter
from collections.abc import Sequence

from spacy_aste.heads.base import WordTriplet
from spacy_aste.text.words import Word

from .sentences import Sentence, from_line, make_word
from .verdicts import Verdicts

_JOINERS = ("", "", ",", ",", ",", ",", "-", ";", "...", "and", "but", ", but", "/", "😊")
_CLUTTER = (
    "😍",
    "👍 👍",
    "*",
    "-",
    "•",
    "5 / 5",
    "1 / 10",
    "1 )",
    ": )",
    "lol",
    "Pros :",
    "Update :",
    '"',
    "$ 20",
)
_ITEM_WORDS = 5
_RARE_COUNT = 30
_LEAST_SCORE = 0.5
_TERSE_SHARE = 0.02


class Typist:
    def __init__(self, sentences: Sequence[Sentence], rng: random.Random) -> None:
        self._sentences, self._rng = sentences, rng
        self._items = [
            s for s in sentences if _named(s) and len(s.words) <= _ITEM_WORDS
        ] or sentences
        self._verdicts = Verdicts(sentences, rng)
        counts = Counter(word for sentence in sentences for word in sentence.words)
        self._rare = [w for w, count in counts.items() if count < _RARE_COUNT and w.text.isalpha()]

    def type_up(self, sentences: Sequence[Sentence]) -> list[Sentence]:
        """The sentences retyped, and some terse ones besides."""
        terse = []
        for _ in range(round(_TERSE_SHARE * len(sentences)) if self._verdicts else 0):
            terse += [self._item(), self._list(self._item()), self._verdicts.contrast()]
        return list(map(self._retype, [*sentences, *terse]))

    def _retype(self, sentence: Sentence) -> Sentence:
        """Most sentences come back as they are."""
        changed = sentence
        for change, share in (
            (self._run_on, 0.05),
            (self._list, 0.02),
            (self._rename_aspect, 0.04),
            (self._add_owner, 0.05),
            (self._mistype, 0.08),
            (self._clutter, 0.04),
        ):
            if self._rng.random() < share:
                changed = change(changed)
        return changed

    def _run_on(self, sentence: Sentence) -> Sentence:
        joiner = from_line(self._rng.choice(_JOINERS))
        return join_sentences(sentence, joiner, self._rng.choice(self._sentences))

    def _list(self, sentence: Sentence) -> Sentence:
        joiner = from_line(self._rng.choice(_JOINERS))
        for _ in range(self._rng.randint(1, 2)):
            sentence = join_sentences(self._item(), joiner, sentence)
        return sentence

    def _item(self) -> Sentence:
        if self._verdicts and self._rng.random() < 0.7:
            return self._verdicts.item()
        return self._rng.choice(self._items)

    def _rename_aspect(self, sentence: Sentence) -> Sentence:
        """Other products have other nouns, so an aspect has to be known by its place."""
        if not _named(sentence) or not self._rare:
            return sentence
        best = max(_named(sentence), key=lambda triplet: triplet.score)
        return _replace(sentence, best.aspect[1] - 1, self._rng.choice(self._rare))

    def _add_owner(self, sentence: Sentence) -> Sentence:
        """Here "the case" becomes "the phone's case", and the phone is no aspect."""
        words, triplets = sentence
        other = self._rng.choice(self._items)
        if not _named(sentence) or not _named(other):
            return sentence
        at = _named(sentence)[-1].aspect[0]
        if not at or words[at - 1].text.lower() != "the":
            return sentence
        owner = [other.words[_named(other)[-1].aspect[1] - 1], make_word("'s")]
        moved = [_shift(t, at, len(owner)) for t in triplets]
        return Sentence([*words[:at], *owner, *words[at:]], moved)

    def _mistype(self, sentence: Sentence) -> Sentence:
        index = self._rng.randrange(len(sentence.words))
        text = sentence.words[index].text
        if len(text) < 5:  # A slip would make another word of it.
            return (
                _replace(sentence, index, make_word(text.replace("'", "") or text))
                if text[0].isalpha()
                else sentence
            )
        at = self._rng.randrange(1, len(text) - 1)
        left, right = text[at], text[at + 1]
        slip = self._rng.choice([right + left, right, left * 2 + right, left + right * 3])
        return _replace(sentence, index, make_word(text[:at] + slip + text[at + 2 :]))

    def _clutter(self, sentence: Sentence) -> Sentence:
        clutter = from_line(" ".join(self._rng.choices(_CLUTTER, k=self._rng.randint(1, 2))))
        if self._rng.random() < 0.5:
            return Sentence(sentence.words + clutter, sentence.triplets)
        return join_sentences(Sentence([], []), clutter, sentence)


def _named(sentence: Sentence) -> list[WordTriplet]:
    return [t for t in sentence.triplets if t.has_aspect and t.score >= _LEAST_SCORE]


def join_sentences(first: Sentence, joiner: list[Word], second: Sentence) -> Sentence:
    """The joiner takes the place of the marks that end the first."""
    end = max((i + 1 for i, word in enumerate(first.words) if word.is_content), default=0)
    moved = [_shift(triplet, 0, end + len(joiner)) for triplet in second.triplets]
    return Sentence(first.words[:end] + joiner + second.words, first.triplets + moved)


def _shift(triplet: WordTriplet, at: int, count: int) -> WordTriplet:
    """Make room for `count` words before the word `at`."""
    aspect, opinion = (
        (start + count * (start >= at), end + count * (start >= at or end > at))
        for start, end in (triplet.aspect, triplet.opinion)
    )
    return triplet._replace(aspect=aspect, opinion=opinion)


def _replace(sentence: Sentence, index: int, word: Word) -> Sentence:
    return Sentence(
        [*sentence.words[:index], word, *sentence.words[index + 1 :]], sentence.triplets
    )
