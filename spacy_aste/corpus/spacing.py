"""Put tokenised text ("do n't", "food .") back as people type it."""

import re
from collections.abc import Sequence

_JOINS_LEFT = re.compile(r"[.,;:!?%)\]}…]+|n['’]t|['’](s|t|re|ve|ll|d|m)|''|”", re.IGNORECASE)
_JOINS_RIGHT = re.compile(r"[(\[{$£€#„“]|``")
_AFTER_APOSTROPHE = frozenset(["s", "t", "re", "ve", "ll", "d", "m"])


def restore_spaces(tokens: Sequence[str]) -> list[bool]:
    """Whether a space follows each token."""
    spaces = [True] * len(tokens)
    in_quotes = False
    for i, token in enumerate(tokens):
        left, right = bool(_JOINS_LEFT.fullmatch(token)), bool(_JOINS_RIGHT.fullmatch(token))
        if token == '"':
            left, right, in_quotes = in_quotes, not in_quotes, not in_quotes
        elif token in ("'", "’") and i + 1 < len(tokens):
            left = right = tokens[i + 1].lower() in _AFTER_APOSTROPHE
        if left and i:
            spaces[i - 1] = False
        if right or i == len(tokens) - 1:
            spaces[i] = False
    return spaces
