"""Time the models against the baseline, in one run: python benchmarks/speed.py REVIEWS

docs/speed.md has the method. Run nothing else meanwhile.
"""

import random
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import Annotated

import torch
import typer
from baseline import Baseline, sentences_of
from large_inputs import long_doc, long_stream, two_processes
from spacy.language import Language
from timing import pipe_seconds, read_reviews, timed
from training_step import training_step

from spacy_aste.encoders.batches import read_passages
from spacy_aste.pipeline.loading import FACTORIES, find_extractor, load_pipeline

ROUNDS = 3


def throughput(models: dict[str, Language], texts: list[str], baseline: Baseline) -> Iterator[str]:
    """The baseline and the models take turns, so a slow spell of the machine hits them all."""
    base, ours = 0.0, dict.fromkeys(models, 0.0)
    for turn in range(ROUNDS):
        base += baseline.seconds(texts[turn::ROUNDS])
        for name, nlp in models.items():
            ours[name] += pipe_seconds(nlp, texts[turn::ROUNDS])
    count = len(sentences_of(texts))
    yield f"Baseline: {count / base:.1f} sentences/s, {count:,} in {len(texts):,} reviews"
    for name, seconds in ours.items():
        yield f"{name}, nlp.pipe: {base / seconds:.1f}× ({count / seconds:.0f} sentences/s)"


def latency(models: dict[str, Language], texts: list[str], baseline: Baseline) -> Iterator[str]:
    sentences = sentences_of(texts)[:200]
    base = baseline.seconds(sentences, batch_size=1)
    for name, nlp in models.items():
        seconds = timed(lambda nlp=nlp: [nlp(sentence)._.triplets for sentence in sentences])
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
        chosen = sorted(passages, key=lambda passage: abs(len(passage.window.words) - length))[:64]
        batches = [batch for _, batch in network.encode([], chosen)]
        each = median(
            timed(lambda bs=batches: [network.head.decode(b, 0.5) for b in bs]) for _ in range(15)
        )
        seconds.append((each, sum(len(passage.window.words) for passage in chosen)))
    (short, few), (long, many) = seconds
    yield f"trans_aste's head: {many / few:.1f}× the words take {long / short:.1f}× the time"


def main(
    reviews: Path,
    text_column: str | None = None,
    sentences: Annotated[int, typer.Option(help="About how many to time the baseline on.")] = 3000,
    model: Annotated[
        list[str] | None, typer.Option(help="Pipelines to time beside the bundled ones.")
    ] = None,
    stream: Annotated[int, typer.Option(help="The sentences in the long stream.")] = 1_000_000,
    only_pipe: bool = False,
    gpu_id: int = -1,
) -> None:
    texts = read_reviews(reviews, text_column)
    random.Random(0).shuffle(texts)
    size = round(sentences * 200 / len(sentences_of(texts[:200])))
    models = {name: load_pipeline(name, gpu_id=gpu_id) for name in [*FACTORIES, *(model or [])]}
    for nlp in models.values():
        pipe_seconds(nlp, texts[-100:])
    baseline = Baseline()
    parts = [throughput(models, texts[:size], baseline)]
    if not only_pipe:
        parts += [
            latency(models, texts[size:] or texts, baseline),
            start_up() if gpu_id < 0 else iter([]),
            long_doc(texts, gpu_id),
            two_processes(models["aste_transformer"], texts) if gpu_id < 0 else iter([]),
            head_scaling(models["trans_aste"], texts),
            training_step(texts, gpu_id),
            long_stream(texts, stream, gpu_id),
        ]
    print(f"{reviews.name}, {torch.get_num_threads()} threads, {baseline.device.type}")
    for part in parts:
        for line in part:
            print(line, flush=True)


if __name__ == "__main__":
    typer.run(main)
