"""Trans-ASTE's parser and sentiment classifier, put together for training and for prediction."""

from collections.abc import Sequence

import numpy
import torch
from numpy import ndarray
from torch import Tensor, nn

from ..base import Head, Proposals, RunStage, WordBatch, WordTriplet, to_device, to_host
from ..losses import pair_losses, sentiment_loss
from .actions import ActionClassifier
from .decoding import run_parser
from .forcing import Route, force_routes
from .oracle import compatible_pairs, oracle_actions
from .parse import FIRST, LAST, Parse, Sentence
from .sentiment import NO_TRIPLET, SentimentClassifier, pair_classes, pair_rows
from .settings import TransitionSettings
from .words import WordEncoder, Words


class TransitionHead(Head):
    label_layer = "sentiment.output"
    cpu_batch_pieces = 6144  # Each parser step has a fixed cost, which many sentences share.
    gpu_batch_pieces = 65536
    traced_settings = ()
    stages_version = 2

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
        """The words' states, three flags for each word, and the sentences' summaries."""
        is_kept = batch.mask
        if self.in_phrase is not None:
            is_kept = is_kept & (self.in_phrase(batch.vectors)[..., 0].sigmoid() >= cutoff)
        return self.words(batch), batch.mask, batch.is_content, is_kept, batch.summary

    def narrow(self, begun: Sequence[Tensor]) -> tuple[Tensor, ...]:
        """What `_sentences` reads, the tables of the kept `Words`, and the summaries."""
        states, mask, is_content, is_kept, summary = begun
        rows, (as_buffer, as_first, as_last) = self.words.select(states, is_kept)
        marks = nn.functional.pad(torch.stack([mask.long(), is_content.long(), rows]), (0, 1))
        tables = torch.stack([self.actions.weigh_buffer(as_buffer), as_first, as_last])
        return marks, tables, summary

    def finish(
        self, begun: Sequence[ndarray], size: int, threshold: float, run: RunStage
    ) -> list[list[WordTriplet]]:
        """A triplet's score is p(its relation action) × p(its sentiment).

        The parser runs on the host, so a GPU is not waited for at any action.
        """
        marks, tables, summary = begun
        sentences, words = _sentences(marks), Words(*tables)
        parses = run_parser(self.actions, run, words, sentences)
        pairs = [(i, pair) for i, parse in enumerate(parses) for pair in parse.pairs]
        results: list[list[WordTriplet]] = [[] for _ in range(size)]
        if not pairs:
            return results
        relations = numpy.array([p for parse in parses for p in parse.relation_probabilities], "f")
        table = pair_rows(pairs, sentences)
        best, labels = run("label", words.as_first, words.as_last, table, summary)
        scores = self.calibration(best * relations).tolist()
        for (i, pair), label, score in zip(pairs, labels.tolist(), scores, strict=True):
            if score >= threshold:
                results[i].append(WordTriplet(*pair, label, score))
        return results

    def step(
        self, as_buffer: Tensor, features: Tensor, stack: Tensor, previous: Tensor, past: Tensor
    ) -> tuple[Tensor, ...]:
        """The stage for each action: the actions' probabilities, and the new `past`.

        previous: The last action.
        past: The action LSTM's h and c, side by side.
        """
        hidden, cell = past.split([self.settings.lstm_width] * 2, 1)
        history = self.actions.remember(previous, (hidden, cell))
        logits = self.actions(features, stack, as_buffer, history[0])
        return logits.softmax(1), torch.cat(history, 1).float()

    def push(
        self, as_first: Tensor, as_last: Tensor, items: Tensor, second: Tensor, third: Tensor
    ) -> tuple[Tensor, ...]:
        """The stage for each new top item: its memory, and the `stack` that `step` takes.

        items: Rows of `Parse.top_item`.
        second, third: The memory of the items under it.
        """
        phrases = self.words.phrases(as_first, as_last, items[:, FIRST], items[:, LAST])
        top = self.actions.push(phrases, second)
        return top, self.actions.weigh_stack(top, second, third)

    def label(
        self, as_first: Tensor, as_last: Tensor, pairs: Tensor, summary: Tensor
    ) -> tuple[Tensor, ...]:
        """The last stage: each pair's likeliest sentiment, after its probability."""
        logits = self.sentiment(pairs, self.words, as_first, as_last, summary)
        return tuple(logits.softmax(1)[:, 1:].max(1))

    def parse(self, batch: WordBatch) -> list[Parse]:
        """Each sentence's parse, in PyTorch."""
        sentences, words = self._read(self.begin(batch, self.cutoff))
        return run_parser(self.actions, self.run_stage, words, sentences)

    def _read(self, begun: Sequence[Tensor]) -> tuple[list[Sentence], Words]:
        """The parser's input, with the `Words` left on their device."""
        marks, tables, _ = self.narrow(begun)
        return _sentences(*to_host([marks])), Words(*tables)

    def propose(self, batch: WordBatch) -> Proposals:
        pairs = [(i, *pair) for i, parse in enumerate(self.parse(batch)) for pair in parse.pairs]
        return Proposals([pair[:2] for pair in pairs], pairs)

    def loss(self, batch: WordBatch, gold: list[list[WordTriplet]]) -> Tensor:
        """Equation 10: w1 (action + sentiment cross-entropy) + w2 contrastive."""
        in_phrase = _mark_phrase_words(gold, batch.mask)
        states, mask, is_content, is_kept, summary = self.begin(batch, self.cutoff)
        sentences, words = self._read((states, mask, is_content, is_kept | in_phrase, summary))
        routes = [_gold_route(*case) for case in zip(sentences, gold, strict=True)]
        classes = pair_classes(gold, with_unnamed=self.finds_unnamed)
        if self.settings.explore:
            # The parser's own routes teach it what to do after a mistake.
            sampled = run_parser(self.actions, self.run_stage, words, sentences, sample=True)
            for i, parse in enumerate(sampled):
                if parse.actions != routes[i].actions:
                    routes.append(routes[i]._replace(actions=parse.actions))
                    for pair in parse.pairs:
                        classes.setdefault((i, pair), NO_TRIPLET)

        logits, targets = force_routes(self.actions, self.words, words, routes)
        # Most actions are trivial, so the sum is spread over sentences rather than over actions.
        base = nn.functional.cross_entropy(logits, targets, reduction="sum") / len(routes)
        rows = to_device(pair_rows(classes, sentences), logits.device)
        sentiments = self.sentiment(rows, self.words, words.as_first, words.as_last, summary)
        right = targets.new_tensor([target.label_class for target in classes.values()])
        scores = logits.new_tensor([target.score for target in classes.values()])
        base = base + pair_losses(sentiments, right, scores).sum() / len(gold)
        base = base + self.settings.sentiment_weight * sentiment_loss(sentiments, right, scores)
        if self.in_phrase is not None:
            base = base + nn.functional.binary_cross_entropy_with_logits(
                self.in_phrase(batch.vectors)[..., 0].float(),
                in_phrase.float(),
                mask.float(),
                reduction="sum",
            ) / len(gold)
        contrastive = self.actions.contrastive_loss(logits, targets) * len(targets) / len(routes)
        return self.settings.base_weight * base + self.settings.contrastive_weight * contrastive


def _sentences(marks: ndarray) -> list[Sentence]:
    mask, is_content, rows = marks
    # Tuples of numbers cost the garbage collector nothing, unlike lists.
    return [
        Sentence(tuple(content[:length].tolist()), tuple(its_rows[: length + 1].tolist()))
        for length, content, its_rows in zip(
            mask.sum(1).tolist(), is_content > 0, rows, strict=True
        )
    ]


def _gold_route(sentence: Sentence, triplets: list[WordTriplet]) -> Route:
    pairs = compatible_pairs((triplet.aspect, triplet.opinion) for triplet in triplets)
    return Route(sentence, pairs, oracle_actions(sentence.is_content, pairs, is_kept=sentence.rows))


def _mark_phrase_words(gold: list[list[WordTriplet]], like: Tensor) -> Tensor:
    marks = numpy.zeros(like.shape, bool)
    for row, triplets in zip(marks, gold, strict=True):
        for triplet in triplets:
            row[slice(*triplet.aspect)] = row[slice(*triplet.opinion)] = True
    return torch.from_numpy(marks).to(like.device)
