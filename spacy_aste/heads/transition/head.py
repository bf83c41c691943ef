"""Trans-ASTE's parser and sentiment classifier, put together for training and for prediction."""

from itertools import product
from typing import NamedTuple

import numpy
import torch
from torch import Tensor, nn

from ..base import Head, Proposals, WordBatch, WordTriplet
from ..losses import label_class, pair_losses, sentiment_loss
from .actions import ActionClassifier
from .decoding import Decoded, run_parser
from .forcing import Route, force_routes
from .oracle import compatible_pairs, oracle_actions
from .parse import Sentence
from .sentiment import SentimentClassifier
from .settings import TransitionSettings
from .system import Pair, unnamed
from .words import WordEncoder, Words


class _Target(NamedTuple):
    label_class: int
    score: float


_NONE = _Target(0, 1.0)


class TransitionHead(Head):
    label_layer = "sentiment.output"
    cpu_batch_pieces = 6144  # Each parser step has a fixed cost, which many sentences share.

    def __init__(self, settings: TransitionSettings, *, input_width: int, n_labels: int) -> None:
        super().__init__()
        self.settings = settings
        self.reads_graph = settings.graph
        self.finds_unnamed = settings.unnamed_aspects
        # Most words are in no phrase, and each would cost the parser two actions.
        self.in_phrase = nn.Linear(input_width, 1) if settings.word_floor else None
        self.words = WordEncoder(settings, input_width=input_width)
        self.actions = ActionClassifier(settings)
        self.sentiment = SentimentClassifier(settings, input_width=input_width, n_labels=n_labels)

    def parse(self, batch: WordBatch, words: Words) -> list[Decoded]:
        return run_parser(self.actions, self.words, words, self._sentences(batch))

    def _sentences(self, batch: WordBatch, needed: Tensor | None = None) -> list[Sentence]:
        """Words that are unlikely to be in a phrase are skipped, unless they are `needed`."""
        skipped = torch.zeros_like(batch.mask)
        if self.in_phrase is not None:
            skipped = self.in_phrase(batch.vectors)[..., 0].sigmoid() < self.settings.word_floor
        if needed is not None:
            skipped = skipped & ~needed
        masks, contents, skips = torch.stack([batch.mask, batch.is_content, skipped]).cpu().numpy()
        return [
            Sentence(content[mask].tolist(), set(skip[mask].nonzero()[0].tolist()))
            for mask, content, skip in zip(masks, contents, skips, strict=True)
        ]

    def decode(self, batch: WordBatch, threshold: float) -> list[list[WordTriplet]]:
        """A triplet's score is p(its relation action) × p(its sentiment)."""
        words = self.words(batch)
        parses = self.parse(batch, words)
        pairs = [(i, pair) for i, result in enumerate(parses) for pair in result.parse.state.pairs]
        relations = [p for result in parses for p in result.relation_probabilities]
        logits = self.sentiment(pairs, encoder=self.words, words=words, summary=batch.summary)
        best, labels = logits.softmax(1)[:, 1:].max(1)
        scores = self.calibration(best * best.new_tensor(relations)).tolist()
        results: list[list[WordTriplet]] = [[] for _ in parses]
        for (i, pair), label, score in zip(pairs, labels.tolist(), scores, strict=True):
            if score >= threshold:
                results[i].append(WordTriplet(*pair, label, score))
        return results

    def propose(self, batch: WordBatch) -> Proposals:
        parses = self.parse(batch, self.words(batch))
        pairs = [(i, *pair) for i, result in enumerate(parses) for pair in result.parse.state.pairs]
        return Proposals([pair[:2] for pair in pairs], pairs)

    def loss(self, batch: WordBatch, gold: list[list[WordTriplet]]) -> Tensor:
        """Equation 10: w1 (action + sentiment cross-entropy) + w2 contrastive."""
        words = self.words(batch)
        in_phrase = _mark_phrase_words(gold, batch.mask)
        sentences, routes = self._sentences(batch, needed=in_phrase), []
        for i, (sentence, triplets) in enumerate(zip(sentences, gold, strict=True)):
            pairs = compatible_pairs((t.aspect, t.opinion) for t in triplets)
            actions = oracle_actions(sentence.is_content, pairs, sentence.skipped)
            routes.append(Route(i, sentence, pairs, actions))
        classes = _pair_classes(gold, with_unnamed=self.finds_unnamed)
        if self.settings.explore:
            # The parser's own routes teach it what to do after a mistake.
            sampled = run_parser(self.actions, self.words, words, sentences, sample=True)
            for i, (parse, _) in enumerate(sampled):
                if parse.actions != routes[i].actions:
                    routes.append(routes[i]._replace(actions=parse.actions))
                    classes = {(i, pair): _NONE for pair in parse.state.pairs} | classes

        logits, targets = force_routes(self.actions, self.words, words, routes)
        # Most actions are trivial, so the sum is spread over sentences rather than over actions.
        base = torch.nn.functional.cross_entropy(logits, targets, reduction="sum") / len(routes)
        sentiments = self.sentiment(
            list(classes), encoder=self.words, words=words, summary=batch.summary
        )
        right = targets.new_tensor([target.label_class for target in classes.values()])
        scores = logits.new_tensor([target.score for target in classes.values()])
        base = base + pair_losses(sentiments, right, scores).sum() / len(gold)
        base = base + self.settings.sentiment_weight * sentiment_loss(sentiments, right, scores)
        if self.in_phrase is not None:
            base = base + nn.functional.binary_cross_entropy_with_logits(
                self.in_phrase(batch.vectors)[..., 0].float(),
                in_phrase.float(),
                batch.mask.float(),
                reduction="sum",
            ) / len(gold)
        contrastive = self.actions.contrastive_loss(logits, targets) * len(targets) / len(routes)
        return self.settings.base_weight * base + self.settings.contrastive_weight * contrastive


def _mark_phrase_words(gold: list[list[WordTriplet]], like: Tensor) -> Tensor:
    marks = numpy.zeros(like.shape, bool)
    for row, triplets in zip(marks, gold, strict=True):
        for triplet in triplets:
            row[slice(*triplet.aspect)] = row[slice(*triplet.opinion)] = True
    return torch.from_numpy(marks).to(like.device)


def _pair_classes(
    gold: list[list[WordTriplet]], *, with_unnamed: bool
) -> dict[tuple[int, Pair], _Target]:
    """The gold pairs' classes. Every other pairing of their phrases is "none"."""
    classes: dict[tuple[int, Pair], _Target] = {}
    for i, triplets in enumerate(gold):
        pairs = [(a.aspect, o.opinion) for a, o in product(triplets, repeat=2) if a.has_aspect]
        pairs += [unnamed(t.opinion) for t in triplets if with_unnamed]
        classes |= {(i, pair): _NONE for pair in pairs}
        classes |= {
            (i, (t.aspect, t.opinion)): _Target(label_class(t.label), t.score) for t in triplets
        }
    return classes
