"""Our own labels, which are model-labelled. `research/labels/README.md` has their format."""

import hashlib
import json
from collections.abc import Container, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from spacy_aste.corpus.records import Record
from spacy_aste.errors import AsteError
from spacy_aste.triplet import CharTriplet

from .sources import SOURCES

LABELS_FOLDER = Path(__file__).parent.parent / "labels"


class Labelled(NamedTuple):
    language: str
    source: str  # A key of `SOURCES` or, for a sentence that we wrote, its kind.
    part: str  # train or dev
    is_written: bool
    round: str  # In which round of labelling it was made.
    record: Record


def text_print(text: str) -> str:
    """Offsets depend on every character, so this fingerprint does too."""
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=8).hexdigest()


def read_own(
    assets: Path, folder: Path = LABELS_FOLDER, *, languages: Container[str] | None = None
) -> Iterator[Labelled]:
    for path in sorted(folder.glob("*.jsonl")):
        language, name = path.stem.split("-")[-2:]
        if languages is not None and language not in languages:
            continue
        for line in map(json.loads, path.read_bytes().splitlines()):
            triplets = [
                CharTriplet.of((a_start, a_end), (o_start, o_end), sentiment)
                for a_start, a_end, o_start, o_end, sentiment in line["triplets"]
            ]
            if "text" in line:
                part, record = "dev" if name[0] == "d" else "train", Record(line["text"], triplets)
                yield Labelled(language, line["kind"], part, True, name[0], record)
                continue
            source = line["source"]
            if (text := _texts(assets, source).get(line["print"])) is None:
                raise AsteError(f"{path} labels a text that the source '{source}' does not hold.")
            record = Record(text[line["start"] : line["end"]], triplets)
            yield Labelled(language, source, line["part"], False, name[0], record)


@cache
def _texts(assets: Path, source: str) -> dict[str, str]:
    return {text_print(review.text): review.text for review in SOURCES[source](assets)}
