"""The parser state's vector and the action classifier (section 3.3)."""

from typing import cast

import torch
from torch import Tensor, nn
from torch.nn.functional import linear

from ..base import DISTANCE_BUCKETS, distance_bucket
from .parse import BUFFER, DISTANCE, LEGAL, ROLES
from .settings import TransitionSettings
from .system import N_ROLES, Action

_ILLEGAL = -1e4
_STACK, _BUFFER, _REST = range(3)


class ActionClassifier(nn.Module):
    """An item's memory is its phrase vector, then the stack-LSTM's h and c with it on top.

    The hidden layer is a sum of three shares, each computed no more often than it changes: the
    stack's once for an item, the buffer's once for a word, and the rest at each action.
    """

    legal_flags: Tensor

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
        self.roles = nn.Embedding(N_ROLES**2, embedding)
        self._share_inputs = [4 * width + lstm, width, lstm + 2 * embedding + self.n_actions]
        self.classify = nn.Sequential(
            nn.Dropout(settings.dropout),
            nn.Linear(sum(self._share_inputs), width),
            nn.ReLU(),
            nn.Linear(width, self.n_actions),
        )
        # A row for each value of `State.legal`.
        bits = torch.arange(1 << len(Action))[:, None] >> torch.arange(self.n_actions) & 1
        self.register_buffer("legal_flags", bits.float(), persistent=False)

    def push(self, phrases: Tensor, below: Tensor) -> Tensor:
        """The memory of new items, from that of the items below them."""
        _, hidden, cell = below.split(self.memory_widths, 1)
        return torch.cat([phrases, *self.stack(phrases, (hidden, cell))], 1).float()

    def remember(
        self, actions: Tensor, past: tuple[Tensor, Tensor] | None
    ) -> tuple[Tensor, Tensor]:
        """Advance the LSTM over past actions by one."""
        return self.history(self.actions(actions), past)

    def weigh_stack(self, top: Tensor, second: Tensor, third: Tensor) -> Tensor:
        """The stack's share of the hidden layer, from the memory of its three top items."""
        width, lstm, _ = self.memory_widths
        phrase, below = top[:, :width], second[:, :width]
        parts = [phrase, below, third[:, :width], phrase * below, top[:, width : width + lstm]]
        return self._weigh(torch.cat(parts, 1), _STACK)

    def weigh_buffer(self, words: Tensor) -> Tensor:
        """The buffer's share of the hidden layer, where it begins with each of `words`."""
        return self._weigh(words, _BUFFER)

    def _weigh(self, inputs: Tensor, share: int) -> Tensor:
        dropout, hidden = self.classify[0], cast(nn.Linear, self.classify[1])
        weight = hidden.weight.split(self._share_inputs, 1)[share]
        return linear(dropout(inputs), weight, hidden.bias if share == _REST else None).float()

    def forward(self, features: Tensor, stack: Tensor, buffers: Tensor, history: Tensor) -> Tensor:
        """Logits (K, actions) under the legality mask.

        features: K rows of `Parse.features`.
        stack: Their `weigh_stack`. Any will do for an empty stack, which allows only one action.
        buffers: The `weigh_buffer` of every row in `Words`.
        history: The action LSTM's h.
        """
        *_, activation, output = self.classify
        legal = self.legal_flags[features[:, LEGAL]]
        distances = self.distances(distance_bucket(features[:, DISTANCE]))
        rest = torch.cat([history, distances, self.roles(features[:, ROLES]), legal], 1)
        hidden = activation(stack + buffers[features[:, BUFFER]] + self._weigh(rest, _REST))
        return output(hidden).float().masked_fill(legal == 0, _ILLEGAL)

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
