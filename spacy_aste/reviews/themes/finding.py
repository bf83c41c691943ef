"""Find the themes among the wordings of one sentiment."""

from collections.abc import Callable

import numpy

from ...encoders.phrases import Floats, cosines, unit
from .clusters import NONE, centres, cluster, nearest
from .wordings import Rows, Wordings

MAX_THEMES = 300
# The least cosine within a theme, and between aspects that are gathered.
SAME_THEME, _SAME_ASPECT = 0.76, 0.7
# The least for a group to join a far larger one, and one of about its size.
_CLOSE, _ALIKE = 0.69, 0.78
_SAME_OPINION, _ONLY_THE_ASPECT = 0.6, 0.86
_FAR_SMALLER = 0.5
_SAMPLE = 200


def find_themes(wordings: Wordings, rows: Rows) -> list[Rows]:
    """The rows of each theme, the largest first. `rows` hold no bare verdicts."""
    counts = wordings.counts
    groups = _split(rows, cluster(rows, wordings.vectors, counts, least_cosine=SAME_THEME))
    # What counts as rare grows with the file: under 3 of 900 mentions, or under 30 of 90,000.
    least = counts[rows].sum() ** 0.5 / 10
    common = [group for group in groups if counts[group].sum() >= least]
    specific, general = _set_general_apart(wordings, common)
    grown = _absorb(wordings, _merge(wordings, specific), numpy.setdiff1d(rows, _joined(common)))
    themes, diluted = _set_general_apart(wordings, grown)
    general += diluted
    rare = numpy.setdiff1d(rows, _joined(themes + general))
    themes += _gather_by_aspect(wordings, general, rare)
    is_placed = numpy.zeros(len(counts), bool)
    is_placed[_joined(themes)] = True
    themes += [rest for group in groups if len(rest := group[~is_placed[group]])]
    return _largest_first(wordings, themes)[:MAX_THEMES]


def _set_general_apart(wordings: Wordings, groups: list[Rows]) -> tuple[list[Rows], list[Rows]]:
    specific: list[Rows] = []
    general: list[Rows] = []
    for group in groups:
        (general if _is_general(wordings, group) else specific).append(group)
    return specific, general


def _is_general(wordings: Wordings, group: Rows) -> bool:
    """Whether it names a part and says little more: "poor parking"."""
    rows = group[:_SAMPLE]
    weights = wordings.counts[rows]
    if numpy.average(wordings.names_a_part[rows], weights=weights) <= 0.5:
        return False
    whole, aspect = (
        unit(weights @ read(rows)) for read in (wordings.vectors, wordings.aspect_vectors)
    )
    return bool(whole @ aspect > _ONLY_THE_ASPECT)


def _merge(wordings: Wordings, groups: list[Rows]) -> list[Rows]:
    """A group joins a larger one, the more readily if that is far larger."""
    groups = _largest_first(wordings, groups)
    sizes = numpy.array([wordings.counts[group].sum() for group in groups])
    means, opinions = (
        _centres(wordings, groups, read) for read in (wordings.vectors, wordings.opinion_vectors)
    )
    least = numpy.where(sizes[:, None] <= _FAR_SMALLER * sizes, _CLOSE, _ALIKE)
    margins, merged = cosines(means, means) - least, dict[int, list[Rows]]()
    # One aspect and related opinions are not enough: a room may smell and be clean.
    margins[cosines(opinions, opinions) < _SAME_OPINION] = -1
    for index, group in enumerate(groups):
        hosts = list(merged) or [index]
        host = hosts[margins[index, hosts].argmax()]
        merged.setdefault(host if margins[index, host] >= 0 else index, []).append(group)
    return list(map(_joined, merged.values()))


def _absorb(wordings: Wordings, themes: list[Rows], rare: Rows) -> list[Rows]:
    """Rare wordings join a theme that they are close to. "Poor room" is not "small room"."""
    rare = rare[wordings.opinion_says_more[rare]]
    means = _centres(wordings, themes, wordings.vectors)
    chosen = nearest(rare, wordings.vectors, means, least_cosine=_CLOSE)
    return [_joined([theme, rare[chosen == index]]) for index, theme in enumerate(themes)]


def _gather_by_aspect(wordings: Wordings, general: list[Rows], rare: Rows) -> list[Rows]:
    """The other rare remarks on a part share a theme with the general remarks on that part."""
    groups = {}
    for group in general:  # It moves as one, with the wording whose aspect is most typical.
        sample = group[:_SAMPLE]
        aspects = wordings.aspect_vectors(sample)
        groups[sample[(cosines(aspects, aspects) @ wordings.counts[sample]).argmax()]] = group
    rows = _joined([rare[wordings.names_a_part[rare]], numpy.array(list(groups), numpy.intp)])
    labels = cluster(rows, wordings.aspect_vectors, wordings.counts, least_cosine=_SAME_ASPECT)
    gathered = [
        _joined([group, *(groups.pop(row) for row in group if row in groups)])
        for group in _split(rows, labels)
    ]
    return [*gathered, *groups.values()]


def _centres(wordings: Wordings, groups: list[Rows], read: Callable[[Rows], Floats]) -> Floats:
    samples = [group[:_SAMPLE] for group in groups]
    rows = numpy.concatenate([numpy.zeros(0, numpy.intp), *samples])
    labels = numpy.repeat(numpy.arange(len(groups)), list(map(len, samples)))
    return centres(read(rows), labels, wordings.counts[rows])


def _largest_first(wordings: Wordings, groups: list[Rows]) -> list[Rows]:
    return sorted(groups, key=lambda group: (-wordings.counts[group].sum(), group[0]))


def _split(rows: Rows, labels: Rows) -> list[Rows]:
    order = numpy.argsort(labels, kind="stable")[(labels == NONE).sum() :]
    edges = numpy.flatnonzero(numpy.diff(labels[order])) + 1
    return numpy.split(rows[order], edges) if len(order) else []


def _joined(groups: list[Rows]) -> Rows:
    """In order, which puts the commonest wordings first."""
    return numpy.unique(numpy.concatenate([numpy.zeros(0, numpy.intp), *groups]))
