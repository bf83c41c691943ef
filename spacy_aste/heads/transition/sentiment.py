import torch
from torch import Tensor, nn

from ..base import DISTANCE_BUCKETS, distance_bucket
from .settings import TransitionSettings
from .system import Pair
from .words import WordEncoder, Words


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
        self.output = nn.Linear(settings.width, 1 + n_labels)

    def forward(
        self, pairs: list[tuple[int, Pair]], *, encoder: WordEncoder, words: Words, summary: Tensor
    ) -> Tensor:
        """Logits (P, 1 + labels) for pairs, each given with the index of its sentence."""
        rows = summary.new_tensor([(i, *a, *o) for i, (a, o) in pairs], dtype=torch.long).view(
            -1, 5
        )
        spans = rows[:, 1:] + rows[:, :1] * words.stride
        aspect = encoder.phrases(words, spans[:, 0], spans[:, 1] - 1)
        opinion = encoder.phrases(words, spans[:, 2], spans[:, 3] - 1)
        distance = self.distances(distance_bucket(spans[:, 2] - spans[:, 0]))
        parts = [aspect, opinion, aspect * opinion, summary[rows[:, 0]], distance]
        return self.output(self.hidden(torch.cat(parts, 1))).float()
