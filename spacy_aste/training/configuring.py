"""Make a run's config from a config file."""

import random
from pathlib import Path
from typing import Any, Literal

from spacy.language import Language
from spacy.training import Corpus
from spacy.util import load_config, registry
from thinc.api import Config

from ..corpus.files import blank_pipeline
from ..errors import AsteError
from ..pipeline.loading import find_extractor

# With pseudo-labels, a run is this many times as long as one on gold alone.
PRETRAINING_LENGTH = 1.5
_EVALUATIONS = 11


def configure_run(
    path: Path,
    *,
    data: Path,
    epochs: float | None = None,
    seed: int = 0,
    encoder: str | None = None,
    pseudo: Path | None = None,
    head: dict[str, Any] | None = None,
    start: str | None = None,
) -> Config:
    """Fill in a config file for one run.

    path: The config file.
    data: The folder of train.spacy and dev.spacy.
    epochs: Passes over the gold, in place of the config's number of steps.
    seed: The random seed.
    encoder: A name or folder, in place of the config's encoder.
    pseudo: A DocBin of pseudo-labels to pretrain on.
    head: Changes to the head's settings.
    start: A trained pipeline, whose component replaces the config's.
    """
    for needed in (path, data / "train.spacy", data / "dev.spacy", pseudo or data):
        if not needed.exists():
            raise AsteError(f"{needed} does not exist.")
    config = load_config(path)
    config["paths"].update(train=str(data / "train.spacy"), dev=str(data / "dev.spacy"))
    config["system"]["seed"] = seed
    model = config["components"][config["nlp"]["pipeline"][-1]]["model"]
    model["head"].update(head or {})
    if encoder:
        model["encoder"]["name"] = encoder
    if start:
        config["components"][config["nlp"]["pipeline"][-1]] = {"source": start}
    training = config["training"]
    steps = round(epochs * count_batches(config)) if epochs else training["max_steps"]
    if pseudo:
        config["paths"]["pseudo"] = str(pseudo)
        training.update(train_corpus="corpora.pretraining", max_epochs=-1)
        steps = round(steps * PRETRAINING_LENGTH)
    set_length(config, steps)
    return config


def set_length(config: Config, steps: int) -> None:
    """Fit the warm-up and the evaluations to a run of this many steps."""
    training = config["training"]
    training.update(max_steps=max(steps, 2), eval_frequency=max(-(-steps // _EVALUATIONS), 20))
    training["optimizer"]["learn_rate"]["warmup_steps"] = steps // 15


def change_setting(nlp: Language, part: Literal["encoder", "head"], name: str, value: Any) -> None:
    """Change a setting on which no weight depends, in the model and in its config."""
    extractor = find_extractor(nlp)
    network = extractor.network
    setattr((network if part == "encoder" else network.head).settings, name, value)
    nlp.get_pipe_config(extractor.name)["model"][part][name] = value


def count_batches(config: Config) -> int:
    """The steps in one pass over the config's training data."""
    examples = list(Corpus(config["paths"]["train"])(blank_pipeline(config["nlp"]["lang"])))
    random.Random(0).shuffle(examples)
    batcher = registry.resolve({"batcher": config["training"]["batcher"]})["batcher"]
    return sum(1 for _ in batcher(examples))
