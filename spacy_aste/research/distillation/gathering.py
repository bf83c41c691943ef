"""Gather the text that the teachers label, without any dev or test sentence."""

import json
import random
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from ...architectures.batches import readable_sentences
from ...corpus.files import read_all
from ...corpus.memd_format import read_memd
from ...corpus.records import Record
from ...overlap import SeenText, fingerprint
from ...reviews.reading import open_table
from ...saving import replacing_folder
from ..datasets import WIDE_DOMAINS, load_dataset, read_held_out, read_unlabelled
from .sentences import Sentence, to_line, write_rows

PART_SIZE = 50_000
# How many copies with other phrases each labelled sentence gets.
BENCHMARK_COPIES, WIDE_COPIES = 40, 4


def gather_text(assets: Path, output: Path, *, exclude: list[Record]) -> int:
    """Write parts with a row of [source, words] for each sentence, and return their number."""
    held_out = [*read_held_out(assets), *exclude]
    excluded = SeenText(part.text for whole in held_out for part in [whole, *whole.sentences()])
    rng = random.Random(0)
    rows: dict[int, list[str]] = {}
    for source, text in _texts(assets, rng):
        for words in readable_sentences(text):
            # The teachers are cased, and read capitals badly. The student is not.
            line = to_line(words).lower() if text.isupper() else to_line(words)
            if (
                Sentence(words, []).fits_a_window
                and text[words[0].start : words[-1].end] not in excluded
            ):
                rows.setdefault(fingerprint(line), [source, line])
    shuffled = rng.sample(list(rows.values()), len(rows))
    with replacing_folder(output, marker="part-*.jsonl.gz") as draft:
        for number, start in enumerate(range(0, len(rows), PART_SIZE)):
            write_rows(draft / f"part-{number:02}.jsonl.gz", shuffled[start : start + PART_SIZE])
    return len(rows)


def _texts(assets: Path, rng: random.Random) -> Iterator[tuple[str, str]]:
    for source, records, copies in _labelled(assets):
        for text in [*(r.text for r in records), *swap_phrases(records, copies, rng)]:
            yield source, text
    for path in sorted(assets.glob("asote-v2/*/train.txt")):
        for data in map(json.loads, path.read_bytes().splitlines()):
            yield "semeval", Record.from_tokens(data["words"], []).text
    for path in sorted(assets.glob("dmaste/unlabelled/*.txt")):
        yield from ((path.stem, review["text"]) for review in read_unlabelled(assets, path.stem))
    for source, name, column in (
        ("restaurant", "yelp_reviews.csv", "text"),
        ("laptop", "laptops.csv", "review"),
        ("apps", "apps.csv", "reviewText"),
    ):
        with open_table(assets / "reviews" / name, text_column=column) as table:
            yield from ((source, row[column] or "") for row in table.rows())
    with zipfile.ZipFile(assets / "reviews/CEBaB-v1.1.zip") as archive:
        for review in json.loads(archive.read("CEBaB-v1.1/train_inclusive.json")):
            yield "restaurant", review["description"]
    for path in sorted(assets.glob("reviews/sentiment.*")):
        for line in path.read_text(encoding="utf-8").splitlines():
            numbered = re.sub("_num_", lambda _: str(rng.randint(2, 40)), line)
            yield "restaurant", Record.from_tokens(numbered.split(), []).text


def _labelled(assets: Path) -> Iterator[tuple[str, list[Record], int]]:
    yield "semeval", load_dataset("pooled", assets).train, BENCHMARK_COPIES
    wide = {d: read_all([assets / f"dmaste/{d}/train.txt"]) for d in WIDE_DOMAINS}
    wide |= {
        p.parent.name.lower(): read_memd([p]) for p in sorted(assets.glob("memd/*/Train.json"))
    }
    excluded = SeenText(record.text for record in read_held_out(assets))
    for source, records in wide.items():
        sentences = [s for record in records for s in record.sentences() if s.text not in excluded]
        yield source, sentences, WIDE_COPIES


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
                kind = role, "".join(text[:start].lower().split()[-1:])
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
