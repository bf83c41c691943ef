"""Teacher forcing: score every state of many known parses at once."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor

from ..base import to_device
from .actions import ActionClassifier
from .oracle import oracle_action
from .parse import PUSHING, TOP, Parse, Sentence, as_matrix
from .system import Pair
from .words import WordEncoder, Words


class Route(NamedTuple):
    """A way through one sentence of the batch, right or wrong."""

    sentence: Sentence
    gold: Sequence[Pair]
    actions: list[int]


class _Node(NamedTuple):
    """An item as it was pushed, on top of two earlier nodes. Node 0 stands for no item."""

    first_word: int
    last_word: int
    second: int
    third: int
    depth: int


def force_routes(
    classifier: ActionClassifier, encoder: WordEncoder, words: Words, routes: list[Route]
) -> tuple[Tensor, Tensor]:
    """The logits (K, actions) in every state along the routes, and the oracle's actions (K)."""
    device, nodes = words.as_buffer.device, [_Node(0, 0, 0, 0, 0)]
    features, tops, targets = [], [], []
    for route in routes:
        parse, node_of = Parse(route.sentence), {0: 0}
        for action in route.actions:
            features.append(parse.features())
            tops.append(node_of[features[-1][TOP]])
            targets.append(oracle_action(parse, route.gold))
            parse.apply(action)
            if action in PUSHING:
                first, last, second, third = parse.top_item()
                depth = nodes[node_of[second]].depth + 1
                node_of[first] = len(nodes)
                nodes.append(_Node(first, last, node_of[second], node_of[third], depth))
    stack = _weigh_nodes(classifier, encoder, words, nodes)[torch.tensor(tops, device=device)]
    history = _remember_actions(classifier, [route.actions for route in routes], device)
    logits = classifier(_as_tensor(features, device), stack, words.as_buffer, history)
    return logits, torch.tensor(targets, device=device)


def _weigh_nodes(
    classifier: ActionClassifier, encoder: WordEncoder, words: Words, nodes: list[_Node]
) -> Tensor:
    """Run the stack-LSTM level by level: all the nodes at one depth take one step."""
    first, last, second, third, depth = _as_tensor(nodes, words.as_buffer.device).unbind(1)
    phrases = encoder.phrases(words.as_first, words.as_last, first, last)
    memory = phrases.new_zeros(len(nodes), sum(classifier.memory_widths))
    for level in range(1, max(node.depth for node in nodes) + 1):
        chosen = (depth == level).nonzero()[:, 0]
        memory = memory.index_copy(
            0, chosen, classifier.push(phrases[chosen], memory[second[chosen]])
        )
    return classifier.weigh_stack(memory, memory[second], memory[third])


def _remember_actions(
    classifier: ActionClassifier, routes: list[list[int]], device: torch.device
) -> Tensor:
    """The action LSTM's state before each action, which never includes that action."""
    longest, start = max(map(len, routes)), classifier.start
    previous = _as_tensor(
        [[start, *actions[:-1]] + [start] * (longest - len(actions)) for actions in routes], device
    )
    past, states = None, []
    for column in previous.unbind(1):
        past = classifier.remember(column, past)
        states.append(past[0])
    lengths = torch.tensor(list(map(len, routes)), device=device)
    return torch.stack(states, 1)[torch.arange(longest, device=device) < lengths[:, None]]


def _as_tensor(rows: Sequence[Sequence[int]], device: torch.device) -> Tensor:
    return to_device(as_matrix(rows), device)
