"""What the commands that run a model over reviews have in common."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from time import perf_counter

from tqdm import tqdm

from ..pipeline.loading import load_pipeline
from ..reviews.extraction import Tally, extract_reviews, keeping_progress
from ..reviews.predictor import describe_model, local_predictor
from ..reviews.reading import Table, choose_text_column
from ..reviews.writing import Layout, Result
from .options import note


def lay_out(table: Table, text_column: str | None) -> Layout:
    for message in table.notes:
        note(message)
    column = choose_text_column(table, text_column)
    if text_column is None:
        note(f"Reading the reviews from the column {column!r}.")
    return Layout(table, column)


@contextmanager
def running_model(
    layout: Layout, *, model: str, gpu_id: int, output: Path | None, ray: str | None = None
) -> Iterator[Iterator[Result]]:
    """Results with a progress bar and a closing summary. With an output, the run can be resumed."""
    nlp, tally = load_pipeline(model, gpu_id=-1 if ray else gpu_id), Tally()
    with ExitStack() as stack:
        predict, at_once, journal = local_predictor(nlp), 1, None
        if ray:
            from ..reviews.ray_data import ray_predictor

            predict, at_once = stack.enter_context(ray_predictor(ray, model=model, gpu_id=gpu_id))
        if output:
            journal = stack.enter_context(
                keeping_progress(output, model=describe_model(nlp, gpu_id=gpu_id))
            )
        start = perf_counter()
        results = extract_reviews(layout, predict, tally=tally, journal=journal, at_once=at_once)
        bar = tqdm(
            results,
            total=layout.table.size,
            unit=" reviews",
            disable=None if output else True,
            leave=False,
        )
        yield iter(stack.enter_context(bar))
    kinds = ", ".join(f"{count:,} {label}" for label, count in tally.sentiments.most_common())
    note(
        f"Found {tally.sentiments.total():,} triplets{f' ({kinds})' if kinds else ''} in "
        f"{tally.reviews:,} reviews, in {perf_counter() - start:.1f} s. "
        f"Reviews without a triplet: {tally.without_triplets:,}."
        + (f" Reviews taken over from a stopped run: {tally.reused:,}." if tally.reused else "")
    )
