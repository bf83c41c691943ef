from pathlib import Path
from typing import Annotated

import typer

from ..corpus.files import read_all, write_records
from ..corpus.joining import join_records
from ..files.saving import check_output
from ..text.plurals import counted
from .options import EncodingOption, ExcludeOption, GoldArgument, LangOption


def join(
    gold: GoldArgument,
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", help="The DocBin to write.")
    ],
    exclude: ExcludeOption = None,
    show_all: Annotated[
        bool, typer.Option("--show-all", metavar="", help="List every removed text.")
    ] = False,
    lang: LangOption = "en",
    encoding: EncodingOption = None,
) -> None:
    """Join corpora, without repeats and without the text of held-out sets."""
    check_output(output, inputs=[*gold, *(exclude or [])], suffixes=[".spacy"])
    joined = join_records(
        read_all(gold, encoding=encoding), exclude=read_all(exclude or [], encoding=encoding)
    )
    write_records(output, joined.kept, lang=lang)
    for what, removed in (("repeats", joined.repeats), ("held-out texts", joined.held_out)):
        typer.echo(f"Removed {len(removed):,} {what}.")
        for record in removed if show_all else removed[:3]:
            typer.echo(f"  {record.text!r}")
    typer.echo(f"Wrote {counted(len(joined.kept), 'text')} to {output}.")
