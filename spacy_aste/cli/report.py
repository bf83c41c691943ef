from pathlib import Path
from typing import Annotated

import typer

from ..files.saving import check_output
from ..reviews.report import write_report
from ..reviews.report.groups import make_grouper
from ..reviews.report.summary import Summary
from ..reviews.sources import open_reviews
from . import options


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
    day_first: options.DayFirstOption = None,
    where: options.WhereOption = None,
    text_column: options.TextColumnOption = None,
    model: options.ModelOption = options.DEFAULT_MODEL,
    input_format: options.FormatOption = None,
    encoding: options.EncodingOption = None,
    sheet: options.SheetOption = None,
    gpu_id: options.GpuOption = -1,
) -> None:
    """Write one HTML page on what reviewers praise and criticise. It works offline."""
    check_output(output, inputs=[reviews], suffixes=[".html", ".htm"])
    with open_reviews(
        reviews,
        text_column=text_column,
        where=where,
        day_first=day_first,
        input_format=input_format,
        encoding=encoding,
        sheet=sheet,
        model=model,
        gpu_id=gpu_id,
        output=output,
        note=options.note,
    ) as source:
        group_of, by_month = (
            make_grouper(source, group_by, day_first=day_first) if group_by else (None, False)
        )
        summary = Summary(source.results, group_of)
        write_report(
            output, summary, title=Path(source.name).name, group_by=group_by, by_month=by_month
        )
    options.note(
        f"Wrote {output}: {len(summary.aspects):,} aspects in {summary.reviews.total():,} reviews."
    )
