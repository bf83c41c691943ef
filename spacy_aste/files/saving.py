"""Write files so that a failed run leaves nothing that looks whole, and harms nothing."""

import json
import os
import shutil
import tempfile
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from spacy.language import Language

from ..errors import AsteError

# Every saved pipeline has it, and hardly any other folder.
_PIPELINE_FILE = "vocab/strings.json"


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a draft to write. Once it is whole, it takes the place and permissions of `path`."""
    path = path.resolve()  # A link goes on pointing at the output.
    with _scratch_beside(path) as scratch:
        draft = scratch / path.name
        yield draft
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        _copy_permissions(path, draft)
        draft.replace(path)


@contextmanager
def replacing_folder(path: Path, *, marker: str, stale: Collection[str] = ()) -> Iterator[Path]:
    """As `replacing`, for a folder. Whatever else the folder holds is kept.

    path: The folder.
    marker: A pattern for files of ours. A folder that holds files but none of these is refused.
        The old ones are not kept.
    stale: The names of other entries of ours that are not to be kept.
    """
    _check_replaceable(path, marker)
    path = path.resolve()
    with _scratch_beside(path) as scratch:
        draft, old = scratch / "new", scratch / "old"
        draft.mkdir()
        yield draft
        try:
            if path.exists():
                _carry_over(path, draft, {*path.glob(marker), *(path / name for name in stale)})
                path.rename(old)
            draft.rename(path)
        finally:
            if old.exists() and not path.exists():
                old.rename(path)


@contextmanager
def _scratch_beside(path: Path) -> Iterator[Path]:
    """A private folder with a name that nothing of the user's has, on the same file system."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(
        ".partial", ".", path.parent, ignore_cleanup_errors=True
    ) as scratch:
        yield Path(scratch)


def _carry_over(old: Path, new: Path, leave: Collection[Path]) -> None:
    """Give `new` the entries that only `old` has. `old` stays whole until it is replaced."""
    for entry in old.iterdir():
        target = new / entry.name
        if entry.is_dir() and not entry.is_symlink() and entry not in leave:
            target.mkdir(exist_ok=True)
            _carry_over(entry, target, leave)
        elif target.exists():
            _copy_permissions(entry, target)
        elif entry not in leave:
            try:
                os.link(entry, target, follow_symlinks=False)
            except (OSError, NotImplementedError):  # Not every file system has hard links.
                shutil.copy2(entry, target, follow_symlinks=False)
    _copy_permissions(old, new)


def _copy_permissions(old: Path, new: Path) -> None:
    if old.exists() and old.is_dir() == new.is_dir():
        if (group := old.stat().st_gid) != new.stat().st_gid:
            with suppress(PermissionError):  # Only a member of a group may give it a file.
                shutil.chown(new, group=group)
        shutil.copymode(old, new)


def write_json(path: Path, data: Any) -> None:
    """Replace the file `path` by `data` in JSON."""
    with replacing(path) as draft:
        draft.write_text(json.dumps(data, indent=1) + "\n", encoding="utf-8")


def check_output(path: Path, *, inputs: Iterable[Path], suffixes: Collection[str]) -> None:
    """Refuse an output that cannot work before any time is spent on it.

    path: The output file.
    inputs: The files that are read, none of which it may be.
    suffixes: The endings that it may have, in lower case and with their dots.
    """
    if path.suffix.lower() not in suffixes:
        endings = " or ".join(", ".join(suffixes).rsplit(", ", 1))
        raise AsteError(f"The output {path} must end in {endings}.")
    if path.is_dir():
        raise AsteError(f"The output {path} is a folder.")
    if path.exists() and any(source.exists() and path.samefile(source) for source in inputs):
        raise AsteError(f"The output {path} is also an input. Choose another name.")
    _check_writable(path)


def check_model_output(path: Path, *, overwrite: bool, inputs: Iterable[Path]) -> None:
    """As `check_output`, for a pipeline's folder.

    path: The output folder.
    overwrite: Whether it may hold a pipeline already.
    inputs: The files that are read, none of which it may hold.
    """
    if path.is_file():
        raise AsteError(f"The output {path} is a file, and a pipeline needs a folder.")
    _check_replaceable(path, _PIPELINE_FILE)
    if (path / _PIPELINE_FILE).exists():
        if not overwrite:
            raise AsteError(f"{path} holds a pipeline. Choose another folder, or add --overwrite.")
        if any(source.resolve().is_relative_to(path.resolve()) for source in inputs):
            raise AsteError(f"{path} holds an input. Move that, or choose another folder.")
    _check_writable(path)


def save_model(nlp: Language, path: Path) -> None:
    """Save `nlp` in the folder `path`. An earlier pipeline there goes, and other files stay."""
    stale = _saved_components(path) - set(nlp.component_names)
    with replacing_folder(path, marker=_PIPELINE_FILE, stale=stale) as draft:
        nlp.to_disk(draft)


def _saved_components(folder: Path) -> set[str]:
    try:
        return set(json.loads((folder / "meta.json").read_bytes())["components"])
    except (OSError, ValueError, KeyError):
        return set()


def _check_replaceable(folder: Path, marker: str) -> None:
    if folder.exists() and any(folder.iterdir()) and not any(folder.glob(marker)):
        raise AsteError(f"{folder} holds other files. Choose a new or empty folder.")


def _check_writable(path: Path) -> None:
    try:
        tempfile.TemporaryFile(dir=next(p for p in path.absolute().parents if p.exists())).close()
    except OSError as error:
        raise AsteError(f"The output {path} cannot be written: {error.strerror}.") from error
