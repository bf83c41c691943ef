"""Time `extract` from file to file, and watch its memory: python benchmarks/files.py REVIEWS

Each row is made unique, so no size is helped by repeats. It needs Linux or macOS.
"""

import csv
import os
import re
import subprocess
import sys
import tempfile
from itertools import cycle, islice
from pathlib import Path
from typing import Annotated

import typer
from timing import pipe_seconds, read_reviews

from spacy_aste.pipeline.loading import load_pipeline


def extract(source: Path, output: Path) -> tuple[float, float]:
    """The seconds after start-up, as the command reports them, and its peak memory in MB."""
    command = [sys.executable, "-m", "spacy_aste", "extract", source, "-o", output]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        summary = process.stderr.read()
        peak = os.wait4(process.pid, 0)[2].ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    return float(re.search(r"in ([\d.]+) s", summary)[1]), peak


def main(
    reviews: Path,
    text_column: str | None = None,
    rows: Annotated[list[int] | None, typer.Option(show_default="20000 and 200000")] = None,
    suffix: str = ".jsonl",
) -> None:
    texts = read_reviews(reviews, text_column)
    sizes, results = rows or [20_000, 200_000], []
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "reviews.csv")
        for size in sizes:
            with source.open("w", encoding="utf-8", newline="") as stream:
                unique = ((i, f"{text} x{i}") for i, text in enumerate(islice(cycle(texts), size)))
                csv.writer(stream).writerows([("id", "text"), *unique])
            results.append(extract(source, Path(folder, f"out{suffix}")))
            print(
                f"{size:,} reviews: {results[-1][0]:.1f} s, peak memory {results[-1][1]:.0f} MB",
                flush=True,
            )
    nlp = load_pipeline("aste_transformer")
    nlp("Warm up the model.")
    seconds = pipe_seconds(
        nlp, [f"{text} x{i}" for i, text in enumerate(islice(cycle(texts), sizes[0]))]
    )
    print(f"File to file runs at {seconds / results[0][0]:.0%} of nlp.pipe's speed")


if __name__ == "__main__":
    typer.run(main)
