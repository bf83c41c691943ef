"""The steps of project.yml's workflows that build the bundled models."""

import json
from pathlib import Path
from typing import Annotated

import typer

from spacy_aste.cli.options import GpuOption
from spacy_aste.corpus.files import read_all
from spacy_aste.pipeline.bundles import BUNDLED_FOLDER

from ..distillation import bundling, teaching
from ..distillation.gathering import gather_gold, gather_text
from ..distillation.labelling import label_parts
from ..distillation.lessons import Course
from ..distillation.sentences import read_lessons

distil = typer.Typer(no_args_is_help=True, help="The steps that build the bundled models.")


@distil.command()
def gold(assets: Path, output: Path) -> None:
    """Write the public gold and our own labels as lessons."""
    for name, count in gather_gold(assets, output).items():
        typer.echo(f"{name}: {count:,} sentences")


@distil.command()
def gather(assets: Path, output: Path, size: int, english: bool = True) -> None:
    """Gather unlabelled sentences, in English or in the other languages."""
    typer.echo(f"Wrote {gather_text(assets, output, size=size, english=english):,} sentences.")


@distil.command()
def label(teacher: Path, text: Path, output: Path, gpu_id: GpuOption = -1) -> None:
    """Have a teacher label them. Run again, a stopped run goes on where it was."""
    label_parts(teacher, text, output, gpu_id=gpu_id)


@distil.command()
def shrink(
    encoder: Annotated[str, typer.Argument(help="A Hugging Face model, or a pipeline of ours.")],
    output: Path,
    lessons: Annotated[list[Path] | None, typer.Argument()] = None,
    layers: Annotated[str, typer.Option(help="The layers to keep, such as 0,1,2,3.")] = "",
    neurons: int | None = None,
    pieces: int | None = None,
    whole_words: bool = False,
) -> None:
    """Cut a student's encoder out of a larger one, to suit the text of some lessons."""
    from ..distillation.shrinking import shrink_encoder  # It imports transformers.

    shrink_encoder(
        encoder,
        [record.text for path in lessons or [] for record in read_lessons(path)],
        output,
        layers=[int(layer) for layer in layers.split(",") if layer],
        neurons=neurons,
        pieces=pieces,
        whole_words=whole_words,
    )


@distil.command()
def teach(
    config: Path,
    output: Path,
    lessons: Annotated[
        list[str], typer.Argument(help="Files or folders. PATH=3 comes three times in a pass.")
    ],
    dev: Annotated[Path, typer.Option(help="The DocBin that chooses the best step.")],
    steps: Annotated[int, typer.Option(min=2)],
    encoder: str | None = None,
    start: Annotated[Path | None, typer.Option(help="Go on from this trained pipeline.")] = None,
    noisy: Annotated[bool, typer.Option(help="Also retype sentences as people do.")] = False,
    frozen_layers: int = 0,
    guide: Annotated[
        Path | None, typer.Option(help="The pipeline that the encoder was cut from.")
    ] = None,
    change: Annotated[
        list[str] | None, typer.Option(help="A setting of the config, as NAME=JSON. Repeatable.")
    ] = None,
    gpu_id: GpuOption = -1,
) -> None:
    """Train a teacher or a student. Run again, a stopped run goes on from its last checkpoint."""
    files = [(Path(path), float(times or 1)) for path, times in map(_split, lessons)]
    best = teaching.teach(
        config,
        Course(files, noisy, frozen_layers, guide),
        dev=dev,
        output=output,
        steps=steps,
        encoder=encoder,
        start=start,
        changes={name: json.loads(value) for name, value in map(_split, change or [])},
        gpu_id=gpu_id,
    )
    typer.echo(f"The best model is {best}.")


def _split(setting: str) -> tuple[str, str]:
    name, _, value = setting.partition("=")
    return name, value


@distil.command()
def blend(start: Path, trained: Path, output: Path, share: float = 0.5) -> None:
    """Keep a share of what a second course changed, so that less of the first is forgotten."""
    teaching.blend_models(start, trained, output, share=share)


@distil.command()
def graft(head: Path, encoder: Path, output: Path) -> None:
    """Put one pipeline's head on another's encoder."""
    teaching.graft_head(head, encoder, output)


@distil.command()
def bundle(
    name: str,
    models: list[Path],
    dev: Annotated[Path, typer.Option(help="The DocBin that calibrates the scores.")],
    gold: Annotated[list[Path], typer.Option(help="Lessons that it has seen. Repeatable.")],
) -> None:
    """Make students that share an encoder the bundled model of this name."""
    seen = [record for path in gold for record in read_lessons(path)]
    size = bundling.bundle(models, BUNDLED_FOLDER / name, dev=read_all([dev]), gold=seen)
    typer.echo(f"{BUNDLED_FOLDER / name} now holds {size / 1e6:.1f} MB.")


@distil.command()
def retrace(names: list[str]) -> None:
    """Renew bundled models' ONNX programs, after a change to the code that they are traced from."""
    for name in names:
        bundling.retrace(BUNDLED_FOLDER / name)
