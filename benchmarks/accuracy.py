"""Score a model on the test sets: python benchmarks/accuracy.py [--model NAME_OR_PATH]

It needs `spacy project run assets`. docs/results.md has the method.
"""

from pathlib import Path
from statistics import mean

import typer
from spacy.language import Language

from spacy_aste.corpus.asote_format import read_triplet_free
from spacy_aste.corpus.files import read_records
from spacy_aste.corpus.joining import join_records
from spacy_aste.corpus.records import GoldTriplet, Record
from spacy_aste.heads.base import overlaps
from spacy_aste.pipeline.loading import load_pipeline
from spacy_aste.training.datasets import BENCHMARK
from spacy_aste.training.evaluation import evaluate_records


def overlap_f1(nlp: Language, records: list[Record]) -> float:
    """A triplet is right when both spans overlap a gold triplet's. Each gold one matches once."""

    def matches(one: GoldTriplet, other: GoldTriplet) -> bool:
        spans = overlaps(one.aspect, other.aspect) and overlaps(one.opinion, other.opinion)
        return spans and one.sentiment == other.sentiment

    right = total = 0
    for record, doc in zip(records, nlp.pipe(record.text for record in records), strict=True):
        found, gold = Record.from_doc(doc).triplets, list(dict.fromkeys(record.triplets))
        total += len(found) + len(gold)
        for triplet in found:
            if match := next((g for g in gold if matches(triplet, g)), None):
                gold.remove(match)
                right += 1
    return 2 * right / total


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


if __name__ == "__main__":
    typer.run(main)
