"""Make each data set's splits from the raw assets, by the protocols in docs/results.md."""

import random
import re
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

import srsly

from spacy_aste.corpus.files import read_all, read_records, write_records
from spacy_aste.corpus.joining import join_records
from spacy_aste.corpus.records import Record
from spacy_aste.errors import AsteError
from spacy_aste.files.saving import replacing_folder
from spacy_aste.reviews.reading import open_table

from .asote import read_triplet_free
from .memd import read_memd

BENCHMARK = ("14lap", "14res", "15res", "16res")
_POLISH = re.compile(r"(hotels|products)-(10|[1-9])")
# DMASTE's source domains. Its target domains only ever test.
WIDE_DOMAINS = ("beauty", "electronics", "fashion", "home")
TARGET_DOMAINS = ("book", "grocery")
TRIPLET_FREE = 600
REVIEWS_A_SOURCE = 1200


@dataclass
class Dataset:
    train: list[Record]
    dev: list[Record]
    tests: dict[str, list[Record]]
    lang: str = "en"
    # Rated reviews for pretraining, and the text that it must not use.
    reviews: list[dict[str, str]] = field(default_factory=list)
    held_out: list[Record] = field(default_factory=list)

    def write(self, folder: Path) -> None:
        splits = {"train": self.train, "dev": self.dev}
        splits["held_out"] = [
            *self.held_out,
            *self.dev,
            *(r for test in self.tests.values() for r in test),
        ]
        splits |= {f"test/{name}": records for name, records in self.tests.items()}
        with replacing_folder(folder, marker="held_out.spacy") as draft:
            for name, records in splits.items():
                write_records(draft / f"{name}.spacy", records, lang=self.lang)
            srsly.write_jsonl(draft / "reviews.jsonl", self.reviews)


def is_polish(name: str) -> bool:
    return bool(_POLISH.fullmatch(name))


def load_dataset(name: str, source: Path) -> Dataset:
    """Read a data set and make its splits.

    name: As in docs/workflow.md.
    source: The assets' folder or, for the sample, the folder of its three files.
    """
    if name == "sample":
        train, dev, test = (
            read_records(source / f"{split}.jsonl") for split in ("train", "dev", "test")
        )
        reviews = _rated_table(source.parent / "examples/reviews.csv", "text", "stars")
        return Dataset(train, dev, {"sample": test}, reviews=reviews)
    if polish := _POLISH.fullmatch(name):
        folder = source / "polish-aste" / polish[1] / f"fold_{polish[2]}"
        train, dev, test = (
            read_records(folder / f"{split}.txt") for split in ("train", "valid", "test")
        )
        return Dataset(train, dev, {name: test}, lang="pl")
    if name == "dmaste":
        return _load_dmaste(source)
    if name != "pooled" and name.removesuffix("-cross") not in BENCHMARK:
        raise AsteError(
            f"There is no data set '{name}'. There are sample, pooled, dmaste, "
            f"{', '.join(BENCHMARK)}, "
            "each of those four with -cross, hotels-1 to hotels-10 and products-1 to products-10."
        )
    return _load_english(name, source)


def _read_benchmark(assets: Path, part: str, names: tuple[str, ...] = BENCHMARK) -> list[Record]:
    return read_all(assets / "aste-v2" / name / f"{part}_triplets.txt" for name in names)


def read_held_out(assets: Path) -> list[Record]:
    """The dev and test sets of all the English data, which extra data must not repeat."""
    records = []
    for part in ("dev", "test"):
        records += _read_benchmark(assets, part)
        records += read_triplet_free(sorted(assets.glob(f"asote-v2/*/{part}.txt")))
        records += read_all(sorted(assets.glob(f"dmaste/*/{part}.txt")))
        records += read_memd(sorted(assets.glob(f"memd/*/{part.title()}.json")))
    return records


