"""Have a model label reviews of its own domain, and learn on from those labels and its gold."""

import math
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice, zip_longest
from pathlib import Path

from spacy.language import Language
from spacy.util import load_config

from spacy_aste.corpus.files import read_records
from spacy_aste.corpus.records import Record
from spacy_aste.pipeline.loading import find_extractor, load_pipeline
from spacy_aste.training.tuning import tune

from .data.held_out import every_sentence
from .data.memd import read_memd
from .data.sources import SOURCES
from .distillation.gathering import clear_sentences
from .distillation.labelling import LEAST_SCORE
from .distillation.lessons import SURE, Course
from .distillation.sentences import write_lessons
from .distillation.teaching import teach

# MEMD's name for each domain, and its other sources. Those most like the benchmark come first.
_DOMAINS = {
    "Restaurant": ("restaurants", "restaurant-bookings", "yelp-sentences"),
    "Laptop": ("laptop-sheet", "laptops", "electronics"),
}
_LEAST_WORDS, _MOST_WORDS = 4, 35
_CHARACTERS_A_PIECE = 3.7


@dataclass(frozen=True, kw_only=True)
class Recipe:
    sentences: int  # How many the teacher labels in each round.
    rounds: int = 1
    noisy: bool = True  # Whether sentences are also retyped, as people type them.
    frozen_layers: int = 0
    gold_share: float = 0.25
    # The benchmark has no sentence without a triplet, so few of those are worth their time.
    silent_share: float = 0.2


def self_train(
    teacher: Path,
    recipe: Recipe,
    *,
    config: Path,
    data: Path,
    text: Iterator[Record],
    output: Path,
    seed: int,
    gpu_id: int,
) -> Path:
    """The folder of the last round's model. Each round labels new text.

    teacher: A pipeline that has learnt the gold.
    config: The teacher's config, whose training settings serve again.
    data: The folder of the data set's splits.
    text: Unlabelled sentences.
    """
    gold, dev = read_records(data / "train.spacy"), read_records(data / "dev.spacy")
    write_lessons(output / "gold.jsonl.gz", gold)
    text = clear_sentences(
        text, every_sentence(r.text for r in read_records(data / "held_out.spacy"))
    )
    batch = load_config(config)["training"]["batcher"]["size"]
    for number in range(1, recipe.rounds + 1):
        folder = output / f"round-{number}"
        sentences = list(islice(text, recipe.sentences))
        labelled = _label(load_pipeline(str(teacher), gpu_id=gpu_id), sentences, dev)
        lessons = _thin_out(labelled, recipe.silent_share, seed)
        write_lessons(path := folder / "lessons.jsonl.gz", lessons)
        pieces = _pieces(lessons) / (1 - recipe.gold_share)
        files = [
            (path, 1.0),
            (output / "gold.jsonl.gz", recipe.gold_share * pieces / _pieces(gold)),
        ]
        teacher = teach(
            config,
            Course(files, recipe.noisy, recipe.frozen_layers, keeps_edges=True),
            dev=data / "dev.spacy",
            output=folder,
            steps=math.ceil(pieces / batch),
            start=teacher,
            changes={"system.seed": seed},
            gpu_id=gpu_id,
        )
    return teacher


def _label(nlp: Language, sentences: Sequence[Record], dev: Sequence[Record]) -> Iterator[Record]:
    """The labels are probabilities, unless the head has a CRF, which learns only plain tags."""
    texts, extractor = [sentence.text for sentence in sentences], find_extractor(nlp)
    if extractor.network.head.settings.ranked_spans:
        return map(Record, texts, extractor.network.predict_texts(texts, LEAST_SCORE))
    tune(nlp, dev)
    found = extractor.predict_texts(texts)
    return map(Record, texts, ([t._replace(score=1.0) for t in triplets] for triplets in found))


def _thin_out(labelled: Iterator[Record], silent_share: float, seed: int) -> list[Record]:
    rng = random.Random(seed)
    return [
        record
        for record in labelled
        if any(triplet.score >= SURE for triplet in record.triplets) or rng.random() < silent_share
    ]


def _pieces(records: Sequence[Record]) -> float:
    return sum(len(record.text) for record in records) / _CHARACTERS_A_PIECE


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
