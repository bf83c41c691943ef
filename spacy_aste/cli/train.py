from pathlib import Path
from typing import Annotated

import typer
from wasabi import table

from ..corpus.files import read_all
from ..corpus.relations import Hints
from ..files.saving import check_model_output, save_model
from ..pipeline.loading import FACTORIES, find_extractor
from ..pipeline.scoring import names_every_aspect
from ..training.evaluation import gold_of
from ..training.splitting import Split, check_splits, split_gold
from ..training.starting import starting_pipeline
from ..training.validation import FineTuning, Result
from . import options
from .gold import describe_gold, gold_language, report_unjudged, report_unusable, show_estimate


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
    lang: options.GoldLangOption = None,
    dev: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="FILE",
            help="Gold that is not learnt, but stops the training and scores it.",
            show_default="cross-validation, or a fifth of large gold",
        ),
    ] = None,
    gold_only: Annotated[
        bool,
        typer.Option(
            "--gold-only", metavar="", help="Let the model forget what the gold does not show."
        ),
    ] = False,
    epochs: options.EpochsOption = None,
    seed: Annotated[int, typer.Option(metavar="N", help="The seed of all random choices.")] = 0,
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
    if dev:
        splits = [Split(records, read_all(dev, encoding=encoding, hints=hints))]
    else:
        splits = split_gold(records, seed)
    check_splits(splits)
    if model in FACTORIES and not encoder:
        lang = gold_language(model, records, lang)
    nlp = starting_pipeline(model, encoder=encoder, lang=lang, gpu_id=gpu_id)
    tuning = FineTuning(nlp, splits, rehearse=not gold_only, seed=seed)
    extractor = find_extractor(nlp)
    report_unusable(tuning.records, extractor.network.head)
    report_unjudged(tuning.scored, extractor.network.head)
    _print_plan(tuning)
    result = tuning.teach(epochs=epochs, note=typer.echo)
    save_model(nlp, output)
    _print_scores(result, is_cross_validated=tuning.is_cross_validated)
    if result.gain:
        _print_verdict(result, model)
        _print_declines(result, model)
    typer.echo(
        f"Wrote {output}, at threshold {extractor.threshold}. Use it with --model {output} or "
        "spacy.load."
    )


def _print_plan(tuning: FineTuning) -> None:
    if tuning.is_cross_validated:
        typer.echo(f"Gold: {describe_gold(tuning.records)}.")
        typer.echo("That is too little to set a dev part aside, so it is cross-validated.")
    else:
        [(train, dev)] = tuning.splits
        typer.echo(f"Train: {describe_gold(train)}.\nDev: {describe_gold(dev)}.")
    rehearsal, extractor = tuning.rehearsal, find_extractor(tuning.nlp)
    if extractor.labels:
        typer.echo(f"The new model's labels: {', '.join(extractor.labels)}.")
    if rehearsal.sentences:
        typer.echo(
            f"To keep what it knows, the model also rehearses its own answers on "
            f"{len(rehearsal.sentences):,} varied English sentences. --gold-only turns that off."
        )
    else:
        typer.echo("Nothing is rehearsed, so the model may forget what your texts do not show.")
    if rehearsal.unnamed:
        typer.echo(
            "The gold marks no opinion without an aspect. The model keeps finding those as it "
            "does now. With --gold-only, it learns to leave them out."
        )
    elif extractor.network.head.finds_unnamed and names_every_aspect(gold_of(tuning.learnt)):
        typer.echo("The gold marks no opinion without an aspect, so the model will find none.")


def _print_scores(result: Result, *, is_cross_validated: bool) -> None:
    gain = {name: comparison.gain for name, comparison in result.gain.items()}
    rows = [
        (title, *(show_estimate(f1[name], signed=f1 is gain) for name in ("exact", "overlap")))
        for title, f1 in (("Before", result.before), ("After", result.after), ("Gain", gain))
        if f1
    ]
    typer.echo(table(rows, header=("F1 (95% interval)", "Exact spans", "Overlapping spans")))
    if is_cross_validated:
        typer.echo("Each text was scored by a model that had not learnt it.")
    else:
        typer.echo(
            "Dev chose the weights and the threshold, so new text will score somewhat lower."
        )
    if seen := result.texts_seen_in_training:
        options.note(
            f"Warning: {seen:,} of the scored texts share a sentence with the training data, yours "
            "or the starting model's. That can make the scores too high."
        )


def _print_verdict(result: Result, model: str) -> None:
    exact, overlap = result.gain["exact"], result.gain["overlap"]
    if exact.is_clear and exact.gain.value < 0:
        options.note(
            f"Warning: the new model is worse on your gold than {model}. Keep using that one, or "
            "check the labels and add more."
        )
    elif not exact.is_clear:
        change = "gain" if exact.gain.value > 0 else "difference"
        typer.echo(
            f"With exact spans, the {change} cannot be told from chance. Label more texts, or keep "
            f"using {model}."
        )
    elif overlap.is_clear and overlap.gain.value > 0:
        typer.echo(f"The new model is better on your gold than {model}, beyond chance.")
    else:
        typer.echo(
            f"The new model matches your span edges better than {model}, beyond chance. By overlap "
            "it shows no clear gain, so it may not find more."
        )


def _print_declines(result: Result, model: str) -> None:
    for label, before, after, gold in result.declines:
        options.note(
            f"Warning: the new model finds {after:,} '{label}' triplets in the scored texts, where "
            f"{model} finds {before:,} and your gold has {gold:,}. Expect fewer in other text too. "
            "If the gold leaves some out, mark them and train again."
        )
