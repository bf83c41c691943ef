from collections.abc import Iterable

import numpy
import torch
from torch import Tensor, nn

from ..base import DISTANCE_BUCKETS, distance_bucket
from .settings import TransitionSettings
from .system import Pair
from .words import WordEncoder, Words


def pair_rows(pairs: Iterable[tuple[int, Pair]]) -> numpy.ndarray:
    """(P, 5): the index of each pair's sentence, and its four edges."""
    return numpy.array([(i, *a, *o) for i, (a, o) in pairs], numpy.int64).reshape(-1, 5)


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
        self, pairs: Tensor, *, encoder: WordEncoder, words: Words, summary: Tensor
    ) -> Tensor:
        """Logits (P, 1 + labels) for the rows that `pair_rows` gives."""
        sentence, *edges = (pairs[:, column] for column in range(5))
        a_start, a_end, o_start, o_end = (edge + sentence * words.stride for edge in edges)
        aspect = encoder.phrases(words, a_start, a_start.maximum(a_end - 1))
        if self.no_aspect is not None:
            aspect = torch.where((a_start < a_end)[:, None], aspect, self.no_aspect)
        opinion = encoder.phrases(words, o_start, o_end - 1)
        distance = self.distances(distance_bucket(o_start - a_start))
        parts = [aspect, opinion, aspect * opinion, summary[sentence], distance]
        return self.output(self.hidden(torch.cat(parts, 1))).float()
