"""Cluster any number of vectors, in time and memory that grow only as fast as their number."""

from collections.abc import Callable

import numpy
from numpy.typing import NDArray

from ...encoders.phrases import Floats, cosines, unit
from .wordings import Rows

NONE = -1
_HEAD, _ROUNDS, _MOST_CENTRES, _BATCH = 2500, 3, 400, 5000


def cluster(
    rows: Rows, vectors: Callable[[Rows], Floats], counts: NDArray, *, least_cosine: float
) -> Rows:
    """A cluster's number for each of `rows`, or `NONE`. The commonest rows must come first.

    The first rows are clustered by average linkage, and the others join the nearest of the larger
    clusters. Those that are near none get further rounds.
    """
    labels, waiting = numpy.full(len(rows), NONE), numpy.arange(len(rows))
    for _ in range(_ROUNDS):
        if not len(waiting):
            break
        head, tail = waiting[:_HEAD], waiting[_HEAD:]
        points = vectors(rows[head])
        found = _link(points, least_cosine)
        first = labels.max() + 1
        labels[head] = first + found
        if len(tail):
            sizes = numpy.bincount(found, counts[rows[head]])
            largest = numpy.argsort(-sizes, kind="stable")[:_MOST_CENTRES]
            means = centres(points, found, counts[rows[head]])[largest]
            joined = nearest(rows[tail], vectors, means, least_cosine=least_cosine)
            labels[tail] = numpy.where(joined == NONE, NONE, first + largest[joined])
            # A small cluster took no part in that, and may have kin in the tail.
            labels[head[~numpy.isin(found, largest)]] = NONE
        waiting = numpy.flatnonzero(labels == NONE)
    return labels


def centres(points: Floats, labels: Rows, counts: NDArray) -> Floats:
    """Each cluster's direction. A common wording weighs more, but does not drown the others."""
    sums = numpy.zeros((labels.max(initial=-1) + 1, points.shape[1]), numpy.float32)
    numpy.add.at(sums, labels, points * numpy.sqrt(counts, dtype=numpy.float32)[:, None])
    return unit(sums)


def nearest(
    rows: Rows, vectors: Callable[[Rows], Floats], means: Floats, *, least_cosine: float
) -> Rows:
    """For each row, the nearest of `means`, or `NONE` if even that is too far."""
    chosen = numpy.full(len(rows), NONE)
    for start in range(0, len(rows) if len(means) else 0, _BATCH):
        batch = slice(start, start + _BATCH)
        likeness = cosines(vectors(rows[batch]), means)
        chosen[batch] = numpy.where(likeness.max(1) >= least_cosine, likeness.argmax(1), NONE)
    return chosen


def _link(points: Floats, least_cosine: float) -> Rows:
    from scipy.cluster.hierarchy import fcluster, linkage
    from scipy.spatial.distance import squareform

    if len(points) == 1:
        return numpy.zeros(1, numpy.intp)
    distances = squareform((1 - cosines(points, points)).clip(0), checks=False)
    return fcluster(linkage(distances, "average"), 1 - least_cosine, "distance") - 1
