"""ASTE-Transformer's stages, put together for training and for prediction."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from ..base import SURE, Head, Proposals, WordBatch, WordTriplet
from ..losses import sentiment_loss
from .classifier import PairClassifier
from .context import PairContext
from .layers import linear_blocks
from .losses import contrastive_loss, dice_loss, focal_loss
from .overlap import drop_overlapping
from .search import PairSearch, possible_pairs, select_pairs
from .settings import PairSearchSettings
from .spans import SpanEncoder, Spans, enumerate_spans
from .tagger import Tagger, opinion_likelihood
from .targets import gold_rows, place_gold


class Candidates(NamedTuple):
    """A aspects and S opinions for each of B sentences."""

    emissions: Tensor  # (B, N, 5)
    aspects: Spans
    opinions: Spans
    aspect_vectors: Tensor  # (B, A, span_width)
    opinion_vectors: Tensor  # (B, S, span_width)
    similarity: Tensor  # (B, A, S)
    possible: Tensor  # (B, A, S)


class PairSearchHead(Head):
    label_layer = "classifier.output"
    cpu_batch_pieces = 4096  # The span vectors of larger batches fall out of the cache.

    def __init__(self, settings: PairSearchSettings, *, input_width: int, n_labels: int) -> None:
        super().__init__()
        self.settings = settings
        width, dropout = settings.span_width, settings.dropout
        self.tagger = Tagger(input_width)
        self.spans = SpanEncoder(
            input_width=input_width,
            width=width,
            boundaries=settings.span_boundaries,
        )
        self.span_classifier = linear_blocks(
            [width, *settings.span_classifier_widths, 1], dropout=dropout
        )
        nn.init.constant_(
            self.span_classifier.get_parameter(f"{len(self.span_classifier) - 1}.bias"), -3.0
        )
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

    def find_candidates(self, batch: WordBatch, gold_aspects: Tensor | None = None) -> Candidates:
        emissions = self.tagger(batch)
        aspects = self.tagger.propose_aspects(
            batch, emissions, spare=self.settings.spare_aspects, gold=gold_aspects
        )
        edges = batch.is_content
        if self.settings.opinion_floor and not self.training:
            edges = edges & (opinion_likelihood(emissions) >= self.settings.opinion_floor)
        opinions = enumerate_spans(edges, self.settings.max_opinion_words)
        vectors = self.spans(batch, aspects, opinions)
        similarity, possible = self.search(*vectors), possible_pairs(aspects, opinions)
        return Candidates(
            emissions, aspects, opinions, vectors[0], vectors[1], similarity, possible
        )

    def select(self, found: Candidates, tau: float) -> Tensor:
        per_aspect = self.settings.opinions_per_aspect
        return select_pairs(found.similarity, found.possible, tau=tau, per_aspect=per_aspect)

    def classify(
        self, batch: WordBatch, found: Candidates, chosen: Tensor
    ) -> tuple[Tensor, Tensor]:
        """Logits for the chosen pairs, and their rows of (sentence, aspect span, opinion span)."""
        sentence, aspect, opinion = chosen.nonzero(as_tuple=True)
        a_start, a_end = (edge[sentence, aspect] for edge in found.aspects[:2])
        o_start, o_end = (edge[sentence, opinion] for edge in found.opinions[:2])
        rows = torch.stack([sentence, a_start, a_end, o_start, o_end], 1)
        aspects = found.aspect_vectors[sentence, aspect]
        opinions = found.opinion_vectors[sentence, opinion]
        logits = self.classifier(
            aspects=aspects,
            opinions=opinions,
            summary=batch.summary[sentence],
            distance=torch.where(o_start >= a_end, o_start - a_end + 1, o_end - a_start - 1),
            context=self.context(batch, rows, aspects, opinions)
            if self.context
            else aspects[:, :0],
            sentence=sentence,
        )
        return logits, rows

    def decode(self, batch: WordBatch, threshold: float) -> list[list[WordTriplet]]:
        return [drop_overlapping(triplets) for triplets in self.score_pairs(batch, threshold)]

    def score_pairs(self, batch: WordBatch, threshold: float) -> list[list[WordTriplet]]:
        """As `decode`, with every rival way to cut the same words."""
        found = self.find_candidates(batch)
        logits, rows = self.classify(batch, found, self.select(found, self.settings.tau))
        scores, labels = logits.float().softmax(1)[:, 1:].max(1)
        shown = self.calibration(scores)
        kept = shown >= threshold
        results: list[list[WordTriplet]] = [[] for _ in range(len(batch.mask))]
        for row, label, score in zip(
            rows[kept].tolist(), labels[kept].tolist(), shown[kept].tolist(), strict=True
        ):
            results[row[0]].append(WordTriplet((row[1], row[2]), (row[3], row[4]), label, score))
        return results

    def propose(self, batch: WordBatch) -> Proposals:
        found = self.find_candidates(batch)
        starts, ends, mask = found.aspects
        aspects = torch.stack([mask.nonzero()[:, 0], starts[mask], ends[mask]], 1).tolist()
        _, pairs = self.classify(batch, found, self.select(found, self.settings.tau))
        return Proposals(
            [(i, (start, end)) for i, start, end in aspects],
            [(row[0], (row[1], row[2]), (row[3], row[4])) for row in pairs.tolist()],
        )

    def loss(self, batch: WordBatch, gold: list[list[WordTriplet]]) -> Tensor:
        settings = self.settings
        rows, scores = gold_rows(gold, batch.mask.device)
        found = self.find_candidates(batch, gold_aspects=rows[:, :3])
        targets = place_gold(rows, scores, found.aspects, found.opinions)
        # A teacher's doubtful triplets teach the last classifier alone.
        is_gold = targets.scores >= SURE
        searched = found.possible & (is_gold | (targets.classes == 0))
        sure = [[triplet for triplet in triplets if triplet.score >= SURE] for triplets in gold]

        span_logits = self.span_classifier(found.opinion_vectors[found.opinions.mask])[:, 0]
        matching = sum(
            contrastive_loss(
                *sides,
                anchor=settings.anchor,
                temperature=settings.temperature,
                negatives=settings.hard_negatives,
            )
            for sides in (
                (found.similarity, searched, is_gold),
                (found.similarity.mT, searched.mT, is_gold.mT),
            )
        )
        # Gold phrases that are wrongly paired are the classifier's hardest cases.
        crossed = is_gold.any(2, keepdim=True) & is_gold.any(1, keepdim=True) & found.possible
        chosen = self.select(found, settings.train_tau) | crossed | (targets.classes != 0)
        logits, _ = self.classify(batch, found, chosen)
        classes, scores = targets.classes[chosen], targets.scores[chosen]
        return (
            settings.crf_weight * self.tagger.loss(found.emissions, batch.mask, sure)
            + settings.span_weight * dice_loss(span_logits, targets.phrases[found.opinions.mask])
            + settings.matching_weight * matching
            + settings.triplet_weight
            * focal_loss(logits, classes, scores, gamma=settings.focal_gamma)
            + settings.sentiment_weight * sentiment_loss(logits, classes, scores)
        )
