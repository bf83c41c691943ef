"""Turn a `--model` value into a pipeline."""

import spacy
from spacy.language import Language

from ..errors import AsteError

FACTORIES = ("aste_transformer", "trans_aste")


def load_pipeline(model: str, *, gpu_id: int = -1) -> Language:
    """Load a factory's bundled model, an installed pipeline or a pipeline's folder."""
    if gpu_id >= 0:
        try:
            spacy.require_gpu(gpu_id)
        except ValueError as error:
            raise AsteError(f"GPU {gpu_id} cannot be used: {error}") from error
    if model in FACTORIES:
        nlp = spacy.blank("en")
        nlp.add_pipe(model)
        return nlp
    try:
        nlp = spacy.load(model)
    except Exception as error:  # A damaged folder can fail in any of spaCy's readers.
        raise AsteError(
            f"The model '{model}' cannot be loaded. Name {' or '.join(FACTORIES)}, an installed "
            f"pipeline or a pipeline's folder. Cause: {error}"
        ) from error
    if not any("doc._.triplets" in nlp.get_pipe_meta(name).assigns for name in nlp.pipe_names):
        raise AsteError(f"The pipeline '{model}' has no component that finds triplets.")
    return nlp
