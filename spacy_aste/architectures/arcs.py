"""Trans-ASTE's optional input: dependency arcs, weighted by the sentiment of their words."""

import csv
import re
from bisect import bisect_right
from collections.abc import Sequence
from pathlib import Path

import numpy
import torch
from spacy.tokens import Doc
from spacy.util import logger
from torch import Tensor

from ..encoders.batches import Passage
from ..errors import AsteError
from ..files.opening import open_text

_NUMBER = re.compile(r"[-+]?(\d+([.,]\d+)?|\.\d+)([eE][-+]?\d+)?")


def read_lexicon(path: Path) -> dict[str, float]:
    """A word and its score on each line, under an optional header. Scores are scaled into -1..1.

    path: The file, whose columns are parted by tabs, semicolons, commas, bars or spaces.
    """
    with open_text(path) as stream:
        lines = [(n, line.strip()) for n, line in enumerate(stream, 1) if line.strip(" \t\r\n,;")]
    separator = next((s for s in "\t;,|" if lines and s in lines[-1][1]), " ")
    lexicon: dict[str, float] = {}
    for number, line in lines:
        cells = [
            cell.strip().replace("−", "-") for cell in next(csv.reader([line], delimiter=separator))
        ]
        scores = [cell for cell in cells[1:] if _NUMBER.fullmatch(cell)]
        if scores:
            lexicon[cells[0].lower()] = float(scores[0].replace(",", "."))
        elif lexicon and not line.startswith("#"):
            raise AsteError(f"{path}, line {number}: expected a word, then a number.")
        elif not lexicon:
            logger.warning("%s, line %d is taken for a header: %s", path, number, line)
    if not lexicon:
        raise AsteError(f"{path} has no line with a word, then a number, such as 'tasty 0.8'.")
    scale = max(1.0, *map(abs, lexicon.values()))
    return {word: score / scale for word, score in lexicon.items()}


def read_graph(
    docs: Sequence[Doc], passages: Sequence[Passage], lexicon: dict[str, float]
) -> Tensor:
    """(B, N, N). An arc or loop weighs 1 + s_i + s_j, divided by its row's number of them.

    docs: The parsed Docs that the passages count in.
    passages: One batch of windows.
    lexicon: The sentiment s of each lower-case word.
    """
    length = max(len(passage.window.texts) for passage in passages)
    graph = numpy.zeros((len(passages), length, length), numpy.float32)
    for matrix, passage in zip(graph, passages, strict=True):
        doc, (words, starts, *_) = docs[passage.doc], passage.window
        tokens = [
            doc[bisect_right(doc, start, key=lambda token: token.idx) - 1] for start in starts
        ]  # type: ignore[call-overload]
        if not any(token.has_dep() for token in tokens):
            raise AsteError(
                "With `graph = true`, trans_aste needs a dependency parse. Put a parser before it "
                "in the pipeline and, for training, in [training] annotating_components."
            )
        own, head = numpy.array([(token.i, token.head.i) for token in tokens]).T
        arcs = (own[:, None] == own) | (own[:, None] == head) | (head[:, None] == own)
        scores = numpy.array([lexicon.get(word.lower(), 0.0) for word in words])
        weights = arcs * (1 + scores[:, None] + scores)
        matrix[: len(words), : len(words)] = weights / arcs.sum(1, keepdims=True)
    return torch.from_numpy(graph)
