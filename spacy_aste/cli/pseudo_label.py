from pathlib import Path
from typing import Annotated

import typer

from ..corpus.files import read_all
from ..files.saving import check_output
from ..reviews.sources import open_reviews
from ..training.pseudo_labels import write_pseudo_labels
from . import options


def pseudo_label(
    reviews: options.ReviewsArgument,
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", help="The DocBin to write.")
    ],
    model: options.ModelOption = options.DEFAULT_MODEL,
    rating_column: Annotated[
        str,
        typer.Option(
            metavar="NAME", help="Replace the teacher's sentiment with this column's 1 to 5 stars."
        ),
    ] = "",
    exclude: options.ExcludeOption = None,
    text_column: options.TextColumnOption = None,
    input_format: options.FormatOption = None,
    encoding: options.EncodingOption = None,
    sheet: options.SheetOption = None,
    lang: options.LangOption = "en",
    gpu_id: options.GpuOption = -1,
) -> None:
    """Have a teacher label the sentences of reviews, for pretraining."""
    check_output(output, inputs=[reviews, *(exclude or [])], suffixes=[".spacy"])
    held_out = read_all(exclude or [])
    with open_reviews(
        reviews,
        text_column=text_column,
        rerun=True,
        input_format=input_format,
        encoding=encoding,
        sheet=sheet,
        model=model,
        gpu_id=gpu_id,
        output=output,
        note=options.note,
    ) as source:
        joined = write_pseudo_labels(
            source, output, rating_column=rating_column, exclude=held_out, lang=lang
        )
    typer.echo(
        f"Wrote {len(joined.kept):,} model-labelled sentences to {output}, without "
        f"{len(joined.repeats):,} repeats and {len(joined.held_out):,} held-out ones."
    )
