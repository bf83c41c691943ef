"""A student's training steps. They skip Docs, which would take longer to make than to learn."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from time import monotonic
from typing import Any

from spacy.language import Language

from spacy_aste.encoders.batches import Passage, batch_by_length
from spacy_aste.encoders.pieces import PieceTokenizer
from spacy_aste.heads.base import WordTriplet
from spacy_aste.pipeline.loading import find_extractor

from .noise import Typist
from .sentences import Sentence, to_passage

# Sentences are sorted by length this many at a time.
_POOL = 20_000

Lesson = tuple[list[Passage], list[list[WordTriplet]]]


def student_steps(
    sentences: Sequence[Sentence], nlp: Language, settings: dict[str, Any], done: int
) -> Iterator[dict[str, Any]]:
    """Steps for `train_resumably`, once `sentences` is bound. Batches have the batcher's size."""
    extractor, optimizer = find_extractor(nlp), settings["optimizer"]
    network, start = extractor.network, monotonic()
    losses: dict[str, float] = defaultdict(float)
    rng, pieces = random.Random(settings["seed"] + done), nlp.config["training"]["batcher"]["size"]
    lessons = _lessons(sentences, network.encoder.tokenizer, pieces, rng)
    for passages, labels in islice(lessons, settings["max_steps"] - done):
        gold = [list(filter(network.head.can_express, triplets)) for triplets in labels]
        loss = network.passage_loss([], passages, gold)
        losses[extractor.name] += loss.item()
        loss.backward()
        extractor.finish_update(optimizer)
        optimizer.step_schedules()
        yield {"epoch": 0, "losses": losses, "seconds": int(monotonic() - start), "words": 0}


def _lessons(
    sentences: Sequence[Sentence], tokenizer: PieceTokenizer, pieces: int, rng: random.Random
) -> Iterator[Lesson]:
    typist = Typist(sentences, rng)
    while True:
        shuffled = rng.sample(sentences, len(sentences))
        for start in range(0, len(shuffled), _POOL):
            typed = typist.type_up(shuffled[start : start + _POOL])
            passages = [to_passage(sentence.words, tokenizer) for sentence in typed]
            batches = list(batch_by_length(passages, pieces))
            for batch in rng.sample(batches, len(batches)):
                yield [passages[i] for i in batch], [typed[i].triplets for i in batch]
