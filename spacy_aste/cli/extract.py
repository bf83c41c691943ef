from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer
from rich.cells import cell_len

from ..errors import AsteError
from ..files.saving import check_output
from ..reviews.sources import open_reviews
from ..reviews.themes import add_topics, read_topics
from ..reviews.writing import STANDARD_OUTPUT, SUFFIXES, Result, Tool, write_results
from ..triplet import FIELDS
from . import options

_COLOURS = {"positive": "green", "negative": "red"}


def extract(
    reviews: options.ReviewsArgument,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            metavar="FILE",
            help="A .jsonl, .csv, .xlsx or .parquet file, or - for JSON Lines on standard output. "
            "Without it, a table is printed.",
        ),
    ] = None,
    text_column: options.TextColumnOption = None,
    where: options.WhereOption = None,
    day_first: options.DayFirstOption = None,
    limit: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Take only the first N reviews.")
    ] = None,
    model: options.ModelOption = options.DEFAULT_MODEL,
    threshold: Annotated[
        float | None,
        typer.Option(
            min=0,
            max=1,
            metavar="SCORE",
            help="The least score of a triplet, in place of the model's.",
        ),
    ] = None,
    topics: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Give each triplet one of this YAML file's topics."),
    ] = None,
    tasks: Annotated[
        Tool | None,
        typer.Option(help="Write the output as tasks to correct in this labelling tool."),
    ] = None,
    input_format: options.FormatOption = None,
    encoding: options.EncodingOption = None,
    sheet: options.SheetOption = None,
    gpu_id: options.GpuOption = -1,
    ray: Annotated[
        str | None,
        typer.Option(
            metavar="ADDRESS", help="Run on this Ray cluster: its address, auto or local."
        ),
    ] = None,
) -> None:
    """Find the triplets in a file of reviews. A stopped run resumes if you repeat it."""
    file = None if output == STANDARD_OUTPUT else output
    if file:
        check_output(file, inputs=[reviews], suffixes=[tasks.suffix] if tasks else SUFFIXES)
    elif tasks and not output:
        raise AsteError(f"--tasks needs an output, such as -o tasks{tasks.suffix}.")
    named_topics = read_topics(topics) if topics else None
    with open_reviews(
        reviews,
        text_column=text_column,
        where=where,
        day_first=day_first,
        ray=ray,
        rerun=True,
        limit=limit,
        threshold=threshold,
        progress=None if file else False,
        input_format=input_format,
        encoding=encoding,
        sheet=sheet,
        model=model,
        gpu_id=gpu_id,
        output=file,
        note=options.note,
    ) as source:
        if named_topics:
            add_topics(source, named_topics)
        if output:
            write_results(output, source.layout, source.results, tasks=tasks)
        else:
            _print_table(source.results, [f for f in source.layout.fields if f not in FIELDS])


def _print_table(results: Iterable[Result], extras: list[str]) -> None:
    heading = f"{'row':>6}  {'aspect':<24}  {'opinion':<32}  {'sentiment':<9}  score"
    typer.secho("  ".join([heading, *extras]), bold=True)
    for number, _, _, triplets in results:
        if not triplets:
            typer.secho(f"{number:>6}  (none)", dim=True)
        for triplet in triplets:
            aspect, opinion, label, *more = (
                options.printable(triplet.get(name) or "-")
                for name in ("aspect", "opinion", "sentiment", *extras)
            )
            sentiment = typer.style(f"{label:<9}", fg=_COLOURS.get(label))
            cells = [f"{number:>6}", _padded(aspect, 24), _padded(opinion, 32), sentiment]
            typer.echo("  ".join([*cells, f"{triplet['score']:5.2f}", *more]))


def _padded(text: str, width: int) -> str:
    """A Chinese character takes two cells of a terminal, and an accent takes none."""
    return text + " " * (width - cell_len(text))
