"""Parse a batch of sentences in step, at constant work for each action."""

from itertools import chain
from typing import NamedTuple

import numpy
import torch
from torch import Tensor

from .actions import ActionClassifier
from .parse import ROOT, Parse, Sentence
from .system import LEFT_RELATION, STOP
from .words import WordEncoder, Words


class Decoded(NamedTuple):
    parse: Parse
    relation_probabilities: list[float]  # One for each pair, in the order they were made.


def as_tensor(rows: list, device: torch.device) -> Tensor:
    """Rows of integers as a matrix, several times as fast as `torch.tensor`."""
    array = numpy.fromiter(chain.from_iterable(rows), numpy.int64).reshape(len(rows), len(rows[0]))
    return torch.from_numpy(array).to(device, non_blocking=device.type == "cuda")


@torch.no_grad()
def run_parser(
    classifier: ActionClassifier,
    encoder: WordEncoder,
    words: Words,
    sentences: list[Sentence],
    *,
    sample: bool = False,
) -> list[Decoded]:
    """Take the likeliest action at each step or, with `sample`, draw one."""
    device, nodes = words.as_buffer.device, [ROOT]
    results = [
        Decoded(Parse(sentence, offset=i * words.stride, nodes=nodes), [])
        for i, sentence in enumerate(sentences)
    ]
    # Each word adds a node when it is shifted, and at most one more when it leaves the stack.
    memory = words.as_buffer.new_empty(
        1 + 2 * sum(len(s.is_content) for s in sentences), sum(classifier.memory_widths)
    )
    memory[0] = 0
    active = results
    past = classifier.remember(torch.full((len(active),), classifier.start, device=device), None)
    while active:
        features = as_tensor([result.parse.features() for result in active], device)
        probabilities = classifier(features, words, memory, past[0]).softmax(1)
        chosen = probabilities.multinomial(1)[:, 0] if sample else probabilities.argmax(1)
        # One copy to the host a step, since each makes a GPU wait.
        picked, confidences = torch.stack(
            [chosen, probabilities.gather(1, chosen[:, None])[:, 0]]
        ).tolist()
        actions, known = list(map(int, picked)), len(nodes)
        for result, action, confidence in zip(active, actions, confidences, strict=True):
            result.parse.apply(action)
            if action >= LEFT_RELATION:
                result.relation_probabilities.append(confidence)
        if len(nodes) > known:
            below, first, last, _ = as_tensor(nodes[known:], device).unbind(1)
            phrases = encoder.phrases(words, first, last)
            memory[known : len(nodes)] = classifier.push(phrases, memory[below])
        if STOP in actions:
            going = as_tensor([[i for i, action in enumerate(actions) if action != STOP]], device)[
                0
            ]
            chosen, past = chosen[going], (past[0][going], past[1][going])
            active = [result for result in active if not result.parse.state.stopped]
        past = classifier.remember(chosen, past)
    return results
