"""The bundled phrase vectors, which themes and topics rest on."""

from functools import cache

from ..encoders.phrases import PhraseTable
from .bundles import BUNDLED_FOLDER

PHRASES_FOLDER = BUNDLED_FOLDER / "phrases"


@cache
def load_phrase_table() -> PhraseTable:
    return PhraseTable(PHRASES_FOLDER)
