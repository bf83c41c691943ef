"""A network's stored form: a few named files, none of them a pickle."""

import json
import zlib
from pathlib import Path
from typing import Any

import safetensors.torch

from ..corpus.seen import SeenText
from ..encoders.encoder import Encoder
from ..encoders.threads import within_cpu_quota
from ..errors import AsteError
from ..heads.base import Calibration
from .network import Network

# Format 2 names its word cutter, and may hold heads that format 1 had no settings for.
FORMAT_VERSION = 2

Files = dict[str, bytes]


class HeadMismatch(AsteError):
    """The stored head is not the one that the config describes."""


@within_cpu_quota()
def to_files(network: Network, *, int8: bool = False) -> Files:
    """The head's files are named after its method, so two heads can share an encoder's.

    network: What to store.
    int8: Store the encoder's weights in a quarter of the space.
    """
    weights = {name: weight.cpu() for name, weight in network.head.state_dict().items()}
    files = network.encoder.to_files(int8=int8)
    files[f"{network.method}.safetensors"] = safetensors.torch.save(weights)
    files[f"{network.method}.seen"] = network.seen.to_bytes()
    network.traced.trace()
    programs = network.traced.programs
    files |= {f"{network.method}.{stage}.onnx": program for stage, program in programs.items()}
    about = {
        "format": FORMAT_VERSION,
        "labels": network.labels,
        "calibration": network.head.calibration,
        "crc32": {name: zlib.crc32(content) for name, content in files.items()},
        "lexicon": network.lexicon,
        "traced": {"signature": network.traced.signature, "stages": list(programs)},
    }
    return files | {f"{network.method}.json": json.dumps(about, indent=1).encode()}


@within_cpu_quota()
def from_files(network: Network, files: Files) -> None:
    """Give `network` the encoder and head in `files`. If they do not fit, it stays as it was."""
    about = _read_about(files, f"{network.method}.json")
    encoder = Encoder.from_files(files)
    head = network.new_head(encoder, about["labels"])
    head.calibration = Calibration(*about["calibration"])
    try:
        head.load_state_dict(safetensors.torch.load(files[f"{network.method}.safetensors"]))
    except RuntimeError as error:
        raise HeadMismatch(
            "The stored weights do not fit the head's architecture and settings in the config."
        ) from error
    network.seen = SeenText.from_bytes(files[f"{network.method}.seen"])
    network.lexicon = about["lexicon"]
    network.assemble(encoder, about["labels"], head)
    # Without its programs, the head predicts in PyTorch.
    if (traced := about.get("traced")) and traced["stages"]:
        programs = {stage: files[f"{network.method}.{stage}.onnx"] for stage in traced["stages"]}
        network.traced.adopt(traced["signature"], programs)


def _read_about(files: Files, name: str) -> dict[str, Any]:
    try:
        about = json.loads(files[name])
        version, checksums = about["format"], about["crc32"]
    except (KeyError, ValueError) as error:
        raise AsteError(f"The model's file {name} is missing or damaged.") from error
    if version not in range(1, FORMAT_VERSION + 1):
        raise AsteError(
            f"The model is stored in format {version}, and this spacy-aste reads up to "
            f"{FORMAT_VERSION}. Upgrade spacy-aste."
        )
    for name, checksum in checksums.items():
        if name not in files or zlib.crc32(files[name]) != checksum:
            raise AsteError(f"The model's file {name} is missing or damaged.")
    return about


def read_folder(folder: Path) -> Files:
    """The content of each file in `folder`."""
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def write_folder(folder: Path, files: Files) -> None:
    """Write `files` into `folder`, beside whatever it holds."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (folder / name).write_bytes(content)
