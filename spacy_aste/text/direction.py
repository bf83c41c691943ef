"""The order in which a line's parts are seen, where some of it runs from right to left.

This is enough of Unicode's bidirectional algorithm to place the parts. A browser orders the
characters inside each.
"""

import unicodedata
from collections.abc import Container
from itertools import groupby, pairwise
from typing import NamedTuple

_RUNS_LEFTWARDS = {"L": False, "R": True, "AL": True}
# Digits, their signs and accents go with the word before them.
_FOLLOWERS = frozenset(["EN", "AN", "ET", "NSM"])


class Part(NamedTuple):
    start: int
    end: int
    is_right_to_left: bool


def is_right_to_left(line: str) -> bool:
    """By most of its letters, since an Arabic review may well begin with "iPhone"."""
    letters = [_RUNS_LEFTWARDS.get(unicodedata.bidirectional(character)) for character in line]
    return letters.count(True) > letters.count(False)


def visual_parts(line: str, cuts: Container[int]) -> list[Part]:
    """The line's parts, from the leftmost to the rightmost.

    line: One line of text.
    cuts: Offsets at which a part must end. One also ends wherever the direction changes.
    """
    base = is_right_to_left(line)
    directions = _directions(line, base)
    parts: list[Part] = []
    for direction, group in groupby(range(len(line)), directions.__getitem__):
        start, *rest = group
        edges = [start, *(at for at in rest if at in cuts), start + len(rest) + 1]
        run = [Part(*pair, direction) for pair in pairwise(edges)]
        parts += run if direction == base else reversed(run)
    return parts[::-1] if base else parts


def _directions(line: str, base: bool) -> list[bool]:
    """Spaces and marks keep the direction that is on both their sides, or else take the line's."""
    directions: list[bool] = []
    last = base
    for at, kind in enumerate(map(unicodedata.bidirectional, line)):
        own = last if kind in _FOLLOWERS else _RUNS_LEFTWARDS.get(kind)
        if own is not None:
            directions += [own if own == last else base] * (at - len(directions))
            directions.append(last := own)
    return directions + [base] * (len(line) - len(directions))
