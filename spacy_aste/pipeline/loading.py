"""Turn a `--model` value into a pipeline."""

from pathlib import Path
from textwrap import shorten

import spacy
from spacy.language import Language

from ..errors import AsteError
from .component import TripletExtractor

FACTORIES = ("aste_transformer", "trans_aste")


def use_gpu(gpu_id: int) -> None:
    """Run later pipelines on the GPU `gpu_id`. A negative one changes nothing."""
    if gpu_id >= 0:
        try:
            spacy.require_gpu(gpu_id)
        except ValueError as error:
            raise AsteError(f"GPU {gpu_id} cannot be used: {error}") from error


def find_extractor(nlp: Language) -> TripletExtractor:
    """The last component of `nlp` that sets triplets, since it has the last word."""
    extractors = [pipe for _, pipe in nlp.pipeline if isinstance(pipe, TripletExtractor)]
    if not extractors:
        raise AsteError(
            f"The pipeline has no {' or '.join(FACTORIES)} component, only {nlp.pipe_names}."
        )
    return extractors[-1]


def load_pipeline(model: str, *, gpu_id: int = -1) -> Language:
    """Load a factory's bundled model, an installed pipeline or a pipeline's folder.

    model: The factory's name, the installed pipeline's name, or the folder.
    gpu_id: The GPU to run on, or -1 for the CPU.
    """
    use_gpu(gpu_id)
    if model in FACTORIES:
        nlp = spacy.blank("en")
        nlp.add_pipe(model)
        return nlp
    try:
        nlp = spacy.load(model)
    except Exception as error:  # A damaged folder can fail in any of spaCy's readers.
        cause = shorten(str(error) or type(error).__name__, 200, placeholder="...")
        if not Path(model).exists() and not spacy.util.is_package(model):
            cause = f"it is no folder, no installed pipeline, and not {' or '.join(FACTORIES)}."
        raise AsteError(f"The model '{model}' cannot be loaded: {cause}") from error
    find_extractor(nlp)
    return nlp
