"""Make a review's Doc in time that grows no faster than its length."""

import re
from itertools import pairwise

from spacy.language import Language
from spacy.tokens import Doc

from .values import without_half_characters

_LONG_RUN = re.compile(r"\S{100}(?=\S)")


def make_doc(nlp: Language, text: str) -> Doc:
    """spaCy takes marks off a word one at a time, so a long run is tokenized in pieces."""
    text = without_half_characters(text)
    cuts = [run.end() for run in _LONG_RUN.finditer(text)]
    if not cuts:
        return nlp.make_doc(text)
    pieces = (nlp.make_doc(text[start:end]) for start, end in pairwise([0, *cuts, len(text)]))
    tokens = [(token.text, bool(token.whitespace_)) for piece in pieces for token in piece]
    return Doc(nlp.vocab, words=[word for word, _ in tokens], spaces=[space for _, space in tokens])
