from pathlib import Path
from typing import Annotated

import typer

from ..corpus.files import read_all
from ..errors import AsteError
from ..pipeline.loading import load_pipeline
from ..saving import replacing_folder
from ..training import tuning
from .options import DEFAULT_MODEL, EncodingOption, GoldArgument, GpuOption, ModelOption


def tune(
    dev: GoldArgument,
    output: Annotated[
        Path, typer.Option("--output", "-o", help="The folder for the tuned pipeline.")
    ],
    model: ModelOption = DEFAULT_MODEL,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace a pipeline in that folder.")
    ] = False,
    encoding: EncodingOption = None,
    gpu_id: GpuOption = -1,
) -> None:
    """Pick τ and the threshold with the best F1 on dev data, and save them in the pipeline."""
    if output.exists() and not overwrite:
        raise AsteError(
            f"{output} exists. Choose another folder or, for a pipeline, add --overwrite."
        )
    records = read_all(dev, encoding=encoding)
    nlp = load_pipeline(model, gpu_id=gpu_id)
    best = tuning.tune(nlp, records)
    with replacing_folder(output, marker="tokenizer") as draft:
        nlp.to_disk(draft)
    tau = "" if best.tau is None else f"τ {best.tau} and "
    typer.echo(
        f"Wrote {output}, with {tau}threshold {best.threshold}: F1 {100 * best.f1:.2f} on dev."
    )
