"""The parser state's vector and the action classifier (section 3.3)."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from ..base import DISTANCE_BUCKETS, distance_bucket
from .parse import BUFFER, DISTANCE, LEGAL, N_ROLE_PAIRS, ROLES, TOP_NODES
from .settings import TransitionSettings
from .system import Action
from .words import Words

_ILLEGAL = -1e4


class ActionClassifier(nn.Module):
    """A node's memory is its phrase vector, then the stack-LSTM's h and c with it on top."""

    def __init__(self, settings: TransitionSettings) -> None:
        super().__init__()
        width, lstm, embedding = settings.width, settings.lstm_width, settings.embedding_width
        self.memory_widths = [width, lstm, lstm]
        self.n_actions = len(Action) if settings.unnamed_aspects else int(Action.NO_ASPECT)
        self.start = self.n_actions  # What the action LSTM reads before the first action.
        self.stack = nn.LSTMCell(width, lstm)
        self.actions = nn.Embedding(self.n_actions + 1, embedding)
        self.history = nn.LSTMCell(embedding, lstm)
        self.distances = nn.Embedding(DISTANCE_BUCKETS, embedding)
        self.roles = nn.Embedding(N_ROLE_PAIRS, embedding)
        self.classify = nn.Sequential(
            nn.Dropout(settings.dropout),
            nn.Linear(5 * width + 2 * lstm + 2 * embedding + self.n_actions, width),
            nn.ReLU(),
            nn.Linear(width, self.n_actions),
        )

    def push(self, phrases: Tensor, below: Tensor) -> Tensor:
        """The memory of new nodes, from that of the nodes below them."""
        _, hidden, cell = below.split(self.memory_widths, 1)
        return torch.cat([phrases, *self.stack(phrases, (hidden, cell))], 1).float()

    def remember(
        self, actions: Tensor, past: tuple[Tensor, Tensor] | None
    ) -> tuple[Tensor, Tensor]:
        """Advance the LSTM over past actions by one."""
        return self.history(self.actions(actions), past)

    def forward(self, features: Tensor, words: Words, memory: Tensor, history: Tensor) -> Tensor:
        """Logits (K, actions) under the legality mask, for K rows of `Parse.features`."""
        return self.score(features, words, memory[features[:, TOP_NODES]].unbind(1), history)

    def score(
        self, features: Tensor, words: Words, nodes: Sequence[Tensor], history: Tensor
    ) -> Tensor:
        """As `forward`, from the memory of the three top `nodes`."""
        width, lstm, _ = self.memory_widths
        legal = features[:, LEGAL.start : LEGAL.start + self.n_actions].float()
        top, second, third = (node[:, :width] for node in nodes)
        parts = [
            top,
            second,
            third,
            top * second,
            nodes[0][:, width : width + lstm],
            words.as_buffer[features[:, BUFFER]],
            history,
            self.distances(distance_bucket(features[:, DISTANCE])),
            self.roles(features[:, ROLES]),
            legal,
        ]
        return self.classify(torch.cat(parts, 1)).float().masked_fill(legal == 0, _ILLEGAL)

    def contrastive_loss(self, logits: Tensor, gold: Tensor) -> Tensor:
        """Equation 9, with the prediction embedded as the probability-weighted sum of actions.

        Its sum over all K gold actions has one distinct term for each action, so it is linear in K.
        """
        embeddings = self.actions.weight[: self.n_actions]
        predicted = nn.functional.normalize(logits.softmax(1) @ embeddings, dim=1)
        cosines = (predicted @ nn.functional.normalize(embeddings, dim=1).T).float()
        counts = torch.bincount(gold, minlength=self.n_actions)
        return (
            (cosines.exp() * counts).sum(1).log() - cosines.gather(1, gold[:, None])[:, 0]
        ).mean()
