"""ASTE-Transformer's stages, put together for training and for prediction."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from ..base import Head, Proposals, WordBatch, WordTriplet, label_class, round_scores
from .classifier import PairClassifier
from .layers import linear_blocks
from .losses import contrastive_loss, dice_loss, focal_loss, sentiment_loss
from .overlap import drop_overlapping
from .search import PairSearch, possible_pairs, select_pairs
from .settings import PairSearchSettings
from .spans import SpanEncoder, Spans, enumerate_spans
from .tagger import Tagger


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
    cpu_batch_pieces = 2048  # The span vectors of larger batches fall out of the cache.

    def __init__(self, settings: PairSearchSettings, *, input_width: int, n_labels: int) -> None:
        super().__init__()
        self.settings = settings
        width, dropout = settings.span_width, settings.dropout
        self.tagger = Tagger(input_width)
        self.spans = SpanEncoder(
            input_width=input_width,
            width=width,
            max_width=settings.max_opinion_words,
            boundaries=settings.span_boundaries,
        )
        self.span_classifier = linear_blocks(
            [width, *settings.span_classifier_widths, 1], dropout=dropout
        )
        nn.init.constant_(
            self.span_classifier.get_parameter(f"{len(self.span_classifier) - 1}.bias"), -3.0
        )
        self.search = PairSearch([width, *settings.search_widths], dropout=dropout)
        self.classifier = PairClassifier(
            span_width=width,
            summary_width=input_width,
            distance_width=settings.distance_width,
            width=settings.pair_width,
            layers=settings.pair_layers if settings.pair_transformer else 0,
            heads=settings.pair_heads,
            n_labels=n_labels,
            dropout=dropout,
        )

    def can_express(self, triplet: WordTriplet) -> bool:
        start, end = triplet.opinion
        return end - start <= self.settings.max_opinion_words and super().can_express(triplet)

    def find_candidates(self, batch: WordBatch, gold_aspects: Tensor | None = None) -> Candidates:
        emissions = self.tagger(batch)
        aspects = self.tagger.propose_aspects(
            batch, emissions, spare=self.settings.spare_aspects, gold=gold_aspects
        )
        opinions = enumerate_spans(batch.is_content, self.settings.max_opinion_words)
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
        logits = self.classifier(
            aspects=found.aspect_vectors[sentence, aspect],
            opinions=found.opinion_vectors[sentence, opinion],
            summary=batch.summary[sentence],
            distance=torch.where(o_start >= a_end, o_start - a_end + 1, o_end - a_start - 1),
            sentence=sentence,
        )
        return logits, torch.stack([sentence, a_start, a_end, o_start, o_end], 1)

    def decode(self, batch: WordBatch, threshold: float) -> list[list[WordTriplet]]:
        found = self.find_candidates(batch)
        logits, rows = self.classify(batch, found, self.select(found, self.settings.tau))
        scores, labels = logits.float().softmax(1)[:, 1:].max(1)
        shown = round_scores(scores)
        kept = shown >= threshold
        results: list[list[WordTriplet]] = [[] for _ in range(len(batch.mask))]
        for row, label, score in zip(
            rows[kept].tolist(), labels[kept].tolist(), shown[kept].tolist(), strict=True
        ):
            results[row[0]].append(WordTriplet((row[1], row[2]), (row[3], row[4]), label, score))
        return [drop_overlapping(triplets) for triplets in results]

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
        rows = torch.tensor(
            [
                (i, *t.aspect, *t.opinion, label_class(t.label))
                for i, ts in enumerate(gold)
                for t in ts
            ],
            dtype=torch.long,
            device=batch.mask.device,
        ).view(-1, 6)
        found = self.find_candidates(batch, gold_aspects=rows[:, :3])
        classes, valid_spans = _place_gold(rows, found)
        is_gold = classes != 0

        span_logits = self.span_classifier(found.opinion_vectors[found.opinions.mask])[:, 0]
        matching = sum(
            contrastive_loss(
                *sides,
                anchor=settings.anchor,
                temperature=settings.temperature,
                negatives=settings.hard_negatives,
            )
            for sides in (
                (found.similarity, found.possible, is_gold),
                (found.similarity.mT, found.possible.mT, is_gold.mT),
            )
        )
        chosen = self.select(found, settings.train_tau) | is_gold
        logits, _ = self.classify(batch, found, chosen)
        return (
            settings.crf_weight * self.tagger.loss(found.emissions, batch.mask, gold)
            + settings.span_weight * dice_loss(span_logits, valid_spans[found.opinions.mask])
            + settings.matching_weight * matching
            + settings.triplet_weight
            * focal_loss(logits, classes[chosen], gamma=settings.focal_gamma)
            + settings.sentiment_weight * sentiment_loss(logits, classes[chosen])
        )


def _place_gold(rows: Tensor, found: Candidates) -> tuple[Tensor, Tensor]:
    """Each candidate pair's class (B, A, S), and which spans are gold phrases (B, S)."""
    sentence = rows[:, 0]

    def match(spans: Spans, column: int) -> Tensor:
        starts, ends = rows[:, column, None], rows[:, column + 1, None]
        return (
            spans.mask[sentence]
            & (spans.starts[sentence] == starts)
            & (spans.ends[sentence] == ends)
        )

    aspects, opinions = match(found.aspects, 1), match(found.opinions, 3)
    classes = torch.zeros_like(found.possible, dtype=torch.long)
    classes[sentence, aspects.byte().argmax(1), opinions.byte().argmax(1)] = rows[:, 5]
    phrases = (opinions | match(found.opinions, 1)).float()
    valid = torch.zeros_like(found.opinions.mask, dtype=torch.float).index_add(0, sentence, phrases)
    return classes, valid.clamp(max=1)
