"""The models inside the package. Each is a folder of `bundled/`, with a manifest."""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ..architectures import storage

BUNDLED_FOLDER = Path(__file__).parent / "bundled"
MANIFEST = "manifest.json"


class Bundle(NamedTuple):
    folder: Path
    languages: tuple[str, ...]  # spaCy's codes for the pipelines that get this model.

    def read(self) -> storage.Files:
        return storage.read_folder(self.folder)

    def labels(self, method: str) -> tuple[str, ...]:
        """The labels of the head `method`, without loading its weights."""
        return tuple(json.loads((self.folder / f"{method}.json").read_bytes())["labels"])


@cache
def list_bundles() -> tuple[Bundle, ...]:
    return tuple(
        Bundle(path.parent, tuple(json.loads(path.read_bytes())["languages"]))
        for path in sorted(BUNDLED_FOLDER.glob(f"*/{MANIFEST}"))
    )


def find_bundle(lang: str) -> Bundle | None:
    """The bundled model for a pipeline whose language has the code `lang`."""
    return next((bundle for bundle in list_bundles() if lang in bundle.languages), None)
