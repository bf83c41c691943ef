"""Time and memory on large inputs. Memory is read in a new process, on Linux."""

import multiprocessing
from collections.abc import Callable, Iterator
from itertools import cycle, islice
from pathlib import Path

from baseline import sentences_of
from spacy.language import Language
from timing import pipe_seconds, timed

from spacy_aste.pipeline.loading import load_pipeline

STRETCHES = 5


def long_doc(texts: list[str], characters: int, gpu_id: int) -> Iterator[str]:
    yield _in_new_process(_long_doc, texts, characters, gpu_id)


def long_stream(texts: list[str], size: int, gpu_id: int) -> Iterator[str]:
    yield _in_new_process(_long_stream, sentences_of(texts), size, gpu_id)


def two_processes(nlp: Language, texts: list[str], size: int) -> Iterator[str]:
    reviews = list(islice(cycle(texts), size))
    ratio = pipe_seconds(nlp, reviews, n_process=2) / pipe_seconds(nlp, reviews)
    yield f"n_process=2 on {len(reviews):,} reviews: {ratio:.2f}× the time of one process"


def _long_doc(texts: list[str], characters: int, gpu_id: int) -> str:
    nlp = load_pipeline("aste_transformer", gpu_id=gpu_id)
    text = "\n".join(islice(cycle(texts), 100_000))[:characters]
    reviews = text.split("\n")
    pipe_seconds(nlp, reviews)
    ratio = pipe_seconds(nlp, [text]) / pipe_seconds(nlp, reviews)
    peak = _memory("VmHWM")
    return f"One Doc of {len(text):,} characters: {ratio:.2f}× the time of its lines, {peak} MB"


def _long_stream(sentences: list[str], size: int, gpu_id: int) -> str:
    docs = load_pipeline("aste_transformer", gpu_id=gpu_id).pipe(islice(cycle(sentences), size))
    stretches = []
    for _ in range(STRETCHES):
        seconds = timed(lambda: sum(len(doc._.triplets) for doc in islice(docs, size // STRETCHES)))
        stretches.append(f"{size / STRETCHES / seconds:.0f}/s at {_memory('VmRSS')} MB")
    return f"A stream of {size:,} sentences, by fifths: {', '.join(stretches)}"


def _memory(field: str) -> int:
    lines = Path("/proc/self/status").read_text().splitlines()
    return int(next(line for line in lines if line.startswith(field)).split()[1]) // 1000


def _in_new_process(work: Callable[..., str], *arguments: object) -> str:
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return pool.apply(work, arguments)
