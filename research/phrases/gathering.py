"""The text that the phrase vectors are fitted on, cleared of every dev and test sentence."""

import ast
import json
import random
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from spacy_aste.corpus.seen import SeenText
from spacy_aste.encoders.phrases import spell
from spacy_aste.files.saving import write_json

from ..data.held_out import every_sentence, measuring_text
from ..data.own import read_own
from ..data.sources import SOURCES, language_of
from .categories import SETS, read_categorised

_REVIEWS_A_SOURCE = 2500
_DOMAINS = ("food", "hotel", "laptop", "phone", "sight")
PARALLEL_LANGUAGES = "es de fr pt nl da sv ru tr ar hi id vi zh ja ko".split()  # noqa: SIM905


class Material(NamedTuple):
    word_counts: dict[str, dict[str, int]]  # For each language.
    opinions: list[tuple[str, str, str]]  # English aspects and opinions, with their sentiment.
    parallel: dict[str, list[str]]  # For each language, the same sentences and aspects.

    def save(self, path: Path) -> None:
        write_json(path, self._asdict())

    @classmethod
    def load(cls, path: Path) -> "Material":
        return cls(**json.loads(path.read_bytes()))


class Translation(NamedTuple):
    text: str
    aspects: list[str]


def gather_material(assets: Path) -> Material:
    triplet_tests = measuring_text(assets)
    topic_tests = every_sentence(
        {
            item.record.text
            for name in SETS
            for part in ("dev", "test")
            for item in read_categorised(assets, name, part)
        }
    )
    held_out = SeenText.from_bytes(triplet_tests.to_bytes() + topic_tests.to_bytes())
    parallel = _parallel(assets, held_out)
    texts = {language: list(lines) for language, lines in parallel.items()}
    for name, read in SOURCES.items():
        if "translated" not in name:
            reviews = sorted({review.text for review in read(assets)})
            sample = random.Random(0).sample(reviews, min(len(reviews), _REVIEWS_A_SOURCE))
            texts.setdefault(language_of(name), []).extend(t for t in sample if t not in held_out)
    opinions = [
        (t.aspect.cut(item.record.text), t.opinion.cut(item.record.text), t.sentiment or "")
        for item in read_own(assets)
        if (item.language, item.part) == ("en", "train") and item.record.text not in held_out
        for t in item.record.triplets
    ]
    word_counts = {
        language: dict(Counter(word for line in lines for word in spell(line).split()))
        for language, lines in texts.items()
    }
    return Material(word_counts, opinions, parallel)


def read_translations(assets: Path, language: str, part: str) -> Iterator[Translation]:
    """M-ABSA's sentences, in the same order for every language. Its categories are not read."""
    for domain in _DOMAINS:
        path = assets / f"m-absa/{domain}/{language}/{part}.txt"
        for line in path.read_text(encoding="utf-8").strip().split("\n"):
            text, _, labels = line.partition("####")
            try:
                aspects = [label[0] for label in ast.literal_eval(labels)]
            except (SyntaxError, ValueError):  # The translation broke a few lines' quotes.
                aspects = []
            yield Translation(text, [aspect for aspect in aspects if aspect != "NULL"])


def _parallel(assets: Path, held_out: SeenText) -> dict[str, list[str]]:
    languages = ["en", *PARALLEL_LANGUAGES]
    versions = (read_translations(assets, language, "train") for language in languages)
    rows: list[tuple[str, ...]] = []
    for sentence in zip(*versions, strict=True):
        if sentence[0].text not in held_out:
            rows.append(tuple(version.text for version in sentence))
            if len({len(version.aspects) for version in sentence}) == 1:
                rows += zip(*(version.aspects for version in sentence), strict=True)
    columns = zip(*dict.fromkeys(rows), strict=True)
    return dict(zip(languages, map(list, columns), strict=True))
