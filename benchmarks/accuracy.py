"""Score a model on the test sets: python benchmarks/accuracy.py [--model NAME_OR_PATH]

It needs `spacy project run assets`. docs/results.md has the method.
"""

from pathlib import Path
from statistics import mean

import typer
from spacy.language import Language

from research.data.asote import read_triplet_free
from research.data.datasets import BENCHMARK, load_dataset
from spacy_aste.corpus.files import read_records
from spacy_aste.corpus.joining import join_records
from spacy_aste.corpus.records import Record
from spacy_aste.pipeline.loading import load_pipeline
from spacy_aste.training.calibration import score_outcomes
from spacy_aste.training.evaluation import evaluate_records, overlap_f1


def print_calibration(nlp: Language, dev: list[Record]) -> None:
    outcomes, gold = score_outcomes(nlp, dev), sum(len(set(record.triplets)) for record in dev)
    for level in (0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9):
        kept = [right for score, right in outcomes if score >= level]
        near = [right for score, right in outcomes if level - 0.05 <= score < level + 0.05]
        print(
            f"Dev at {level}: precision {100 * mean(kept or [0]):.0f}, recall "
            f"{100 * sum(kept) / gold:.0f}; "
            f"{sum(near)} of the {len(near)} triplets scored about that are right"
        )


def main(model: str = "aste_transformer", assets: Path = Path("assets"), gpu_id: int = -1) -> None:
    nlp, scores = load_pipeline(model, gpu_id=gpu_id), []
    for name in BENCHMARK:
        result = evaluate_records(nlp, read_records(assets / f"aste-v2/{name}/test_triplets.txt"))
        scores.append(result)
        figures = "  ".join(f"{s.upper()} {100 * result[f'spans_triplets_{s}']:.2f}" for s in "prf")
        print(f"{name}: {figures}  ({result['texts_seen_in_training']} texts seen in training)")
    for part in ("triplets", "pairs"):
        print(f"Mean F1 of {part}: {100 * mean(s[f'spans_{part}_f'] for s in scores):.2f}")
    domains = {
        d: overlap_f1(nlp, read_records(assets / f"dmaste/{d}/test.txt"))
        for d in ("book", "grocery")
    }
    print("Overlap F1:", ", ".join(f"{name} {100 * f1:.1f}" for name, f1 in domains.items()))
    factual = join_records(
        read_triplet_free(sorted(assets.glob("asote-v2/*/test.txt")), factual_only=True)
    ).kept
    alarms = sum(bool(doc._.triplets) for doc in nlp.pipe(record.text for record in factual))
    print(
        f"False alarms: {alarms} of {len(factual)} factual sentences ({alarms / len(factual):.0%})"
    )
    print_calibration(nlp, load_dataset("pooled", assets).dev)


if __name__ == "__main__":
    typer.run(main)
