"""From text to batches of windows, and from piece vectors to word vectors."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, chain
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
    return list(stream_passages(texts, tokenizer))


def stream_passages(texts: Sequence[str], tokenizer: PieceTokenizer) -> Iterator[Passage]:
    for doc, text in enumerate(texts):
        for words in tokenizer.sentences(text):
            yield from sentence_passages(doc, words, tokenizer)


def sentence_passages(
    doc: int, words: Sequence[Word], tokenizer: PieceTokenizer
) -> Iterator[Passage]:
    pieces = [tokenizer.encode_word(word.text) for word in words]
    counts = list(map(len, pieces))
    for start, window in split_windows(words, counts, tokenizer.max_pieces):
        end = start + len(window.texts)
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


class Layout(NamedTuple):
    """Where the N words of B passages lie among the vectors of their pieces."""

    rows: numpy.ndarray  # (B, T), each passage's vectors, followed by any others
    starts: numpy.ndarray  # (B, N), each word's first place among those T
    counts: numpy.ndarray  # (B, N), 0 on padding
    is_content: numpy.ndarray  # (B, N)


def lay_out(passages: Sequence[Passage], prefix: int) -> Layout:
    """`prefix` is the number of special pieces before a passage's first word."""
    lengths = [len(passage.piece_counts) for passage in passages]
    mask = numpy.arange(max(lengths)) < numpy.array(lengths)[:, None]
    counts = numpy.zeros(mask.shape, numpy.int64)
    counts[mask] = list(chain.from_iterable(passage.piece_counts for passage in passages))
    is_content = numpy.zeros(mask.shape, bool)
    is_content[mask] = list(chain.from_iterable(passage.window.is_content for passage in passages))
    sizes = [len(passage.ids) for passage in passages]
    *firsts, total = accumulate(sizes, initial=0)
    rows = numpy.minimum(numpy.array(firsts)[:, None] + numpy.arange(max(sizes)), total - 1)
    return Layout(rows, counts.cumsum(1) - counts + prefix, counts, is_content)


def pool_words(
    vectors: Tensor,
    rows: Tensor,
    starts: Tensor,
    counts: Tensor,
    is_content: Tensor,
    graph: Tensor | None = None,
) -> WordBatch:
    """Average the (ΣT, D) piece `vectors` into each word's, by the arrays of their `Layout`."""
    pieces = torch.nn.functional.embedding(rows, vectors.float())
    places = torch.arange(rows.shape[1], device=rows.device) - starts[..., None]
    shares = ((places >= 0) & (places < counts[..., None])).float() / counts.clamp(min=1)[..., None]
    with torch.autocast(vectors.device.type, enabled=False):
        return WordBatch(shares @ pieces, pieces[:, 0], counts > 0, is_content, graph)
