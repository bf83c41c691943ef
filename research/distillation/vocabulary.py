"""Fit an encoder's vocabulary to reviews."""

import json
from collections import Counter
from collections.abc import Sequence

import regex
from tokenizers import AddedToken, Tokenizer
from tokenizers.processors import TemplateProcessing

# A word that the vocabulary cuts up gets a piece of its own if it is this frequent.
_LEAST_COUNT = 8
_COVERED_SCRIPTS = regex.compile(
    r"[\p{Latin}\p{Cyrillic}\p{Arabic}\p{Devanagari}\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}"
    r"\p{Common}\p{Inherited}]+"
)
# Single characters this rare are left to the unknown piece.
_LEAST_CHARACTER_SCORE = -16.5


def add_whole_words(tokenizer: Tokenizer, lines: Sequence[str]) -> list[list[int]]:
    """Returns, for each new piece, the ids that the word had before."""
    counts = Counter(word for line in lines for word in regex.findall("[a-z']+", line.lower()))
    frequent = [w for w, count in counts.most_common() if count >= _LEAST_COUNT and w[0] != "'"]
    encodings = tokenizer.encode_batch(frequent, add_special_tokens=False)
    added = {w: e.ids for w, e in zip(frequent, encodings, strict=True) if len(e.ids) > 1}
    tokenizer.add_tokens([AddedToken(word, single_word=True) for word in added])
    return list(added.values())


def drop_final_piece(tokenizer: Tokenizer) -> None:
    """[SEP] is one piece in fifteen, and says nothing of a single sentence."""
    sample = tokenizer.encode("a")
    start = sample.tokens[0], sample.ids[0]
    tokenizer.post_processor = TemplateProcessing(single=f"{start[0]} $A", special_tokens=[start])


def prune_vocabulary(
    tokenizer: Tokenizer, lines: Sequence[str], size: int
) -> tuple[Tokenizer, list[int]]:
    """Keep the pieces that `lines` use, the characters, and then the commonest of the rest.

    Returns the new tokenizer, and the old id of each of its pieces.
    """
    definition = json.loads(tokenizer.to_str())
    vocabulary = definition["model"]["vocab"]
    used = Counter(i for encoding in tokenizer.encode_batch(list(lines)) for i in encoding.ids)
    special = {token["id"] for token in definition["added_tokens"]}

    def rank(index: int) -> tuple[bool, bool, float]:
        piece, score = vocabulary[index]
        is_covered = bool(_COVERED_SCRIPTS.fullmatch(piece))
        is_character = is_covered and len(piece) == 1 and score > _LEAST_CHARACTER_SCORE
        return index in special or index in used or is_character, is_covered, score

    kept = sorted(sorted(range(len(vocabulary)), key=rank, reverse=True)[:size])
    definition["model"]["vocab"] = [[vocabulary[i][0], round(vocabulary[i][1], 3)] for i in kept]
    for token in definition["added_tokens"]:
        token["id"] = kept.index(token["id"])
    return Tokenizer.from_str(json.dumps(definition)), kept
