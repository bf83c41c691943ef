"""Have a model learn on from its gold and from labels that models gave to reviews of its domain."""

import math
import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from spacy.language import Language
from spacy.util import load_config

from spacy_aste.corpus.files import read_records
from spacy_aste.corpus.records import Record
from spacy_aste.pipeline.loading import find_extractor, load_pipeline
from spacy_aste.training.tuning import tune

from .data.held_out import every_sentence
from .distillation.gathering import clear_sentences
from .distillation.labelling import LEAST_SCORE
from .distillation.lessons import SURE, Course
from .distillation.sentences import write_lessons
from .distillation.teaching import teach

_CHARACTERS_A_PIECE = 3.7


@dataclass(frozen=True, kw_only=True)
class Recipe:
    sentences: int  # How many are labelled in each round.
    rounds: int = 1
    noisy: bool = True  # Whether sentences are also retyped, as people type them.
    frozen_layers: int = 0
    gold_share: float = 0.25
    # The benchmark has no sentence without a triplet, so few of those are worth their time.
    silent_share: float = 0.2


@dataclass(frozen=True, kw_only=True)
class Student:
    """How a model that has learnt the gold goes on learning."""

    recipe: Recipe
    config: Path  # The model's own, whose training settings serve again.
    data: Path  # The folder of the data set's splits.
    seed: int
    gpu_id: int

    def self_train(self, model: Path, text: Iterator[Record], output: Path) -> Path:
        """The folder of the last round's model. In each round it labels more of `text` itself."""
        text, dev = clear_text(text, self.data), read_records(self.data / "dev.spacy")
        for number in range(1, self.recipe.rounds + 1):
            sentences = list(islice(text, self.recipe.sentences))
            labelled = _label(load_pipeline(str(model), gpu_id=self.gpu_id), sentences, dev)
            model = self.learn(model, labelled, output / f"round-{number}")
        return model

    def learn(
        self,
        model: Path,
        labelled: Iterable[Record],
        output: Path,
        *,
        passes: float = 1,
        batch_scale: int = 1,
        evaluations: int = 3,
    ) -> Path:
        """The folder of what `model` becomes on `labelled`, with the gold mixed in.

        batch_scale: How many times larger a batch is than the config's.
        evaluations: Of this many points in the run, the best on dev is kept.
        """
        recipe, gold = self.recipe, read_records(self.data / "train.spacy")
        lessons = _thin_out(labelled, recipe.silent_share, self.seed)
        write_lessons(lessons_path := output / "lessons.jsonl.gz", lessons)
        write_lessons(gold_path := output / "gold.jsonl.gz", gold)
        pieces = _pieces(lessons) / (1 - recipe.gold_share)
        files = [(lessons_path, 1.0), (gold_path, recipe.gold_share * pieces / _pieces(gold))]
        batch = batch_scale * load_config(self.config)["training"]["batcher"]["size"]
        return teach(
            self.config,
            Course(files, recipe.noisy, recipe.frozen_layers, keeps_edges=True),
            dev=self.data / "dev.spacy",
            output=output,
            steps=math.ceil(passes * pieces / batch),
            start=model,
            changes={"system.seed": self.seed, "training.batcher.size": batch},
            evaluations=evaluations,
            gpu_id=self.gpu_id,
        )


def clear_text(text: Iterable[Record], data: Path) -> Iterator[Record]:
    """Each sentence once, less those that the data set in the folder `data` holds out."""
    held_out = read_records(data / "held_out.spacy")
    return clear_sentences(text, every_sentence(record.text for record in held_out))


def _label(nlp: Language, sentences: Sequence[Record], dev: Sequence[Record]) -> Iterator[Record]:
    """The labels are probabilities, unless the head has a CRF, which learns only plain tags."""
    texts, extractor = [sentence.text for sentence in sentences], find_extractor(nlp)
    if extractor.network.head.settings.ranked_spans:
        return map(Record, texts, extractor.network.predict_texts(texts, LEAST_SCORE))
    tune(nlp, dev)
    found = extractor.predict_texts(texts)
    return map(Record, texts, ([t._replace(score=1.0) for t in triplets] for triplets in found))


def _thin_out(labelled: Iterable[Record], silent_share: float, seed: int) -> list[Record]:
    rng = random.Random(seed)
    return [
        record
        for record in labelled
        if any(triplet.score >= SURE for triplet in record.triplets) or rng.random() < silent_share
    ]


def _pieces(records: Sequence[Record]) -> float:
    return sum(len(record.text) for record in records) / _CHARACTERS_A_PIECE
