"""Run a model over reviews, with a progress bar, a journal to resume from, and a summary."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from time import perf_counter

from tqdm.auto import tqdm

from .extraction import Tally, extract_reviews, keeping_progress
from .predictor import ModelChoice, describe_model, local_predictor
from .writing import Layout, Result

Note = Callable[[str], None]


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
    nlp, tally = (choice._replace(gpu_id=-1) if ray else choice).load(), Tally()
    with ExitStack() as stack:
        predict, at_once, journal = local_predictor(nlp), 1, None
        if ray:
            from .ray_data import ray_predictor

            predict, at_once = stack.enter_context(ray_predictor(ray, choice))
        if output:
            model = f"{describe_model(nlp, gpu_id=choice.gpu_id)} {choice.threshold}"
            journal = stack.enter_context(keeping_progress(output, model=model))
        start = perf_counter()
        results = extract_reviews(layout, predict, tally=tally, journal=journal, at_once=at_once)
        hidden = None if progress is None else not progress
        bar = tqdm(results, total=layout.size, unit=" reviews", disable=hidden, leave=False)
        yield iter(stack.enter_context(bar))
    kinds = ", ".join(f"{count:,} {label}" for label, count in tally.sentiments.most_common())
    note(
        f"Found {tally.sentiments.total():,} triplets{f' ({kinds})' if kinds else ''} in "
        f"{tally.reviews:,} reviews, in {perf_counter() - start:.1f} s. "
        f"Reviews without a triplet: {tally.without_triplets:,}."
        + (f" Reviews taken over from a stopped run: {tally.reused:,}." if tally.reused else "")
    )
