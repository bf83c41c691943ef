"""spaCy's training steps, with checkpoints from which a stopped run goes on."""

import hashlib
import json
import shutil
import sys
from itertools import islice
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.schemas import ConfigSchemaTraining
from spacy.training import loop
from spacy.training.initialize import init_nlp
from spacy.util import registry, resolve_dot_names
from thinc.api import Config

from ..pipeline.loading import find_extractor, use_gpu
from ..saving import replacing_folder, write_json

BEST, CHECKPOINT, PROGRESS = "model-best", "checkpoint", "progress.json"


def train_resumably(config: Config, output: Path, *, gpu_id: int = -1) -> Path:
    """Train as `spacy train` does, and return the best model's folder.

    An earlier run in `output` counts only if its config and data were the same.
    """
    run = _describe_run(config)
    if _read_progress(output, run) and (output / BEST).exists():
        return output / BEST
    (output / PROGRESS).unlink(missing_ok=True)
    use_gpu(gpu_id)
    nlp = init_nlp(config, use_gpu=gpu_id)
    settings = registry.resolve(nlp.config.interpolate()["training"], schema=ConfigSchemaTraining)  # type: ignore[arg-type]
    names = [settings["train_corpus"], settings["dev_corpus"]]
    train_corpus, dev_corpus = resolve_dot_names(nlp.config.interpolate(), names)
    optimizer, shim = settings["optimizer"], find_extractor(nlp).model.shims[0]

    progress: dict[str, Any] = {"run": run, "step": 0, "best_step": 0, "best_score": -1.0}
    if saved := _read_progress(output / CHECKPOINT, run):
        progress = saved
        nlp.from_disk(output / CHECKPOINT)
        shim.load_moments(optimizer, (output / CHECKPOINT / "moments.safetensors").read_bytes())
        for _ in range(saved["step"]):
            optimizer.step_schedules()
        print(f"Going on from step {saved['step']}.")

    batches = loop.create_train_batches(
        nlp, train_corpus, settings["batcher"], settings["max_epochs"]
    )
    steps = loop.train_while_improving(
        nlp,
        optimizer,
        islice(batches, progress["step"], settings["max_steps"] or None),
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
    evaluate = loop.create_evaluation_callback(nlp, dev_corpus, settings["score_weights"])
    log, close_log = settings["logger"](nlp, sys.stdout, sys.stderr)

    def checkpoint(info: dict[str, Any]) -> None:
        score, scores = evaluate()
        log(info := info | {"step": progress["step"], "score": score, "other_scores": scores})
        loop.update_meta(settings, nlp, info)
        info["losses"].clear()
        if score > progress["best_score"]:
            progress.update(best_score=score, best_step=progress["step"])
            with replacing_folder(output / BEST, marker="config.cfg") as draft:
                nlp.to_disk(draft)
        _save(nlp, output / CHECKPOINT, progress, shim.dump_moments(optimizer))

    unsaved = None
    for _, unsaved, _ in steps:
        progress["step"] += 1
        if progress["step"] % settings["eval_frequency"] == 0:
            checkpoint(unsaved)
            unsaved = None
            if 0 < settings["patience"] <= progress["step"] - progress["best_step"]:
                break
    if unsaved:
        checkpoint(unsaved)
    close_log()
    meta = json.loads((output / BEST / "meta.json").read_bytes())
    write_json(
        output / BEST / "meta.json", meta | {"learning_curve": nlp.meta.get("learning_curve", [])}
    )
    write_json(output / PROGRESS, progress)
    shutil.rmtree(output / CHECKPOINT)
    return output / BEST


def _save(nlp: Language, folder: Path, progress: dict[str, Any], moments: bytes) -> None:
    with replacing_folder(folder, marker=PROGRESS) as draft:
        nlp.to_disk(draft)
        (draft / "moments.safetensors").write_bytes(moments)
        write_json(draft / PROGRESS, progress)


def _read_progress(folder: Path, run: str) -> dict[str, Any] | None:
    path = folder / PROGRESS
    progress = json.loads(path.read_bytes()) if path.exists() else None
    return progress if progress and progress["run"] == run else None


def _describe_run(config: Config) -> str:
    """A digest of the config and of the data, wherever that lies."""
    paths = {
        name: hashlib.sha256(Path(path).read_bytes()).hexdigest()
        if path and Path(path).is_file()
        else path
        for name, path in config["paths"].items()
    }
    return hashlib.sha256(
        json.dumps({**config, "paths": paths}, sort_keys=True).encode()
    ).hexdigest()
