import typer

from ..corpus.files import read_all
from ..files.saving import check_model_output, save_model
from ..pipeline.loading import find_extractor, load_pipeline
from ..training import tuning
from . import options
from .gold import gold_language, report_unjudged


def tune(
    dev: options.GoldArgument,
    output: options.ModelOutputOption,
    model: options.ModelOption = options.DEFAULT_MODEL,
    lang: options.GoldLangOption = None,
    overwrite: options.OverwriteOption = False,
    encoding: options.EncodingOption = None,
    gpu_id: options.GpuOption = -1,
) -> None:
    """Calibrate the scores and pick τ and the threshold on dev data, and save the pipeline."""
    check_model_output(output, overwrite=overwrite, inputs=dev)
    records = read_all(dev, encoding=encoding)
    nlp = load_pipeline(model, lang=gold_language(model, records, lang), gpu_id=gpu_id)
    report_unjudged(records, find_extractor(nlp).network.head)
    best = tuning.tune(nlp, records)
    save_model(nlp, output)
    tau = "" if best.tau is None else f"τ {best.tau} and "
    typer.echo(
        f"Wrote {output}, with {tau}threshold {best.threshold}: F1 {100 * best.f1:.2f} on dev."
    )
