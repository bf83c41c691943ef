"""Train the bundled model's heads on the teachers' merged labels."""

from functools import partial
from pathlib import Path

from spacy.util import load_config

from spacy_aste.training.configuring import set_length
from spacy_aste.training.resumable import train_resumably

from .lessons import student_steps
from .sentences import read_sentences


def train_student(
    config_path: Path,
    *,
    labels: Path,
    data: Path,
    output: Path,
    encoder: Path | None,
    steps: int | None,
    gpu_id: int,
) -> Path:
    """`data` holds dev.spacy, and train.spacy for the names of the labels."""
    config = load_config(config_path)
    config["paths"].update(
        train=str(data / "train.spacy"), dev=str(data / "dev.spacy"), labels=str(labels)
    )
    if encoder:
        config["paths"]["encoder"] = str(encoder)
    if steps:
        set_length(config, steps)
    return train_resumably(
        config, output, gpu_id=gpu_id, steps=partial(student_steps, read_sentences(labels))
    )
