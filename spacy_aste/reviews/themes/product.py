"""Find which aspects name the thing under review. "App" does for a game, and not for a bank."""

from typing import NamedTuple

import numpy
from numpy.typing import NDArray

from ...encoders.phrases import LEAST_SUBSTANCE, Phrases, cosines, unit

Flags = NDArray[numpy.bool_]

# Least cosines: between names of one kind of thing, and between forms of one name.
_SAME_KIND, _SAME_NAME = 0.6, 0.85
_CANDIDATES, _BATCH = 200, 5000
_LEAST_MENTIONS, _LEAST_WORDINGS = 10, 50


class AspectUse(NamedTuple):
    """How often each aspect is mentioned, how often just judged, and with how many opinions."""

    mentions: NDArray
    judgements: NDArray
    wordings: NDArray


def find_product(aspects: Phrases, use: AspectUse) -> tuple[Flags, Flags]:
    """Which aspects are the product, and which are a part that the file is mainly about.

    The seat is such a part in reviews of airline seats. Its name is still worth keeping.
    """
    counts = use.mentions * (aspects.substance >= LEAST_SUBSTANCE)
    top = numpy.argsort(-counts, kind="stable")[:_CANDIDATES]
    top = top[counts[top] > 0]
    directions, wholeness = unit(aspects.vectors[top]), aspects.wholeness[top]
    likeness = cosines(directions, directions)
    of_its_kind, by_its_name = (
        (likeness > least) @ counts[top] for least in (_SAME_KIND, _SAME_NAME)
    )

    is_known = wholeness > 0.5
    is_known &= of_its_kind >= 0.5 * of_its_kind[is_known].max(initial=0)
    # A product that the table does not know is named often, and mostly just judged.
    is_new = by_its_name >= max(_LEAST_MENTIONS, 0.5 * by_its_name.max(initial=0))
    is_new &= (wholeness > -0.5) & (use.judgements[top] >= 0.5 * counts[top])
    runner_up = ((likeness <= _SAME_KIND) * by_its_name).max(axis=1, initial=0)
    is_main = by_its_name >= numpy.maximum(2.5 * runner_up, 0.15 * use.mentions.sum())
    is_main &= use.wordings[top] >= _LEAST_WORDINGS

    to_product, to_main = numpy.zeros((2, len(counts)))
    for start in range(0, len(counts), _BATCH):
        batch = slice(start, start + _BATCH)
        near = cosines(unit(aspects.vectors[batch]), directions)
        to_product[batch] = near[:, is_known | is_new].max(axis=1, initial=0)
        to_main[batch] = near[:, is_main].max(axis=1, initial=0)
    # "Hotel carpets" is close to the product's name, but is a part.
    least = numpy.where(aspects.wholeness > 0.5, _SAME_KIND, _SAME_NAME)
    return (to_product > least) & (aspects.wholeness > -0.5), to_main > _SAME_NAME
