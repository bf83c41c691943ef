"""The paper's first stage: a CRF proposes the aspects, and any short span may be an opinion."""

from torch import Tensor, nn

from ..base import WordBatch
from .head import Candidates, PairSearchHead
from .layers import linear_blocks
from .losses import dice_loss
from .search import select_pairs
from .settings import PairSearchSettings
from .spans import enumerate_spans
from .tagger import Tagger, opinion_likelihood
from .targets import Gold, mark_phrases


class TaggedHead(PairSearchHead):
    def __init__(self, settings: PairSearchSettings, *, input_width: int, n_labels: int) -> None:
        super().__init__(settings, input_width=input_width, n_labels=n_labels)
        self.tagger = Tagger(input_width)
        self.span_classifier = linear_blocks(
            [settings.span_width, *settings.span_classifier_widths, 1], dropout=settings.dropout
        )
        nn.init.constant_(
            self.span_classifier.get_parameter(f"{len(self.span_classifier) - 1}.bias"), -3.0
        )

    def find_candidates(self, batch: WordBatch, gold: Gold | None = None) -> Candidates:
        settings, emissions = self.settings, self.tagger(batch)
        aspects = self.tagger.propose_aspects(
            batch, emissions, spare=settings.spare_aspects, gold=gold and gold.named_aspects()
        )
        edges = batch.is_content
        if settings.opinion_floor and not self.training:
            edges = edges & (opinion_likelihood(emissions) >= settings.opinion_floor)
        opinions = enumerate_spans(edges, settings.max_opinion_words)
        widest = max(int((spans.ends - spans.starts).max()) for spans in (aspects, opinions))
        return self.pair_up(batch, emissions, aspects, opinions, widest=widest)

    def select(self, found: Candidates, tau: float | Tensor, batch: WordBatch) -> Tensor:
        per_aspect = self.settings.opinions_per_aspect
        return select_pairs(found.similarity, found.possible, tau=tau, per_aspect=per_aspect)

    def span_loss(self, batch: WordBatch, found: Candidates, gold: Gold) -> Tensor:
        real = found.opinions.mask
        logits = self.span_classifier(found.opinion_vectors[real])[:, 0]
        spans = dice_loss(logits, mark_phrases(gold, found.opinions)[real])
        tags = self.tagger.loss(found.emissions, batch.mask, gold.triplets)
        return self.settings.crf_weight * tags + self.settings.span_weight * spans
