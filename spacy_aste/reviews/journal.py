"""The record of a run's finished batches, from which a stopped run goes on."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from ..errors import AsteError

BatchTriplets = list[list[dict[str, Any]]]


class Journal:
    """A line for each batch: a digest of the model and the texts, then their triplets.

    A result is reused only for the very same model and texts, so a changed input or model cannot
    leak in. The output is always written anew, from the input and these results.
    """

    def __init__(self, path: Path, *, model: str) -> None:
        self.path = path
        self._model = model
        self._places: dict[str, int] = {}
        self._stream = path.open("a+b")
        self._stream.seek(0)
        whole = 0
        for line in self._stream:
            if line.endswith(b"\n"):  # A killed run can leave half a line.
                self._places[line[:64].decode(errors="replace")] = whole
                whole += len(line)
        self._stream.truncate(whole)

    def _key(self, texts: Sequence[str]) -> str:
        return hashlib.sha256(json.dumps([self._model, texts]).encode()).hexdigest()

    def find(self, texts: Sequence[str]) -> BatchTriplets | None:
        if not self._places or (key := self._key(texts)) not in self._places:
            return None
        self._stream.seek(self._places[key] + len(key))
        try:
            return json.loads(self._stream.readline())
        except ValueError:  # Spoilt by a power cut, so the batch is run again.
            return None

    def add(self, texts: Sequence[str], triplets: BatchTriplets) -> None:
        found = json.dumps(triplets, separators=(",", ":"))
        self._stream.write(f"{self._key(texts)}{found}\n".encode())
        self._stream.flush()

    def close(self, *, keep: bool) -> None:
        self._stream.close()
        if not keep or not self.path.stat().st_size:
            self.path.unlink()


@contextmanager
def keeping_progress(output: Path, *, model: str) -> Iterator[Journal]:
    """A journal beside the output, removed on success. Outputs that differ in suffix share it."""
    lock_path = output.with_name(f"{output.stem}.progress.lock")
    output.parent.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(lock_path).acquire(blocking=False)
    except Timeout:
        raise AsteError(f"Another run is writing {output.with_suffix('.*')}.") from None
    with lock:
        journal, finished = Journal(lock_path.with_suffix(".aste"), model=model), False
        try:
            yield journal
            finished = True
        finally:
            journal.close(keep=not finished)
            # Windows cannot delete an open file. There, filelock deletes it on release.
            with suppress(PermissionError):
                lock_path.unlink(missing_ok=True)
