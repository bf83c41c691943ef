"""OATS: XML with tokenised sentences, and quadruples by their characters."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from xml.etree import ElementTree

from spacy_aste.corpus.records import SENTIMENTS, Record
from spacy_aste.triplet import CharTriplet

from .tokenised import respace


def read_oats(paths: Iterable[Path]) -> Iterator[Record]:
    """A sentence whose opinion is in no phrase of it would teach silence, and is left out."""
    for path in paths:
        for sentence in ElementTree.parse(path).iter("sentence"):
            text, triplets = sentence.findtext("text") or "", []
            for item in sentence.iter("Opinion"):
                sentiment = item.attrib["polarity"].lower()
                opinion = phrase_span(item, "opinion_phrase")
                if opinion is None or sentiment not in SENTIMENTS.values():
                    break
                triplets.append(CharTriplet.of(phrase_span(item, "target"), opinion, sentiment))
            else:
                yield respace(text, triplets)


def phrase_span(item: ElementTree.Element, role: str) -> tuple[int, int] | None:
    if item.get(role, "NULL") == "NULL":
        return None
    return int(item.attrib[f"{role}_from"]), int(item.attrib[f"{role}_to"])
