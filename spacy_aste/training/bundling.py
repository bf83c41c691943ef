"""Write trained pipelines' weights into the package."""

from pathlib import Path

from ..architectures import storage
from ..errors import AsteError
from ..pipeline.loading import find_extractor, load_pipeline


def bundle(model: Path, folder: Path) -> int:
    """Store a pipeline in int8, and return the folder's size in bytes.

    A head that was trained on the frozen bundled encoder joins it. Any other replaces it, with the
    heads that sat on it.
    """
    network = find_extractor(load_pipeline(str(model))).network
    files = storage.to_files(network, int8=True)
    present = storage.read_folder(folder) if folder.exists() else {}
    shares_encoder = files["encoder.safetensors"] == present.get("encoder.safetensors")
    if network.settings.frozen and not shares_encoder:
        raise AsteError(f"{model} was trained on another encoder than the one in {folder}.")
    for name in present if not shares_encoder else []:
        (folder / name).unlink()
    storage.write_folder(folder, files)
    return sum(path.stat().st_size for path in folder.iterdir())
