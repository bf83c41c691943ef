"""Run a grid of experiments. Each run leaves a small JSON file, and is never done twice."""

import json
from dataclasses import asdict, dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from spacy_aste.architectures.builders import WIDE_PAIR_SEARCH
from spacy_aste.corpus.files import read_records
from spacy_aste.errors import AsteError
from spacy_aste.files.saving import write_json
from spacy_aste.pipeline.loading import load_pipeline
from spacy_aste.reviews.sources import open_reviews
from spacy_aste.training.configuring import configure_run
from spacy_aste.training.evaluation import evaluate_records
from spacy_aste.training.pseudo_labels import write_pseudo_labels
from spacy_aste.training.resumable import train_resumably
from spacy_aste.training.tuning import tune

from .committee import join_labels, label_text
from .data.datasets import is_polish, load_dataset
from .data.domains import domain_text
from .distillation.sentences import write_lessons
from .self_training import Recipe, Student, clear_text


class Size(NamedTuple):
    config: str  # How the names of its config files end.
    epochs: float  # Passes over the gold.
    encoder: str | None = None  # In place of the config's.


SIZES = {
    "small": Size("small", 10),
    "base": Size("base", 12),
    "modern": Size("base", 12, "answerdotai/ModernBERT-base"),
    "large": Size("large", 20),
    "polish": Size("polish", 40),
    "dmaste": Size("dmaste", 3),
}
_LONG = 3  # The variant "long" trains this many times as long.
# Each self-trained variant, and the one that it learns on from.
_TEACHERS = {"self-trained": "default", "ranked-self-trained": "ranked"}
# Sized for 2 CPU cores. With a GPU, give more sentences.
RECIPES = {"small": Recipe(sentences=100_000), "base": Recipe(sentences=15_000, frozen_layers=6)}
# A distilled model's teachers, each a method and a variant. Unlike heads make unlike mistakes.
COMMITTEE = (
    ("aste_transformer", "default"),
    ("aste_transformer", "ranked"),
    ("trans_aste", "default"),
)
DISTILLING = Recipe(sentences=100_000)
_PRETRAINED: dict[str, dict[str, Any]] = {
    "default": {},
    "long": {},
    "pretrained": {},
    "pretrained-on-ratings": {},
}
# The bundled models' first stage, for gold in which every aspect is named.
_RANKED = WIDE_PAIR_SEARCH | {"unnamed_aspects": False, "max_opinion_words": 8, "focal_gamma": 0.0}
# Each variant's changes to the head.
VARIANTS: dict[str, dict[str, dict[str, Any]]] = {
    "aste_transformer": _PRETRAINED
    | {"no-pair-transformer": {"pair_transformer": False}, "self-trained": {}, "distilled": {}}
    | {"ranked": _RANKED, "ranked-self-trained": _RANKED},
    "trans_aste": _PRETRAINED
    | {"no-exploration": {"explore": False}}
    | {
        f"weights-{base}-{contrastive}": {"base_weight": base, "contrastive_weight": contrastive}
        for base, contrastive in ((1, 0), (1, 10), (0, 1), (10, 1))
    },
}


def own_size(dataset: str) -> str | None:
    """Polish needs its own encoder, and DMASTE heads that find unnamed aspects."""
    return "polish" if is_polish(dataset) else "dmaste" if dataset == "dmaste" else None


@dataclass(frozen=True)
class Run:
    size: str
    method: str
    variant: str
    dataset: str
    seed: int

    def __post_init__(self) -> None:
        for value, valid in (
            (self.size, SIZES),
            (self.method, VARIANTS),
            (self.variant, VARIANTS.get(self.method, {})),
        ):
            if value not in valid:
                raise AsteError(f"'{value}' is not one of {', '.join(valid)}.")
        if own_size(self.dataset) != (self.size if self.size in ("polish", "dmaste") else None):
            raise AsteError(
                "The Polish data sets and the size 'polish' go together, and so do the data set "
                "and the size 'dmaste'."
            )
        if self.learns_on and (own_size(self.dataset) or self.dataset == "sample"):
            raise AsteError(f"'{self.variant}' has reviews only for the benchmark's domains.")
        if self.variant in _TEACHERS and self.size not in RECIPES:
            raise AsteError(f"'{self.variant}' needs the size {' or '.join(RECIPES)}.")

    @property
    def learns_on(self) -> bool:
        """Whether it starts from another run's model, and learns from labelled reviews."""
        return self.variant in _TEACHERS or self.variant == "distilled"

    @property
    def committee(self) -> list["Run"]:
        """Large models that learn the same gold, and nothing else. All seeds share them."""
        return [Run("large", method, variant, self.dataset, 0) for method, variant in COMMITTEE]

    @property
    def name(self) -> str:
        return "-".join(map(str, asdict(self).values()))


