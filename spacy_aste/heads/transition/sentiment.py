"""The sentiment classifier, which sees all of a batch's pairs at once, after the parse."""

from collections.abc import Iterable, Sequence
from itertools import product
from typing import NamedTuple

import numpy
import torch
from torch import Tensor, nn

from ..base import DISTANCE_BUCKETS, WordTriplet, distance_bucket
from ..losses import label_class
from .parse import Sentence
from .settings import TransitionSettings
from .system import Pair, unnamed
from .words import WordEncoder

_PAIR_COLUMNS = 6


class Target(NamedTuple):
    label_class: int
    score: float


NO_TRIPLET = Target(0, 1.0)


def pair_classes(
    gold: list[list[WordTriplet]], *, with_unnamed: bool
) -> dict[tuple[int, Pair], Target]:
    """The gold pairs' classes. Every other pairing of their phrases is "none"."""
    classes: dict[tuple[int, Pair], Target] = {}
    for i, triplets in enumerate(gold):
        pairs = [(a.aspect, o.opinion) for a, o in product(triplets, repeat=2) if a.has_aspect]
        pairs += [unnamed(t.opinion) for t in triplets if with_unnamed]
        classes |= {(i, pair): NO_TRIPLET for pair in pairs}
        classes |= {
            (i, (t.aspect, t.opinion)): Target(label_class(t.label), t.score) for t in triplets
        }
    return classes


def pair_rows(pairs: Iterable[tuple[int, Pair]], sentences: Sequence[Sentence]) -> numpy.ndarray:
    """For each pair: the index of its sentence, its aspect's first and last row in `Words`, its
    opinion's, and the distance between the two. An unnamed aspect has row 0.
    """
    table = []
    for i, ((a_start, a_end), (o_start, o_end)) in pairs:
        rows = sentences[i].rows
        aspect = (rows[a_start], rows[a_end - 1]) if a_start < a_end else (0, 0)
        table.append((i, *aspect, rows[o_start], rows[o_end - 1], o_start - a_start))
    return numpy.array(table, numpy.int64).reshape(-1, _PAIR_COLUMNS)


class SentimentClassifier(nn.Module):
    """Gives a pair its sentiment, or class 0: "none"."""

    def __init__(self, settings: TransitionSettings, *, input_width: int, n_labels: int) -> None:
        super().__init__()
        self.distances = nn.Embedding(DISTANCE_BUCKETS, settings.embedding_width)
        self.hidden = nn.Sequential(
            nn.Dropout(settings.dropout),
            nn.Linear(3 * settings.width + input_width + settings.embedding_width, settings.width),
            nn.ReLU(),
        )
        self.no_aspect = (
            nn.Parameter(torch.randn(settings.width) / 2) if settings.unnamed_aspects else None
        )
        self.output = nn.Linear(settings.width, 1 + n_labels)

    def forward(
        self,
        pairs: Tensor,
        encoder: WordEncoder,
        as_first: Tensor,
        as_last: Tensor,
        summary: Tensor,
    ) -> Tensor:
        """Logits (P, 1 + labels) for the rows that `pair_rows` gives."""
        sentence, a_first, a_last, o_first, o_last, distance = (
            pairs[:, column] for column in range(_PAIR_COLUMNS)
        )
        aspect = encoder.phrases(as_first, as_last, a_first, a_last)
        if self.no_aspect is not None:
            aspect = torch.where((a_first > 0)[:, None], aspect, self.no_aspect)
        opinion = encoder.phrases(as_first, as_last, o_first, o_last)
        distances = self.distances(distance_bucket(distance))
        parts = [aspect, opinion, aspect * opinion, summary[sentence], distances]
        return self.output(self.hidden(torch.cat(parts, 1))).float()