def _load_english(name: str, assets: Path) -> Dataset:
    split = partial(_read_benchmark, assets)
    own = BENCHMARK if name == "pooled" else (name.removesuffix("-cross"),)
    train, dev, held_out = split("train", own), split("dev", own), read_held_out(assets)
    if name not in BENCHMARK:
        train = join_records(train, exclude=split("test")).kept
        dev = join_records(dev, exclude=split("test") + train).kept
    if name == "pooled":
        train += _triplet_free(assets, train, exclude=split("train") + held_out)
    tests = {test: split("test", (test,)) for test in (own if name in BENCHMARK else BENCHMARK)}
    return Dataset(train, dev, tests, reviews=_rated_reviews(assets), held_out=held_out)


def _read_dmaste(assets: Path, part: str, domains: tuple[str, ...] = WIDE_DOMAINS) -> list[Record]:
    return read_all(assets / f"dmaste/{domain}/{part}.txt" for domain in domains)


def _load_dmaste(assets: Path) -> Dataset:
    """The multi-source protocol: nothing of the target domains trains or tunes.

    Dev and test keep whole reviews, so that a triplet across two sentences counts as missed.
    """
    dev = _read_dmaste(assets, "dev")
    tests = {domain: _read_dmaste(assets, "test", (domain,)) for domain in TARGET_DOMAINS}
    held_out = _read_dmaste(assets, "dev", TARGET_DOMAINS)
    held_out += _read_dmaste(assets, "test", WIDE_DOMAINS + TARGET_DOMAINS)
    sentences = (s for record in _read_dmaste(assets, "train") for s in record.sentences())
    train = join_records(sentences, exclude=dev + held_out).kept
    unlabelled = [read_unlabelled(assets, domain) for domain in ("electronics", "fashion", "home")]
    return Dataset(train, dev, tests, reviews=_sample_reviews(unlabelled), held_out=held_out)


def _triplet_free(assets: Path, train: list[Record], *, exclude: list[Record]) -> list[Record]:
    """Sentences that teach a model to say nothing: factual ones, then those with no opinion word.

    Many of the other triplet-free sentences hold an opinion that the benchmark's rules leave out.
    """
    paths = sorted(assets.glob("asote-v2/*/train.txt"))
    opinions = {triplet.opinion.cut(r.text).lower() for r in train for triplet in r.triplets}
    plain = [
        r
        for r in read_triplet_free(paths)
        if opinions.isdisjoint(re.findall(r"\w+", r.text.lower()))
    ]
    random.Random(0).shuffle(plain)
    return join_records(read_triplet_free(paths, factual_only=True) + plain, exclude=exclude).kept[
        :TRIPLET_FREE
    ]


def _rated_reviews(assets: Path) -> list[dict[str, str]]:
    sources = [
        _rated_table(assets / "reviews/yelp_reviews.csv", "text", "stars"),
        _rated_table(assets / "reviews/laptops.csv", "review", "rating"),
    ]
    sources += [read_unlabelled(assets, domain) for domain in ("grocery", "electronics")]
    return _sample_reviews(sources)


def _sample_reviews(sources: list[list[dict[str, str]]]) -> list[dict[str, str]]:
    rng = random.Random(0)
    return [
        review
        for source in sources
        for review in rng.sample(source, min(REVIEWS_A_SOURCE, len(source)))
    ]


def read_unlabelled(assets: Path, domain: str) -> list[dict[str, str]]:
    """DMASTE's rated reviews, with `stars #### tokens` on each line."""
    lines = (assets / f"dmaste/unlabelled/{domain}.txt").read_text(encoding="utf-8").split("\n")
    return [
        {"text": Record.from_tokens(text.split(), []).text, "rating": stars.strip()}
        for stars, _, text in (line.partition("####") for line in lines if line.strip())
    ]


def _rated_table(path: Path, text: str, rating: str) -> list[dict[str, str]]:
    with open_table(path, text_column=text) as table:
        return [{"text": row[text], "rating": row[rating]} for row in table.rows()]
