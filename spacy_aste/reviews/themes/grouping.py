"""Sort mentions into themes found in the data, or into topics that the user names."""

from collections.abc import Sequence

from .records import Grouping, Mention, Theme


def group_mentions(
    mentions: Sequence[Mention], *, topics: dict[str, list[str]] | None = None
) -> Grouping:
    """Group mentions by their words.

    mentions: One for each triplet.
    topics: Each topic's name, with any number of examples. Without it, themes are found.
    """
    phrases = [f"{m.aspect} {m.opinion}".strip().casefold() for m in mentions]
    if topics is not None:
        words = [set(" ".join([name, *more]).casefold().split()) for name, more in topics.items()]
        return Grouping(
            [Theme(name) for name in topics],
            [next((i for i, w in enumerate(words) if w & set(p.split())), None) for p in phrases],
        )
    numbers: dict[tuple[str, str | None], int] = {}
    theme_of: list[int | None] = [
        numbers.setdefault((phrase, mention.sentiment), len(numbers))
        for phrase, mention in zip(phrases, mentions, strict=True)
    ]
    return Grouping([Theme(phrase) for phrase, _ in numbers], theme_of)
