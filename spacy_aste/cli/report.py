from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

from ..files.saving import check_output
from ..reviews.reading import open_table
from ..reviews.report import write_report
from ..reviews.report.groups import make_grouper
from ..reviews.report.outputs import read_results
from ..reviews.report.summary import Summary
from . import options
from .running import lay_out, running_model


def report(
    reviews: Annotated[
        Path, typer.Argument(help="An output of extract, or the reviews themselves.")
    ],
    output: Annotated[Path, typer.Option("--output", "-o", help="The page to write.")] = Path(
        "report.html"
    ),
    group_by: Annotated[
        str | None,
        typer.Option(metavar="COLUMN", help="Compare by this column. Dates are grouped by month."),
    ] = None,
    day_first: Annotated[
        bool | None,
        typer.Option("--day-first/--month-first", help="How to read a date like 01/02/2026."),
    ] = None,
    text_column: options.TextColumnOption = None,
    model: options.ModelOption = options.DEFAULT_MODEL,
    input_format: options.FormatOption = None,
    encoding: options.EncodingOption = None,
    sheet: options.SheetOption = None,
    gpu_id: options.GpuOption = -1,
) -> None:
    """Write one HTML page on what reviewers praise and criticise. It works offline."""
    check_output(output, inputs=[reviews], suffixes=[".html", ".htm"])
    with open_table(
        reviews, input_format=input_format, encoding=encoding, sheet=sheet, text_column=text_column
    ) as table:
        group_of, by_month = (
            make_grouper(table, group_by, day_first=day_first) if group_by else (None, False)
        )
        known = read_results(table)
        source = (
            nullcontext(known)
            if known
            else running_model(
                lay_out(table, text_column), model=model, gpu_id=gpu_id, output=output
            )
        )
        with source as results:
            summary = Summary(results, group_of)
            write_report(
                output, summary, title=Path(table.name).name, group_by=group_by, by_month=by_month
            )
    options.note(
        f"Wrote {output}: {len(summary.aspects):,} aspects in {summary.reviews.total():,} reviews."
    )
