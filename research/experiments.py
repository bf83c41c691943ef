"""Run a grid of experiments. Each run leaves a small JSON file, and is never done twice."""

import json
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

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

from .data.datasets import is_polish, load_dataset
from .self_training import Recipe, domain_text, self_train

# Passes over the gold, for each size of config.
EPOCHS = {"small": 10, "base": 12, "polish": 40, "dmaste": 3}
# Each self-trained variant, and the one that it learns on from.
_TEACHERS = {"self-trained": "default", "ranked-self-trained": "ranked"}
# Sized for 2 CPU cores. With a GPU, give more sentences.
RECIPES = {"small": Recipe(sentences=100_000), "base": Recipe(sentences=15_000, frozen_layers=6)}
_PRETRAINED: dict[str, dict[str, Any]] = {
    "default": {},
    "pretrained": {},
    "pretrained-on-ratings": {},
}
# The bundled models' first stage, for gold in which every aspect is named.
_RANKED = WIDE_PAIR_SEARCH | {"unnamed_aspects": False, "max_opinion_words": 8, "focal_gamma": 0.0}
# Each variant's changes to the head.
VARIANTS: dict[str, dict[str, dict[str, Any]]] = {
    "aste_transformer": _PRETRAINED
    | {"no-pair-transformer": {"pair_transformer": False}, "self-trained": {}}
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
            (self.size, EPOCHS),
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
        if self.variant in _TEACHERS and (self.size not in RECIPES or self.dataset == "sample"):
            raise AsteError("Self-training has reviews only for the benchmark's domains.")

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
        options = {"encoder": self.encoder, "epochs": self.epochs or EPOCHS[run.size]}
        if run.variant in _TEACHERS:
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
        path = self.project / f"configs/{run.method}_{run.size}.cfg"
        if run.variant in _TEACHERS:
            return self_train(
                self.train(replace(run, variant=_TEACHERS[run.variant])),
                self._recipe(run),
                config=path,
                data=self.prepare(run.dataset),
                text=domain_text(self.project / "assets", run.dataset),
                output=self.work / run.name,
                seed=run.seed,
                gpu_id=self.gpu_id,
            )
        config = configure_run(
            path,
            data=self.prepare(run.dataset),
            epochs=self.epochs or EPOCHS[run.size],
            seed=run.seed,
            encoder=self.encoder,
            pseudo=self._pseudo_label(run) if run.variant.startswith("pretrained") else None,
            head=VARIANTS[run.method][run.variant],
        )
        return train_resumably(config, self.work / run.name, gpu_id=self.gpu_id)

    def _recipe(self, run: Run) -> Recipe:
        recipe = RECIPES[run.size]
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
