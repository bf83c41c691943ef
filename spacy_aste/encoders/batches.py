"""From text to batches of windows, and from piece vectors to word vectors."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

import numpy
import torch
from torch import Tensor

from ..heads.base import WordBatch
from ..text.windows import Window, split_windows
from ..text.words import Word
from .pieces import PieceTokenizer


class Passage(NamedTuple):
    """A window of one Doc, ready for the encoder."""

    doc: int
    window: Window
    ids: list[int]
    piece_counts: list[int]


def read_passages(texts: Sequence[str], tokenizer: PieceTokenizer) -> list[Passage]:
    return [
        passage
        for doc, text in enumerate(texts)
        for words in tokenizer.sentences(text)
        for passage in sentence_passages(doc, words, tokenizer)
    ]


def sentence_passages(
    doc: int, words: Sequence[Word], tokenizer: PieceTokenizer
) -> Iterator[Passage]:
    pieces = [tokenizer.encode_word(word.text) for word in words]
    counts = list(map(len, pieces))
    for start, window in split_windows(words, counts, tokenizer.max_pieces):
        end = start + len(window.words)
        ids = [*tokenizer.prefix, *chain.from_iterable(pieces[start:end]), *tokenizer.suffix]
        yield Passage(doc, window, ids, counts[start:end])


def batch_by_length(passages: Sequence[Passage], max_pieces: int) -> Iterator[list[int]]:
    """Indices of passages of like length, at most `max_pieces` to a batch with its padding."""
    batch: list[int] = []
    for index in sorted(range(len(passages)), key=lambda i: len(passages[i].ids)):
        if batch and (len(batch) + 1) * len(passages[index].ids) > max_pieces:
            yield batch
            batch = []
        batch.append(index)
    if batch:
        yield batch


def pool_words(
    vectors: Tensor, passages: Sequence[Passage], tokenizer: PieceTokenizer
) -> WordBatch:
    """Average the (ΣT, D) piece vectors into each word's."""
    lengths = numpy.array([len(passage.piece_counts) for passage in passages])
    mask = numpy.arange(lengths.max()) < lengths[:, None]
    counts = numpy.zeros(mask.shape, numpy.int64)
    counts[mask] = list(chain.from_iterable(passage.piece_counts for passage in passages))
    is_content = numpy.zeros_like(mask)
    is_content[mask] = [word.is_content for passage in passages for word in passage.window.words]

    specials = len(tokenizer.prefix) + len(tokenizer.suffix)
    totals = counts.sum(1)
    firsts = (totals + specials).cumsum() - totals - specials
    shifts = numpy.arange(len(passages)) * specials + len(tokenizer.prefix)
    pieces = numpy.arange(totals.sum()) + shifts.repeat(totals)
    offsets = counts.cumsum() - counts.ravel()

    def tensor(array: numpy.ndarray) -> Tensor:
        return torch.from_numpy(array).to(vectors.device, non_blocking=vectors.is_cuda)

    words = torch.nn.functional.embedding_bag(
        tensor(pieces), vectors.float(), tensor(offsets), mode="mean"
    )
    return WordBatch(
        words.unflatten(0, mask.shape),
        vectors[tensor(firsts)].float(),
        tensor(mask),
        tensor(is_content),
    )
