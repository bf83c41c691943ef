"""Sort mentions into themes found in the data, or into topics that the user names."""

from collections.abc import Sequence

import numpy

from ...pipeline.topics import TopicMatcher, Topics
from .clusters import NONE
from .finding import find_themes
from .naming import propose_names
from .records import Grouping, Mention, Theme
from .wordings import Rows, Wordings

# A topic is counted apart when this share of its mentions are bare verdicts.
_MOSTLY = 0.75


def group_mentions(mentions: Sequence[Mention], *, topics: Topics | None = None) -> Grouping:
    """Group mentions by their meaning. Their order has no effect on the groups.

    mentions: One for each triplet.
    topics: Each topic's name, with any number of examples. Without it, themes are found.
    """
    if topics is not None:
        return _by_topic(mentions, TopicMatcher(topics))
    return _by_theme(Wordings(mentions)) if mentions else Grouping([], [])


def _by_topic(mentions: Sequence[Mention], matcher: TopicMatcher) -> Grouping:
    topic_of, is_verdict = matcher(mentions), numpy.zeros(len(matcher.names), bool)
    if mentions:
        wordings = Wordings(mentions)
        places = [len(matcher.names) if topic is None else topic for topic in topic_of]
        size, bare = len(matcher.names) + 1, wordings.is_verdict[wordings.row_of_input]
        verdicts, totals = (numpy.bincount(places, weights, size) for weights in (bare, None))
        is_verdict = (verdicts > _MOSTLY * totals)[:-1]
    return Grouping(list(map(Theme, matcher.names, is_verdict.tolist())), topic_of)


def _by_theme(wordings: Wordings) -> Grouping:
    found: list[tuple[Rows, bool]] = []
    sentiments = numpy.array([mention.sentiment or "" for mention in wordings.mentions], object)
    for sentiment in sorted(set(sentiments)):
        rows = numpy.flatnonzero(sentiments == sentiment)
        is_bare = wordings.is_verdict[rows]
        found += [(theme, False) for theme in find_themes(wordings, rows[~is_bare])]
        if is_bare.any():
            found.append((rows[is_bare], True))
    found.sort(key=lambda item: (item[1], -wordings.counts[item[0]].sum(), item[0][0]))

    themes: dict[str, Theme] = {}
    theme_of = numpy.full(len(wordings.mentions), NONE)
    for rows, is_verdict in found:
        names = propose_names(wordings, rows, is_verdict=is_verdict)
        name = next(name for name in names if name not in themes)
        theme_of[rows] = len(themes)
        themes[name] = Theme(name, is_verdict)
    indices = theme_of[wordings.row_of_input].tolist()
    return Grouping(list(themes.values()), [None if index == NONE else index for index in indices])
