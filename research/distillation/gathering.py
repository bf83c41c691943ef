"""Gather what the bundled models and their teachers learn, without any text that measures them."""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from spacy_aste.corpus.files import read_all, write_records
from spacy_aste.corpus.records import Record
from spacy_aste.corpus.seen import SeenText, fingerprint
from spacy_aste.files.saving import replacing_folder

from ..data.datasets import WIDE_DOMAINS, load_dataset
from ..data.held_out import measuring_text
from ..data.memd import read_memd
from ..data.oats import read_oats
from ..data.opener import read_opener
from ..data.own import read_own
from ..data.quadruples import read_quadruples
from ..data.sources import ENGLISH, SOURCES, Review, language_of
from .sentences import write_lessons

PART_SIZE = 10_000
# An unhappy review is this many times as likely to be chosen as a happy one.
_UNHAPPY_WEIGHT = 3
_FOREIGN_A_SOURCE = 120
_FOLDERS = ("own-en", "own-xx", "written-en", "written-xx")


def gather_gold(assets: Path, output: Path) -> dict[str, int]:
    """Write a file of lessons for each kind of gold, and dev sets. Returns the lessons' sizes."""
    excluded, own = measuring_text(assets), defaultdict(list)
    for item in read_own(assets):
        language = "en" if item.language == "en" else "xx"
        name = f"{'written' if item.is_written else 'own'}-{language}"
        own[item.part, name if item.part == "dev" else f"{name}/{item.round}"].append(item.record)
    kinds = {name: records for (part, name), records in own.items() if part == "train"}
    kinds |= {
        "public-en": list(_public_english(assets)),
        "benchmark": load_dataset("pooled", assets).train,
        "foreign": list(_foreign(assets)),
    }
    lessons = {name: list(clear_sentences(records, excluded)) for name, records in kinds.items()}
    with replacing_folder(output, marker="*.jsonl.gz", stale=_FOLDERS) as draft:
        for name, sentences in lessons.items():
            write_lessons(draft / f"{name}.jsonl.gz", sentences)
        for (part, name), records in own.items():
            if part == "dev":
                write_records(draft / f"{name}.dev.spacy", records, lang=name[-2:])
    return {name: len(sentences) for name, sentences in lessons.items()}


def clear_sentences(records: Iterable[Record], excluded: SeenText) -> Iterator[Record]:
    """Each sentence once, unless it is excluded."""
    taken = set()
    for sentence in (sentence for record in records for sentence in record.sentences()):
        key = fingerprint(sentence.text)
        if key not in taken and sentence.text not in excluded:
            taken.add(key)
            yield sentence


def _public_english(assets: Path) -> Iterator[Record]:
    yield from read_all(assets / f"dmaste/{domain}/train.txt" for domain in WIDE_DOMAINS)
    yield from read_memd(sorted(assets.glob("memd/*/Train.json")), worded_only=True)
    yield from read_oats(sorted(assets.glob("oats/*.xml")))
    yield from read_quadruples([assets / "shoes/train.txt"])
    yield from read_opener(assets, "en", "train")


def _foreign(assets: Path) -> Iterator[Record]:
    """Text in other languages, on which the English model learns to say nothing."""
    for name, read in SOURCES.items():
        if language_of(name) != "en" and not name.endswith("-test"):
            reviews = random.Random(0).sample(list(read(assets)), _FOREIGN_A_SOURCE)
            sentences = (s for review in reviews for s in Record(review.text, []).sentences())
            # A shorter one may be English as well: "Super service!"
            yield from (sentence for sentence in sentences if len(sentence.text) > 20)


def gather_text(assets: Path, output: Path, *, size: int, english: bool) -> int:
    """Write `size` sentences for a teacher to label, in parts. Small sources count for more."""
    rng, ranked = random.Random(0), []
    for name, read in SOURCES.items():
        if (name in ENGLISH if english else language_of(name) != "en") and "-test" not in name:
            reviews = dict.fromkeys(read(assets))
            share = sum(len(review.text) for review in reviews) ** -0.4
            ranked += [(rng.random() / share / _weight(r), r.text) for r in reviews]
    records = (Record(text, []) for _, text in sorted(ranked))
    sentences = clear_sentences(records, measuring_text(assets))
    chosen = [sentence for _, sentence in zip(range(size), sentences, strict=False)]
    with replacing_folder(output, marker="part-*.jsonl.gz") as draft:
        for number, start in enumerate(range(0, len(chosen), PART_SIZE)):
            write_lessons(draft / f"part-{number:02}.jsonl.gz", chosen[start : start + PART_SIZE])
    return len(chosen)


def _weight(review: Review) -> float:
    mood = 0.5 if review.mood is None else min(review.mood, 1)
    return _UNHAPPY_WEIGHT - (_UNHAPPY_WEIGHT - 1) * mood
