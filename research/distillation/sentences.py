"""Sentences as the model's own words, and the files that hold them and their labels.

Teachers and students cut text into the same words, so labels count words and need no Docs.
"""

import gzip
import json
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from spacy_aste.encoders.batches import Passage, sentence_passages
from spacy_aste.encoders.pieces import PieceTokenizer
from spacy_aste.files.saving import replacing
from spacy_aste.heads.base import WordTriplet
from spacy_aste.text.windows import MAX_WORDS
from spacy_aste.text.words import Word

BENCHMARK_SOURCE = "semeval"
LABELS = ("negative", "neutral", "positive")
# Any encoder reads this many bytes in one window.
_MAX_BYTES = 250


class Sentence(NamedTuple):
    words: list[Word]
    triplets: list[WordTriplet]  # Their labels index `LABELS`.

    @property
    def fits_a_window(self) -> bool:
        return len(self.words) <= MAX_WORDS and len(to_line(self.words).encode()) <= _MAX_BYTES


@cache
def make_word(text: str) -> Word:
    """A word without a place, shared by all the sentences that hold it."""
    return Word(text, 0, 0, text[0].isalnum())


def to_line(words: Iterable[Word]) -> str:
    return " ".join(word.text for word in words)


def from_line(line: str) -> list[Word]:
    return list(map(make_word, line.split()))


def to_passage(words: list[Word], tokenizer: PieceTokenizer) -> Passage:
    [passage] = sentence_passages(0, words, tokenizer)
    return passage


def pack_triplets(triplets: Iterable[WordTriplet]) -> list[list[float]]:
    return [[*t.aspect, *t.opinion, t.label, round(t.score, 2)] for t in triplets]


def unpack_triplets(rows: list[list[Any]]) -> list[WordTriplet]:
    return [WordTriplet((a, b), (c, d), label, score) for a, b, c, d, label, score in rows]


def write_rows(path: Path, rows: Iterable[Any]) -> None:
    with (
        replacing(path) as draft,
        gzip.open(draft, "wt", encoding="utf-8", compresslevel=6) as stream,
    ):
        stream.writelines(json.dumps(row, separators=(",", ":")) + "\n" for row in rows)


def read_rows(path: Path) -> Iterator[Any]:
    with gzip.open(path, "rt", encoding="utf-8") as stream:
        yield from map(json.loads, stream)


def write_sentences(path: Path, sentences: Iterable[Sentence]) -> None:
    write_rows(path, ([to_line(words), pack_triplets(triplets)] for words, triplets in sentences))


def read_sentences(path: Path) -> list[Sentence]:
    return [Sentence(from_line(line), unpack_triplets(rows)) for line, rows in read_rows(path)]