@dataclass(kw_only=True)
class Lab:
    """The folders and options that all the runs of a grid share."""

    project: Path
    work: Path
    results: Path
    encoder: str | None = None
    epochs: float | None = None
    sentences: int | None = None
    gpu_id: int = -1

    def score(self, run: Run) -> dict[str, Any]:
        """Train, tune on dev and test the run, unless its file of scores is there."""
        path = self.results / f"{run.name}.json"
        options = {"encoder": self.encoder, "epochs": self._epochs(run)}
        if run.learns_on:
            options |= asdict(self._recipe(run))
        if path.exists():
            result = json.loads(path.read_bytes())
            if result["options"] != options:
                raise AsteError(
                    f"{path} was run with {result['options']}. Use another --results folder."
                )
            return result
        nlp, data = (
            load_pipeline(str(self.train(run)), gpu_id=self.gpu_id),
            self.prepare(run.dataset),
        )
        dev = tune(nlp, read_records(data / "dev.spacy"))
        tests = {
            test.stem: evaluate_records(nlp, read_records(test))
            for test in sorted(data.glob("test/*"))
        }
        result = asdict(run) | {
            "options": options,
            "device": "gpu" if self.gpu_id >= 0 else "cpu",
            "dev": {name: value and round(value, 4) for name, value in dev._asdict().items()},
            "test": {name: _brief(scores) for name, scores in tests.items()},
        }
        write_json(path, result)
        return result

    def prepare(self, dataset: str) -> Path:
        """The folder of the data set's splits, which are made once."""
        folder = self.project / "corpus" / dataset
        if not folder.exists():
            load_dataset(
                dataset, self.project / ("corpus" if dataset == "sample" else "assets")
            ).write(folder)
        return folder

    def train(self, run: Run) -> Path:
        """The folder of the run's best model. A stopped run goes on."""
        path = self.project / f"configs/{run.method}_{SIZES[run.size].config}.cfg"
        if run.learns_on:
            return self._learn_on(run, path)
        config = configure_run(
            path,
            data=self.prepare(run.dataset),
            epochs=self._epochs(run),
            seed=run.seed,
            encoder=self.encoder or SIZES[run.size].encoder,
            pseudo=self._pseudo_label(run) if run.variant.startswith("pretrained") else None,
            head=VARIANTS[run.method][run.variant],
        )
        return train_resumably(config, self.work / run.name, gpu_id=self.gpu_id)

    def _learn_on(self, run: Run, config: Path) -> Path:
        start = self.train(replace(run, variant=_TEACHERS.get(run.variant, "default")))
        student = Student(
            recipe=self._recipe(run),
            config=config,
            data=self.prepare(run.dataset),
            seed=run.seed,
            gpu_id=self.gpu_id,
        )
        output = self.work / run.name
        if run.variant in _TEACHERS:
            text = domain_text(self.project / "assets", run.dataset)
            return student.self_train(start, text, output)
        labelled = join_labels([self.label(teacher) for teacher in run.committee])
        # A dev set this small would often choose a model that is not yet settled.
        return student.learn(start, labelled, output, passes=2, batch_scale=4, evaluations=1)

    def label(self, teacher: Run) -> Path:
        """The file of a committee member's labels for the reviews of its domain."""
        data, count = self.prepare(teacher.dataset), self.sentences or DISTILLING.sentences
        text = data / f"unlabelled-{count}.jsonl.gz"
        if not text.exists():
            sentences = domain_text(self.project / "assets", teacher.dataset)
            write_lessons(text, islice(clear_text(sentences, data), count))
        dev = read_records(data / "dev.spacy")
        return label_text(self.train(teacher), text, dev, gpu_id=self.gpu_id)

    def _epochs(self, run: Run) -> float:
        return (self.epochs or SIZES[run.size].epochs) * (_LONG if run.variant == "long" else 1)

    def _recipe(self, run: Run) -> Recipe:
        recipe = DISTILLING if run.variant == "distilled" else RECIPES[run.size]
        return replace(recipe, sentences=self.sentences or recipe.sentences)

    def _pseudo_label(self, run: Run) -> Path:
        teacher = Run(run.size, "aste_transformer", "default", run.dataset, run.seed)
        data, by_rating = self.prepare(run.dataset), run.variant == "pretrained-on-ratings"
        path = self.work / teacher.name / ("pseudorating.spacy" if by_rating else "pseudo.spacy")
        folder = self.train(teacher)
        if not path.exists() or path.stat().st_mtime < folder.stat().st_mtime:
            with open_reviews(
                data / "reviews.jsonl",
                text_column="text",
                model=str(folder),
                gpu_id=self.gpu_id,
                output=path,
            ) as reviews:
                write_pseudo_labels(
                    reviews,
                    path,
                    rating_column="rating" if by_rating else None,
                    exclude=read_records(data / "held_out.spacy"),
                )
        return path


def _brief(scores: dict[str, Any]) -> dict[str, float]:
    names = ("triplets_p", "triplets_r", "triplets_f", "pairs_f")
    interval = scores["intervals"]["exact"]
    return (
        {name: round(scores[f"spans_{name}"], 4) for name in names}
        | {f"triplets_f_{end}": round(interval[end], 4) for end in ("low", "high")}
        | {"seen": scores["texts_seen_in_training"]}
    )
