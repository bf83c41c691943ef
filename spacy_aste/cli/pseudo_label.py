from pathlib import Path
from typing import Annotated

import typer

from ..corpus.files import read_all, write_records
from ..corpus.joining import join_records
from ..errors import AsteError
from ..files.saving import check_output
from ..reviews.reading import open_table
from ..training.pseudo_labels import label_sentences
from . import options
from .running import lay_out, running_model


def pseudo_label(
    reviews: options.ReviewsArgument,
    output: Annotated[Path, typer.Option("--output", "-o", help="The DocBin to write.")],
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
    with open_table(
        reviews, input_format=input_format, encoding=encoding, sheet=sheet, text_column=text_column
    ) as table:
        if rating_column and rating_column not in table.columns:
            raise AsteError(
                f"{table.name} has no column {rating_column!r}. Its columns: {table.columns}."
            )
        with running_model(
            lay_out(table, text_column), model=model, gpu_id=gpu_id, output=output
        ) as results:
            joined = join_records(
                label_sentences(results, rating_column=rating_column), exclude=held_out
            )
            write_records(output, joined.kept, lang=lang)
    typer.echo(
        f"Wrote {len(joined.kept):,} model-labelled sentences to {output}, without "
        f"{len(joined.repeats):,} repeats and {len(joined.held_out):,} held-out ones."
    )
