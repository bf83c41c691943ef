from pathlib import Path
from typing import Annotated

import typer
from wasabi import table

from ..corpus.files import read_all
from ..errors import needing_extra
from ..files.saving import check_output, write_json
from ..pipeline.loading import find_extractor, load_pipeline
from ..training.diagnosis import project_space, score_stages
from ..training.tuning import current_settings, sweep
from .gold import gold_language, report_unjudged
from .options import (
    DEFAULT_MODEL,
    EncodingOption,
    GoldArgument,
    GoldLangOption,
    GpuOption,
    ModelOption,
    note,
)


def diagnose(
    dev: GoldArgument,
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FOLDER", help="The folder for the pictures.")
    ],
    model: ModelOption = DEFAULT_MODEL,
    lang: GoldLangOption = None,
    sentence: Annotated[
        str, typer.Option(metavar="TEXT", help="The sentence whose aspect-opinion space is drawn.")
    ] = "The pasta was delicious but our waiter was rude.",
    encoding: EncodingOption = None,
    gpu_id: GpuOption = -1,
) -> None:
    """Show where a model goes wrong: score each of its stages, and draw charts."""
    with needing_extra("research"):
        from ..training import plots
    check_output(output / "stages.json", inputs=dev, suffixes=[".json"])
    records = read_all(dev, encoding=encoding)
    nlp = load_pipeline(model, lang=gold_language(model, records, lang), gpu_id=gpu_id)
    report_unjudged(records, find_extractor(nlp).network.head)
    write_json(output / "stages.json", stages := score_stages(nlp, records))
    rows = [
        (name, *(f"{100 * value:.1f}" for value in scores.values()))
        for name, scores in stages.items()
    ]
    typer.echo(
        table(rows, header=("Stage", "Precision", "Recall", "F1"), aligns=("l", "r", "r", "r"))
    )
    tau, threshold = current_settings(nlp)
    plots.plot_sweep(output / "thresholds.png", sweep(nlp, records), tau=tau, threshold=threshold)
    if tau is not None:
        plots.plot_space(output / "space.png", project_space(nlp, sentence), sentence=sentence)
    if curve := nlp.meta.get("learning_curve"):
        plots.plot_learning_curve(output / "learning.png", curve)
    else:
        note(
            "There is no learning curve to draw. A pipeline has one after `spacy-aste train` with "
            "--dev, or after `spacy train` with one of our configs."
        )
    typer.echo(f"Wrote the scores and pictures to {output}.")
