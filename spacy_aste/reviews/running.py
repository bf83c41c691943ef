"""Run a model over reviews, with a progress bar, a journal to resume from, and a summary."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from time import perf_counter

from spacy.util import logger
from tqdm.auto import tqdm

from ..pipeline.languages import name_languages
from ..text.plurals import counted
from .extraction import Predict, Tally, extract_reviews
from .journal import BatchTriplets, keeping_progress
from .predictor import ModelChoice, Predictor
from .writing import Layout, Result

Note = Callable[[str], None]


def say_nothing(message: str) -> None:
    """The `Note` of a program that has no user to tell."""


@contextmanager
def running_model(
    layout: Layout,
    choice: ModelChoice,
    *,
    output: Path | None,
    ray: str | None,
    progress: bool | None,
    note: Note,
) -> Iterator[Iterator[Result]]:
    """The arguments are those of `open_reviews`."""
    predictor, tally = Predictor(choice._replace(gpu_id=-1) if ray else choice), Tally()
    unread: Counter[str] = Counter()

    def predict_here(batches: list[list[str]]) -> list[BatchTriplets]:
        return list(map(predictor, batches))

    def counting_unread(results: Iterable[Result]) -> Iterator[Result]:
        # Counted here, the figure also holds for results from a journal or a cluster.
        for result in results:
            if not result.triplets and (code := predictor.unread_language(result.text)):
                unread[code] += 1
            yield result

    with ExitStack() as stack:
        predict: Predict = predict_here
        at_once, journal = 1, None
        if ray:
            from .ray_data import ray_predictor

            predict, at_once = stack.enter_context(ray_predictor(ray, choice))
        if output:
            model = f"{predictor.describe()} {choice.gpu_id >= 0} {choice.threshold}"
            journal = stack.enter_context(keeping_progress(output, model=model))
        start = perf_counter()
        results = extract_reviews(layout, predict, tally=tally, journal=journal, at_once=at_once)
        hidden = None if progress is None else not progress
        bar = tqdm(results, total=layout.size, unit=" reviews", disable=hidden, leave=False)
        yield counting_unread(stack.enter_context(bar))
    kinds = ", ".join(f"{count:,} {label}" for label, count in tally.sentiments.most_common())
    note(
        f"Found {counted(tally.sentiments.total(), 'triplet')}{f' ({kinds})' if kinds else ''} in "
        f"{counted(tally.reviews, 'review')}, in {perf_counter() - start:.1f} s. "
        f"Reviews without a triplet: {tally.without_triplets:,}."
        + (f" Reviews taken over from a stopped run: {tally.reused:,}." if tally.reused else "")
    )
    if unread:
        (logger.warning if note is say_nothing else note)(
            "Reviews that gave no triplets because the model does not cover their language: "
            f"{unread.total():,}, in {name_languages(unread)}."
        )
