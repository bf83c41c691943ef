"""Parse a batch of sentences in step, with one call of the network for each action."""

from collections.abc import Callable, Sequence
from itertools import chain
from typing import NamedTuple

import numpy
import torch
from numpy import ndarray
from torch import Tensor

from .actions import ActionClassifier
from .parse import ROOT, TOP_NODES, Parse, Sentence
from .system import LEFT_RELATION, STOP
from .words import WordEncoder, Words


class Decoded(NamedTuple):
    parse: Parse
    relation_probabilities: list[float]  # One for each pair, in the order they were made.


def as_matrix(rows: Sequence[Sequence[int]]) -> ndarray:
    """Several times as fast as `numpy.array`."""
    return numpy.fromiter(chain.from_iterable(rows), numpy.int64).reshape(len(rows), len(rows[0]))


def take_step(
    classifier: ActionClassifier,
    encoder: WordEncoder,
    words: Words,
    *,
    rows: Tensor,
    below: Tensor,
    past: Tensor,
) -> tuple[Tensor, Tensor, Tensor]:
    """For K parses: the actions' probabilities, the top node's memory, and the new `past`.

    rows: The top node's first and last word, the last action, and `Parse.features`.
    below: (K, 2, memory), of the two nodes under the top one.
    past: The action LSTM's h and c, side by side.
    """
    first, last, previous, features = rows[:, 0], rows[:, 1], rows[:, 2], rows[:, 3:]
    second, third = below[:, 0], below[:, 1]
    # Computing the top node anew at every step costs less than a second call where it is new.
    top = classifier.push(encoder.phrases(words, first, last), second) * (features[:, :1] > 0)
    hidden, cell = past.split(classifier.history.hidden_size, 1)
    history = classifier.remember(previous, (hidden, cell))
    logits = classifier.score(features, words, (top, second, third), history[0])
    return logits.softmax(1), top, torch.cat(history, 1).float()


def run_parser(
    classifier: ActionClassifier,
    step: Callable[[ndarray, ndarray, ndarray], Sequence[ndarray]],
    sentences: list[Sentence],
    *,
    stride: int,
    sample: bool = False,
) -> list[Decoded]:
    """Take the likeliest action at each step or, with `sample`, draw one.

    step: `take_step`, from its `rows`, `below` and `past`.
    stride: That of the sentences' `Words`.
    """
    nodes = [ROOT]
    results = [
        Decoded(Parse(sentence, offset=i * stride, nodes=nodes), [])
        for i, sentence in enumerate(sentences)
    ]
    # Each word adds a node when it is shifted, and at most one more when it leaves the stack.
    room = 1 + 2 * sum(len(sentence.is_content) for sentence in sentences)
    memory = numpy.empty((room, sum(classifier.memory_widths)), numpy.float32)
    memory[0] = 0
    active, actions = results, [classifier.start] * len(results)
    past = numpy.zeros((len(active), 2 * classifier.history.hidden_size), numpy.float32)
    while active:
        rows = as_matrix([_row(r.parse, a) for r, a in zip(active, actions, strict=True)])
        stacked = rows[:, 3:][:, TOP_NODES]
        probabilities, memory[stacked[:, 0]], past = step(rows, memory[stacked[:, 1:]], past)
        if sample:
            actions = torch.from_numpy(probabilities).multinomial(1)[:, 0].tolist()
        else:
            actions = probabilities.argmax(1).tolist()
        for i, ((parse, confidences), action) in enumerate(zip(active, actions, strict=True)):
            parse.apply(action)
            if action >= LEFT_RELATION:
                confidences.append(probabilities.item(i, action))
        if STOP in actions:
            going = [i for i, action in enumerate(actions) if action != STOP]
            active, actions = [active[i] for i in going], [actions[i] for i in going]
            past = past[going]
    return results


def _row(parse: Parse, last_action: int) -> tuple[int, ...]:
    top = parse.nodes[parse.node_stack[-1]]
    return top.first_word, top.last_word, last_action, *parse.features()
