"""Parse a batch of sentences in step, so that they share each run of the network."""

from collections.abc import Sequence

import numpy
import torch
from numpy import ndarray

from ..base import RunStage
from .actions import ActionClassifier
from .parse import FIRST, PUSHING, SECOND, THIRD, TOP, Parse, Sentence, as_matrix
from .system import LEFT_RELATION, STOP
from .words import Words


def run_parser(
    classifier: ActionClassifier,
    run: RunStage,
    words: Words,
    sentences: Sequence[Sentence],
    *,
    sample: bool = False,
) -> list[Parse]:
    """Take the likeliest action at each step or, with `sample`, draw one.

    run: Runs the head's stages `step` and `push`.
    """
    parses = active = [Parse(sentence) for sentence in sentences]
    # What `push` gave for each item, in the row of its first word.
    memory = numpy.zeros((len(words.as_buffer), sum(classifier.memory_widths)), numpy.float32)
    shares = numpy.zeros(words.as_buffer.shape, numpy.float32)
    past = numpy.zeros((len(active), 2 * classifier.history.hidden_size), numpy.float32)
    actions = numpy.full(len(active), classifier.start, numpy.int64)
    while active:
        features = as_matrix([parse.features() for parse in active])
        stack = shares.take(features[:, TOP], 0)
        probabilities, past = run("step", words.as_buffer, features, stack, actions, past)
        actions = _draw(probabilities) if sample else probabilities.argmax(1)
        pushed = []
        for i, (parse, action) in enumerate(zip(active, actions.tolist(), strict=True)):
            parse.apply(action)
            if action in PUSHING:
                pushed.append(parse.top_item())
            elif action >= LEFT_RELATION:
                parse.relation_probabilities.append(probabilities.item(i, action))
        if pushed:
            items = as_matrix(pushed)
            top, second, third = items[:, FIRST], items[:, SECOND], items[:, THIRD]
            below = memory.take(second, 0), memory.take(third, 0)
            memory[top], shares[top] = run("push", words.as_first, words.as_last, items, *below)
        going = (actions != STOP).nonzero()[0]
        if len(going) < len(active):
            active, actions, past = [active[i] for i in going.tolist()], actions[going], past[going]
    return parses


def _draw(probabilities: ndarray) -> ndarray:
    return torch.from_numpy(probabilities).multinomial(1)[:, 0].numpy()
