from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

from ..errors import AsteError
from ..files.saving import check_output
from ..reviews.sources import open_reviews
from ..reviews.writing import SUFFIXES, Result, Tool, write_results
from . import options

_COLOURS = {"positive": "green", "negative": "red"}


def extract(
    reviews: options.ReviewsArgument,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            help="A .jsonl, .csv, .xlsx or .parquet file. Without it, a table is printed.",
        ),
    ] = None,
    text_column: options.TextColumnOption = None,
    where: options.WhereOption = None,
    day_first: options.DayFirstOption = None,
    model: options.ModelOption = options.DEFAULT_MODEL,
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
    """Find the triplets in a file of reviews. Run again, a stopped run goes on where it was."""
    if output:
        check_output(output, inputs=[reviews], suffixes=[tasks.suffix] if tasks else SUFFIXES)
    elif tasks:
        raise AsteError(f"--tasks needs an output, such as -o tasks{tasks.suffix}.")
    with open_reviews(
        reviews,
        text_column=text_column,
        where=where,
        day_first=day_first,
        ray=ray,
        rerun=True,
        progress=None if output else False,
        input_format=input_format,
        encoding=encoding,
        sheet=sheet,
        model=model,
        gpu_id=gpu_id,
        output=output,
        note=options.note,
    ) as source:
        if output:
            write_results(output, source.layout, source.results, tasks=tasks)
        else:
            _print_table(source.results)


def _print_table(results: Iterable[Result]) -> None:
    typer.secho(f"{'row':>6}  {'aspect':<24}  {'opinion':<24}  {'sentiment':<9}  score", bold=True)
    for number, _, _, triplets in results:
        if not triplets:
            typer.secho(f"{number:>6}  (none)", dim=True)
        for triplet in triplets:
            aspect, opinion = (options.printable(triplet[role]) for role in ("aspect", "opinion"))
            label = triplet["sentiment"] or ""
            sentiment = typer.style(f"{label:<9}", fg=_COLOURS.get(label))
            typer.echo(
                f"{number:>6}  {aspect:<24}  {opinion:<24}  {sentiment}  {triplet['score']:5.2f}"
            )
