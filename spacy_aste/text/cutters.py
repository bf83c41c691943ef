"""The registered word cutters. A model names its own, so a new one never changes its results."""

from collections.abc import Callable
from typing import NamedTuple

import catalogue

from ..errors import AsteError
from . import words
from .words import Word


class Cutter(NamedTuple):
    split_sentences: Callable[[str], list[list[Word]]]
    # The ways to spell a word. The encoder reads the one for which it needs the fewest pieces.
    spellings: Callable[[str], list[str]] = lambda word: [word]
    # Whether neighbours in a script without spaces become one word where they are one piece.
    joins_unspaced: bool = False


FIRST_CUTTER, LATEST_CUTTER = "spacy-aste.Words.v1", "spacy-aste.Words.v2"

cutters = catalogue.create("spacy_aste", "cutters", entry_points=True)
cutters.register(FIRST_CUTTER, func=Cutter(words.split_sentences_v1))
cutters.register(LATEST_CUTTER, func=Cutter(words.split_sentences, words.unstretched, True))


def get_cutter(name: str) -> Cutter:
    try:
        return cutters.get(name)
    except catalogue.RegistryError:
        raise AsteError(
            f"There is no word cutter '{name}', only {list(cutters.get_all())}. "
            "If the model is from a later spacy-aste, upgrade."
        ) from None
