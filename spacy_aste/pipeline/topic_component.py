"""The `aste_topics` component."""

import warnings
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from spacy.tokens import Doc
from thinc.api import Config

from ..errors import AsteError
from ..triplet import get_doc_triplets, is_annotated, set_doc_triplets
from .topics import TopicMatcher, Topics, check_topics


class TopicLabeller:
    """Sets `topic` on the triplets that an earlier component found."""

    def __init__(self, topics: Topics) -> None:
        self.topics = check_topics(topics)

    @cached_property
    def _matcher(self) -> TopicMatcher:
        return TopicMatcher(self.topics)

    def __call__(self, doc: Doc) -> Doc:
        if triplets := get_doc_triplets(doc):
            topics = self._matcher.name_topics([triplet.to_dict() for triplet in triplets])
            set_doc_triplets(
                doc, [replace(t, topic=topic) for t, topic in zip(triplets, topics, strict=True)]
            )
        elif not is_annotated(doc) and doc.text.strip():
            warnings.warn("aste_topics belongs after aste_transformer or trans_aste.", stacklevel=2)
        return doc

    # The pipeline's config holds the topics, so there is nothing more to save or load.
    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        for name, examples in self.topics.items():
            _check_storable(name, examples)
        return b""

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        self.to_bytes()


def _check_storable(name: str, examples: list[str]) -> None:
    """spaCy writes a topic's name as a key of config.cfg, and would read some back as others."""
    section = {"topics": {name: examples}}
    try:
        survives = Config().from_str(Config(section).to_str(interpolate=False)) == section
    except ValueError:
        survives = False
    if not survives:
        raise AsteError(
            f"The topic {name!r} cannot be saved in a pipeline's config. Leave : and = out of its "
            "name, start the name with a letter or digit, and leave ${ out of its examples."
        )
