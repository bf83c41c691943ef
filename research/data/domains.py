"""Unlabelled sentences from the benchmark's two domains."""

import random
from collections.abc import Iterator
from itertools import chain, zip_longest
from pathlib import Path

from spacy_aste.corpus.records import Record

from .memd import read_memd
from .sources import SOURCES

# MEMD's name for each domain, and its other sources. Those most like the benchmark come first.
_DOMAINS = {
    "Restaurant": ("restaurants", "restaurant-bookings", "yelp-sentences"),
    "Laptop": ("laptop-sheet", "laptops", "electronics"),
}
_LEAST_WORDS, _MOST_WORDS = 4, 35


def domain_text(assets: Path, dataset: str) -> Iterator[Record]:
    """Sentences about laptops, restaurants or, for the pooled set, both in turn."""
    domains = ["Laptop"] if "lap" in dataset else ["Restaurant"] if "res" in dataset else _DOMAINS
    turns = zip_longest(*(_sentences(assets, domain) for domain in domains))
    return filter(None, chain.from_iterable(turns))


def _sentences(assets: Path, domain: str) -> Iterator[Record]:
    memd = (record.text for record in read_memd([assets / f"memd/{domain}/Train.json"]))
    others = ((review.text for review in SOURCES[name](assets)) for name in _DOMAINS[domain])
    for source in chain([memd], others):
        texts = list(dict.fromkeys(source))
        for text in random.Random(0).sample(texts, len(texts)):
            for sentence in Record(text, []).sentences():
                if _LEAST_WORDS <= len(sentence.text.split()) <= _MOST_WORDS:
                    yield sentence
