from pathlib import Path
from statistics import mean
from typing import Annotated, Any

import typer
from wasabi import table

from ..corpus.files import list_files, read_records
from ..corpus.relations import Hints
from ..files.saving import check_output, write_json
from ..pipeline.loading import find_extractor, load_pipeline
from ..training.evaluation import evaluate_records
from ..training.mistakes import KINDS
from . import options
from .gold import report_unusable
from .options import note, printable


def evaluate(
    gold: options.GoldArgument,
    model: options.ModelOption = options.DEFAULT_MODEL,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Also write the scores as JSON.")
    ] = None,
    mistakes: Annotated[
        bool, typer.Option("--mistakes", help="List the mistakes by kind, with their sentences.")
    ] = False,
    encoding: options.EncodingOption = None,
    aspect_label: options.AspectLabelOption = None,
    opinion_label: options.OpinionLabelOption = None,
    offsets: options.OffsetsOption = None,
    text_field: options.TextFieldOption = None,
    gpu_id: options.GpuOption = -1,
) -> None:
    """Score a model on gold data: triplets, pairs, aspects, opinions and each sentiment."""
    if output:
        check_output(output, inputs=gold, suffixes=[".json"])
    hints = Hints(aspect_label, opinion_label, offsets, text_field)
    corpora = {
        str(path): read_records(path, encoding=encoding, hints=hints) for path in list_files(gold)
    }
    nlp = load_pipeline(model, gpu_id=gpu_id)
    results = {}
    for name, records in corpora.items():
        results[name] = scores = evaluate_records(nlp, records, mistakes=mistakes)
        if mistakes:
            _print_mistakes(scores["mistakes"])
        typer.echo(f"{name}: {len(records):,} texts\n{_score_table(scores)}")
        if seen := scores["texts_seen_in_training"]:
            note(
                f"Warning: {seen:,} of the {len(records):,} texts in {name} were in the model's "
                "training data. The scores do not show how it does on new text."
            )
        if not any(record.triplets for record in records):
            note(f"Warning: {name} has no gold. A DocBin keeps it only with store_user_data=True.")
        report_unusable(
            records, max_opinion_words=find_extractor(nlp).network.head.max_opinion_words
        )
    if len(results) > 1:
        typer.echo(
            f"Mean triplet F1: {100 * mean(s['spans_triplets_f'] for s in results.values()):.2f}"
        )
    if output:
        write_json(output, results)


def _score_table(scores: dict[str, Any]) -> str:
    parts = ("triplets", "pairs", "aspects", "opinions")
    rows = {part: [scores[f"spans_{part}_{name}"] for name in "prf"] for part in parts}
    rows |= {
        f"  {label}": list(prf.values()) for label, prf in scores["spans_triplets_per_type"].items()
    }
    cells = [(name, *(f"{100 * value:.2f}" for value in values)) for name, values in rows.items()]
    return table(cells, header=("", "Precision", "Recall", "F1"), aligns=("l", "r", "r", "r"))


def _print_mistakes(mistakes: list[dict[str, Any]]) -> None:
    for kind in KINDS:
        chosen = [mistake for mistake in mistakes if mistake["kind"] == kind]
        typer.secho(f"{kind}: {len(chosen):,}", bold=True)
        for mistake in chosen:
            typer.echo(f"  {printable(mistake['sentence'])}")
            for side in ("found", "gold"):
                if triplet := mistake[side]:
                    typer.echo(f"    {side:<5}  {printable(' / '.join(filter(None, triplet)))}")
