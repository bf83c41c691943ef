"""A parse that also tracks what the network needs to see of it."""

from collections.abc import Container, Sequence
from typing import NamedTuple

from .system import LEFT_REMOVE, MERGE, RIGHT_REMOVE, SHIFT, UNPAIRED, State


class Sentence(NamedTuple):
    """What a parse starts from."""

    is_content: Sequence[bool]
    skipped: Container[int] = ()


class Node(NamedTuple):
    """A stack item on top of the node below it. Words are indexed across the batch."""

    below: int
    first_word: int
    last_word: int
    depth: int


# Node 0 stands for the empty stack.
ROOT = Node(0, 0, 0, 0)
# The columns of `Parse.features`.
TOP_NODES, BUFFER, DISTANCE, ROLES, LEGAL = slice(0, 3), 3, 4, 5, slice(6, None)
N_ROLE_PAIRS = 9


class Parse:
    """Each action adds at most one node to `nodes`, a list that the batch's parses share."""

    __slots__ = ("actions", "node_stack", "nodes", "offset", "state")

    def __init__(self, sentence: Sentence, *, offset: int, nodes: list[Node]) -> None:
        self.state = State(*sentence)
        self.offset = offset
        self.nodes = nodes
        self.node_stack = [0, 0, 0]
        self.actions: list[int] = []

    def features(self) -> tuple[int, ...]:
        state, nodes = self.state, self.node_stack
        distance = roles = 0
        if len(state.stack) > 1:
            second, top = state.stack[-2], state.stack[-1]
            distance = top[0] - second[1] + 1
            roles = 3 * state.roles.get(second, UNPAIRED) + state.roles.get(top, UNPAIRED)
        buffer = self.offset + state.next_word
        return nodes[-1], nodes[-2], nodes[-3], buffer, distance, roles, *state.legal()

    def apply(self, action: int) -> None:
        self.state.apply(action)
        self.actions.append(action)
        node_stack = self.node_stack
        if action == RIGHT_REMOVE:
            node_stack.pop()
        elif action in (SHIFT, MERGE, LEFT_REMOVE):
            if action != SHIFT:
                del node_stack[-2:]
            start, end = self.state.stack[-1]
            first, last = self.offset + start, self.offset + end - 1
            self.nodes.append(Node(node_stack[-1], first, last, len(self.state.stack)))
            node_stack.append(len(self.nodes) - 1)
