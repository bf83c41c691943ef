"""Train a teacher or a bundled model on a course of lessons."""

from functools import partial
from pathlib import Path

from spacy.util import load_config

from spacy_aste.files.saving import save_model
from spacy_aste.pipeline.loading import find_extractor, load_pipeline
from spacy_aste.training.blending import blend
from spacy_aste.training.configuring import set_length
from spacy_aste.training.resumable import train_resumably

from .lessons import Course, course_steps
from .sentences import LABELS


def teach(
    config_path: Path,
    course: Course,
    *,
    dev: Path,
    output: Path,
    steps: int,
    encoder: str | None = None,
    start: Path | None = None,
    changes: dict | None = None,
    evaluations: int = 3,
    gpu_id: int = -1,
) -> Path:
    """Returns the folder of the model that did best on `dev`.

    encoder: Another encoder than the config's.
    start: A trained pipeline, whose component replaces the config's.
    changes: Settings of the config, by their dotted names.
    evaluations: How many times dev is scored. With 1, the last model is kept.
    """
    config = load_config(config_path, overrides=changes or {})
    # spaCy wants a training corpus to start with, but the steps never read it.
    config["paths"].update(train=str(dev), dev=str(dev), encoder=encoder)
    config["paths"].update({f"lessons{i}": str(path) for i, (path, _) in enumerate(course.files)})
    [name] = config["nlp"]["pipeline"]
    if start:
        config["components"][name] = {"source": str(start)}
    else:
        config["initialize"]["components"][name] = {"labels": list(LABELS)}
    set_length(config, steps)
    config["training"]["eval_frequency"] = -(-steps // evaluations)
    return train_resumably(config, output, gpu_id=gpu_id, steps=partial(course_steps, course))


def blend_models(start: Path, trained: Path, output: Path, *, share: float) -> None:
    """Save the model that lies this `share` of the way from `start` to what it became."""
    before = find_extractor(load_pipeline(str(start))).network.copy_weights()
    network = find_extractor(nlp := load_pipeline(str(trained))).network
    network.load_weights(blend(before, network.copy_weights(), share))
    save_model(nlp, output)


def graft_head(head: Path, encoder: Path, output: Path) -> None:
    """Save the pipeline `head` with the encoder of another, which has learnt on from its own."""
    network = find_extractor(nlp := load_pipeline(str(head))).network
    network.encoder = find_extractor(load_pipeline(str(encoder))).network.encoder
    save_model(nlp, output)
