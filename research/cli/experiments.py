import json
from itertools import product
from pathlib import Path
from typing import Annotated

import typer

from spacy_aste.cli.options import EncoderOption, EpochsOption, GpuOption
from spacy_aste.errors import needing_extra

from ..experiments import SIZES, Lab, Run, own_size


def experiments(
    method: Annotated[list[str], typer.Option(help="aste_transformer or trans_aste. Repeatable.")],
    variant: Annotated[
        list[str] | None, typer.Option(help="Repeatable.", show_default="default")
    ] = None,
    dataset: Annotated[
        list[str] | None, typer.Option(help="Repeatable.", show_default="pooled")
    ] = None,
    seeds: Annotated[int, typer.Option(min=1, help="How many seeds, from 0.")] = 1,
    size: Annotated[
        str | None,
        typer.Option(
            help=f"The configs to use: {', '.join(SIZES)}.",
            show_default="small, or the data set's own",
        ),
    ] = None,
    encoder: EncoderOption = "",
    epochs: EpochsOption = None,
    sentences: Annotated[
        int | None, typer.Option(min=1, help="How many the teachers label.")
    ] = None,
    project: Annotated[Path, typer.Option(help="The folder of project.yml.")] = Path(),
    work: Annotated[Path, typer.Option(help="The folder for models and checkpoints.")] = Path(
        "training"
    ),
    results: Annotated[Path, typer.Option(help="The folder for the scores.")] = Path(
        "benchmarks/results"
    ),
    gpu_id: GpuOption = -1,
) -> None:
    """Train, tune and test every run of a grid that has no scores yet, and write the table."""
    with needing_extra("research"):
        from ..tables import results_table
    grid = product(range(seeds), dataset or ["pooled"], method, variant or ["default"])
    runs = [
        Run(size or own_size(dataset) or "small", method, variant, dataset, seed)
        for seed, dataset, method, variant in grid
    ]
    lab = Lab(
        project=project,
        work=work,
        results=results,
        encoder=encoder or None,
        epochs=epochs,
        sentences=sentences,
        gpu_id=gpu_id,
    )
    for run in runs:
        typer.echo(run.name)
        lab.score(run)
        table = results_table(
            json.loads(path.read_bytes()) for path in sorted(results.glob("*.json"))
        )
        (results / "README.md").write_text(table, encoding="utf-8")
    typer.echo(table)
