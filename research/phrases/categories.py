"""Gold opinions with their categories, from MEMD and OATS. They measure topics, and never train."""

import json
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from spacy_aste.corpus.records import Record
from spacy_aste.triplet import CharTriplet

from ..data import memd, oats
from ..data.tokenised import respace

SETS = (
    *(f"memd/{name}" for name in ("Books", "Clothing", "Hotel", "Laptop", "Restaurant")),
    "oats/food",
    "oats/hotels",
)
# OATS comes whole. A fixed fifth of its reviews test, and a tenth are dev.
_OATS_PARTS = {0: "test", 1: "test", 2: "dev"}
_NO_TOPICS = ("none", "out of scope", "polarity")


class Categorised(NamedTuple):
    """One gold opinion. `record` is its sentence, with that triplet alone."""

    record: Record
    topic: str


def read_categorised(assets: Path, name: str, part: str) -> list[Categorised]:
    """The worded opinions of one of `SETS`. `part` is train, dev or test."""
    read = _read_memd if name.startswith("memd") else _read_oats
    found = (Categorised(record, _topic(label)) for record, label in read(assets / name, part))
    return [item for item in found if item.record.triplets and item.topic not in _NO_TOPICS]


def _topic(category: str) -> str:
    entity, _, attribute = category.lower().partition("#")
    return "price" if attribute.startswith("price") else entity.replace("_", " ").replace("&", " ")


def _read_memd(folder: Path, part: str) -> Iterator[tuple[Record, str]]:
    for data in json.loads((folder / f"{part.title()}.json").read_bytes()):
        for item in data["quadruples"]:
            yield memd.parse_sentence(data | {"quadruples": [item]}), item["category"]


def _read_oats(path: Path, part: str) -> Iterator[tuple[Record, str]]:
    for review in ElementTree.parse(path.with_suffix(".xml")).iter("Review"):
        if _OATS_PARTS.get(zlib.crc32(review.attrib["rid"].encode()) % 10, "train") == part:
            for sentence in review.iter("sentence"):
                for item in sentence.iter("Opinion"):
                    if opinion := oats.phrase_span(item, "opinion_phrase"):
                        aspect, sentiment = (
                            oats.phrase_span(item, "target"),
                            item.attrib["polarity"],
                        )
                        triplet = CharTriplet.of(aspect, opinion, sentiment.lower())
                        text = sentence.findtext("text") or ""
                        yield respace(text, [triplet]), item.attrib["category"]
