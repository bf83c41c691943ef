from pathlib import Path
from statistics import mean
from typing import Annotated, Any

import typer
from wasabi import table

from ..corpus.files import list_files, read_records
from ..pipeline.loading import load_pipeline
from ..saving import check_output, write_json
from ..training.evaluation import evaluate_records
from .options import DEFAULT_MODEL, EncodingOption, GoldArgument, GpuOption, ModelOption, note


def evaluate(
    gold: GoldArgument,
    model: ModelOption = DEFAULT_MODEL,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Also write the scores as JSON.")
    ] = None,
    encoding: EncodingOption = None,
    gpu_id: GpuOption = -1,
) -> None:
    """Score a model on gold data: triplets, pairs, aspects, opinions and each sentiment."""
    if output:
        check_output(output, inputs=gold, suffixes=[".json"])
    corpora = {str(path): read_records(path, encoding=encoding) for path in list_files(gold)}
    nlp = load_pipeline(model, gpu_id=gpu_id)
    results = {}
    for name, records in corpora.items():
        results[name] = scores = evaluate_records(nlp, records)
        typer.echo(f"{name}: {len(records):,} texts\n{_score_table(scores)}")
        if seen := scores["texts_seen_in_training"]:
            note(
                f"Warning: {seen:,} of the {len(records):,} texts in {name} were in the model's "
                "training data. The scores do not show how it does on new text."
            )
        if not any(record.triplets for record in records):
            note(f"Warning: {name} has no gold. A DocBin keeps it only with store_user_data=True.")
        if left_out := sum(len(record.left_out) for record in records):
            note(f"{left_out:,} annotations in {name} are not triplets, and were not scored.")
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
