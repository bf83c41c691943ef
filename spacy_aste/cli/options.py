"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

from ..corpus.relations import OffsetUnit
from ..files.opening import check_encoding
from ..reviews.reading.formats import FORMATS

DEFAULT_MODEL = "aste_transformer"
GOLD_HELP = (
    "Texts with their correct triplets: JSON Lines as extract writes them, a DocBin, the ASTE #### "
    "format, or a doccano or Label Studio export."
)
_EXPORTS = "doccano and Label Studio"

ModelOption = Annotated[
    str,
    typer.Option(
        "--model",
        metavar="NAME_OR_PATH",
        help="aste_transformer, trans_aste, an installed pipeline or a pipeline's folder.",
    ),
]
ModelOutputOption = Annotated[
    Path, typer.Option("--output", "-o", metavar="FOLDER", help="The folder for the new pipeline.")
]
OverwriteOption = Annotated[
    bool, typer.Option("--overwrite", metavar="", help="Replace a pipeline in that folder.")
]
GpuOption = Annotated[
    int, typer.Option("--gpu-id", metavar="N", help="The GPU to use, or -1 for the CPU.")
]


def _check_encoding(name: str | None) -> str | None:
    if name:
        check_encoding(name)
    return name


EncodingOption = Annotated[
    str | None,
    typer.Option(
        metavar="NAME",
        callback=_check_encoding,
        help="The text's encoding, if not UTF-8, UTF-16 or Windows-1252.",
    ),
]
GoldArgument = Annotated[list[Path], typer.Argument(help=GOLD_HELP)]
AspectLabelOption = Annotated[
    list[str] | None,
    typer.Option(
        metavar="NAME", help="An export's label for aspects. Repeatable.", rich_help_panel=_EXPORTS
    ),
]
OpinionLabelOption = Annotated[
    list[str] | None,
    typer.Option(
        metavar="NAME", help="An export's label for opinions. Repeatable.", rich_help_panel=_EXPORTS
    ),
]
OffsetsOption = Annotated[
    OffsetUnit | None,
    typer.Option(help="What a doccano export's offsets count.", rich_help_panel=_EXPORTS),
]
TextFieldOption = Annotated[
    str | None,
    typer.Option(
        metavar="NAME",
        help="The field of a Label Studio task with the text.",
        rich_help_panel=_EXPORTS,
    ),
]
ReviewsArgument = Annotated[
    Path,
    typer.Argument(
        help="CSV, TSV, a workbook, JSON(L), Parquet or text, gzipped or not. - is standard input."
    ),
]
TextColumnOption = Annotated[
    list[str] | None,
    typer.Option(
        metavar="NAME", help="The column with the reviews. Repeat it where a review has several."
    ),
]
WhereOption = Annotated[
    list[str] | None,
    typer.Option(
        metavar="CONDITION", help='Take only such reviews, as in "rating<=2". Repeatable.'
    ),
]
DayFirstOption = Annotated[
    bool | None,
    typer.Option(
        "--day-first/--month-first", metavar="", help="How to read a date like 01/02/2026."
    ),
]
FormatOption = Annotated[
    str | None,
    typer.Option(
        "--format",
        metavar="KIND",
        help=f"The input's kind, where its name does not show it: {', '.join(FORMATS)}.",
    ),
]
SheetOption = Annotated[str | None, typer.Option(metavar="NAME", help="The sheet of a workbook.")]
ExcludeOption = Annotated[
    list[Path] | None,
    typer.Option(metavar="FILE", help="A test or dev set whose text is removed. Repeatable."),
]
EncoderOption = Annotated[
    str, typer.Option(help="Another encoder than the config's: a name or a folder.")
]
EpochsOption = Annotated[
    float | None, typer.Option(min=0.01, metavar="N", help="Passes over the gold.")
]
LangOption = Annotated[
    str, typer.Option(metavar="CODE", help="The language whose tokenizer makes the Docs.")
]
GoldLangOption = Annotated[
    str | None,
    typer.Option(
        metavar="CODE",
        help="The gold's language, such as de, or xx for several. It picks the bundled model.",
        show_default="en or xx, by the texts",
    ),
]


def note(message: str) -> None:
    """Say something on standard error, where it cannot mix with results."""
    typer.echo(message, err=True)


def printable(text: str) -> str:
    """Control characters in a review must not reach the terminal."""
    return "".join(character if character.isprintable() else " " for character in text)
