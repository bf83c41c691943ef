"""The models inside the package. Each is a folder of `bundled/`, with a manifest."""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ..architectures import storage
from ..errors import AsteError

BUNDLED_FOLDER = Path(__file__).parent / "bundled"
MANIFEST = "manifest.json"
ENGLISH, MULTILINGUAL = "en", "xx"


class Bundle(NamedTuple):
    folder: Path
    languages: tuple[str, ...]  # spaCy's codes for the pipelines that get this model.

    def read(self) -> storage.Files:
        return storage.read_folder(self.folder)

    def fingerprint(self, method: str) -> bytes:
        """Stands for all that the head `method` loads, since it lists their checksums."""
        return (self.folder / f"{method}.json").read_bytes()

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


def covered_languages() -> frozenset[str]:
    """The codes that have a bundled model."""
    return frozenset(code for bundle in list_bundles() for code in bundle.languages)


def no_bundle_error(lang: str) -> AsteError:
    return AsteError(
        f"There is no bundled model for the language '{lang}', only for "
        f"{', '.join(sorted(covered_languages()))}. To train one, name an encoder that knows it: "
        f"spacy-aste train GOLD -o MODEL --lang {lang} --encoder FacebookAI/xlm-roberta-base"
    )
