"""What the network sees of a parse, as rows of integers."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy

from .system import LEFT_REMOVE, MERGE, N_ROLES, NO_ITEM, SHIFT, State

# After these actions, the stack-LSTM has to read the top item.
PUSHING = frozenset({SHIFT, MERGE, LEFT_REMOVE})
# The columns of `Parse.features`, and those of `Parse.top_item`.
TOP, BUFFER, DISTANCE, ROLES, LEGAL = range(5)
FIRST, LAST, SECOND, THIRD = range(4)


class Sentence(NamedTuple):
    """What a parse starts from."""

    is_content: Sequence[bool]
    # Each word's row in `Words`, or 0 where it is not kept. One more 0 follows the last word.
    rows: Sequence[int]


class Parse(State):
    """An item is known by the row of its first word, and `NO_ITEM` by row 0."""

    __slots__ = ("relation_probabilities", "rows")

    def __init__(self, sentence: Sentence) -> None:
        super().__init__(sentence.is_content, is_kept=sentence.rows)
        self.rows = sentence.rows
        self.relation_probabilities: list[float] = []  # Decoding adds one for each pair.

    def features(self) -> tuple[int, ...]:
        """The top item, the buffer's first word, the top two's distance and roles, and `legal`."""
        rows, second, top = self.rows, self.items[-2], self.items[-1]
        distance = roles = 0
        if second is not NO_ITEM:
            distance, roles = top.start - second.end + 1, N_ROLES * second.role + top.role
        return rows[top.start], rows[self.next_word], distance, roles, self.legal()

    def top_item(self) -> tuple[int, ...]:
        """Its first and last word, and the two items under it."""
        rows, items, top = self.rows, self.items, self.items[-1]
        return rows[top.start], rows[top.end - 1], rows[items[-2].start], rows[items[-3].start]


def as_matrix(rows: Sequence[Sequence[int]]) -> numpy.ndarray:
    """Several times as fast as `numpy.array`."""
    return numpy.fromiter(chain.from_iterable(rows), numpy.int64).reshape(len(rows), -1)
