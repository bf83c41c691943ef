"""Run a model over a table of reviews, batch by batch."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..errors import AsteError
from ..triplet import FIELDS, CharTriplet
from .journal import BatchTriplets, Journal
from .values import to_text, without_half_characters
from .writing import Layout, Result
from .writing.layout import BETWEEN_CELLS, Review

MAX_REVIEW_CHARACTERS = 1_000_000
BATCH_ROWS = 1000
BATCH_CHARACTERS = 300_000

# Takes several batches of texts, and gives each batch's triplets.
Predict = Callable[[list[list[str]]], list[BatchTriplets]]


class _Task(NamedTuple):
    review: Review
    cells: dict[str, str]  # The texts to run, by their columns.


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
    waiting: list[list[_Task]] = []
    try:
        for batch in _batches(layout):
            waiting.append(batch)
            if len(waiting) == at_once:
                ready, waiting = waiting, []
                yield from _run(ready, layout, predict, tally, journal)
    except AsteError:  # The work before a bad row is kept.
        yield from _run(waiting, layout, predict, tally, journal)
        raise
    yield from _run(waiting, layout, predict, tally, journal)


def _run(
    batches: list[list[_Task]],
    layout: Layout,
    predict: Predict,
    tally: Tally,
    journal: Journal | None,
) -> Iterator[Result]:
    texts = [[text for task in batch for text in task.cells.values()] for batch in batches]
    known = [journal.find(batch) if journal else None for batch in texts]
    missing = [batch for batch, found in zip(texts, known, strict=True) if found is None]
    predicted = predict(missing) if missing else []
    if journal:
        for batch_texts, result in zip(missing, predicted, strict=True):
            journal.add(batch_texts, result)
    for batch, found in zip(batches, known, strict=True):
        tally.reused += 0 if found is None else len(batch)
        by_cell = iter(predicted.pop(0) if found is None else found)
        for review, cells in batch:
            triplets = _join(cells, by_cell) if layout.is_joined else next(by_cell)
            tally.reviews += 1
            tally.without_triplets += not triplets
            tally.sentiments.update(triplet["sentiment"] or "unlabelled" for triplet in triplets)
            text = BETWEEN_CELLS.join(cells.values())
            if without_half_characters(text) != text:  # The model's phrases have the stand-in.
                triplets = [t | CharTriplet.from_dict(t).to_dict(text) for t in triplets]
            yield Result(*review, text, triplets)


def _join(cells: dict[str, str], by_cell: Iterator[list[dict[str, Any]]]) -> list[dict[str, Any]]:
    """Each cell is run alone, so no triplet reaches from one into the next."""
    triplets, start = [], 0
    for column, text in cells.items():
        for triplet in next(by_cell):
            offsets = {name: triplet[name] + start for name, kind in FIELDS.items() if kind is int}
            triplets.append(triplet | offsets | {"column": column})
        start += len(text) + len(BETWEEN_CELLS)
    return triplets


def _batches(layout: Layout) -> Iterator[list[_Task]]:
    batch: list[_Task] = []
    characters = 0
    for review in layout.reviews():
        values = {column: review.row.get(column) for column in layout.text_columns}
        cells = {column: to_text(value) for column, value in values.items()}
        if layout.is_joined:
            cells = {column: text for column, text in cells.items() if text.strip()}
        length, problem = sum(map(len, cells.values())), None
        if odd := [c for c, value in values.items() if isinstance(value, dict | list | bytes)]:
            problem = f"{odd[0]!r} is not text"
        elif length > MAX_REVIEW_CHARACTERS:
            problem = (
                f"the review has {length:,} characters, and the limit is {MAX_REVIEW_CHARACTERS:,}"
            )
        if batch and (problem or len(batch) == BATCH_ROWS or characters >= BATCH_CHARACTERS):
            yield batch
            batch, characters = [], 0
        if problem:
            raise AsteError(f"{layout.table.name}, row {review.number}: {problem}.")
        batch.append(_Task(review, cells))
        characters += length
    if batch:
        yield batch
