"""Run a model over a table of reviews, batch by batch."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout

from ..errors import AsteError
from .journal import BatchTriplets, Journal
from .reading import Row
from .writing import Layout, Result
from .writing.layout import to_text

MAX_REVIEW_CHARACTERS = 1_000_000
BATCH_ROWS = 1000
BATCH_CHARACTERS = 300_000

# Takes several batches of texts, and gives each batch's triplets.
Predict = Callable[[list[list[str]]], list[BatchTriplets]]


class Review(NamedTuple):
    number: int
    row: Row
    text: str


@dataclass
class Tally:
    reviews: int = 0
    reused: int = 0
    without_triplets: int = 0
    sentiments: Counter[str] = field(default_factory=Counter)


def extract_reviews(
    layout: Layout,
    predict: Predict,
    *,
    tally: Tally,
    journal: Journal | None = None,
    at_once: int = 1,
) -> Iterator[Result]:
    """The results in input order. `predict` is given up to `at_once` batches at a time."""
    waiting: list[list[Review]] = []
    try:
        for batch in _batches(layout):
            waiting.append(batch)
            if len(waiting) == at_once:
                ready, waiting = waiting, []
                yield from _run(ready, predict, tally, journal)
    except AsteError:
        yield from _run(waiting, predict, tally, journal)  # The work before a bad row is kept.
        raise
    yield from _run(waiting, predict, tally, journal)


def _run(
    batches: list[list[Review]], predict: Predict, tally: Tally, journal: Journal | None
) -> Iterator[Result]:
    texts = [[review.text for review in batch] for batch in batches]
    known = [journal.find(journal.key(batch)) if journal else None for batch in texts]
    missing = [batch for batch, found in zip(texts, known, strict=True) if found is None]
    predicted = predict(missing) if missing else []
    if journal:
        for batch_texts, result in zip(missing, predicted, strict=True):
            journal.add(journal.key(batch_texts), result)
    for batch, found in zip(batches, known, strict=True):
        tally.reused += len(found or [])
        for review, triplets in zip(batch, found or predicted.pop(0), strict=True):
            tally.reviews += 1
            tally.without_triplets += not triplets
            tally.sentiments.update(triplet["sentiment"] or "unlabelled" for triplet in triplets)
            yield Result(*review, triplets)


def _batches(layout: Layout) -> Iterator[list[Review]]:
    batch: list[Review] = []
    characters = 0
    for number, row in enumerate(layout.table.rows(), 1):
        value = row.get(layout.text_column)
        text = to_text(value)
        problem = None
        if isinstance(value, dict | list | bytes):
            problem = f"{layout.text_column!r} is not text"
        elif len(text) > MAX_REVIEW_CHARACTERS:
            problem = (
                f"the review has {len(text):,} characters, "
                f"and the limit is {MAX_REVIEW_CHARACTERS:,}"
            )
        if batch and (problem or len(batch) == BATCH_ROWS or characters >= BATCH_CHARACTERS):
            yield batch
            batch, characters = [], 0
        if problem:
            raise AsteError(f"{layout.table.name}, row {number}: {problem}.")
        batch.append(Review(number, row, text))
        characters += len(text)
    if batch:
        yield batch


@contextmanager
def keeping_progress(output: Path, *, model: str) -> Iterator[Journal]:
    """A journal beside the output, removed on success. Outputs that differ in suffix share it."""
    lock_path = output.with_name(f"{output.stem}.progress.lock")
    try:
        lock = FileLock(lock_path).acquire(blocking=False)
    except Timeout:
        raise AsteError(f"Another run is writing {output.with_suffix('.*')}.") from None
    with lock:
        journal, finished = Journal(lock_path.with_suffix(".aste"), model=model), False
        try:
            yield journal
            finished = True
        finally:
            lock_path.unlink(missing_ok=True)
            journal.close(keep=not finished)
