"""The record of a run's finished batches, from which a stopped run goes on."""

import hashlib
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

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

    def key(self, texts: Sequence[str]) -> str:
        return hashlib.sha256(json.dumps([self._model, texts]).encode()).hexdigest()

    def find(self, key: str) -> BatchTriplets | None:
        if key not in self._places:
            return None
        self._stream.seek(self._places[key] + len(key))
        try:
            return json.loads(self._stream.readline())
        except ValueError:  # Spoilt by a power cut, so the batch is run again.
            return None

    def add(self, key: str, triplets: BatchTriplets) -> None:
        self._stream.write(f"{key}{json.dumps(triplets, separators=(',', ':'))}\n".encode())
        self._stream.flush()

    def close(self, *, keep: bool) -> None:
        self._stream.close()
        if not keep or not self.path.stat().st_size:
            self.path.unlink()
