"""Labelled sentences: in files by their characters, and in training by a model's own words."""

import gzip
import json
import re
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from spacy_aste.corpus.records import Record
from spacy_aste.encoders.pieces import PieceTokenizer
from spacy_aste.files.saving import replacing
from spacy_aste.heads.base import WordTriplet
from spacy_aste.text.windows import Window, place_pair
from spacy_aste.text.words import Word
from spacy_aste.triplet import CharTriplet

LABELS = ("negative", "neutral", "positive")
_NEGATION = re.compile(r"not|never|cannot|hardly|barely|\w*n't|(do|does|did|is|was|ca|wo)nt", re.I)
_DEGREE = re.compile("very|really|so|that|too|particularly|overly|terribly|exactly|even", re.I)


class Sentence(NamedTuple):
    words: list[Word]
    triplets: list[WordTriplet]  # Their labels index `LABELS`.


@cache
def make_word(text: str) -> Word:
    """A word without a place, shared by all the sentences that hold it."""
    return Word(text, 0, 0, text[0].isalnum())


def to_line(words: Iterable[Word]) -> str:
    return " ".join(word.text for word in words)


def from_line(line: str) -> list[Word]:
    return list(map(make_word, line.split()))


def to_sentences(
    record: Record, tokenizer: PieceTokenizer, *, keeps_edges: bool
) -> Iterator[Sentence]:
    for words in tokenizer.sentences(record.text):
        window = [Window.of(words, 0, len(words))]
        triplets = [
            WordTriplet(aspect, opinion, LABELS.index(triplet.sentiment), triplet.score)
            for triplet in record.triplets
            for _, aspect, opinion in place_pair(window, triplet.aspect, triplet.opinion)
        ]
        placeless = [
            make_word(w.text) if w.is_content else w._replace(start=0, end=0) for w in words
        ]
        if not keeps_edges:
            triplets = [keep_negation(t, words, triplets) for t in triplets]
        yield Sentence(placeless, triplets)


def keep_negation(triplet: WordTriplet, words: list[Word], all_: list[WordTriplet]) -> WordTriplet:
    """Public sets often mark "fresh" in "wasn't very fresh". Our convention marks all three."""
    start, end = triplet.opinion
    start -= 1 + (start > 1 and bool(_DEGREE.fullmatch(words[start - 1].text)))
    if start < 0 or not _NEGATION.fullmatch(words[start].text):
        return triplet
    if any(a <= start < b for other in all_ for a, b in (other.aspect, other.opinion)):
        return triplet
    aspect = triplet.aspect if triplet.has_aspect else (start, start)
    return triplet._replace(aspect=aspect, opinion=(start, end))


def write_lessons(path: Path, records: Iterable[Record]) -> None:
    with (
        replacing(path) as draft,
        draft.open("wb") as file,
        # Without a time in it, the same lessons give the same file, and no run is repeated.
        gzip.GzipFile("", "wb", 6, file, mtime=0) as stream,
    ):
        stream.writelines(f"{json.dumps([r.text, r.triplets])}\n".encode() for r in records)


def read_lessons(path: Path) -> Iterator[Record]:
    """`path` is a file, or a folder of them."""
    for part in sorted(path.glob("*.jsonl.gz")) or [path]:
        with gzip.open(part) as stream:
            for text, triplets in map(json.loads, stream):
                yield Record(text, [CharTriplet.of(*triplet) for triplet in triplets])
