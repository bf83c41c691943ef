"""Turn a trained pipeline into a wheel."""

import json
import subprocess
import sys
import tempfile
from importlib.metadata import version
from pathlib import Path

from spacy.cli.package import package

from spacy_aste.errors import AsteError
from spacy_aste.files.saving import replacing_folder, write_json


def build_wheel(model: Path, scores: Path, output: Path) -> Path:
    """The package is named after `output`, which then holds its wheel alone."""
    meta = json.loads((model / "meta.json").read_bytes())
    meta["test_performance"] = {
        Path(name).stem: s for name, s in json.loads(scores.read_bytes()).items()
    }
    meta["description"] = "Finds (aspect, opinion, sentiment) triplets in reviews"
    meta["requirements"] = [f"spacy-aste>={version('spacy-aste')}"]
    with (
        tempfile.TemporaryDirectory() as name,
        replacing_folder(output, marker=f"*_{output.name}-*.whl") as draft,
    ):
        folder = Path(name)
        write_json(folder / "meta.json", meta)
        package(
            model,
            folder,
            folder / "meta.json",
            name=output.name,
            version="0.1.0",
            create_sdist=False,
            silent=True,
        )
        [source] = (path for path in folder.iterdir() if path.is_dir())
        # spaCy's own build step makes a new environment, which needs the network.
        command = ["-m", "build", "--wheel", "--no-isolation", "--outdir", str(draft), str(source)]
        built = subprocess.run([sys.executable, *command], capture_output=True, text=True)
        if built.returncode:
            raise AsteError(
                f'The wheel was not built. Is the "research" extra installed?\n{built.stderr}'
            )
    return next(output.glob("*.whl"))
