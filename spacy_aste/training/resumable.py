"""spaCy's training steps, with checkpoints from which a stopped run goes on."""

import hashlib
import json
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from time import monotonic
from typing import Any

import safetensors.torch
from spacy.language import Language
from spacy.schemas import ConfigSchemaTraining
from spacy.training import Example, loop
from spacy.training.initialize import init_nlp
from spacy.util import registry, resolve_dot_names
from thinc.api import Config
from torch import Tensor

from ..files.saving import replacing_folder, save_model, write_json
from ..pipeline.loading import find_extractor, use_gpu

BEST, CHECKPOINT, PROGRESS = "model-best", "checkpoint", "progress.json"
# A large model takes seconds to write, so an evaluation is saved only if this long has passed.
CHECKPOINT_SECONDS = 120

# From a pipeline, its resolved [training] block and the steps already done: what each step logs.
Steps = Callable[[Language, dict[str, Any], int], Iterator[dict[str, Any]]]


def spacy_steps(nlp: Language, settings: dict[str, Any], done: int) -> Iterator[dict[str, Any]]:
    """The `Steps` of `spacy train`, over the config's training corpus."""
    [corpus] = resolve_dot_names(nlp.config.interpolate(), [settings["train_corpus"]])
    batches = loop.create_train_batches(nlp, corpus, settings["batcher"], settings["max_epochs"])
    return learn_batches(nlp, settings, islice(batches, done, settings["max_steps"] or None))


def learn_batches(
    nlp: Language, settings: dict[str, Any], batches: Iterable[tuple[int, list[Example]]]
) -> Iterator[dict[str, Any]]:
    """Take a step for each batch, and yield what it logs.

    nlp: An initialised pipeline.
    settings: Its resolved [training] block.
    batches: The epoch and the examples of each step.
    """
    steps = loop.train_while_improving(
        nlp,
        settings["optimizer"],
        batches,
        # That loop counts from zero after every stop, so evaluating and stopping are done here.
        evaluate=lambda: (0.0, {}),
        eval_frequency=sys.maxsize,
        patience=0,
        max_steps=0,
        dropout=settings["dropout"],
        accumulate_gradient=settings["accumulate_gradient"],
        exclude=settings["frozen_components"],
        annotating_components=settings["annotating_components"],
        before_update=settings["before_update"],
    )
    return (info for _, info, _ in steps)


def train_resumably(
    config: Config, output: Path, *, gpu_id: int = -1, steps: Steps = spacy_steps
) -> Path:
    """Train as `spacy train` does, and return the best model's folder.

    An earlier run in `output` counts only if its config and data were the same.

    config: A whole spaCy config.
    output: The folder for the model and its checkpoint.
    gpu_id: The GPU to use, or -1 for the CPU.
    steps: What takes the training steps.
    """
    digest = _describe_run(config)
    if _read_progress(output, digest) and (output / BEST).exists():
        return output / BEST
    (output / PROGRESS).unlink(missing_ok=True)
    use_gpu(gpu_id)
    trainer = Trainer(init_nlp(config, use_gpu=gpu_id))
    trainer.train(steps, checkpoint=output / CHECKPOINT, digest=digest)
    save_model(trainer.nlp, output / BEST)
    write_json(output / PROGRESS, {"run": digest, **trainer.progress})
    shutil.rmtree(output / CHECKPOINT, ignore_errors=True)
    return output / BEST


