"""Write trained pipelines' weights into the package."""

from collections.abc import Sequence
from pathlib import Path

from spacy_aste.architectures import storage
from spacy_aste.corpus.records import Record
from spacy_aste.corpus.seen import SeenText
from spacy_aste.errors import AsteError
from spacy_aste.files.saving import replacing_folder
from spacy_aste.pipeline.bundles import MANIFEST
from spacy_aste.pipeline.loading import FACTORIES, find_extractor, load_pipeline
from spacy_aste.training.calibration import calibrate

# A student has text enough to do without dropout. A user's hundred reviews do not.
_DROPOUT = {"hidden_dropout_prob": 0.15, "attention_probs_dropout_prob": 0.15}


def bundle(
    models: Sequence[Path], folder: Path, *, dev: Sequence[Record], gold: Sequence[Record]
) -> int:
    """Store pipelines that share an encoder, in int8, and return their size in bytes.

    models: A pipeline for each head.
    folder: The bundled model's, which has its manifest. It changes only when all is ready.
    dev: The gold that calibrates the scores.
    gold: What the models and their teachers learnt, on which they must not be scored.
    """
    files: storage.Files = {}
    encoder, seen = None, SeenText(record.text for record in gold)
    for model in models:
        nlp = load_pipeline(str(model))
        calibrate(nlp, dev)
        network = find_extractor(nlp).network
        weights = network.encoder.to_files(int8=True)["encoder.safetensors"]
        if files.get("encoder.safetensors", weights) != weights:
            raise AsteError(f"{model} was trained on another encoder than {models[0]}.")
        # A pipeline's own programs may have been traced from older code.
        network.encoder.forget_program()
        network.traced.forget_programs()
        network.encoder = encoder = encoder or network.encoder
        encoder.config["transformer"].update(_DROPOUT)
        network.seen = seen
        files |= storage.to_files(network, int8=True)
    with replacing_folder(folder, marker=MANIFEST) as draft:
        storage.write_folder(draft, files | {MANIFEST: (folder / MANIFEST).read_bytes()})
    return sum(map(len, files.values()))


def retrace(folder: Path) -> None:
    """Trace a bundled model's programs from the present code. Its weights stay as they are."""
    files: storage.Files = {MANIFEST: (folder / MANIFEST).read_bytes()}
    for factory in FACTORIES:
        network = find_extractor(load_pipeline(factory, lang=folder.name)).network
        network.encoder.forget_program()
        network.traced.forget_programs()
        files |= storage.to_files(network, int8=True)
    with replacing_folder(folder, marker=MANIFEST) as draft:
        storage.write_folder(draft, files)
