from pathlib import Path
from typing import Annotated, Any

import typer

from ..corpus.files import read_all
from ..corpus.relations import Hints
from ..files.saving import check_model_output, save_model
from ..pipeline.loading import find_extractor
from ..training import fine_tuning
from ..training.evaluation import evaluate_records
from ..training.tuning import tune
from . import options
from .gold import describe_gold, report_unusable


def train(
    gold: options.GoldArgument,
    output: options.ModelOutputOption,
    model: options.ModelOption = options.DEFAULT_MODEL,
    encoder: Annotated[
        str,
        typer.Option(
            metavar="NAME_OR_PATH", help="Train a new head on this Hugging Face encoder instead."
        ),
    ] = "",
    lang: Annotated[
        str | None, typer.Option(help="The language, with --encoder.", show_default="en")
    ] = None,
    dev: Annotated[
        list[Path] | None,
        typer.Option(help="Gold for stopping and tuning.", show_default="a fifth of the gold"),
    ] = None,
    epochs: options.EpochsOption = None,
    seed: int = 0,
    overwrite: options.OverwriteOption = False,
    encoding: options.EncodingOption = None,
    aspect_label: options.AspectLabelOption = None,
    opinion_label: options.OpinionLabelOption = None,
    offsets: options.OffsetsOption = None,
    text_field: options.TextFieldOption = None,
    gpu_id: options.GpuOption = -1,
) -> None:
    """Teach a model your own domain or labels."""
    check_model_output(output, overwrite=overwrite, inputs=[*gold, *(dev or [])])
    hints = Hints(aspect_label, opinion_label, offsets, text_field)
    records = read_all(gold, encoding=encoding, hints=hints)
    train_part, dev_part = (
        (records, read_all(dev, encoding=encoding, hints=hints))
        if dev
        else fine_tuning.split_dev(records, seed)
    )
    typer.echo(f"Train: {describe_gold(train_part)}.\nDev: {describe_gold(dev_part)}.")
    fine_tuning.check_parts(train_part, dev_part)
    nlp = fine_tuning.starting_pipeline(model, encoder=encoder, lang=lang, gpu_id=gpu_id)
    extractor = find_extractor(nlp)
    before = evaluate_records(nlp, dev_part) if extractor.has_weights else None
    fine_tuning.prepare_pipeline(nlp, train_part + dev_part, seed=seed)
    report_unusable(
        train_part + dev_part, max_opinion_words=extractor.network.head.max_opinion_words
    )
    if before:
        typer.echo(f"Before, on dev: {_summary(before)}.")
    fine_tuning.fine_tune(nlp, train_part, dev_part, epochs=epochs, seed=seed)
    best, after = tune(nlp, dev_part), evaluate_records(nlp, dev_part)
    save_model(nlp, output)
    typer.echo(f"After, on dev: {_summary(after)}, at threshold {best.threshold}.")
    typer.echo("Dev chose the weights and the threshold, so new text will score somewhat lower.")
    if seen := after["texts_seen_in_training"]:
        options.note(f"Warning: {seen:,} of the dev texts share a sentence with the training data.")
    if before and after["spans_triplets_f"] < before["spans_triplets_f"]:
        options.note(
            f"Warning: the new model is worse on dev than {model} ({_summary(before)}). "
            "Keep using that one, or check the labels and add more."
        )
    typer.echo(f"Wrote {output}. Use it with --model {output} or spacy.load.")


def _summary(scores: dict[str, Any]) -> str:
    triplets, pairs = (100 * scores[f"spans_{part}_f"] for part in ("triplets", "pairs"))
    return f"F1 {triplets:.1f}, or {pairs:.1f} without the sentiment"
