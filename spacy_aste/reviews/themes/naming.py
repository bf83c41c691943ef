"""Name a theme in the reviewers' words: its usual aspect, and an opinion that can stand alone."""

from collections import Counter
from collections.abc import Iterator
from itertools import count

import numpy
from numpy.typing import NDArray

from ...encoders.phrases import SIGNS, Floats, cosines
from ...text.words import UNSPACED
from .wordings import Rows, Wordings

_SAMPLE = 400
_SAME = 0.65
_SHORT_BYTES, _LONGEST = 14, 60
_ONE_OPINION = 0.35  # The share of a theme that one opinion needs to speak for it.
# Below this substance, an opinion only counts or denies: "no", "too many".
_ONLY_A_QUANTITY = 0.06


def propose_names(wordings: Wordings, theme: Rows, *, is_verdict: bool) -> Iterator[str]:
    """The best name first, and then ever more, for where another theme has taken it."""
    rows = theme[:_SAMPLE]
    name = _list_opinions(wordings, _rank(wordings, rows)) if is_verdict else _name(wordings, rows)
    if len(name) > _LONGEST:
        name = f"{name[: _LONGEST - 1]}…"
    yield name
    if sentiment := wordings.mentions[rows[0]].sentiment:
        yield f"{name} ({sentiment})"
    yield from (f"{name} ({number})" for number in count(2))


def _name(wordings: Wordings, rows: Rows) -> str:
    counts, says_more = wordings.counts, wordings.opinion_says_more
    on_part, share = _largest_kin(wordings, rows, wordings.aspect_vectors(rows))
    if share < 0.5 and says_more[rows].any():
        return _opinion_alone(wordings, rows)
    alike, share = _usual_opinion(wordings, on_part)
    # "Noisy" says more than "terrible noise".
    lone = rows[says_more[rows] & ~wordings.aspect_vectors(rows).any(axis=1)]
    if share <= _ONE_OPINION and counts[lone].sum() >= 0.25 * counts[rows].sum():
        return _opinion_alone(wordings, lone)

    best = _rank(wordings, alike if share > _ONE_OPINION else on_part, with_aspect=True)[0]
    aspect, opinion, _ = wordings.mentions[best]
    if not says_more[best]:  # "No" and "great" read best before their aspect.
        return _join(opinion, aspect)
    return _join(aspect, opinion)


def _opinion_alone(wordings: Wordings, rows: Rows) -> str:
    return wordings.mentions[_rank(wordings, _usual_opinion(wordings, rows)[0])[0]].opinion


def _usual_opinion(wordings: Wordings, rows: Rows) -> tuple[Rows, float]:
    vectors = wordings.opinion_vectors(rows) * wordings.opinion_says_more[rows, None]
    return _largest_kin(wordings, rows, vectors)


def _largest_kin(wordings: Wordings, rows: Rows, vectors: Floats) -> tuple[Rows, float]:
    """The most mentions whose vectors are alike, and their share of all."""
    counts, is_alike = wordings.counts[rows], cosines(vectors, vectors) >= _SAME
    support = is_alike @ counts
    if not support.any():
        return rows, 0.0
    return rows[is_alike[support.argmax()]], support.max() / counts.sum()


def _rank(wordings: Wordings, rows: Rows, *, with_aspect: bool = False) -> list[int]:
    """The best wording for a heading first."""
    mentions = [wordings.mentions[row] for row in rows]
    aspects, opinions = [m.aspect for m in mentions], [m.opinion for m in mentions]
    counts = wordings.counts[rows]
    times = _totals(opinions, counts)
    # "Bigger" and "comfortable" can be complaints in their sentence, but not as a heading.
    tone = (SIGNS.get(mentions[0].sentiment, 0.0) * wordings.polarity[rows]).clip(max=0.7)
    # "No parking" must not speak for a theme of which it is a small part.
    overstates = (wordings.opinion_substance[rows] < _ONLY_A_QUANTITY) & (
        times < 0.15 * counts.sum()
    )
    merit = numpy.log(times) + 0.3 * numpy.log(wordings.opinion_uses[rows]) + 4 * tone
    merit -= 2 * overstates + _length_costs(opinions)
    if with_aspect:
        merit += numpy.log(_totals(aspects, counts)) - _length_costs(aspects)
    return rows[numpy.argsort(-merit.round(4), kind="stable")].tolist()


def _totals(phrases: list[str], counts: NDArray) -> NDArray:
    """For each phrase, the count of all that are the same."""
    totals: Counter[str] = Counter()
    for phrase, times in zip(phrases, counts.tolist(), strict=True):
        totals[phrase] += times
    return numpy.array([totals[phrase] for phrase in phrases])


def _length_costs(phrases: list[str]) -> NDArray:
    return 0.1 * (numpy.array(list(map(_size, phrases))) - _SHORT_BYTES).clip(0)


def _list_opinions(wordings: Wordings, ranked: list[int]) -> str:
    """The first opinion and, to show that there are others, the next short one."""
    first, *others = dict.fromkeys(wordings.mentions[row].opinion for row in ranked)
    return ", ".join([first, *[other for other in others[:3] if _size(other) <= _SHORT_BYTES][:1]])


def _size(phrase: str) -> int:
    return len(phrase.encode(errors="replace"))  # Bytes suit all scripts better than characters.


def _join(first: str, second: str) -> str:
    is_unspaced = UNSPACED.match(first[-1:]) and UNSPACED.match(second)
    return f"{first}{'' if is_unspaced else ' '}{second}".strip()
