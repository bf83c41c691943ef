"""OpeNER: hotel and attraction reviews, as SemEval's JSON (en, es) or as KAF XML (de, fr, it)."""

import json
import zlib
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from spacy_aste.corpus.records import Record
from spacy_aste.triplet import CharTriplet

from .tokenised import respace

LANGUAGES = ("en", "es", "de", "fr", "it")


def read_opener(assets: Path, language: str, part: str, *, domain: str = "*") -> list[Record]:
    """The KAF sets have no split: a fixed fifth of their reviews test, and a tenth are dev.

    domain: Of the KAF sets, `hotel` or `attraction` alone. The JSON ones hold only hotels.
    """
    folder = assets / "opener" / language
    if language in ("en", "es"):
        return list(map(_parse_json, json.loads((folder / f"{part}.json").read_bytes())))
    paths = [path for path in sorted(folder.glob(f"{domain}/*.kaf")) if _part_of(path) == part]
    return [sentence for path in paths for sentence in _parse_kaf(path)]


def _part_of(path: Path) -> str:
    return ["test", "test", "dev", *["train"] * 7][zlib.crc32(path.name.encode()) % 10]


def _parse_json(data: dict[str, Any]) -> Record:
    def span(phrase: list[list[str]]) -> tuple[int, int] | None:
        edges = [int(edge) for part in phrase[1] for edge in part.split(":")]
        return (min(edges), max(edges)) if edges else None

    triplets = [
        CharTriplet.of(span(item["Target"]), opinion, item["Polarity"].lower())
        for item in data["opinions"]
        if (opinion := span(item["Polar_expression"]))
    ]
    return respace(data["text"], triplets)


def _parse_kaf(path: Path) -> Iterator[Record]:
    root = ElementTree.parse(path).getroot()
    tokens: dict[str, list[str]] = defaultdict(list)
    places = {}
    for word in root.iter("wf"):
        sentence = word.attrib["sent"]
        places[word.attrib["wid"]] = sentence, len(tokens[sentence])
        tokens[sentence].append(word.text or "_")
    terms = {
        term.attrib["tid"]: [places[word.attrib["id"]] for word in term.iterfind("span/target")]
        for term in root.iter("term")
    }

    def words(item: ElementTree.Element, role: str) -> list[tuple[str, int]]:
        targets = item.iterfind(f"{role}/span/target")
        return [place for target in targets for place in terms.get(target.attrib["id"], [])]

    def span(sentence: str, found: list[tuple[str, int]]) -> tuple[int, int] | None:
        inside = [index for its_sentence, index in found if its_sentence == sentence]
        return (min(inside), max(inside) + 1) if inside else None

    triplets = defaultdict(list)
    for item in root.iter("opinion"):
        opinion = words(item, "opinion_expression")
        polarity = next(item.iter("opinion_expression"), item).get("polarity", "")
        sentiment = polarity.removeprefix("Strong").lower()
        if opinion and sentiment in ("positive", "negative"):
            sentence = opinion[0][0]
            aspect, phrase = span(sentence, words(item, "opinion_target")), span(sentence, opinion)
            assert phrase
            triplets[sentence].append(CharTriplet.of(aspect, phrase, sentiment))
    for sentence, its_tokens in tokens.items():
        yield Record.from_tokens(its_tokens, list(dict.fromkeys(triplets[sentence])))
