"""MEMD-ABSA: a JSON list of tokenised sentences and their quadruples."""

import json
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from spacy_aste.corpus.records import Record, read_sentiment
from spacy_aste.triplet import CharTriplet

# Some of its domains mark these as aspects. They name nothing that a report could count.
_PRONOUN = re.compile("its?|they|them|their|this|these|that|those|s?he|her|his|him", re.IGNORECASE)


def read_memd(paths: Iterable[Path]) -> list[Record]:
    """Only the quadruples that name both their aspect and their opinion become triplets."""
    return [_parse(data) for path in paths for data in json.loads(path.read_bytes())]


def _parse(data: dict[str, Any]) -> Record:
    triplets = [
        CharTriplet.of(
            _span(item["aspect"]), _span(item["opinion"]), read_sentiment(item["sentiment"])
        )
        for item in data["quadruples"]
        if min(item["aspect"]["from"], item["opinion"]["from"]) >= 0
        and not _PRONOUN.fullmatch(" ".join(item["aspect"]["term"]))
    ]
    return Record.from_tokens(data["raw_words"].split(), list(dict.fromkeys(triplets)))


def _span(phrase: dict[str, Any]) -> tuple[int, int]:
    return phrase["from"], phrase["to"]
