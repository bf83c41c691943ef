"""Time what a GPU's host does for each sentence, on one core, with the device's work left out."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import cycle
from time import process_time
from types import SimpleNamespace
from unittest.mock import patch

import torch
from baseline import sentences_of
from spacy.language import Language
from torch import Tensor

from spacy_aste.architectures import network, prediction
from spacy_aste.encoders.packing import PackedBackend
from spacy_aste.heads.base import to_host
from spacy_aste.pipeline.loading import find_extractor
from spacy_aste.reviews.predictor import ModelChoice, Predictor

ROUNDS = 10  # A full garbage collection comes only once in a few.
_NOWHERE = torch.device("meta")  # Its tensors have shapes and no values.


def host_side(name: str, nlp: Language, texts: list[str]) -> Iterator[str]:
    """`name` is the pipeline's, as `extract --model` takes it."""
    model = find_extractor(nlp).network
    if not (model.head.has_halves and model.encoder.packed_backend(model.device)):
        yield f"{name}: it does not run on packed rows"
        return
    predictor, count = Predictor(ModelChoice(name)), len(sentences_of(texts))
    for label, work in {
        "extract": lambda: predictor(texts),
        "nlp.pipe": lambda: [doc._.triplets for doc in nlp.pipe(texts)],
    }.items():
        with _played_back(type(model.head), work):
            total, collecting = _seconds(work)
        yield (
            f"{name}, the host's side of {label} on one core: {count / total:.0f}/s "
            f"({count / (total - collecting):.0f}/s but for Python's garbage collector)"
        )


def _seconds(work: Callable[[], object]) -> tuple[float, float]:
    """A round's mean time, and how much of that is garbage collection."""
    marks: list[float] = []  # Each collection's start and end.
    gc.callbacks.append(lambda *_: marks.append(process_time()))
    start = process_time()
    for _ in range(ROUNDS):
        work()
    total = process_time() - start
    gc.callbacks.pop()
    return total / ROUNDS, (sum(marks[1::2]) - sum(marks[::2])) / ROUNDS


@contextmanager
def _played_back(head: type, work: Callable[[], object]) -> Iterator[None]:
    """What the device hands over in `work` is recorded. Inside, a fresh copy stands in for it."""
    recorded = []

    def record(tensors: list[Tensor]) -> object:
        recorded.append(tensors)
        return to_host(tensors)

    with _packed_path(idle=False), patch.object(prediction, "to_host", record):
        work()
    tape = cycle(recorded)
    with (
        _one_thread(),
        _packed_path(idle=True),
        patch.object(prediction, "begin_from_pieces", lambda *_: next(tape)),
        patch.object(head, "narrow", lambda _, begun: [tensor.clone() for tensor in begun]),
    ):
        yield


@contextmanager
def _packed_path(*, idle: bool) -> Iterator[None]:
    """Predict as on a GPU. If it is `idle`, the rows are packed but not encoded."""

    def decode(model: network.Network, *arguments: object) -> prediction.Decoded:
        backend = (
            PackedBackend(_IdleEncoder(), _NOWHERE, train=False)
            if idle
            else model.encoder.packed_backend(model.device)
        )
        return prediction.decode_packed(model, backend, *arguments)

    with patch.object(network, "decode_passages", decode):
        yield


class _IdleEncoder:
    device, training, embeddings = _NOWHERE, False, None

    def __call__(self, input_ids: Tensor, **_: Tensor) -> SimpleNamespace:
        return SimpleNamespace(last_hidden_state=input_ids)


@contextmanager
def _one_thread() -> Iterator[None]:
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(threads)
