"""The steps of project.yml's `bundle` workflow."""

from pathlib import Path
from typing import Annotated

import typer

from spacy_aste.cli.options import ExcludeOption, GpuOption
from spacy_aste.corpus.files import read_all
from spacy_aste.pipeline.bundles import BUNDLED_FOLDER

from ..distillation import bundling
from ..distillation.gathering import gather_text
from ..distillation.labelling import label_parts
from ..distillation.merging import merge_labels
from ..distillation.sentences import read_rows, write_sentences
from ..distillation.student import train_student

distil = typer.Typer(no_args_is_help=True, help="The steps that build the bundled model.")


@distil.command()
def gather(
    assets: Path, output: Path, size: int | None = None, exclude: ExcludeOption = None
) -> None:
    """Gather the sentences for the teachers."""
    count = gather_text(assets, output, size=size, exclude=read_all(exclude or []))
    typer.echo(f"Wrote {count:,} sentences to {output}.")


@distil.command()
def label(teacher: Path, text: Path, output: Path, gpu_id: GpuOption = -1) -> None:
    """Have a teacher label them. Run again, a stopped run goes on where it was."""
    label_parts(teacher, sorted(text.glob("*.jsonl.gz")), output, gpu_id=gpu_id)


@distil.command()
def merge(
    text: Path,
    output: Path,
    narrow: Annotated[list[Path], typer.Option(help="A narrow teacher's labels. Repeatable.")],
    wide: Annotated[list[Path], typer.Option(help="A wide teacher's labels. Repeatable.")],
) -> None:
    """Merge the teachers' labels into one convention."""
    write_sentences(output, merge_labels(text, narrow=narrow, wide=wide))


@distil.command()
def shrink(encoder: str, text: Path, output: Path, layers: int = 4, neurons: int = 512) -> None:
    """Cut the student's encoder out of a larger one."""
    from ..distillation.shrinking import shrink_encoder  # It imports transformers.

    lines = [row[1] for part in sorted(text.glob("*.jsonl.gz")) for row in read_rows(part)]
    shrink_encoder(encoder, lines, output, layers=layers, neurons=neurons)


@distil.command()
def teach(
    config: Path,
    labels: Path,
    data: Annotated[Path, typer.Argument(help="The folder of train.spacy and dev.spacy.")],
    output: Path,
    encoder: Path | None = None,
    steps: int | None = None,
    gpu_id: GpuOption = -1,
) -> None:
    """Train a student. Run again, a stopped run goes on from its last checkpoint."""
    best = train_student(
        config, labels=labels, data=data, output=output, encoder=encoder, steps=steps, gpu_id=gpu_id
    )
    typer.echo(f"The best model is {best}.")


@distil.command()
def bundle(
    model: Path,
    dev: Path,
    gold: Annotated[list[Path], typer.Option(help="The teachers' training data. Repeatable.")],
) -> None:
    """Calibrate a student on dev, and make it the package's bundled model."""
    size = bundling.bundle(model, BUNDLED_FOLDER, dev=read_all([dev]), gold=read_all(gold))
    typer.echo(f"{BUNDLED_FOLDER} now holds {size / 1e6:.1f} MB.")
