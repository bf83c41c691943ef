"""Time what the host does for each sentence, on one core, with the device's work left out."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from statistics import median
from time import process_time
from unittest.mock import patch

import torch
from baseline import sentences_of
from spacy.language import Language

from spacy_aste.encoders.runtime import Int8Backend
from spacy_aste.encoders.traced_head import FIRST_STAGE, TracedHead
from spacy_aste.reviews.predictor import ModelChoice, Predictor

ROUNDS = 5


def host_side(name: str, nlp: Language, texts: list[str]) -> Iterator[str]:
    """`name` is the pipeline's, as `extract --model` takes it."""
    predictor, count = Predictor(ModelChoice(name)), len(sentences_of(texts))
    extract = count / _host_seconds(lambda: predictor(texts))
    pipe = count / _host_seconds(lambda: [doc._.triplets for doc in nlp.pipe(texts)])
    yield f"{name}, the host's side on one core: extract {extract:.0f}/s, nlp.pipe {pipe:.0f}/s"


def _host_seconds(work: Callable[[], object]) -> float:
    """The first stage's results are recorded once, and then played back."""
    recorded, real_run = [], TracedHead.run

    def record(head: TracedHead, stage: str, *inputs: object) -> object:
        outputs = real_run(head, stage, *inputs)
        recorded.extend([outputs] if stage == FIRST_STAGE else [])
        return outputs

    def play(head: TracedHead, stage: str, *inputs: object) -> object:
        return next(tape) if stage == FIRST_STAGE else real_run(head, stage, *inputs)

    with _one_thread():
        with patch.object(TracedHead, "run", record):
            work()
        if not recorded:
            return float("nan")  # A head that is not traced has no such split.
        tape, seconds = iter(recorded * ROUNDS), []
        with patch.object(TracedHead, "run", play), patch.object(Int8Backend, "vectors", _nothing):
            for _ in range(ROUNDS):
                start = process_time()
                work()
                seconds.append(process_time() - start)
    return median(seconds)


def _nothing(*_: object) -> None:
    pass


@contextmanager
def _one_thread() -> Iterator[None]:
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(threads)
