from collections.abc import Iterable
from functools import cache, partial
from pathlib import Path
from statistics import mean
from typing import Annotated, Any

import typer
from wasabi import table

from ..corpus.files import list_files, read_records
from ..corpus.relations import Hints
from ..files.saving import check_output, write_json
from ..pipeline.loading import find_extractor, load_pipeline
from ..pipeline.scoring import names_every_aspect
from ..training.evaluation import evaluate_records, gold_of
from ..training.intervals import Estimate
from ..training.mistakes import KINDS
from . import options
from .gold import NO_ASPECT, describe_gold, gold_language, report_unusable, show_estimate
from .options import note, printable


def evaluate(
    gold: options.GoldArgument,
    model: options.ModelOption = options.DEFAULT_MODEL,
    against: Annotated[
        str,
        typer.Option(metavar="NAME_OR_PATH", help="Another model, to compare with text by text."),
    ] = "",
    lang: options.GoldLangOption = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="Also write the scores as JSON."),
    ] = None,
    mistakes: Annotated[
        bool,
        typer.Option(
            "--mistakes", metavar="", help="List the mistakes by kind, with their sentences."
        ),
    ] = False,
    encoding: options.EncodingOption = None,
    aspect_label: options.AspectLabelOption = None,
    opinion_label: options.OpinionLabelOption = None,
    offsets: options.OffsetsOption = None,
    text_field: options.TextFieldOption = None,
    gpu_id: options.GpuOption = -1,
) -> None:
    """Score a model on gold data: exactly and by overlap, with intervals."""
    if output:
        check_output(output, inputs=gold, suffixes=[".json"])
    hints = Hints(aspect_label, opinion_label, offsets, text_field)
    corpora = {
        str(path): read_records(path, encoding=encoding, hints=hints) for path in list_files(gold)
    }
    load = cache(partial(load_pipeline, gpu_id=gpu_id))
    results = {}
    for name, records in corpora.items():
        nlp = load(model, lang=gold_language(model, records, lang))
        other = load(against, lang=gold_language(against, records, lang)) if against else None
        results[name] = scores = evaluate_records(nlp, records, mistakes=mistakes, against=other)
        if mistakes:
            _print_mistakes(scores["mistakes"])
        typer.echo(f"{name}: {describe_gold(records)}")
        _print_scores(scores, by_kind=not names_every_aspect(gold_of(records)))
        _warn_of_seen(model, scores["texts_seen_in_training"], len(records), name)
        if against:
            _print_comparison(scores["against"], model, against)
            _warn_of_seen(against, scores["against"]["texts_seen_in_training"], len(records), name)
        if not any(record.triplets for record in records):
            note(f"Warning: {name} has no gold. A DocBin keeps it only with store_user_data=True.")
        report_unusable(records, find_extractor(nlp).network.head)
    if len(results) > 1:
        typer.echo(
            f"Mean triplet F1: {100 * mean(s['spans_triplets_f'] for s in results.values()):.2f}"
        )
    if output:
        write_json(output, results)


def _warn_of_seen(model: str, seen: int, texts: int, corpus: str) -> None:
    if seen:
        note(
            f"Warning: {seen:,} of the {texts:,} texts in {corpus} were in the training data of "
            f"{model}. The scores do not show how it does on new text."
        )


def _print_scores(scores: dict[str, Any], *, by_kind: bool) -> None:
    def exact(part: str) -> dict[str, float]:
        return {name: scores[f"spans_{part}_{name}"] for name in "prf"}

    rows = [("triplets", exact("triplets"))]
    if by_kind:
        rows += [("  with an aspect", exact("named")), ("  without one", exact("unnamed"))]
    rows += [(f"  {printable(k)}", prf) for k, prf in scores["spans_triplets_per_type"].items()]
    rows += [(part, exact(part)) for part in ("pairs", "aspects", "opinions")]
    typer.echo(_table("Exact spans", rows) + _table("Overlapping spans", scores["overlap"].items()))
    f1 = {name: show_estimate(Estimate(**value)) for name, value in scores["intervals"].items()}
    typer.echo(
        f"Triplet F1 with its 95% interval: {f1['exact']} exact, {f1['overlap']} by overlap."
    )
    if left_out := scores["unnamed_left_out"]:
        typer.echo(
            f"The gold names every aspect, so it cannot judge the {left_out:,} predictions without "
            "one. They are left out."
        )


def _table(title: str, rows: Iterable[tuple[str, dict[str, float]]]) -> str:
    cells = [(row, *(f"{100 * scores[name]:.2f}" for name in "prf")) for row, scores in rows]
    return table(cells, header=(title, "Precision", "Recall", "F1"), aligns=("l", "r", "r", "r"))


def _print_comparison(scores: dict[str, Any], model: str, against: str) -> None:
    for name, title in (("exact", "Exact"), ("overlap", "By overlap")):
        result = scores[name]
        gain = Estimate(**result["gain"])
        verdict = "The difference cannot be told from chance"
        if result["is_clear"]:
            verdict = f"{model if gain.value > 0 else against} is better"
        typer.echo(
            f"{title}, {against} has F1 {100 * result['f']:.1f}, and {model} differs by "
            f"{show_estimate(gain, signed=True)}. {verdict} (p = {result['p_value']:.3f})."
        )


def _print_mistakes(mistakes: list[dict[str, Any]]) -> None:
    for kind in KINDS:
        chosen = [mistake for mistake in mistakes if mistake["kind"] == kind]
        typer.secho(f"{kind}: {len(chosen):,}", bold=True)
        for mistake in chosen:
            typer.echo(f"  {printable(mistake['sentence'])}")
            for side in ("found", "gold"):
                if triplet := mistake[side]:
                    shown = filter(None, triplet._replace(aspect=triplet.aspect or NO_ASPECT))
                    typer.echo(f"    {side:<5}  {printable(' / '.join(shown))}")
