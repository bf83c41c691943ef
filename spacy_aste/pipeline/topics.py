"""Find the topic, of those that the user names, that an aspect and an opinion belong to."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy

from ..encoders.phrases import SIGNS, Floats, cosines, unit
from ..errors import AsteError
from .phrase_table import load_phrase_table

Topics = Mapping[str, Sequence[str]]

MAX_PHRASES = 20_000
# How far a topic is judged by its nearest phrase, and not by the mean of them all.
_NEAREST = 0.5
# The least fit to a bare name, and to a topic with examples, which more things resemble by chance.
_LEAST_FIT = 0.2, 0.25
# A topic such as "hotel" also takes what is said of no part of the hotel.
_ON_THE_WHOLE = 0.25
# Enough to choose between "dirty" and "clean", whose vectors are alike, and little more.
_SAME_SIGN = 0.03
_BATCH = 2000


def check_topics(topics: object) -> dict[str, list[str]]:
    """The topics as plain lists. A name may also have one example as a string, or None."""
    if not isinstance(topics, Mapping):
        raise AsteError("Topics are names with their examples, such as {'price': ['too dear']}.")
    checked = {}
    for name, given in topics.items():
        examples = [] if given is None else [given] if isinstance(given, str) else given
        if not isinstance(name, str) or not name.strip():
            raise AsteError(f"A topic's name must be some text, not {name!r}.")
        if not isinstance(examples, list | tuple) or not all(isinstance(e, str) for e in examples):
            raise AsteError(f"The examples of the topic {name!r} must be a list of phrases.")
        checked[name] = list(examples)
    if (count := sum(1 + len(examples) for examples in checked.values())) > MAX_PHRASES:
        raise AsteError(f"There are {count:,} topics and examples. The limit is {MAX_PHRASES:,}.")
    return checked


class TopicMatcher:
    def __init__(self, topics: Topics) -> None:
        """`topics` has each topic's name, with any number of examples."""
        self.topics = check_topics(topics)
        self.names = list(self.topics)
        phrases = [[name, *examples] for name, examples in self.topics.items()]
        self._starts = numpy.cumsum([0, *map(len, phrases)])[:-1]
        found = load_phrase_table()([phrase for group in phrases for phrase in group])
        self._phrases = unit(found.vectors)
        self._centres = unit(numpy.add.reduceat(self._phrases, self._starts))
        traits = numpy.column_stack([numpy.tanh(2 * found.polarity), found.wholeness > 0.9])
        self._signs, wholes = numpy.add.reduceat(traits, self._starts).T / list(map(len, phrases))
        self._least = numpy.array([_LEAST_FIT[bool(given)] for given in self.topics.values()])
        self._wholes = numpy.sqrt(wholes)

    def __call__(self, mentions: Sequence[tuple[str, str, str | None]]) -> list[int | None]:
        """For each aspect, opinion and sentiment, an index into `names`, or None if none fits."""
        if not self.names:
            return [None] * len(mentions)
        distinct = list(dict.fromkeys(mentions))
        chosen: dict[tuple, int | None] = {}
        for start in range(0, len(distinct), _BATCH):
            batch = distinct[start : start + _BATCH]
            chosen |= dict(zip(batch, self._choose(batch), strict=True))
        return [chosen[mention] for mention in mentions]

    def name_topics(self, triplets: Sequence[Mapping[str, Any]]) -> list[str | None]:
        """The name of each triplet's topic. The triplets are as in an output file."""
        found = self([(t["aspect"], t["opinion"], t["sentiment"]) for t in triplets])
        return [None if index is None else self.names[index] for index in found]

    def _choose(self, mentions: Sequence[tuple[str, str, str | None]]) -> list[int | None]:
        table = load_phrase_table()
        aspects, opinions = table([m[0] for m in mentions]), table([m[1] for m in mentions])
        fits = self._fits(unit(aspects.vectors + opinions.vectors))
        fits += _ON_THE_WHOLE * numpy.outer(aspects.wholeness > -0.5, self._wholes)
        signs = [SIGNS.get(sentiment, 0.0) for _, _, sentiment in mentions]
        is_fit = fits >= self._least
        best = ((fits + _SAME_SIGN * numpy.outer(signs, self._signs)) * is_fit).argmax(1).tolist()
        return [topic if row[topic] else None for topic, row in zip(best, is_fit, strict=True)]

    def _fits(self, vectors: Floats) -> Floats:
        nearest = numpy.maximum.reduceat(cosines(vectors, self._phrases), self._starts, axis=1)
        return _NEAREST * nearest + (1 - _NEAREST) * cosines(vectors, self._centres)
