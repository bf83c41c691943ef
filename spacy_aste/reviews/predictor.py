"""Review texts in, triplet records out, in memory that does not grow."""

import hashlib
from collections.abc import Sequence
from contextlib import nullcontext
from importlib.metadata import version
from typing import NamedTuple

from spacy.language import Language

from ..pipeline.loading import find_extractor, load_pipeline
from .extraction import Predict
from .journal import BatchTriplets
from .tokenizing import make_doc, without_half_characters

# Inside a memory zone spaCy forgets new words, but its tokenizer caches nothing either. So the
# commonest words are learnt first.
_STRINGS_KEPT = 50_000


class ModelChoice(NamedTuple):
    """What a user says about the model. It pickles, so a worker can load the same."""

    model: str
    gpu_id: int = -1
    threshold: float | None = None

    def load(self) -> Language:
        nlp = load_pipeline(self.model, gpu_id=self.gpu_id)
        if self.threshold is not None:
            find_extractor(nlp).threshold = self.threshold
        return nlp


def find_triplets(nlp: Language, texts: Sequence[str]) -> BatchTriplets:
    extractor = find_extractor(nlp)
    if len(nlp.pipeline) == 1 and not extractor.network.head.reads_graph:  # Nothing needs a Doc.
        texts = [without_half_characters(text) for text in texts]
        return [
            [triplet.to_dict(text) for triplet in sorted(triplets, key=lambda t: t.pair)]
            for text, triplets in zip(texts, extractor.predict_texts(texts), strict=True)
        ]
    zone = nlp.memory_zone() if len(nlp.vocab.strings) > _STRINGS_KEPT else nullcontext()
    with zone:
        docs = nlp.pipe(make_doc(nlp, text) for text in texts)
        return [[triplet.to_dict() for triplet in doc._.triplets] for doc in docs]


def local_predictor(nlp: Language) -> Predict:
    return lambda batches: [find_triplets(nlp, texts) for texts in batches]


def describe_model(nlp: Language, *, gpu_id: int) -> str:
    """A digest of all that decides the triplets: versions, device, config and weights."""
    digest = hashlib.sha256(f"{version('spacy-aste')} {gpu_id >= 0} {nlp.config.to_str()}".encode())
    for _, pipe in nlp.pipeline:
        if hasattr(pipe, "to_bytes"):
            digest.update(pipe.to_bytes(exclude=["vocab"]))
    return digest.hexdigest()
