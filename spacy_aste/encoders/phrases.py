"""Vectors for short phrases in twenty languages, from a table of words and pieces of words."""

import json
import lzma
import unicodedata
from collections.abc import Sequence
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy
import regex
import safetensors.numpy
from numpy.typing import NDArray
from tokenizers import Tokenizer, models

if TYPE_CHECKING:
    from scipy.sparse import csr_array

Floats = NDArray[numpy.float32]
# The polarity that each sentiment stands for. Any other stands for 0.
SIGNS: dict[str | None, float] = {"positive": 1.0, "negative": -1.0}
# A phrase with less substance than this only says good or bad.
LEAST_SUBSTANCE = 0.3

_ENTRIES_FILE, _TABLE_FILE = "entries.json.xz", "table.safetensors"
_WORD = regex.compile(r"[\p{L}\p{N}][\p{L}\p{M}\p{N}]*|(?<!\p{Sc})\p{Sc}")
# Apostrophes are often left out, and case folding leaves a second dot on the Turkish İ.
_DROPPED = dict.fromkeys(map(ord, "'’`\u0307"))
_LEVELS = 15  # Each number of a vector takes four bits.
_BATCH = 5000
_SCALE = 1024


class Phrases(NamedTuple):
    """What the table knows of some phrases. Each array has a row for each phrase.

    vectors: The sum of its entries' vectors, each as long as the entry's substance.
    substance: From 0 to 1, how much its weightiest word says. "Not" and "great" say little.
    polarity: Below 0 where it reads as a complaint, and above where it reads as praise.
    wholeness: Near 1 if it names a kind of product ("hotel"), and near -1 for a part ("bed").
    """

    vectors: Floats
    substance: Floats
    polarity: Floats
    wholeness: Floats


def spell(phrase: str) -> str:
    """The phrase as the table spells it. Each word has its own space on either side."""
    folded = unicodedata.normalize("NFKC", phrase).casefold().translate(_DROPPED)
    return "".join(f" {word} " for word in _WORD.findall(folded))


def unit(vectors: Floats) -> Floats:
    """The rows at length 1. A row of zeros stays so."""
    return vectors / numpy.linalg.norm(vectors, axis=-1, keepdims=True).clip(1e-9)


def cosines(first: Floats, second: Floats) -> Floats:
    """Between the rows of two arrays, which are at length 1.

    Small whole numbers add up exactly in any order, so no batch or thread changes the result.
    """
    return (first * _SCALE).round() @ (second * _SCALE).round().T / _SCALE**2


class Entries:
    """Cuts phrases into the table's entries: whole expressions, words or, failing those, pieces."""

    def __init__(self, scores: dict[str, float]) -> None:
        """`scores` are log-probabilities. The first entry stands for unknown characters."""
        self.scores = scores
        self._tokenizer = Tokenizer(models.Unigram(list(scores.items()), 0, False))

    def cut(self, phrases: Sequence[str]) -> list[list[int]]:
        # A batch call would start the library's threads, which warn in every later fork.
        tokenize = self._tokenizer.model.tokenize
        return [[token.id for token in tokenize(spell(phrase))] for phrase in phrases]

    def count(self, phrases: Sequence[str]) -> "csr_array":
        """A row for each phrase, with a 1 for each of its entries."""
        from scipy.sparse import csr_array

        rows = self.cut(phrases)
        ids = numpy.fromiter(chain.from_iterable(rows), numpy.int32)
        starts = numpy.cumsum([0, *map(len, rows)], dtype=numpy.int32)
        shape = len(rows), len(self.scores)
        return csr_array((numpy.ones(len(ids), numpy.float32), ids, starts), shape)


class PhraseTable:
    def __init__(self, folder: Path) -> None:
        self._entries = Entries(json.loads(lzma.decompress((folder / _ENTRIES_FILE).read_bytes())))
        arrays = safetensors.numpy.load_file(folder / _TABLE_FILE)
        self._packed, self._traits = arrays["vectors"], arrays["traits"]

    def __call__(self, phrases: Sequence[str]) -> Phrases:
        """Look phrases up. A phrase's result does not depend on the others."""
        starts = range(0, max(len(phrases), 1), _BATCH)
        batches = [self._look_up(phrases[start : start + _BATCH]) for start in starts]
        return Phrases(*map(numpy.concatenate, zip(*batches, strict=True)))

    def _look_up(self, phrases: Sequence[str]) -> Phrases:
        rows = [row or [0] for row in self._entries.cut(phrases)]
        ids = numpy.fromiter(chain.from_iterable(rows), numpy.intp)
        starts = numpy.cumsum([0, *map(len, rows)])[:-1]
        substance, polarity, wholeness = self._traits[ids].astype(numpy.float32).T
        packed = self._packed[ids]
        levels = numpy.concatenate([packed >> 4, packed & 15], axis=1).astype(numpy.float32)
        vectors = unit(levels - _LEVELS / 2) * substance[:, None]
        total = numpy.add.reduceat(substance, starts).clip(1e-9)
        return Phrases(
            numpy.add.reduceat(vectors, starts),
            numpy.maximum.reduceat(substance, starts),
            numpy.add.reduceat(polarity, starts),
            numpy.add.reduceat(wholeness * substance, starts) / total,
        )


def save_table(folder: Path, entries: Entries, rows: Phrases) -> None:
    """Write a table with one of `rows` for each entry. Only the vectors' directions are kept."""
    # For normally distributed numbers, a step of a third of their spread loses the least.
    steps = 3 * unit(rows.vectors) * rows.vectors.shape[1] ** 0.5
    levels = (steps + _LEVELS / 2).round().clip(0, _LEVELS).astype(numpy.uint8)
    high, low = numpy.split(levels, 2, axis=1)
    traits = numpy.stack([rows.substance, rows.polarity, rows.wholeness], axis=1)
    arrays = {"vectors": high << 4 | low, "traits": traits.astype(numpy.float16)}
    (folder / _TABLE_FILE).write_bytes(safetensors.numpy.save(arrays))
    scores = json.dumps(entries.scores, ensure_ascii=False, separators=(",", ":"))
    (folder / _ENTRIES_FILE).write_bytes(lzma.compress(scores.encode()))
