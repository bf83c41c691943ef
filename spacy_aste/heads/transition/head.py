"""Trans-ASTE's parser and sentiment classifier, put together for training and for prediction."""

from itertools import product

import torch
from torch import Tensor

from ..base import SURE, Head, Proposals, WordBatch, WordTriplet
from ..losses import gold_log_probability, label_class, sentiment_loss
from .actions import ActionClassifier
from .decoding import Decoded, run_parser
from .forcing import Route, force_routes
from .oracle import compatible_pairs, oracle_actions
from .sentiment import SentimentClassifier
from .settings import TransitionSettings
from .system import Pair
from .words import WordEncoder, Words


class TransitionHead(Head):
    label_layer = "sentiment.output"
    cpu_batch_pieces = 6144  # Each parser step has a fixed cost, which many sentences share.

    def __init__(self, settings: TransitionSettings, *, input_width: int, n_labels: int) -> None:
        super().__init__()
        self.settings = settings
        self.reads_graph = settings.graph
        self.words = WordEncoder(settings, input_width=input_width)
        self.actions = ActionClassifier(settings)
        self.sentiment = SentimentClassifier(settings, input_width=input_width, n_labels=n_labels)

    def parse(self, batch: WordBatch, words: Words, *, sample: bool = False) -> list[Decoded]:
        return run_parser(self.actions, self.words, words, _sentences(batch), sample=sample)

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
        # An action is right or wrong, so a teacher's doubtful triplets count as none.
        gold = [[triplet for triplet in triplets if triplet.score >= SURE] for triplets in gold]
        routes = []
        for i, (is_content, triplets) in enumerate(zip(_sentences(batch), gold, strict=True)):
            pairs = compatible_pairs((t.aspect, t.opinion) for t in triplets)
            routes.append(Route(i, is_content, pairs, oracle_actions(is_content, pairs)))
        classes = _pair_classes(gold)
        if self.settings.explore:
            # The parser's own routes teach it what to do after a mistake.
            for i, (parse, _) in enumerate(self.parse(batch, words, sample=True)):
                if parse.actions != routes[i].actions:
                    routes.append(routes[i]._replace(actions=parse.actions))
                    classes = {(i, pair): 0 for pair in parse.state.pairs} | classes

        logits, targets = force_routes(self.actions, self.words, words, routes)
        # Most actions are trivial, so the sum is spread over sentences rather than over actions.
        base = torch.nn.functional.cross_entropy(logits, targets, reduction="sum") / len(routes)
        sentiments = self.sentiment(
            list(classes), encoder=self.words, words=words, summary=batch.summary
        )
        right = targets.new_tensor(list(classes.values()))
        base = base - gold_log_probability(sentiments, right).sum() / len(gold)
        among_labels = sentiment_loss(sentiments, right, torch.ones_like(right))
        base = base + self.settings.sentiment_weight * among_labels
        contrastive = self.actions.contrastive_loss(logits, targets) * len(targets) / len(routes)
        return self.settings.base_weight * base + self.settings.contrastive_weight * contrastive


def _sentences(batch: WordBatch) -> list[list[bool]]:
    lengths = batch.mask.sum(1).tolist()
    return [row[:length] for row, length in zip(batch.is_content.tolist(), lengths, strict=True)]


def _pair_classes(gold: list[list[WordTriplet]]) -> dict[tuple[int, Pair], int]:
    """The gold pairs' classes. Every other pairing of their phrases is "none"."""
    classes: dict[tuple[int, Pair], int] = {}
    for i, triplets in enumerate(gold):
        classes |= {
            (i, (one.aspect, other.opinion)): 0 for one, other in product(triplets, repeat=2)
        }
        classes |= {(i, (t.aspect, t.opinion)): label_class(t.label) for t in triplets}
    return classes
