from pathlib import Path
from typing import Annotated

import typer

from ..corpus.files import read_records, write_records
from ..corpus.relations import Hints
from ..files.saving import check_output
from ..training.coverage import default_head
from . import options
from .gold import describe_gold, report_unusable


def convert(
    gold: Annotated[Path, typer.Argument(help=options.GOLD_HELP)],
    output: Annotated[Path, typer.Argument(help="The DocBin to write, ending in .spacy.")],
    lang: options.LangOption = "en",
    encoding: options.EncodingOption = None,
    aspect_label: options.AspectLabelOption = None,
    opinion_label: options.OpinionLabelOption = None,
    offsets: options.OffsetsOption = None,
    text_field: options.TextFieldOption = None,
) -> None:
    """Turn gold data into a DocBin for `spacy train`."""
    check_output(output, inputs=[gold], suffixes=[".spacy"])
    hints = Hints(aspect_label, opinion_label, offsets, text_field)
    records = read_records(gold, encoding=encoding, hints=hints)
    write_records(output, records, lang=lang)
    typer.echo(f"Wrote {describe_gold(records)} to {output}.")
    report_unusable(records, default_head(options.DEFAULT_MODEL))
