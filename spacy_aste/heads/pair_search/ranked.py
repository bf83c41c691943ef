"""A first stage that keeps a fixed number of phrases, of which no two overlap.

Every shape follows from the sentence's length, so prediction never waits for a device. And with
one candidate for each phrase, no score is split among rival ways to cut it.
"""

from collections.abc import Iterable
from typing import TypeVar

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, pad, softplus

from ..base import WordBatch, WordTriplet
from .head import Candidates, PairSearchHead
from .pairs import Edges, Pairs
from .settings import PairSearchSettings
from .spans import Spans
from .targets import Gold

_IMPOSSIBLE = -1e4
# Gold phrases replace the model's own in this share of the training sentences.
_GUIDED_SHARE = 0.5

Size = TypeVar("Size", int, Tensor)


def phrase_room(words: Size) -> Size:
    """A list with commas has a phrase for every two words."""
    return words // 2 + 2


def pair_room(words: Size) -> Size:
    return words // 2 + 5


class RankedHead(PairSearchHead):
    """For each role, aspect or opinion, a word may begin a phrase, and may go on with one."""

    gpu_batch_pieces = 131072
    traced_settings = ("max_opinion_words", "opinion_floor", "temperature", "pair_heads")

    def __init__(self, settings: PairSearchSettings, *, input_width: int, n_labels: int) -> None:
        super().__init__(settings, input_width=input_width, n_labels=n_labels)
        self.emit = nn.Linear(input_width, 4)
        nn.init.constant_(self.emit.bias, -2.0)

    def can_express(self, triplet: WordTriplet) -> bool:
        start, end = triplet.aspect
        return end - start <= self.max_opinion_words and super().can_express(triplet)

    def find_candidates(self, batch: WordBatch, gold: Gold | None = None) -> Candidates:
        widest = self.settings.max_opinion_words
        emissions = self.emit(batch.vectors).float().transpose(1, 2)
        with torch.no_grad():
            begins, goes_on = emissions.chunk(2, 1)
            scores = _log_sigmoid(begins)[..., None] + _length_scores(goes_on, batch, widest)
            if gold is not None:
                weights = _gold_weights(gold, scores)
                is_guided = torch.rand_like(scores[:, :1, :1, :1]) < _GUIDED_SHARE
                scores = scores.masked_fill(is_guided & (weights > torch.rand_like(scores)), 0)
            best = best_spans(scores, batch.mask.sum(1), floor=self.settings.opinion_floor)
        aspects, opinions = (Spans(*(part[:, role] for part in best)) for role in range(2))
        return self.pair_up(batch, emissions, aspects, opinions, widest=widest)

    def select(self, found: Candidates, tau: float | Tensor, batch: WordBatch) -> Tensor:
        pairs = self._best_pairs(found, tau, batch)
        chosen = torch.zeros_like(found.possible)
        return chosen.index_put_((pairs.sentence, pairs.aspect, pairs.opinion), pairs.mask)

    def predicted_pairs(
        self, found: Candidates, tau: float | Tensor, batch: WordBatch
    ) -> Iterable[Pairs]:
        return [self._best_pairs(found, tau, batch)]

    def _best_pairs(self, found: Candidates, tau: float | Tensor, batch: WordBatch) -> Pairs:
        """Similar pairs of near phrases come first, and those of likely phrases."""
        aspects, opinions = found.aspects, found.opinions
        distance = Edges(
            aspects.starts[:, :, None],
            aspects.ends[:, :, None],
            opinions.starts[:, None],
            opinions.ends[:, None],
        ).distance()
        aspect_begins, opinion_begins = _log_sigmoid(found.emissions[:, :2]).unbind(1)
        is_named = aspects.starts < aspects.ends
        likely_aspect = torch.where(is_named, aspect_begins.gather(1, aspects.starts), -1.0)
        ranks = (
            found.similarity / self.settings.temperature
            + likely_aspect[:, :, None]
            + opinion_begins.gather(1, opinions.starts)[:, None]
            - distance.abs().float().log1p() / 2
        )
        ranks = ranks.masked_fill(~(found.possible & (found.similarity > tau)), _IMPOSSIBLE)
        length, n_opinions = batch.mask.shape[1], ranks.shape[2]
        ranks, cells = _best(ranks.flatten(1), pair_room(length))
        mask = (ranks > _IMPOSSIBLE) & _first(pair_room(batch.mask.sum(1)), ranks)
        sentence = torch.arange(ranks.shape[0], device=ranks.device)[:, None]
        aspect = cells.div(n_opinions, rounding_mode="trunc")
        return Pairs(sentence, aspect, cells - aspect * n_opinions, mask)

    def span_loss(self, batch: WordBatch, found: Candidates, gold: Gold) -> Tensor:
        begins, goes_on = found.emissions.chunk(2, 1)
        lengths = _length_scores(goes_on, batch, self.settings.max_opinion_words)
        weights = _gold_weights(gold, lengths) * (lengths > _IMPOSSIBLE)
        starting = binary_cross_entropy_with_logits(
            begins, weights.sum(3).clamp(max=1), batch.is_content[:, None].float(), reduction="sum"
        )
        return self.settings.span_weight * (starting - (weights * lengths).sum()) / len(begins)


