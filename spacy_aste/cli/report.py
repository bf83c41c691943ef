from pathlib import Path
from typing import Annotated

import typer

from ..files.saving import check_output
from ..reviews.report import make_summary, theme_table, write_page
from ..reviews.report.facets import read_facets
from ..reviews.report.sheets import SHEET_SUFFIXES, write_sheet
from ..reviews.sources import open_reviews
from ..reviews.themes import check_unedited, read_topics, write_topics
from ..text.plurals import counted
from . import options

_COLUMN_HELP = "The column with {}, if its name is not a usual one. 'none' leaves them out."


def report(
    reviews: Annotated[
        Path, typer.Argument(help="An output of extract, or the reviews themselves.")
    ],
    output: Annotated[
        Path,
        typer.Option(
            "--output",
            "-o",
            metavar="FILE",
            help="The page to write, or a .csv or .xlsx of its themes.",
        ),
    ] = Path("report.html"),
    group_by: Annotated[
        str | None,
        typer.Option(metavar="COLUMN", help="Compare by this column, such as a branch or product."),
    ] = None,
    rating_column: Annotated[
        str | None, typer.Option(metavar="NAME", help=_COLUMN_HELP.format("ratings"))
    ] = None,
    date_column: Annotated[
        str | None, typer.Option(metavar="NAME", help=_COLUMN_HELP.format("dates"))
    ] = None,
    topics: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Group by this YAML file's topics instead of by themes."),
    ] = None,
    save_topics: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Also write the themes as topics, to edit and reuse."),
    ] = None,
    keep_repeats: Annotated[
        bool, typer.Option("--keep-repeats", metavar="", help="Count a repeated text each time.")
    ] = False,
    day_first: options.DayFirstOption = None,
    where: options.WhereOption = None,
    text_column: options.TextColumnOption = None,
    model: options.ModelOption = options.DEFAULT_MODEL,
    input_format: options.FormatOption = None,
    encoding: options.EncodingOption = None,
    sheet: options.SheetOption = None,
    gpu_id: options.GpuOption = -1,
) -> None:
    """Say what to fix and what reviewers praise, in one page that works offline or in a table."""
    inputs = [reviews, *filter(None, [topics])]
    check_output(output, inputs=inputs, suffixes=[".html", ".htm", *SHEET_SUFFIXES])
    if save_topics:
        check_output(save_topics, inputs=inputs, suffixes=[".yml", ".yaml"])
        check_unedited(save_topics)
    named_topics = read_topics(topics) if topics else None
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
        facets = read_facets(
            source,
            group_by=group_by,
            rating_column=rating_column,
            date_column=date_column,
            day_first=day_first,
        )
        for kind, column in (("ratings", facets.rating), ("dates", facets.day)):
            if column:
                options.note(f"Reading the {kind} from the column {column.name!r}.")
        summary = make_summary(
            source.results, facets, topics=named_topics, keep_repeats=keep_repeats
        )
        if output.suffix.lower() in SHEET_SUFFIXES:
            write_sheet(output, theme_table(summary))
        else:
            write_page(output, summary, title=Path(source.name).name)
    for note in summary.notes:
        options.note(options.printable(note))
    found = counted(len(summary.grouping.themes), "topic" if topics else "theme")
    options.note(f"Wrote {output}: {found} in {counted(len(summary.reviews), 'review')}.")
    if save_topics:
        write_topics(save_topics, summary.mentions, summary.grouping)
        options.note(f"Wrote {save_topics}. Edit it, and give it to --topics.")
