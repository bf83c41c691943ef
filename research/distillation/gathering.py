"""Gather the text that the teachers label, without any dev or test sentence."""

import json
import random
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from spacy_aste.corpus.files import read_all
from spacy_aste.corpus.records import Record
from spacy_aste.corpus.seen import SeenText, fingerprint
from spacy_aste.encoders.batches import readable_sentences
from spacy_aste.files.saving import replacing_folder
from spacy_aste.heads.base import WordTriplet
from spacy_aste.reviews.reading import open_table
from spacy_aste.text.windows import Window, place_pair
from spacy_aste.text.words import Word

from ..data.datasets import WIDE_DOMAINS, load_dataset, read_held_out, read_unlabelled
from ..data.memd import read_memd
from .sentences import BENCHMARK_SOURCE, LABELS, Sentence, pack_triplets, to_line, write_rows

PART_SIZE = 10_000
# How many copies with other phrases each labelled sentence gets.
BENCHMARK_COPIES, WIDE_COPIES = 40, 4


class Text(NamedTuple):
    source: str
    record: Record
    weight: float = 1.0  # How much likelier than others its sentences are to be chosen.
    is_gold: bool = False


def gather_text(assets: Path, output: Path, *, size: int | None, exclude: list[Record]) -> int:
    """Write parts with a row of [source, words, gold or null] for each of `size` sentences."""
    held_out = read_held_out(assets)
    excluded = SeenText(
        part.text for whole in [*held_out, *exclude] for part in [whole, *whole.sentences()]
    )
    rng = random.Random(0)
    rows: dict[int, tuple[float, list]] = {}
    for source, record, weight, is_gold in _texts(assets, held_out, rng):
        text = record.text
        for words in readable_sentences(text):
            # Some teachers are cased, and read capitals badly. The student is not.
            line = to_line(words).lower() if text.isupper() else to_line(words)
            if (
                Sentence(words, []).fits_a_window
                and text[words[0].start : words[-1].end] not in excluded
            ):
                gold = pack_triplets(_place_gold(record, words)) if is_gold else None
                rows.setdefault(fingerprint(line), (rng.random() / weight, [source, line, gold]))
    chosen = [row for _, row in sorted(rows.values(), key=lambda item: item[0])[:size]]
    with replacing_folder(output, marker="part-*.jsonl.gz") as draft:
        for number, start in enumerate(range(0, len(chosen), PART_SIZE)):
            write_rows(draft / f"part-{number:02}.jsonl.gz", chosen[start : start + PART_SIZE])
    return len(chosen)


def _place_gold(record: Record, words: list[Word]) -> Iterator[WordTriplet]:
    for triplet in dict.fromkeys(record.triplets):
        for _, aspect, opinion in place_pair([Window(words, 0, len(words))], *triplet[:2]):
            yield WordTriplet(aspect, opinion, LABELS.index(triplet.sentiment))


def _texts(assets: Path, held_out: list[Record], rng: random.Random) -> Iterator[Text]:
    for source, records in _labelled(assets, held_out):
        at_home = source == BENCHMARK_SOURCE
        yield from (Text(source, record, 100 if at_home else 5, is_gold=True) for record in records)
        for text in swap_phrases(records, BENCHMARK_COPIES if at_home else WIDE_COPIES, rng):
            yield Text(source, Record(text, []), 1.6 if at_home else 0.3)
    for path in sorted(assets.glob("asote-v2/*/train.txt")):
        for data in map(json.loads, path.read_bytes().splitlines()):
            yield Text(BENCHMARK_SOURCE, Record.from_tokens(data["words"], []), 100)
    for path in sorted(assets.glob("dmaste/unlabelled/*.txt")):
        for review in read_unlabelled(assets, path.stem):
            yield Text(path.stem, Record(review["text"], []))
    for source, name, column, weight in (
        ("restaurant", "yelp_reviews.csv", "text", 1.5),
        ("laptop", "laptops.csv", "review", 2),
        ("apps", "apps.csv", "reviewText", 0.7),
    ):
        with open_table(assets / "reviews" / name, text_column=column) as table:
            yield from (Text(source, Record(row[column] or "", []), weight) for row in table.rows())
    with zipfile.ZipFile(assets / "reviews/CEBaB-v1.1.zip") as archive:
        for review in json.loads(archive.read("CEBaB-v1.1/train_inclusive.json")):
            yield Text("restaurant", Record(review["description"], []))
    for path in sorted(assets.glob("reviews/sentiment.*")):
        for line in path.read_text(encoding="utf-8").splitlines():
            numbered = re.sub("_num_", lambda _: str(rng.randint(2, 40)), line)
            yield Text("restaurant", Record.from_tokens(numbered.split(), []), 0.5)


def _labelled(assets: Path, held_out: list[Record]) -> Iterator[tuple[str, list[Record]]]:
    yield BENCHMARK_SOURCE, load_dataset("pooled", assets).train
    wide = {d: read_all([assets / f"dmaste/{d}/train.txt"]) for d in WIDE_DOMAINS}
    wide |= {
        p.parent.name.lower(): read_memd([p]) for p in sorted(assets.glob("memd/*/Train.json"))
    }
    excluded = SeenText(record.text for record in held_out)
    for source, records in wide.items():
        sentences = [s for record in records for s in record.sentences() if s.text not in excluded]
        yield source, sentences


def swap_phrases(records: Iterable[Record], copies: int, rng: random.Random) -> Iterator[str]:
    """Copies of labelled sentences, with aspects and opinions from the others.

    A phrase replaces one that follows the same word, which mostly keeps the grammar whole.
    """
    phrases, slotted = defaultdict(list), []
    for record in records:
        text = record.text
        slots: list[tuple[int, int, tuple[int, str]]] = []
        spans = {(span, role) for t in record.triplets for role, span in enumerate(t[:2])}
        for (start, end), role in sorted(spans, reverse=True):
            if not slots or end <= slots[-1][0]:
                kind = role, ["^", *text[:start].lower().split()][-1]
                slots.append((start, end, kind))
                phrases[kind].append(text[start:end])
                phrases[role, ""].append(text[start:end])
        slotted.append((text, slots))
    for text, slots in slotted * copies:
        for start, end, (role, before) in slots:
            # Any aspect will do after a rare word, but an opinion's form depends on it.
            is_free = role == 0 and len(phrases[role, before]) < 5
            if rng.random() < 0.7:
                text = (
                    text[:start] + rng.choice(phrases[role, "" if is_free else before]) + text[end:]
                )
        yield text
