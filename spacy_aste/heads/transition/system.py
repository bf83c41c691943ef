"""The transition system (section 3.1), in plain Python."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import compress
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


# Plain integers are quicker to compare.
SHIFT, STOP, MERGE, LEFT_REMOVE, RIGHT_REMOVE, LEFT_RELATION, RIGHT_RELATION, NO_ASPECT = map(
    int, Action
)
N_ROLES = 3
UNPAIRED, ASPECT, OPINION = range(N_ROLES)


def unnamed(opinion: Phrase) -> Pair:
    """An unnamed aspect is empty, at its opinion's start."""
    return (opinion[0], opinion[0]), opinion


@dataclass(slots=True, eq=False)
class Item:
    """Words on the stack."""

    start: int
    end: int
    can_pair: bool
    role: int = UNPAIRED  # In its latest pair.
    partner: "Item | None" = None  # The lower item that it was last paired with.

    @property
    def phrase(self) -> Phrase:
        return self.start, self.end


NO_ITEM = Item(-1, -1, can_pair=False)


class State:
    """A parse of one sentence.

    It ends within 4n + 1 actions: n shifts, at most n merges and removals, at most one relation
    after each of those, and Stop.

    is_content: For each word, whether a phrase may begin or end on it.
    is_kept: For each word, whether it enters the stack. By default, all do.
    """

    __slots__ = ("_buffer", "actions", "is_content", "items", "next_word", "pairs")

    def __init__(self, is_content: Sequence[bool], is_kept: Sequence[int] | None = None) -> None:
        self.is_content = is_content
        words = range(len(is_content))
        self._buffer = iter(words) if is_kept is None else compress(words, is_kept)
        self.next_word = next(self._buffer, len(words))
        self.items = [NO_ITEM] * 3  # So there always is a top, a second and a third.
        self.pairs: list[Pair] = []
        self.actions: list[int] = []

    @property
    def stack(self) -> list[Phrase]:
        return [item.phrase for item in self.items if item is not NO_ITEM]

    @property
    def stopped(self) -> bool:
        return self.actions[-1:] == [STOP]

    def allows(self, action: int) -> bool:
        return bool(self.legal() & 1 << action)

    def legal(self) -> int:
        """A bit for each `Action` that may be taken."""
        second, top = self.items[-2], self.items[-1]
        legal = 1 << (SHIFT if self.next_word < len(self.is_content) else STOP)
        if top is NO_ITEM:
            return legal
        legal |= 1 << RIGHT_REMOVE
        if top.can_pair and top.role == UNPAIRED:
            legal |= 1 << NO_ASPECT
        if second is NO_ITEM:
            return legal
        legal |= 1 << LEFT_REMOVE
        if second.end == top.start and second.role == top.role == UNPAIRED:
            legal |= 1 << MERGE
        if second.can_pair and top.can_pair and top.partner is not second:
            legal |= 1 << LEFT_RELATION | 1 << RIGHT_RELATION
        return legal

    def apply(self, action: int) -> None:
        """Take a legal action."""
        items, is_content = self.items, self.is_content
        self.actions.append(action)
        if action == SHIFT:
            word = self.next_word
            items.append(Item(word, word + 1, is_content[word]))
            self.next_word = next(self._buffer, len(is_content))
        elif action == RIGHT_REMOVE:
            items.pop()
        elif action == MERGE:
            start, end = items[-2].start, items.pop().end
            items[-1] = Item(start, end, is_content[start] and is_content[end - 1])
        elif action == LEFT_REMOVE:
            del items[-2]
        elif action == NO_ASPECT:
            top = items[-1]
            top.role, top.can_pair = OPINION, False
            self.pairs.append(unnamed(top.phrase))
        elif action != STOP:
            second, top = items[-2:]
            aspect, opinion = (second, top) if action == RIGHT_RELATION else (top, second)
            aspect.role, opinion.role, top.partner = ASPECT, OPINION, second
            self.pairs.append((aspect.phrase, opinion.phrase))


class Step(NamedTuple):
    """An action, and the state that it leaves."""

    action: Action
    stack: list[Phrase]
    next_word: int
    pairs: list[Pair]


def replay(
    is_content: Sequence[bool], actions: Sequence[int], is_kept: Sequence[int] | None = None
) -> list[Step]:
    """A step for each of `actions`. The other arguments are those of `State`."""
    state, steps = State(is_content, is_kept), []
    for action in actions:
        state.apply(action)
        steps.append(Step(Action(action), state.stack, state.next_word, list(state.pairs)))
    return steps
