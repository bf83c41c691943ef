"""Write files so that a failed run leaves nothing that looks whole, and harms nothing."""

import json
import os
import shutil
import tempfile
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from .errors import AsteError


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
    if path.exists() and any(path.iterdir()) and not any(path.glob(marker)):
        raise AsteError(f"{path} holds other files, which would be lost. Choose another folder.")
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
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=path.parent).close()
    except OSError as error:
        raise AsteError(f"The output {path} cannot be written: {error.strerror}.") from error
