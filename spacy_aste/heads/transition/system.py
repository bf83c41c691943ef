"""The transition system (section 3.1), in plain Python."""

from collections.abc import Container, Sequence
from enum import IntEnum
from typing import NamedTuple

Phrase = tuple[int, int]
Pair = tuple[Phrase, Phrase]  # aspect, opinion


class Action(IntEnum):
    SHIFT = 0  # Move the buffer's first word to the stack.
    STOP = 1
    MERGE = 2  # Join the top two items.
    LEFT_REMOVE = 3  # Ln: drop the second item.
    RIGHT_REMOVE = 4  # Rn: drop the top item.
    LEFT_RELATION = 5  # LR: the top item is the aspect, the second its opinion.
    RIGHT_RELATION = 6  # RR: the second item is the aspect, the top its opinion.
    NO_ASPECT = 7  # The top item is an opinion on something unnamed. The paper has no such action.


SHIFT, STOP, MERGE, LEFT_REMOVE, RIGHT_REMOVE, LEFT_RELATION, RIGHT_RELATION, NO_ASPECT = Action
UNPAIRED, ASPECT, OPINION = range(3)


def unnamed(opinion: Phrase) -> Pair:
    """An unnamed aspect is empty, at its opinion's start."""
    return (opinion[0], opinion[0]), opinion


class State:
    """A parse of one sentence.

    It ends within 4n + 1 actions: n shifts, at most n merges and removals, at most one relation
    after each of those, and Stop.
    """

    __slots__ = ("is_content", "next_word", "pairs", "roles", "skipped", "stack", "stopped")

    def __init__(self, is_content: Sequence[bool], skipped: Container[int] = ()) -> None:
        """`is_content` tells for each word whether a phrase may begin or end on it.

        The `skipped` words never enter the stack.
        """
        self.is_content = is_content
        self.skipped = skipped
        self.stack: list[Phrase] = []
        self._advance(0)
        self.pairs: dict[Pair, None] = {}  # An ordered set.
        self.roles: dict[Phrase, int] = {}
        self.stopped = False

    def _advance(self, word: int) -> None:
        while word in self.skipped:
            word += 1
        self.next_word = word  # The buffer is the words from here on.

    def legal(self) -> tuple[bool, ...]:
        """For each `Action`, whether it may be taken."""
        stack, content = self.stack, self.is_content
        can_shift = self.next_word < len(content)
        if not stack:
            return can_shift, not can_shift, False, False, False, False, False, False
        top, roles, pairs = stack[-1], self.roles, self.pairs
        is_phrase = content[top[0]] and content[top[1] - 1]
        can_stand = is_phrase and top not in roles
        if len(stack) < 2:
            return can_shift, not can_shift, False, False, True, False, False, can_stand
        second = stack[-2]
        can_merge = second[1] == top[0] and second not in roles and top not in roles
        can_relate = (
            is_phrase
            and content[second[0]]
            and content[second[1] - 1]
            and pairs.keys().isdisjoint(
                [(second, top), (top, second), unnamed(top), unnamed(second)]
            )
        )
        return can_shift, not can_shift, can_merge, True, True, can_relate, can_relate, can_stand

    def apply(self, action: int) -> None:
        """Take a legal action."""
        stack = self.stack
        if action == SHIFT:
            stack.append((self.next_word, self.next_word + 1))
            self._advance(self.next_word + 1)
        elif action == RIGHT_REMOVE:
            stack.pop()
        elif action == LEFT_REMOVE:
            del stack[-2]
        elif action == MERGE:
            stack[-2:] = [(stack[-2][0], stack[-1][1])]
        elif action == STOP:
            self.stopped = True
        elif action == NO_ASPECT:
            self.pairs[unnamed(stack[-1])] = None
            self.roles[stack[-1]] = OPINION
        else:
            aspect, opinion = stack[-2:] if action == RIGHT_RELATION else stack[:-3:-1]
            self.pairs[aspect, opinion] = None
            self.roles[aspect], self.roles[opinion] = ASPECT, OPINION


class Step(NamedTuple):
    """An action, and the state that it leaves."""

    action: Action
    stack: list[Phrase]
    next_word: int
    pairs: list[Pair]


def replay(
    is_content: Sequence[bool], actions: Sequence[int], skipped: Container[int] = ()
) -> list[Step]:
    state, steps = State(is_content, skipped), []
    for action in actions:
        state.apply(action)
        steps.append(Step(Action(action), list(state.stack), state.next_word, list(state.pairs)))
    return steps
