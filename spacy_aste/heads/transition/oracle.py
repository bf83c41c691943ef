"""The oracle: the right action in any state, also after a mistake.

It drops a word that is in no phrase at once, but keeps a phrase until it is in the way. So a phrase
can join any number of pairs, and the parser never has to foresee whether it will.
"""

from collections.abc import Iterable, Sequence

from ..base import overlaps
from .system import UNPAIRED, Action, Pair, Phrase, State, unnamed


def compatible_pairs(pairs: Iterable[Pair]) -> list[Pair]:
    """Leave out the pairs with most conflicts until the rest neither cross nor overlap."""
    kept = sorted({pair for pair in pairs if not overlaps(*pair)})
    while kept:
        counts = [sum(_conflict(pair, other) for other in kept) for pair in kept]
        if not any(counts):
            break
        del kept[counts.index(max(counts))]
    return kept


def _conflict(one: Pair, other: Pair) -> bool:
    (a, b), (c, d) = sorted(one), sorted(other)
    return (
        a < c < b < d
        or c < a < d < b
        or one == other[::-1]
        or (one != other and (_stands_alone(one, other) or _stands_alone(other, one)))
        or any(mine != theirs and overlaps(mine, theirs) for mine in one for theirs in other)
    )


def _stands_alone(pair: Pair, other: Pair) -> bool:
    """An opinion without an aspect can be in no other pair."""
    return pair == unnamed(pair[1]) and pair[1] in other


def oracle_action(state: State, gold: Sequence[Pair]) -> Action:
    """`gold` comes from `compatible_pairs`."""
    stack = state.stack
    move_on = Action.SHIFT if state.next_word < len(state.is_content) else Action.STOP
    if not stack:
        return move_on
    top = stack[-1]
    phrase = next((p for pair in gold for p in pair if p[0] <= top[0] and top[1] <= p[1]), None)
    if phrase is None:
        return Action.RIGHT_REMOVE
    if top != phrase:
        return _complete(state, phrase)
    if unnamed(top) in gold and state.allows(Action.NO_ASPECT):
        return Action.NO_ASPECT
    for aspect, opinion in gold:
        if top not in (aspect, opinion) or (aspect, opinion) in state.pairs:
            continue
        partner = opinion if top == aspect else aspect
        if stack[-2:-1] == [partner] and state.allows(Action.LEFT_RELATION):
            return Action.LEFT_RELATION if top == aspect else Action.RIGHT_RELATION
    deeper = set(stack[:-2])
    waiting = any(top in pair and pair not in state.pairs and deeper & set(pair) for pair in gold)
    return Action.LEFT_REMOVE if waiting else move_on


def _complete(state: State, phrase: Phrase) -> Action:
    """The top item is a part of `phrase`: join it to the part before, or fetch the next."""
    second, top = state.items[-2:]
    if top.start > phrase[0]:
        fits = state.allows(Action.MERGE) and second.start >= phrase[0]
        return Action.MERGE if fits else Action.RIGHT_REMOVE
    can_grow = top.end == state.next_word and top.role == UNPAIRED
    return Action.SHIFT if can_grow else Action.RIGHT_REMOVE


def oracle_actions(
    is_content: Sequence[bool], pairs: Iterable[Pair], is_kept: Sequence[int] | None = None
) -> list[int]:
    """The whole way to as many of `pairs` as fit. The other arguments are those of `State`."""
    gold, state = compatible_pairs(pairs), State(is_content, is_kept)
    while not state.stopped:
        state.apply(int(oracle_action(state, gold)))
    return state.actions
