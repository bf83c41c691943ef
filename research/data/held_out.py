"""All the text that measures a bundled model, which none of them or their teachers may learn."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path

from spacy_aste.corpus.files import read_all
from spacy_aste.corpus.records import Record
from spacy_aste.corpus.seen import SeenText

from .datasets import read_held_out
from .opener import LANGUAGES, read_opener
from .own import read_own
from .quadruples import read_quadruples
from .sources import SOURCES

_CASES = Path(__file__).parents[2] / "tests/pipeline/cases.jsonl"


def measuring_text(assets: Path) -> SeenText:
    return every_sentence(_texts(assets))


def every_sentence(texts: Iterable[str]) -> SeenText:
    """Short sentences count too, which `SeenText` alone passes over inside a longer text."""
    records = (Record(text, []) for text in texts)
    return SeenText(part.text for whole in records for part in [whole, *whole.sentences()])


def _texts(assets: Path) -> Iterator[str]:
    records = read_held_out(assets)
    for part in ("dev", "test"):
        records += read_quadruples(assets / name / f"{part}.txt" for name in ("shoes", "czech"))
        records += (r for language in LANGUAGES for r in read_opener(assets, language, part))
    records += read_all(sorted(assets.glob("polish-aste/*/fold_1/test.txt")))
    records += (labelled.record for labelled in read_own(assets) if labelled.part == "dev")
    yield from (record.text for record in records)
    for name, read in SOURCES.items():
        if name.endswith("-test"):
            yield from (review.text for review in read(assets))
    # The labelled reviews have no public address, so not every checkout has them.
    for path in [_CASES, *assets.glob("complaints/*.jsonl")]:
        yield from (json.loads(line)["text"] for line in path.read_bytes().splitlines())
