"""Options that several commands share."""

from typing import Annotated

import typer

DEFAULT_MODEL = "aste_transformer"

ModelOption = Annotated[
    str,
    typer.Option(
        "--model",
        metavar="NAME_OR_PATH",
        help="aste_transformer, trans_aste, an installed pipeline or a pipeline's folder.",
    ),
]
GpuOption = Annotated[int, typer.Option("--gpu-id", help="The GPU to use, or -1 for the CPU.")]
