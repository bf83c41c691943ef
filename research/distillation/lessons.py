"""Training steps on lessons. They skip Docs, which would take longer to make than to learn."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from time import monotonic
from typing import Any, NamedTuple

from spacy.language import Language
from torch import Tensor

from spacy_aste.architectures.network import Network
from spacy_aste.encoders.batches import Passage, batch_by_length, sentence_passages
from spacy_aste.errors import AsteError
from spacy_aste.heads.base import WordTriplet
from spacy_aste.heads.transition import TransitionHead
from spacy_aste.pipeline.loading import find_extractor, load_pipeline

from .noise import Typist
from .sentences import Sentence, read_lessons, to_sentences

# Sentences are sorted by length this many at a time.
_POOL = 8_000
# From this score on, a teacher's triplet counts where a target cannot be a probability.
SURE = 0.25
_IMITATION_WEIGHT = 15

Lesson = tuple[Passage, list[WordTriplet]]


class Course(NamedTuple):
    """What a model learns: files of lessons, each with the times that it comes in one pass."""

    files: Sequence[tuple[Path, float]]
    noisy: bool  # Whether sentences are also retyped, as people type them.
    frozen_layers: int = 0  # Leaving the lowest as they are saves a CPU a quarter of the time.
    # A teacher with the same vocabulary and width. It gives its head, and word vectors to imitate.
    guide: Path | None = None
    keeps_edges: bool = False  # Otherwise an opinion takes in its negation, by our convention.


def course_steps(
    course: Course, nlp: Language, settings: dict[str, Any], done: int
) -> Iterator[dict[str, Any]]:
    """Steps for `train_resumably`, once `course` is bound. Batches have the batcher's size."""
    extractor, optimizer = find_extractor(nlp), settings["optimizer"]
    network, start = extractor.network, monotonic()
    if course.frozen_layers:
        module: Any = network.encoder.module
        for part in (module.embeddings, module.encoder.layer[: course.frozen_layers]):
            part.requires_grad_(False)
    guide = find_extractor(load_pipeline(str(course.guide))).network if course.guide else None
    if guide and not done:
        network.head.load_state_dict(guide.head.state_dict())
    losses: dict[str, float] = defaultdict(float)
    rng, pieces = random.Random(settings["seed"] + done), nlp.config["training"]["batcher"]["size"]
    for batch in islice(_batches(course, network, pieces, rng), settings["max_steps"] - done):
        passages, gold = zip(*batch, strict=True)
        if guide:
            loss = _guided_loss(network, guide, passages, gold)
        else:
            loss = network.passage_loss([], passages, gold)
        losses[extractor.name] += loss.item()
        loss.backward()
        extractor.finish_update(optimizer)
        optimizer.step_schedules()
        yield {"epoch": 0, "losses": losses, "seconds": int(monotonic() - start), "words": 0}


def _guided_loss(
    network: Network,
    guide: Network,
    passages: Sequence[Passage],
    gold: Sequence[list[WordTriplet]],
) -> Tensor:
    with network.autocast():
        [(order, batch)] = network.encode([], passages, train=True)
        [(_, aim)] = guide.encode([], passages)
        ours, theirs = batch.vectors[batch.mask], aim.vectors[aim.mask]
        imitation = (ours - theirs).square().mean() / theirs.var()
        return network.head.loss(batch, [gold[i] for i in order]) + _IMITATION_WEIGHT * imitation


def _batches(
    course: Course, network: Network, pieces: int, rng: random.Random
) -> Iterator[list[Lesson]]:
    cut = partial(to_sentences, tokenizer=network.encoder.tokenizer, keeps_edges=course.keeps_edges)
    files = [
        ([s for record in read_lessons(path) for s in cut(record)], times)
        for path, times in course.files
    ]
    typist = Typist([s for sentences, _ in files for s in sentences], rng) if course.noisy else None
    while True:
        one_pass = []
        for sentences, times in files:
            one_pass += sentences * int(times)
            one_pass += rng.sample(sentences, round(times % 1 * len(sentences)))
        if not one_pass:
            raise AsteError("The course has no sentence to learn from.")
        rng.shuffle(one_pass)
        print(f"A pass over {len(one_pass):,} sentences begins.", flush=True)
        for start in range(0, len(one_pass), _POOL):
            pool = one_pass[start : start + _POOL]
            typed = typist.type_up(pool) if typist else pool
            lessons = [lesson for s in typed if (lesson := _to_lesson(s, network))]
            batches = list(batch_by_length([passage for passage, _ in lessons], pieces))
            for batch in rng.sample(batches, len(batches)):
                yield [lessons[index] for index in batch]


def _to_lesson(sentence: Sentence, network: Network) -> Lesson | None:
    """None where the head could not give the answer, and would be taught to overlook it."""
    head = network.head
    passage, *more = sentence_passages(0, sentence.words, network.encoder.tokenizer)
    if more or any(t.score >= SURE and not head.can_express(t) for t in sentence.triplets):
        return None
    least = SURE if isinstance(head, TransitionHead) else 0
    return passage, [t for t in sentence.triplets if t.score >= least and head.can_express(t)]
