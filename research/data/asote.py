"""ASOTE-v2, which has the SemEval sentences that hold no triplet. It has a line for each aspect."""

import json
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from spacy_aste.corpus.records import Record


def read_triplet_free(paths: Iterable[Path], *, factual_only: bool = False) -> list[Record]:
    """The sentences without an opinion. Factual ones have aspects, and all of them are neutral."""
    sentences: dict[tuple[str, ...], list[dict[str, Any]]] = defaultdict(list)
    for path in paths:
        for data in map(json.loads, path.read_bytes().splitlines()):
            sentences[tuple(data["words"])].append(data)
    return [
        Record.from_tokens(tokens, [])
        for tokens, lines in sentences.items()
        if not any(o.get("opinion_term") for line in lines for o in line.get("opinions", []))
        and (not factual_only or all(line.get("polarity") == "neutral" for line in lines))
    ]
