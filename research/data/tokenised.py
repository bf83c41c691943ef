"""Gold on tokenised text, put back as people type it."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable

from spacy_aste.corpus.records import Record
from spacy_aste.triplet import CharTriplet, Offsets


def respace(text: str, triplets: Iterable[CharTriplet] = ()) -> Record:
    """`triplets` count the characters of `text`. Their phrases grow to whole tokens."""
    tokens = list(re.finditer(r"\S+", text))
    starts, ends = [t.start() for t in tokens], [t.end() for t in tokens]

    def covering(phrase: Offsets) -> Offsets:
        return Offsets(bisect_right(ends, phrase.start), bisect_left(starts, phrase.end))

    placed = [
        CharTriplet.of(
            covering(t.aspect) if t.has_aspect else None, covering(t.opinion), t.sentiment
        )
        for t in triplets
    ]
    usable = [
        t for t in placed if t.opinion.start < t.opinion.end and t.aspect.start <= t.aspect.end
    ]
    return Record.from_tokens([token[0] for token in tokens], list(dict.fromkeys(usable)))
