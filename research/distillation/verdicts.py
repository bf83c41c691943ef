"""Terse text, built from plain statements such as "the bed was hard".

Teachers judge those well. In a list or a contrast, they let one item's praise spill onto the next.
"""

import random
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from spacy_aste.heads.base import WordTriplet
from spacy_aste.text.words import Word

from .sentences import Sentence, from_line, to_line

_LINK = re.compile(
    r"(is|are|was|were)( (very|really|so|too|quite|pretty|super|extremely|a bit))?", re.I
)
_LEAST_SCORE = 0.6


class Verdict(NamedTuple):
    aspect: list[Word]
    link: list[Word]
    opinion: Word
    label: int


class Verdicts:
    def __init__(self, sentences: Iterable[Sentence], rng: random.Random) -> None:
        self._rng = rng
        # By opinion, so that "great" is drawn no more often than its rarer kin.
        self._by_opinion: dict[str, list[Verdict]] = defaultdict(list)
        self._by_aspect: dict[str, list[Verdict]] = defaultdict(list)
        for verdict in (v for sentence in sentences for v in _find_verdicts(sentence)):
            self._by_opinion[verdict.opinion.text.lower()].append(verdict)
            self._by_aspect[verdict.aspect[-1].text.lower()].append(verdict)
        self._opinions = [
            opinion
            for opinion, found in self._by_opinion.items()
            for _ in range(round(len(found) ** 0.6))
        ]

    def __bool__(self) -> bool:
        return bool(self._opinions)

    def draw(self) -> Verdict:
        return self._rng.choice(self._by_opinion[self._rng.choice(self._opinions)])

    def item(self) -> Sentence:
        """Such as "hard bed"."""
        aspect, _, opinion, label = self.draw()
        return Sentence([opinion, *aspect], [WordTriplet((1, 1 + len(aspect)), (0, 1), label)])

    def contrast(self) -> Sentence:
        """Such as "the bed was hard but clean"."""
        first = self.draw()
        second = self._rng.choice(self._by_aspect[first.aspect[-1].text.lower()])
        words = [*from_line("the"), *first.aspect, *first.link]
        aspect = 1, 1 + len(first.aspect)
        triplets: list[WordTriplet] = []
        for verdict in [first] if first.opinion == second.opinion else [first, second]:
            if triplets:
                joiners = (
                    ["and"] if first.label == second.label else ["but", ", but", "yet", "though"]
                )
                words += from_line(self._rng.choice(joiners))
            triplets.append(WordTriplet(aspect, (len(words), len(words) + 1), verdict.label))
            words.append(verdict.opinion)
        return Sentence(words, triplets)


def _find_verdicts(sentence: Sentence) -> Iterator[Verdict]:
    words = sentence.words
    for aspect, (start, end), label, score in sentence.triplets:
        link = words[aspect[1] : start]
        ends_clause = (
            end == len(words) or not words[end].is_content or words[end].text in ("and", "but")
        )
        if (
            score >= _LEAST_SCORE
            and end - start == 1
            and ends_clause
            and _LINK.fullmatch(to_line(link))
        ):
            yield Verdict(words[slice(*aspect)], link, words[start], label)
