"""The distinct wordings among some mentions, and what each is about."""

from collections import Counter
from collections.abc import Sequence

import numpy
from numpy.typing import NDArray

from ...encoders.phrases import LEAST_SUBSTANCE, Floats, Phrases, unit
from ...pipeline.phrase_table import load_phrase_table
from .product import AspectUse, find_product
from .records import Mention

Rows = NDArray[numpy.intp]

_OPINION_WEIGHT = 1.1


class Wordings:
    """Each array has a row for each distinct mention. Their order is not the input's."""

    def __init__(self, mentions: Sequence[Mention]) -> None:
        plain_of = {m: Mention(plain(m[0]), plain(m[1]), m[2]) for m in set(mentions)}
        counts = Counter(map(plain_of.__getitem__, mentions))
        self.mentions = sorted(counts, key=lambda m: (-counts[m], *m[:2], m.sentiment or ""))
        self.counts = numpy.array([counts[mention] for mention in self.mentions], numpy.intp)
        row_of = {mention: row for row, mention in enumerate(self.mentions)}
        self.row_of_input = numpy.array([row_of[plain_of[m]] for m in mentions], numpy.intp)

        self._aspects, self._aspect_of = _look_up([m.aspect for m in self.mentions])
        self._opinions, self._opinion_of = _look_up([m.opinion for m in self.mentions])
        self.polarity = self._opinions.polarity[self._opinion_of]
        self.opinion_substance = self._opinions.substance[self._opinion_of]
        self.opinion_uses = numpy.bincount(self._opinion_of, self.counts)[self._opinion_of]
        # An opinion may hold the product's name: "worst app ever".
        is_on_the_whole = self._opinions.wholeness[self._opinion_of] > 0.6
        self.opinion_says_more = (self.opinion_substance >= LEAST_SUBSTANCE) & ~is_on_the_whole
        is_product, is_main = find_product(self._aspects, self._tally_aspects())
        is_named = (self._aspects.substance >= LEAST_SUBSTANCE) & ~is_product
        self._aspects.vectors[~is_named] = 0
        self.names_a_part = (is_named & ~is_main)[self._aspect_of]
        self.is_verdict = ~self.names_a_part & ~self.opinion_says_more

    def vectors(self, rows: Rows) -> Floats:
        opinions = self._opinions.vectors[self._opinion_of[rows]]
        return unit(self._aspects.vectors[self._aspect_of[rows]] + _OPINION_WEIGHT * opinions)

    def aspect_vectors(self, rows: Rows) -> Floats:
        return unit(self._aspects.vectors[self._aspect_of[rows]])

    def opinion_vectors(self, rows: Rows) -> Floats:
        return unit(self._opinions.vectors[self._opinion_of[rows]])

    def _tally_aspects(self) -> AspectUse:
        weights = self.counts, self.counts * ~self.opinion_says_more, None
        return AspectUse(*(numpy.bincount(self._aspect_of, weight) for weight in weights))


def plain(text: str) -> str:
    return " ".join(text.replace("İ", "i").lower().replace("’", "'").split())


def _look_up(phrases: list[str]) -> tuple[Phrases, Rows]:
    """The distinct phrases, and each one's place among them. A long one weighs as a short one."""
    places: dict[str, int] = {}
    place_of = numpy.array([places.setdefault(p, len(places)) for p in phrases], numpy.intp)
    found = load_phrase_table()(list(places))
    lengths = numpy.sqrt(numpy.einsum("pd,pd->p", found.vectors, found.vectors)).clip(1e-9)
    found.vectors[:] *= (found.substance / lengths)[:, None]
    return found, place_of
