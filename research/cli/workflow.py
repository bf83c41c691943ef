"""The steps of project.yml that have no use outside it."""

from pathlib import Path
from typing import Annotated

import typer

from spacy_aste.cli.options import EncoderOption, EpochsOption, GpuOption
from spacy_aste.training.configuring import configure_run
from spacy_aste.training.resumable import train_resumably

from .. import packaging
from ..data import datasets
from ..data.assets import fetch_assets

workflow = typer.Typer(no_args_is_help=True, help="The steps of project.yml.")


@workflow.command()
def fetch(dataset: str, project: Path = Path("project.yml")) -> None:
    """Download the assets that are missing, and check them. `all` takes those of every set."""
    extra = dataset in ("all", "dmaste") or datasets.is_polish(dataset)
    typer.echo(f"{fetch_assets(project, extra=extra)} assets are in place.")


@workflow.command()
def prepare(dataset: str, source: Path, output: Path) -> None:
    """Convert a data set's splits and the reviews for pretraining."""
    data = datasets.load_dataset(dataset, source)
    data.write(output)
    tests = ", ".join(f"{name} {len(records):,}" for name, records in data.tests.items())
    typer.echo(f"Texts: train {len(data.train):,}, dev {len(data.dev):,}; test: {tests}.")


@workflow.command()
def train(
    config: Path,
    data: Annotated[Path, typer.Argument(help="The folder of train.spacy and dev.spacy.")],
    output: Path,
    pseudo: Annotated[Path | None, typer.Option(help="Pretrain on this DocBin.")] = None,
    start: Annotated[str | None, typer.Option(help="Go on from this trained pipeline.")] = None,
    encoder: EncoderOption = "",
    epochs: EpochsOption = None,
    seed: int = 0,
    gpu_id: GpuOption = -1,
) -> None:
    """Train from a spaCy config. Run again, a stopped run goes on from its last checkpoint."""
    settings = configure_run(
        config, data=data, epochs=epochs, seed=seed, encoder=encoder, pseudo=pseudo, start=start
    )
    typer.echo(f"The best model is {train_resumably(settings, output, gpu_id=gpu_id)}.")


@workflow.command()
def package(model: Path, scores: Path, output: Path) -> None:
    """Build a pipeline's wheel with `spacy package`, with its test scores in the meta."""
    typer.echo(f"Wrote {packaging.build_wheel(model, scores, output)}.")
