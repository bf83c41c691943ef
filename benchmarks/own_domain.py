"""What `spacy-aste train` gains from a few reviews: python benchmarks/own_domain.py

It trains on samples of DMASTE's grocery dev set, and scores exact F1 on its test set. The models
are thrown away. It needs `spacy project run assets`.
"""

import random
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path
from typing import Annotated

import typer
from timing import timed

from spacy_aste.corpus.files import read_records, write_records
from spacy_aste.pipeline.loading import load_pipeline
from spacy_aste.training.evaluation import evaluate_records


def main(
    assets: Path = Path("assets"),
    size: Annotated[list[int] | None, typer.Option(show_default="25, 50, 100 and all")] = None,
    seeds: int = 3,
) -> None:
    pool, test = (read_records(assets / f"dmaste/grocery/{part}.txt") for part in ("dev", "test"))

    def score(model: str) -> float:
        return 100 * evaluate_records(load_pipeline(model), test)["spans_triplets_f"]

    print(f"The bundled model: F1 {score('aste_transformer'):.1f}")
    for count in size or [25, 50, 100, len(pool)]:
        for seed in range(seeds):
            with tempfile.TemporaryDirectory() as folder:
                gold, model = Path(folder, "gold.spacy"), f"{folder}/model"
                write_records(gold, random.Random(seed).sample(pool, count))
                command = [
                    sys.executable,
                    "-m",
                    "spacy_aste",
                    "train",
                    gold,
                    "-o",
                    model,
                    f"--seed={seed}",
                ]
                seconds = timed(partial(subprocess.run, command, check=True, capture_output=True))
                print(
                    f"{count} reviews, seed {seed}: F1 {score(model):.1f}, {seconds:.0f} s",
                    flush=True,
                )


if __name__ == "__main__":
    typer.run(main)
