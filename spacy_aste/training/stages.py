"""Pretraining's three stages (ASTE-Transformer, section 4), as a spaCy corpus reader."""

import random
from collections.abc import Callable, Iterator
from itertools import chain, count, islice
from pathlib import Path

from spacy.language import Language
from spacy.training import Corpus, Example
from spacy.util import registry

from ..errors import AsteError


@registry.readers("spacy-aste.StagedCorpus.v1")
def make_staged_corpus(
    gold: Path | None,
    pseudo: Path | None,
    steps: int,
    batcher: Callable,
    pseudo_stage: float,
    mixed_stage: float,
    gold_in_mix: float,
    seed: int,
) -> Callable[[Language], Iterator[Example]]:
    """An endless stream, for `max_epochs = -1`: pseudo-labels, then the mix, then gold.

    pseudo_stage, mixed_stage: Their shares of `steps`. Gold alone has the rest.
    gold_in_mix: The share of the mixed stage's examples that are gold.
    """

    def read(nlp: Language) -> Iterator[Example]:
        if gold is None or pseudo is None:
            raise AsteError("Pretraining needs both paths.train and paths.pseudo.")
        rng = random.Random(seed)
        gold_examples, pseudo_examples = list(Corpus(gold)(nlp)), list(Corpus(pseudo)(nlp))
        if not gold_examples or not pseudo_examples:
            raise AsteError(f"{pseudo if gold_examples else gold} holds no Docs.")
        # spaCy takes the labels from the first hundred examples of a stream.
        examples = chain(gold_examples, pseudo_examples)
        yield from {t.sentiment: eg for eg in examples for t in eg.reference._.triplets}.values()

        golds, pseudos = (
            _shuffled_forever(gold_examples, rng),
            _shuffled_forever(pseudo_examples, rng),
        )
        mix = (next(golds if rng.random() < gold_in_mix else pseudos) for _ in count())
        for stream, share in ((pseudos, pseudo_stage), (mix, mixed_stage)):
            yield from chain.from_iterable(islice(batcher(stream), round(share * steps)))
        yield from golds

    return read


def _shuffled_forever(examples: list[Example], rng: random.Random) -> Iterator[Example]:
    while True:
        yield from rng.sample(examples, len(examples))