class Trainer:
    """Trains an initialised pipeline, and leaves it with the weights that did best on dev."""

    def __init__(self, nlp: Language) -> None:
        self.nlp = nlp
        self.settings = registry.resolve(
            nlp.config.interpolate()["training"], schema=ConfigSchemaTraining
        )  # type: ignore[arg-type]
        self.progress: dict[str, Any] = {"step": 0, "best_step": 0, "best_score": -1.0}
        self._extractor = find_extractor(nlp)
        self._best: dict[str, Tensor] = {}

    def train(
        self,
        steps: Steps = spacy_steps,
        *,
        checkpoint: Path | None = None,
        digest: str = "",
        dev: Sequence[Example] | None = None,
    ) -> None:
        """Take the steps until they end, or dev stops improving.

        steps: What takes the training steps.
        checkpoint: A folder in which progress is saved, and from which a stopped run goes on.
        digest: Names the run. Another run's checkpoint is passed over.
        dev: Stands in for the config's dev corpus.
        """
        nlp, settings, progress = self.nlp, self.settings, self.progress
        if checkpoint and (saved := _read_progress(checkpoint, digest)):
            self._resume(checkpoint, saved)
        if dev is None:
            [corpus] = resolve_dot_names(nlp.config.interpolate(), [settings["dev_corpus"]])
        evaluate = loop.create_evaluation_callback(
            nlp, corpus if dev is None else lambda _: dev, settings["score_weights"]
        )
        log, close_log = settings["logger"](nlp, sys.stdout, sys.stderr)

        def review(info: dict[str, Any]) -> None:
            score, scores = evaluate()
            log(info := info | {"step": progress["step"], "score": score, "other_scores": scores})
            if score > progress["best_score"]:
                loop.update_meta(settings, nlp, info)
                progress.update(best_score=score, best_step=progress["step"])
                self._best = self._extractor.network.copy_weights()
            info["losses"].clear()

        unreviewed, saved_at = None, monotonic()
        for unreviewed in steps(nlp, settings, progress["step"]):
            progress["step"] += 1
            if progress["step"] % settings["eval_frequency"] == 0:
                review(unreviewed)
                unreviewed = None
                if 0 < settings["patience"] <= progress["step"] - progress["best_step"]:
                    break
                if checkpoint and monotonic() - saved_at >= CHECKPOINT_SECONDS:
                    self._save(checkpoint, digest)
                    saved_at = monotonic()
        if unreviewed:
            review(unreviewed)
        close_log()
        self._extractor.network.load_weights(self._best)

    def _save(self, folder: Path, digest: str) -> None:
        moments = self._extractor.model.shims[0].dump_moments(self.settings["optimizer"])
        with replacing_folder(folder, marker=PROGRESS) as draft:
            self.nlp.to_disk(draft)
            (draft / "moments.safetensors").write_bytes(moments)
            safetensors.torch.save_file(self._best, draft / "best.safetensors")
            write_json(draft / PROGRESS, self.progress | {"run": digest})

    def _resume(self, folder: Path, progress: dict[str, Any]) -> None:
        optimizer, moments = self.settings["optimizer"], folder / "moments.safetensors"
        self.progress.update(progress)
        self.nlp.from_disk(folder)
        self._extractor.model.shims[0].load_moments(optimizer, moments.read_bytes())
        self._best = safetensors.torch.load_file(folder / "best.safetensors")
        for _ in range(progress["step"]):
            optimizer.step_schedules()
        print(f"Going on from step {progress['step']}.")


def _read_progress(folder: Path, run: str) -> dict[str, Any] | None:
    path = folder / PROGRESS
    progress = json.loads(path.read_bytes()) if path.exists() else None
    return progress if progress and progress["run"] == run else None


def _describe_run(config: Config) -> str:
    """A digest of the config and of the data, wherever that lies."""
    paths = {name: _describe_data(path) for name, path in config["paths"].items()}
    sources = [_describe_data(block.get("source")) for block in config["components"].values()]
    run = {**config, "paths": paths} | ({"sources": sources} if any(sources) else {})
    return hashlib.sha256(json.dumps(run, sort_keys=True).encode()).hexdigest()


def _describe_data(name: str | None) -> str | None:
    """A digest of a file, or of a folder's files. Anything else stands for itself."""
    if not name or not Path(name).exists():
        return name
    digest = hashlib.sha256()
    for path in filter(Path.is_file, [Path(name), *sorted(Path(name).rglob("*"))]):
        digest.update(path.read_bytes())
    return digest.hexdigest()
