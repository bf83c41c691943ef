"""Fetch and check the assets of project.yml. `spacy project assets` goes on after a failure."""

import hashlib
import shutil
import subprocess
import tempfile
import urllib.request
from pathlib import Path

import srsly

from spacy_aste.errors import AsteError
from spacy_aste.files.saving import replacing


def fetch_assets(project: Path, *, extra: bool) -> int:
    """Download those that are missing, and return how many were checked."""
    assets = [a for a in srsly.read_yaml(project)["assets"] if extra or not a.get("extra")]  # type: ignore[index, call-overload]
    for asset in assets:
        path = project.parent / asset["dest"]
        if "git" in asset:
            _fetch_folder(path, asset["git"])
            continue
        url = asset["url"]
        try:
            if path.exists():
                content = path.read_bytes()
            else:
                with urllib.request.urlopen(url, timeout=30) as response:
                    content = response.read()
        except OSError as error:
            raise AsteError(
                f"{path} is missing, and cannot be fetched from {url}: {error}"
            ) from error
        if hashlib.md5(content, usedforsecurity=False).hexdigest() != asset["checksum"]:
            raise AsteError(
                f"{path} is corrupt: its checksum is wrong. Delete it, and fetch it from {url}"
            )
        if not path.exists():
            with replacing(path) as draft:
                draft.write_bytes(content)
    return len(assets)


def _fetch_folder(path: Path, git: dict[str, str]) -> None:
    """A folder of a repository. Its `branch` is a commit, which stands in for a checksum."""
    if path.exists():
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent) as clone:
        for command in (
            ["init"],
            ["fetch", "--depth=1", git["repo"], git["branch"]],
            ["checkout", "FETCH_HEAD", "--", git["path"]],
        ):
            done = subprocess.run(["git", *command], cwd=clone, capture_output=True, text=True)
            if done.returncode:
                raise AsteError(f"{path} cannot be fetched from {git['repo']}: {done.stderr}")
        shutil.move(Path(clone, git["path"]), path)
