"""ASTE-Transformer's stages, put together for training and for prediction."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import torch
from numpy import ndarray
from torch import Tensor, nn

from ..base import Head, Proposals, RunStage, WordBatch, WordTriplet, to_host
from ..losses import focal_loss, sentiment_loss
from .classifier import PairClassifier
from .context import PairContext
from .losses import contrastive_loss
from .overlap import drop_overlapping
from .pairs import Pairs, group_pairs
from .search import PairSearch, possible_pairs
from .settings import PairSearchSettings
from .spans import SpanEncoder, Spans
from .targets import Gold, Targets, gather_gold, place_gold


class Candidates(NamedTuple):
    """A aspects and S opinions for each of B sentences. The unnamed aspect, if any, is first."""

    emissions: Tensor  # What the first stage says of each word.
    aspects: Spans
    opinions: Spans
    aspect_vectors: Tensor  # (B, A, span_width)
    opinion_vectors: Tensor  # (B, S, span_width)
    similarity: Tensor  # (B, A, S)
    possible: Tensor  # (B, A, S)


class PairSearchHead(Head):
    """All but the first stage, which proposes the spans."""

    label_layer = "classifier.output"
    cpu_batch_pieces = 4096  # The span vectors of larger batches fall out of the cache.

    def __init__(self, settings: PairSearchSettings, *, input_width: int, n_labels: int) -> None:
        super().__init__()
        self.settings = settings
        self.finds_unnamed = settings.unnamed_aspects
        width, dropout = settings.span_width, settings.dropout
        self.spans = SpanEncoder(
            input_width=input_width, width=width, boundaries=settings.span_boundaries
        )
        self.no_aspect = nn.Parameter(torch.randn(width)) if settings.unnamed_aspects else None
        self.search = PairSearch([width, *settings.search_widths], dropout=dropout)
        self.context = None
        if settings.context_width:
            self.context = PairContext(
                input_width=input_width, span_width=width, width=settings.context_width
            )
        self.classifier = PairClassifier(
            span_width=width,
            summary_width=input_width,
            distance_width=settings.distance_width,
            context_width=2 * settings.context_width,
            width=settings.pair_width,
            layers=settings.pair_layers if settings.pair_transformer else 0,
            heads=settings.pair_heads,
            n_labels=n_labels,
            dropout=dropout,
        )

    @property
    def max_opinion_words(self) -> int:
        return self.settings.max_opinion_words

    @property
    def cutoff(self) -> float:
        return self.settings.tau

    @abstractmethod
    def find_candidates(self, batch: WordBatch, gold: Gold | None = None) -> Candidates:
        """In training, `gold` adds phrases that the first stage may have missed."""

    @abstractmethod
    def select(self, found: Candidates, tau: float | Tensor, batch: WordBatch) -> Tensor:
        """(B, A, S), true for the pairs that go on to the classifier."""

    @abstractmethod
    def span_loss(self, batch: WordBatch, found: Candidates, gold: Gold) -> Tensor:
        """The first stage's loss."""

    def pair_up(
        self, batch: WordBatch, emissions: Tensor, aspects: Spans, opinions: Spans, *, widest: int
    ) -> Candidates:
        """Give proposed spans, of at most `widest` words, their vectors and similarities."""
        aspect_vectors, opinion_vectors = self.spans(batch, aspects, opinions, widest=widest)
        if self.no_aspect is not None:
            aspects = aspects.with_unnamed()
            unnamed = self.no_aspect.to(aspect_vectors.dtype).expand_as(aspect_vectors[:, :1])
            aspect_vectors = torch.cat([unnamed, aspect_vectors], 1)
        similarity = self.search(aspect_vectors, opinion_vectors)
        possible = possible_pairs(aspects, opinions)
        return Candidates(
            emissions, aspects, opinions, aspect_vectors, opinion_vectors, similarity, possible
        )

    def predicted_pairs(
        self, found: Candidates, tau: float | Tensor, batch: WordBatch
    ) -> Iterable[Pairs]:
        return group_pairs(self.select(found, tau, batch))

    def classify(self, batch: WordBatch, found: Candidates, pairs: Pairs) -> Tensor:
        """Logits (G, P, 1 + labels)."""
        edges = pairs.edges(found.aspects, found.opinions)
        aspects = found.aspect_vectors[pairs.sentence, pairs.aspect]
        opinions = found.opinion_vectors[pairs.sentence, pairs.opinion]
        context = aspects[..., :0]
        if self.context is not None:
            context = self.context(batch.vectors[pairs.sentence[:, 0]], edges, aspects, opinions)
        return self.classifier(
            aspects=aspects,
            opinions=opinions,
            summary=batch.summary[pairs.sentence],
            distance=edges.distance(),
            context=context,
            mask=pairs.mask,
        )

    def judge(self, batch: WordBatch, found: Candidates, pairs: Pairs) -> Tensor:
        """(G, P, 7): each pair's sentence, four edges, label and probability (-1 on padding).

        They are one tensor, so that a GPU is waited for once.
        """
        best, labels = self.classify(batch, found, pairs).float().softmax(2)[..., 1:].max(2)
        edges = pairs.edges(found.aspects, found.opinions)
        columns = [pairs.sentence.expand_as(labels), *edges, labels]
        rows = torch.stack(columns, 2) * pairs.mask[..., None]
        return torch.cat([rows.float(), best.masked_fill(~pairs.mask, -1)[..., None]], 2)

    def begin(self, batch: WordBatch, cutoff: float | Tensor) -> tuple[Tensor, ...]:
        """The rows of `judge` for all pairs whose similarity exceeds τ, which is `cutoff`."""
        found = self.find_candidates(batch)
        groups = self.predicted_pairs(found, cutoff, batch)
        rows = [self.judge(batch, found, pairs).flatten(0, 1) for pairs in groups]
        return (torch.cat(rows) if rows else torch.zeros(0, 7),)

    def finish(
        self, begun: Sequence[ndarray], size: int, threshold: float, run: RunStage
    ) -> list[list[WordTriplet]]:
        return list(map(drop_overlapping, self._read_pairs(begun[0], size, threshold)))

    def _read_pairs(self, judged: ndarray, size: int, threshold: float) -> list[list[WordTriplet]]:
        """With every rival reading of the same words."""
        judged = judged[judged[:, -1] >= 0]
        scores = self.calibration(judged[:, -1])
        kept = scores >= threshold
        rows = zip(judged[kept, :-1].astype(int).tolist(), scores[kept].tolist(), strict=True)
        results: list[list[WordTriplet]] = [[] for _ in range(size)]
        for (sentence, a_start, a_end, o_start, o_end, label), score in rows:
            results[sentence].append(WordTriplet((a_start, a_end), (o_start, o_end), label, score))
        return results

    def propose(self, batch: WordBatch) -> Proposals:
        starts, ends, mask = self.find_candidates(batch).aspects
        mask = mask & (starts < ends)
        aspects = torch.stack([mask.nonzero()[:, 0], starts[mask], ends[mask]], 1).tolist()
        [judged] = to_host(self.begin(batch, self.cutoff))
        scored = enumerate(self._read_pairs(judged, len(mask), threshold=0))
        return Proposals(
            [(i, (start, end)) for i, start, end in aspects],
            [
                (i, triplet.aspect, triplet.opinion)
                for i, triplets in scored
                for triplet in triplets
            ],
        )

    def loss(self, batch: WordBatch, gold: list[list[WordTriplet]]) -> Tensor:
        settings, flat = self.settings, gather_gold(gold, batch.mask.device)
        found = self.find_candidates(batch, flat)
        targets = place_gold(flat, found.aspects, found.opinions, exactly=not settings.ranked_spans)
        matching = sum(
            contrastive_loss(
                *sides,
                anchor=settings.anchor,
                temperature=settings.temperature,
                negatives=settings.hard_negatives,
            )
            for sides in (
                (found.similarity, found.possible, targets.scores),
                (found.similarity.mT, found.possible.mT, targets.scores.mT),
            )
        )
        return (
            self.span_loss(batch, found, flat)
            + settings.matching_weight * matching
            + self._classifier_loss(batch, found, targets)
        )

    def _classifier_loss(self, batch: WordBatch, found: Candidates, targets: Targets) -> Tensor:
        settings, is_gold = self.settings, targets.classes != 0
        # Gold phrases that are wrongly paired are the classifier's hardest cases.
        crossed = is_gold.any(2, keepdim=True) & is_gold.any(1, keepdim=True)
        chosen = self.select(found, settings.train_tau, batch) | (crossed & found.possible)
        groups = [
            (
                self.classify(batch, found, pairs)[pairs.mask],
                pairs.pick(targets.classes)[pairs.mask],
                pairs.pick(targets.scores)[pairs.mask],
            )
            for pairs in group_pairs(chosen)
        ]
        if not groups:
            return targets.scores.new_zeros(())
        logits, classes, scores = map(torch.cat, zip(*groups, strict=True))
        return settings.triplet_weight * focal_loss(
            logits, classes, scores, gamma=settings.focal_gamma
        ) + settings.sentiment_weight * sentiment_loss(logits, classes, scores)