def _length_scores(goes_on: Tensor, batch: WordBatch, widest: int) -> Tensor:
    """(B, 2, N, W): log p(a phrase has w + 1 words, given that it begins at word n)."""
    length, device = goes_on.shape[2], goes_on.device
    last = torch.arange(length, device=device)[:, None] + torch.arange(widest, device=device)
    fits, last = last < length, last.clamp(max=length - 1)
    totals = _log_sigmoid(goes_on).cumsum(2)
    ends = pad((_log_sigmoid(-goes_on) * batch.mask[:, None])[..., 1:], (0, 1))
    scores = (totals + ends)[:, :, last] - totals[..., None]
    usable = fits & batch.is_content[:, :, None] & batch.is_content[:, last]
    return scores.masked_fill(~usable[:, None], _IMPOSSIBLE)


def best_spans(scores: Tensor, lengths: Tensor, *, floor: float) -> Spans:
    """From log-probabilities (B, 2, N, W), the spans that beat all overlapping ones, in order."""
    scores, extra_words = scores.max(3)
    starts = torch.arange(scores.shape[2], device=scores.device)
    ends = starts + extra_words + 1
    overlap = (starts[:, None] < ends[:, :, None]) & (starts < ends[..., None])
    is_beaten = (overlap & (scores[:, :, None] > scores[..., None])).any(3)
    scores = scores.masked_fill(is_beaten, _IMPOSSIBLE)
    scores, starts = _best(scores, phrase_room(scores.shape[2]))
    mask = (scores.exp() > floor) & _first(phrase_room(lengths), scores)[:, None]
    return Spans(starts, torch.where(mask, ends.gather(2, starts), starts + 1), mask)


def _log_sigmoid(logits: Tensor) -> Tensor:
    """PyTorch's own is exported as the logarithm of a sigmoid, which can reach minus infinity."""
    return -softplus(-logits)


def _best(scores: Tensor, most: int) -> tuple[Tensor, Tensor]:
    """While tracing, sizes are symbols, and `min` would fix one of them for good."""
    return scores.topk(torch.sym_min(most, scores.shape[-1]))


def _first(counts: Tensor, like: Tensor) -> Tensor:
    """A sentence's room follows its own length, so that padding changes nothing."""
    return torch.arange(like.shape[-1], device=like.device) < counts[:, None]


def _gold_weights(gold: Gold, like: Tensor) -> Tensor:
    """(B, 2, N, W): how likely each span is to be a gold phrase."""
    weights, edges = torch.zeros_like(like), gold.edges
    roles = (edges.aspect_start, edges.aspect_end), (edges.opinion_start, edges.opinion_end)
    for role, (start, end) in enumerate(roles):
        fits = (start < end) & (end - start <= like.shape[3])
        cells = gold.sentence, start, (end - start - 1) * fits
        weights[:, role].index_put_(cells, gold.scores * fits, accumulate=True)
    return weights.clamp(max=1)
