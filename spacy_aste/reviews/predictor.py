"""Review texts in, triplet records out, in memory that does not grow."""

import hashlib
from collections.abc import Collection, Sequence
from contextlib import nullcontext
from functools import cache
from importlib.metadata import version
from typing import NamedTuple

from spacy.language import Language

from ..architectures.network import BUNDLED
from ..pipeline import bundles
from ..pipeline.bundles import ENGLISH, covered_languages
from ..pipeline.languages import choose_bundles, uncovered_language
from ..pipeline.loading import FACTORIES, find_extractor, load_pipeline
from .journal import BatchTriplets
from .tokenizing import make_doc
from .values import without_half_characters

# Inside a memory zone spaCy forgets new words, but its tokenizer caches nothing either. So the
# commonest words are learnt first.
_STRINGS_KEPT = 50_000


class ModelChoice(NamedTuple):
    """What a user says about the model. It pickles, so a worker can load the same."""

    model: str
    gpu_id: int = -1
    threshold: float | None = None

    def load(self, lang: str = ENGLISH) -> Language:
        nlp = load_pipeline(self.model, lang=lang, gpu_id=self.gpu_id)
        if self.threshold is not None:
            find_extractor(nlp).threshold = self.threshold
        return nlp


class Predictor:
    """Runs a pipeline or, for a factory's name, the bundled model that suits each text."""

    def __init__(self, choice: ModelChoice) -> None:
        self._choice = choice
        self._is_bundled = choice.model in FACTORIES
        # The multilingual pipeline is made when a text needs it.
        self._load = cache(choice.load)
        self._first = self._load(ENGLISH)

    def __call__(self, texts: Sequence[str]) -> BatchTriplets:
        if not self._is_bundled:
            return find_triplets(self._first, texts)
        langs, found = choose_bundles(texts), {}
        for lang in sorted(set(langs)):
            chosen = [text for text, its in zip(texts, langs, strict=True) if its == lang]
            found[lang] = iter(find_triplets(self._load(lang), chosen))
        return [next(found[lang]) for lang in langs]

    def unread_language(self, text: str) -> str | None:
        """The code of the text's language, if that keeps the model from reading it."""
        known = self._known_languages()
        return uncovered_language(text, known) if known else None

    def _known_languages(self) -> Collection[str] | None:
        if self._is_bundled:
            return covered_languages()
        extractor = find_extractor(self._first)
        if self._first.lang == ENGLISH and extractor.network.settings.name == BUNDLED:
            return [ENGLISH]  # The English encoder knows nothing else, also after fine-tuning.
        return extractor.languages

    def describe(self) -> str:
        """A digest of all that decides the triplets: versions, settings and weights."""
        nlp = self._first
        digest = hashlib.sha256(f"{version('spacy-aste')} {version('py3langid')}".encode())
        digest.update(nlp.config.to_str().encode())
        if self._is_bundled:
            for bundle in bundles.list_bundles():
                digest.update(bundle.fingerprint(find_extractor(nlp).method))
        else:
            for _, pipe in nlp.pipeline:
                if hasattr(pipe, "to_bytes"):
                    digest.update(pipe.to_bytes(exclude=["vocab"]))
        return digest.hexdigest()


def find_triplets(nlp: Language, texts: Sequence[str]) -> BatchTriplets:
    extractor = find_extractor(nlp)
    if len(nlp.pipeline) == 1 and not extractor.reads_graph:  # Nothing needs a Doc.
        texts = [without_half_characters(text) for text in texts]
        return [
            [triplet.to_dict(text) for triplet in sorted(triplets, key=lambda t: t.pair)]
            for text, triplets in zip(texts, extractor.predict_texts(texts), strict=True)
        ]
    zone = nlp.memory_zone() if len(nlp.vocab.strings) > _STRINGS_KEPT else nullcontext()
    with zone:
        docs = nlp.pipe(make_doc(nlp, text) for text in texts)
        return [[triplet.to_dict() for triplet in doc._.triplets] for doc in docs]
