"""Time the models against the baseline, in one run: python benchmarks/speed.py REVIEWS

docs/speed.md has the method. Run nothing else meanwhile.
"""

import random
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from enum import StrEnum
from functools import cache, partial
from pathlib import Path
from statistics import median
from typing import Annotated

import torch
import typer
from baseline import Baseline, sentences_of
from gpu_counts import gpu_counts
from host_side import host_side
from large_inputs import long_doc, long_stream, two_processes
from spacy.language import Language
from timing import pipe_seconds, read_reviews, timed
from training_step import training_step

from spacy_aste.encoders.batches import read_passages
from spacy_aste.pipeline.loading import FACTORIES, find_extractor, load_pipeline
from spacy_aste.reviews.predictor import find_triplets

ROUNDS = 3
LONGEST_DOC = 1_000_000  # spaCy's limit, in characters.


class Part(StrEnum):
    PIPE = "pipe"
    SINGLE = "single"
    HOST = "host"
    COUNTS = "counts"
    START = "start"
    LARGE = "large"
    TRAINING = "training"


def throughput(models: dict[str, Language], texts: list[str], baseline: Baseline) -> Iterator[str]:
    """The baseline and the models take turns, so a slow spell of the machine hits them all."""
    base, ours = 0.0, Counter()
    for turn in range(ROUNDS):
        share = texts[turn::ROUNDS]
        base += baseline.seconds(share)
        for name, nlp in models.items():
            ours[f"{name}, nlp.pipe"] += pipe_seconds(nlp, share)
            ours[f"{name}, strings to records"] += timed(partial(find_triplets, nlp, share))
    count = len(sentences_of(texts))
    yield f"Baseline: {count / base:.1f} sentences/s, {count:,} in {len(texts):,} reviews"
    for name, seconds in ours.items():
        yield f"{name}: {base / seconds:.1f}× ({count / seconds:.0f} sentences/s)"


def latency(models: dict[str, Language], sentences: list[str], baseline: Baseline) -> Iterator[str]:
    def one_by_one(nlp: Language, share: list[str]) -> list:
        return [nlp(sentence)._.triplets for sentence in share]

    base, ours = 0.0, Counter()
    for turn in range(ROUNDS):
        share = sentences[turn::ROUNDS]
        base += baseline.seconds(share, batch_size=1)
        for name, nlp in models.items():
            ours[name] += timed(partial(one_by_one, nlp, share))
    for name, seconds in ours.items():
        each = 1000 * seconds / len(sentences)
        yield f"{name}, one sentence a call: {base / seconds:.1f}× ({each:.1f} ms)"


def start_up() -> Iterator[str]:
    def seconds(code: str) -> float:
        command = [sys.executable, "-c", f"import spacy; nlp = spacy.blank('en'); {code}"]
        return median(timed(lambda: subprocess.run(command, check=True)) for _ in range(ROUNDS))

    blank, ours = (
        seconds(""),
        seconds("nlp.add_pipe('aste_transformer'); nlp('Great pasta')._.triplets[0]"),
    )
    yield f"Start to first triplet: {ours / blank:.2f}× spacy.blank's time ({ours:.1f} s)"


@torch.no_grad()
def head_scaling(nlp: Language, texts: list[str]) -> Iterator[str]:
    """The head alone, on 64 real sentences of 6 words and on 64 of 60."""
    network = find_extractor(nlp).network
    passages = read_passages(texts, network.encoder.tokenizer)
    seconds = []
    for length in (6, 60):
        chosen = sorted(passages, key=lambda passage: abs(len(passage.window.texts) - length))[:64]
        batches = [batch for _, batch in network.encode([], chosen)]
        each = median(
            timed(lambda bs=batches: [network.head.decode(b, 0.5) for b in bs]) for _ in range(15)
        )
        seconds.append((each, sum(len(passage.window.texts) for passage in chosen)))
    (short, few), (long, many) = seconds
    yield f"trans_aste's head: {many / few:.1f}× the words take {long / short:.1f}× the time"


def main(
    reviews: Path,
    text_column: str | None = None,
    sentences: Annotated[int, typer.Option(help="About how many to time the baseline on.")] = 3000,
    model: Annotated[
        list[str] | None, typer.Option(help="Pipelines to time beside the bundled ones.")
    ] = None,
    multilingual: Annotated[bool, typer.Option(help='Add the model of spacy.blank("xx").')] = False,
    stream: Annotated[int, typer.Option(help="The sentences in the long stream.")] = 1_000_000,
    steps: Annotated[int, typer.Option(help="The training steps to time.")] = 50,
    only: Annotated[list[Part] | None, typer.Option(help="Time only these parts.")] = None,
    gpu_id: int = -1,
) -> None:
    texts = read_reviews(reviews, text_column)
    random.Random(0).shuffle(texts)
    size = round(sentences * len(texts[:200]) / len(sentences_of(texts[:200])))
    chosen, singles = texts[:size], sentences_of(texts[size:] or texts)[: min(200, sentences // 3)]
    named = {name: load_pipeline(name, gpu_id=gpu_id) for name in [*FACTORIES, *(model or [])]}
    models = dict(named)
    if multilingual:
        models["multilingual"] = load_pipeline("aste_transformer", lang="xx", gpu_id=gpu_id)
    for nlp in models.values():
        pipe_seconds(nlp, texts[-100:])
        pipe_seconds(nlp, singles[:1])
    baseline = cache(Baseline)

    def measure(part: Part) -> Iterator[str]:
        match part:
            case Part.PIPE:
                yield from throughput(models, chosen, baseline())
            case Part.SINGLE:
                yield from latency(models, singles, baseline())
            case Part.HOST if gpu_id < 0:
                for name, nlp in named.items():
                    yield from host_side(name, nlp, chosen)
            case Part.COUNTS if gpu_id < 0:
                yield from gpu_counts(models, sentences_of(texts[:400]))
            case Part.START if gpu_id < 0:
                yield from start_up()
            case Part.LARGE:
                yield from long_doc(texts, min(stream * 10, LONGEST_DOC), gpu_id)
                if gpu_id < 0:
                    yield from two_processes(models["aste_transformer"], texts, 2 * sentences)
                yield from head_scaling(models["trans_aste"], texts)
                yield from long_stream(texts, stream, gpu_id)
            case Part.TRAINING:
                yield from training_step(texts, steps, gpu_id)

    print(f"{reviews.name}, {torch.get_num_threads()} threads, {'CPU' if gpu_id < 0 else 'GPU'}")
    for part in only or Part:
        for line in measure(part):
            print(line, flush=True)


if __name__ == "__main__":
    typer.run(main)
