"""Run a grid of experiments. Each run leaves a small JSON file, and is never done twice."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from spacy_aste.corpus.files import read_records, write_records
from spacy_aste.corpus.joining import join_records
from spacy_aste.errors import AsteError
from spacy_aste.files.saving import write_json
from spacy_aste.pipeline.loading import load_pipeline
from spacy_aste.reviews.extraction import Tally, extract_reviews, keeping_progress
from spacy_aste.reviews.predictor import describe_model, local_predictor
from spacy_aste.reviews.reading import open_table
from spacy_aste.reviews.writing import Layout
from spacy_aste.training.configuring import configure_run
from spacy_aste.training.evaluation import evaluate_records
from spacy_aste.training.pseudo_labels import label_sentences
from spacy_aste.training.resumable import train_resumably
from spacy_aste.training.tuning import tune

from .data.datasets import is_polish, load_dataset

# Passes over the gold, for each size of config.
EPOCHS = {"small": 10, "base": 12, "polish": 40}
_PRETRAINED: dict[str, dict[str, Any]] = {
    "default": {},
    "pretrained": {},
    "pretrained-on-ratings": {},
}
# Each variant's changes to the head.
VARIANTS: dict[str, dict[str, dict[str, Any]]] = {
    "aste_transformer": _PRETRAINED | {"no-pair-transformer": {"pair_transformer": False}},
    "trans_aste": _PRETRAINED
    | {"no-exploration": {"explore": False}}
    | {
        f"weights-{base}-{contrastive}": {"base_weight": base, "contrastive_weight": contrastive}
        for base, contrastive in ((1, 0), (1, 10), (0, 1), (10, 1))
    },
}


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
        if is_polish(self.dataset) != (self.size == "polish"):
            raise AsteError("The Polish data sets and the size 'polish' go together.")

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
    gpu_id: int = -1

    def score(self, run: Run) -> dict[str, Any]:
        path = self.results / f"{run.name}.json"
        options = {"encoder": self.encoder, "epochs": self.epochs or EPOCHS[run.size]}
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
        folder = self.project / "corpus" / dataset
        if not folder.exists():
            load_dataset(
                dataset, self.project / ("corpus" if dataset == "sample" else "assets")
            ).write(folder)
        return folder

    def train(self, run: Run) -> Path:
        config = configure_run(
            self.project / f"configs/{run.method}_{run.size}.cfg",
            data=self.prepare(run.dataset),
            epochs=self.epochs or EPOCHS[run.size],
            seed=run.seed,
            encoder=self.encoder,
            pseudo=self._pseudo_label(run) if run.variant.startswith("pretrained") else None,
            head=VARIANTS[run.method][run.variant],
        )
        return train_resumably(config, self.work / run.name, gpu_id=self.gpu_id)

    def _pseudo_label(self, run: Run) -> Path:
        teacher = Run(run.size, "aste_transformer", "default", run.dataset, run.seed)
        data, by_rating = self.prepare(run.dataset), run.variant == "pretrained-on-ratings"
        path = self.work / teacher.name / ("pseudorating.spacy" if by_rating else "pseudo.spacy")
        folder = self.train(teacher)
        if not path.exists() or path.stat().st_mtime < folder.stat().st_mtime:
            nlp = load_pipeline(str(folder), gpu_id=self.gpu_id)
            model = describe_model(nlp, gpu_id=self.gpu_id)
            with (
                open_table(data / "reviews.jsonl") as table,
                keeping_progress(path, model=model) as journal,
            ):
                results = extract_reviews(
                    Layout(table, "text"), local_predictor(nlp), tally=Tally(), journal=journal
                )
                sentences = label_sentences(results, rating_column="rating" if by_rating else None)
                write_records(
                    path,
                    join_records(sentences, exclude=read_records(data / "held_out.spacy")).kept,
                )
        return path


def _brief(scores: dict[str, Any]) -> dict[str, float]:
    names = ("triplets_p", "triplets_r", "triplets_f", "pairs_f")
    return {name: round(scores[f"spans_{name}"], 4) for name in names} | {
        "seen": scores["texts_seen_in_training"]
    }
