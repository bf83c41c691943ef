"""Read and write a file of topics: each name, with any number of examples."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import yaml

from ...files.opening import open_text
from ...files.saving import replacing
from .records import Grouping, Mention


def read_topics(path: Path) -> dict[str, list[str]]:
    with open_text(path) as stream:
        return {
            name: list(examples) for name, examples in yaml.load(stream, yaml.BaseLoader).items()
        }


def write_topics(path: Path, mentions: Sequence[Mention], grouping: Grouping) -> None:
    phrases: list[Counter[str]] = [Counter() for _ in grouping.themes]
    for mention, theme in zip(mentions, grouping.theme_of, strict=True):
        if theme is not None:
            phrases[theme][f"{mention.aspect} {mention.opinion}".strip()] += 1
    topics = {
        theme.name: [phrase for phrase, _ in counts.most_common(5)]
        for theme, counts in zip(grouping.themes, phrases, strict=True)
    }
    with replacing(path) as draft:
        draft.write_text(yaml.safe_dump(topics, allow_unicode=True, sort_keys=False), "utf-8")
