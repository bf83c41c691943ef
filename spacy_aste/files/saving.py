"""Write files so that a failed run leaves nothing that looks whole, and harms nothing."""

import json
import os
import shutil
import tempfile
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from spacy.language import Language

from ..errors import AsteError

# Every saved pipeline has it, and hardly any other folder.
_PIPELINE_FILE = "vocab/strings.json"


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a draft to write. It takes the place of `path` only once it is whole."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"{path.name}.partial")
    try:
        yield draft
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def replacing_folder(path: Path, *, marker: str) -> Iterator[Path]:
    """As `replacing`, for a folder. One that holds files is replaced only if `marker` is there."""
    _check_replaceable(path, marker)
    path = path.resolve()
    draft, old = (path.with_name(f"{path.name}.{suffix}") for suffix in ("partial", "replaced"))
    for leftover in (draft, old):
        shutil.rmtree(leftover, ignore_errors=True)
    draft.mkdir(parents=True)
    try:
        yield draft
        if path.exists():
            path.rename(old)
        draft.rename(path)
        shutil.rmtree(old, ignore_errors=True)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def write_json(path: Path, data: Any) -> None:
    with replacing(path) as draft:
        draft.write_text(json.dumps(data, indent=1) + "\n", encoding="utf-8")


def check_output(path: Path, *, inputs: Iterable[Path], suffixes: Collection[str]) -> None:
    """Refuse an output that cannot work before any time is spent on it."""
    if path.suffix.lower() not in suffixes:
        raise AsteError(f"The output {path} must end in {' or '.join(suffixes)}.")
    if path.is_dir():
        raise AsteError(f"The output {path} is a folder.")
    if path.exists() and any(source.exists() and path.samefile(source) for source in inputs):
        raise AsteError(f"The output {path} is also an input. Choose another name.")
    _check_writable(path)


def check_model_output(path: Path, *, overwrite: bool, inputs: Iterable[Path]) -> None:
    """As `check_output`, for a pipeline's folder."""
    if path.is_file():
        raise AsteError(f"The output {path} is a file, and a pipeline needs a folder.")
    _check_replaceable(path, _PIPELINE_FILE)
    if (path / _PIPELINE_FILE).exists():
        if not overwrite:
            raise AsteError(f"{path} holds a pipeline. Choose another folder, or add --overwrite.")
        if any(source.resolve().is_relative_to(path.resolve()) for source in inputs):
            raise AsteError(f"{path} holds an input, which would be lost. Choose another folder.")
    _check_writable(path)


def save_model(nlp: Language, path: Path) -> None:
    with replacing_folder(path, marker=_PIPELINE_FILE) as draft:
        nlp.to_disk(draft)


def _check_replaceable(folder: Path, marker: str) -> None:
    if folder.exists() and any(folder.iterdir()) and not any(folder.glob(marker)):
        raise AsteError(f"{folder} holds other files, which would be lost. Choose another folder.")


def _check_writable(path: Path) -> None:
    try:
        tempfile.TemporaryFile(dir=next(p for p in path.absolute().parents if p.exists())).close()
    except OSError as error:
        raise AsteError(f"The output {path} cannot be written: {error.strerror}.") from error
