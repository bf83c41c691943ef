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


def read_memd(paths: Iterable[Path], *, worded_only: bool = False) -> list[Record]:
    """An opinion that is in no phrase is left out and, with `worded_only`, so is its sentence."""
    return [
        parse_sentence(data)
        for path in paths
        for data in json.loads(path.read_bytes())
        if not worded_only or all(_span(item["opinion"]) for item in data["quadruples"])
    ]


def parse_sentence(data: dict[str, Any]) -> Record:
    triplets = [
        CharTriplet.of(_aspect(item["aspect"]), opinion, read_sentiment(item["sentiment"]))
        for item in data["quadruples"]
        if (opinion := _span(item["opinion"]))
    ]
    return Record.from_tokens(data["raw_words"].split(), list(dict.fromkeys(triplets)))


def _aspect(phrase: dict[str, Any]) -> tuple[int, int] | None:
    return None if _PRONOUN.fullmatch(" ".join(phrase["term"])) else _span(phrase)


def _span(phrase: dict[str, Any]) -> tuple[int, int] | None:
    return (phrase["from"], phrase["to"]) if phrase["from"] >= 0 else None
