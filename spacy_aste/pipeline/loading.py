"""Turn a `--model` value into a pipeline."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from textwrap import shorten

import spacy
from spacy.language import Language

from ..corpus.files import blank_pipeline
from ..errors import AsteError
from .bundles import ENGLISH, MULTILINGUAL, find_bundle, no_bundle_error
from .component import TripletExtractor
from .language_names import LANGUAGE_NAMES
from .languages import choose_bundles, uncovered_language

FACTORIES = ("aste_transformer", "trans_aste")
# With more of its texts in other languages, gold is not taken for English.
_STRAY_SHARE = 0.1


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


def choose_language(model: str, texts: Sequence[str], lang: str | None = None) -> str:
    """The `lang` for `load_pipeline`, where one pipeline has to read all of `texts`.

    model: As for `load_pipeline`.
    texts: The gold's texts.
    lang: The user's choice, if any.
    """
    if model not in FACTORIES:
        return ENGLISH
    if lang:
        return lang
    if choose_bundles(texts).count(MULTILINGUAL) <= _STRAY_SHARE * len(texts):
        return ENGLISH
    uncovered = Counter(filter(None, map(uncovered_language, texts)))
    if uncovered.total() > len(texts) / 2:
        [(code, _)] = uncovered.most_common(1)
        raise AsteError(
            f"The gold seems to be in {LANGUAGE_NAMES.get(code, code)}. If it is not, give --lang. "
            f"{no_bundle_error(code)}"
        )
    return MULTILINGUAL


def load_pipeline(model: str, *, lang: str = ENGLISH, gpu_id: int = -1) -> Language:
    """Load a factory's bundled model, an installed pipeline or a pipeline's folder.

    model: The factory's name, the installed pipeline's name, or the folder.
    lang: The language, which picks a factory's bundled model. A pipeline has its own.
    gpu_id: The GPU to run on, or -1 for the CPU.
    """
    use_gpu(gpu_id)
    if model in FACTORIES:
        nlp = blank_pipeline(lang)
        if not find_bundle(nlp.lang or ""):
            raise no_bundle_error(lang)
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
