"""Trans-ASTE's parser and sentiment classifier, put together for training and for prediction."""

from collections.abc import Sequence
from functools import partial
from itertools import compress, product
from typing import NamedTuple

import numpy
import torch
from numpy import ndarray
from torch import Tensor, nn

from ..base import Head, Proposals, RunStage, WordBatch, WordTriplet, to_device, to_host
from ..losses import label_class, pair_losses, sentiment_loss
from .actions import ActionClassifier
from .decoding import Decoded, run_parser, take_step
from .forcing import Route, force_routes
from .oracle import compatible_pairs, oracle_actions
from .parse import Sentence
from .sentiment import SentimentClassifier, pair_rows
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
    gpu_batch_pieces = 65536
    traced_settings = ()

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

    @property
    def cutoff(self) -> float:
        return self.settings.word_floor

    def begin(self, batch: WordBatch, cutoff: float | Tensor) -> tuple[Tensor, ...]:
        """The words' flags, the summaries, and the three tables of `Words`."""
        return self._flags(batch, cutoff), batch.summary, *self.words(batch)[:3]

    def finish(
        self, begun: Sequence[ndarray], size: int, threshold: float, run: RunStage
    ) -> list[list[WordTriplet]]:
        """A triplet's score is p(its relation action) × p(its sentiment).

        The parser runs on the host, so a GPU is not waited for at any action.
        """
        flags, summary, *tables = begun
        stride = flags.shape[2] + 1
        step = partial(run, "step", *tables)
        parses = run_parser(self.actions, step, _sentences(flags), stride=stride)
        pairs = [(i, pair) for i, result in enumerate(parses) for pair in result.parse.state.pairs]
        results: list[list[WordTriplet]] = [[] for _ in range(size)]
        if not pairs:
            return results
        relations = numpy.array(
            [p for result in parses for p in result.relation_probabilities], "f"
        )
        best, labels = run("label", *tables, numpy.array(stride), summary, pair_rows(pairs))
        scores = self.calibration(best * relations).tolist()
        for (i, pair), label, score in zip(pairs, labels.tolist(), scores, strict=True):
            if score >= threshold:
                results[i].append(WordTriplet(*pair, label, score))
        return results

    def step(
        self, buffer: Tensor, first: Tensor, last: Tensor, rows: Tensor, below: Tensor, past: Tensor
    ) -> tuple[Tensor, ...]:
        """The stage that is run for each action."""
        words = Words(buffer, first, last, stride=0)  # The rows count across the batch already.
        return take_step(self.actions, self.words, words, rows=rows, below=below, past=past)

    def label(
        self,
        buffer: Tensor,
        first: Tensor,
        last: Tensor,
        stride: Tensor,
        summary: Tensor,
        pairs: Tensor,
    ) -> tuple[Tensor, ...]:
        """The last stage: each pair's likeliest sentiment, after its probability."""
        words = Words(buffer, first, last, stride)
        logits = self.sentiment(pairs, encoder=self.words, words=words, summary=summary)
        return tuple(logits.softmax(1)[:, 1:].max(1))

    def parse(self, batch: WordBatch, words: Words) -> list[Decoded]:
        [flags] = to_host([self._flags(batch, self.cutoff)])
        return self.parse_sentences(words, _sentences(flags))

    def parse_sentences(
        self, words: Words, sentences: list[Sentence], *, sample: bool = False
    ) -> list[Decoded]:
        """Run the parser in PyTorch. With `sample`, it draws its actions."""
        step = partial(self.run_stage, "step", *words[:3])
        return run_parser(self.actions, step, sentences, stride=int(words.stride), sample=sample)

    def _flags(self, batch: WordBatch, floor: float | Tensor) -> Tensor:
        """(3, B, N): which words are real, are content, and are too unlikely to be in a phrase."""
        skipped = torch.zeros_like(batch.mask)
        if self.in_phrase is not None:
            skipped = self.in_phrase(batch.vectors)[..., 0].sigmoid() < floor
        return torch.stack([batch.mask, batch.is_content, skipped])

    def propose(self, batch: WordBatch) -> Proposals:
        parses = self.parse(batch, self.words(batch))
        pairs = [(i, *pair) for i, result in enumerate(parses) for pair in result.parse.state.pairs]
        return Proposals([pair[:2] for pair in pairs], pairs)

    def loss(self, batch: WordBatch, gold: list[list[WordTriplet]]) -> Tensor:
        """Equation 10: w1 (action + sentiment cross-entropy) + w2 contrastive."""
        words = self.words(batch)
        in_phrase = _mark_phrase_words(gold, batch.mask)
        flags = self._flags(batch, self.cutoff)
        flags[2] &= ~in_phrase
        sentences, routes = _sentences(*to_host([flags])), []
        for i, (sentence, triplets) in enumerate(zip(sentences, gold, strict=True)):
            pairs = compatible_pairs((t.aspect, t.opinion) for t in triplets)
            actions = oracle_actions(sentence.is_content, pairs, sentence.skipped)
            routes.append(Route(i, sentence, pairs, actions))
        classes = _pair_classes(gold, with_unnamed=self.finds_unnamed)
        if self.settings.explore:
            # The parser's own routes teach it what to do after a mistake.
            sampled = self.parse_sentences(words, sentences, sample=True)
            for i, (parse, _) in enumerate(sampled):
                if parse.actions != routes[i].actions:
                    routes.append(routes[i]._replace(actions=parse.actions))
                    classes = {(i, pair): _NONE for pair in parse.state.pairs} | classes

        logits, targets = force_routes(self.actions, self.words, words, routes)
        # Most actions are trivial, so the sum is spread over sentences rather than over actions.
        base = torch.nn.functional.cross_entropy(logits, targets, reduction="sum") / len(routes)
        rows = to_device(pair_rows(classes), logits.device)
        sentiments = self.sentiment(rows, encoder=self.words, words=words, summary=batch.summary)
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


def _sentences(flags: ndarray) -> list[Sentence]:
    masks, contents, skips = flags
    rows = zip(masks.sum(1).tolist(), contents.tolist(), (skips & masks).tolist(), strict=True)
    return [
        Sentence(content[:length], set(compress(range(length), skipped)))
        for length, content, skipped in rows
    ]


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
