"""`text####[[aspect, category, sentiment, opinion, ...]]`: the shoes and the Czech restaurants."""

import ast
import re
from collections.abc import Iterable, Iterator
from itertools import product
from pathlib import Path

from spacy_aste.corpus.records import Record
from spacy_aste.triplet import CharTriplet

from .tokenised import respace


def read_quadruples(paths: Iterable[Path]) -> Iterator[Record]:
    """Phrases have no offsets, so the nearest two are taken. An unworded opinion is left out."""
    for path in paths:
        for line in filter(None, path.read_text(encoding="utf-8").split("\n")):
            text, _, labels = line.partition("####")
            triplets = []
            for aspect, _, sentiment, opinion, *_ in ast.literal_eval(labels):
                aspects: list[tuple[int, int] | None] = [*_find(aspect, text)] or [None]
                pairs = product(aspects, _find(opinion, text))
                if pair := min(pairs, key=_gap, default=None):
                    triplets.append(CharTriplet.of(*pair, sentiment))
            yield respace(text, triplets)


def _find(phrase: str, text: str) -> list[tuple[int, int]]:
    return [match.span() for match in re.finditer(rf"(?<!\w){re.escape(phrase)}(?!\w)", text)]


def _gap(pair: tuple[tuple[int, int] | None, tuple[int, int]]) -> int:
    aspect, opinion = pair
    return abs(aspect[0] - opinion[0]) if aspect else 0
