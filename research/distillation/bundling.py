"""Write trained pipelines' weights into the package."""

from collections.abc import Sequence
from pathlib import Path

from spacy_aste.architectures import storage
from spacy_aste.corpus.records import Record
from spacy_aste.corpus.seen import SeenText
from spacy_aste.errors import AsteError
from spacy_aste.pipeline.loading import find_extractor, load_pipeline
from spacy_aste.training.calibration import calibrate


def bundle(model: Path, folder: Path, *, dev: Sequence[Record], gold: Sequence[Record]) -> int:
    """Store a pipeline in int8, and return the folder's size in bytes.

    A head that was trained on the frozen bundled encoder joins it. Any other replaces it, with the
    heads that sat on it. `gold` is what its teachers learnt, on which it must not be scored either.
    """
    nlp = load_pipeline(str(model))
    calibrate(nlp, dev)
    network = find_extractor(nlp).network
    network.seen = SeenText(record.text for record in gold)
    # The student has text enough to do without dropout. A user's hundred reviews do not.
    network.encoder.config["transformer"].update(
        hidden_dropout_prob=0.15, attention_probs_dropout_prob=0.15
    )
    files = storage.to_files(network, int8=True)
    present = storage.read_folder(folder) if folder.exists() else {}
    shares_encoder = files["encoder.safetensors"] == present.get("encoder.safetensors")
    if network.settings.frozen and not shares_encoder:
        raise AsteError(f"{model} was trained on another encoder than the one in {folder}.")
    for name in present if not shares_encoder else []:
        (folder / name).unlink()
    storage.write_folder(folder, files)
    return sum(path.stat().st_size for path in folder.iterdir())
