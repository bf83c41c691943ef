"""What `spacy-aste train` gains from a few reviews, and what it forgets.

    python benchmarks/own_domain.py gain     # exact F1 on groceries, after samples of their reviews
    python benchmarks/own_domain.py skewed   # praise and complaints, after one-sided gold

Both train on samples of DMASTE's grocery dev set, and throw the models away. They need
`spacy project run assets`.
"""

import random
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path
from typing import Annotated

import typer
from spacy.language import Language
from timing import timed

from spacy_aste.corpus.files import read_records, write_records
from spacy_aste.corpus.records import Record
from spacy_aste.pipeline.loading import load_pipeline
from spacy_aste.training.evaluation import evaluate_records

app = typer.Typer()
TrainOptions = Annotated[
    list[str] | None, typer.Option(help="Passed on to train, as in --option=--gold-only.")
]
Labelled = Annotated[Path, typer.Option(help="Reviews of other domains, to see what is forgotten.")]
LABELLED = Path("assets/complaints/dev.jsonl")


def train(
    gold: list[Record], *, model: str, seed: int, options: list[str] | None
) -> tuple[Language, float]:
    """The new model, and the seconds that the command took."""
    with tempfile.TemporaryDirectory() as folder:
        path, output = Path(folder, "gold.spacy"), f"{folder}/model"
        write_records(path, gold)
        command = [sys.executable, "-m", "spacy_aste", "train", str(path), "-o", output]
        command += [f"--model={model}", f"--seed={seed}", *(options or [])]
        seconds = timed(partial(subprocess.run, command, check=True, stdout=subprocess.DEVNULL))
        return load_pipeline(output), seconds


def forgetting(start: Language, trained: Language, labelled: Path) -> str:
    """How the overlap scores on the labelled reviews change."""
    if not labelled.exists():
        return f"{labelled} is missing, so forgetting is not measured"
    scored = read_records(labelled)
    before, after = (evaluate_records(nlp, scored)["overlap"] for nlp in (start, trained))
    return ", ".join(
        f"{kind} {name.upper()} {100 * before[kind][name]:.1f} to {100 * after[kind][name]:.1f}"
        for kind in ("praise", "complaints")
        for name in "fpr"
    )


@app.command()
def gain(
    model: str = "aste_transformer",
    assets: Path = Path("assets"),
    labelled: Labelled = LABELLED,
    size: Annotated[list[int] | None, typer.Option(show_default="25, 50 and 100")] = None,
    seeds: int = 3,
    tuning: Annotated[
        bool, typer.Option(help="Score the dev reviews that were not drawn, and leave test unread.")
    ] = False,
    option: TrainOptions = None,
) -> None:
    """Exact F1 on DMASTE's grocery test set, before and after."""
    pool, start = read_records(assets / "dmaste/grocery/dev.txt"), load_pipeline(model)
    for count in size or [25, 50, 100]:
        for seed in range(seeds):
            gold = random.Random(seed).sample(pool, count)
            if tuning:
                scored = [record for record in pool if record not in gold]
            else:
                scored = read_records(assets / "dmaste/grocery/test.txt")
            trained, seconds = train(gold, model=model, seed=seed, options=option)
            before, after = (
                100 * evaluate_records(nlp, scored)["spans_triplets_f"] for nlp in (start, trained)
            )
            print(
                f"{count} reviews, seed {seed}: F1 {before:.1f} to {after:.1f} "
                f"({after - before:+.1f}), {seconds:.0f} s",
                forgetting(start, trained, labelled),
                sep="\n  ",
                flush=True,
            )


@app.command()
def skewed(
    model: str = "aste_transformer",
    assets: Path = Path("assets"),
    labelled: Labelled = LABELLED,
    complaints: int = 27,
    praise: int = 3,
    seeds: int = 3,
    option: TrainOptions = None,
) -> None:
    """Overlap F1 on reviews of other domains, before and after a few one-sided sentences."""
    reviews, start = read_records(assets / "dmaste/grocery/dev.txt"), load_pipeline(model)
    sentences = [sentence for review in reviews for sentence in review.sentences()]
    for seed in range(seeds):
        rng, gold = random.Random(seed), []
        for label, count in (("negative", complaints), ("positive", praise)):
            pure = [s for s in sentences if {t.sentiment for t in s.triplets} == {label}]
            gold += rng.sample(pure, count)
        trained, seconds = train(gold, model=model, seed=seed, options=option)
        print(f"Seed {seed}: {forgetting(start, trained, labelled)}, {seconds:.0f} s", flush=True)


if __name__ == "__main__":
    app()
