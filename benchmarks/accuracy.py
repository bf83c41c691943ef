"""Score an English model: python -m benchmarks.accuracy [--model NAME_OR_PATH]

It needs the assets of `python -m research workflow fetch all`. docs/results.md has the method.
"""

from collections import defaultdict
from pathlib import Path
from statistics import mean

import typer
from spacy.language import Language

from research.data.datasets import BENCHMARK
from research.data.own import read_own
from spacy_aste.corpus.files import read_all, read_records
from spacy_aste.corpus.records import Record
from spacy_aste.pipeline.loading import load_pipeline
from spacy_aste.training.calibration import score_outcomes
from spacy_aste.training.evaluation import evaluate_records, gold_of, predict
from spacy_aste.training.overlap_scores import overlap_scores


def print_overlap(nlp: Language, name: str, records: list[Record]) -> None:
    scores = overlap_scores(predict(nlp, records), gold_of(records))
    figures = (
        f"{k} {100 * s['f']:.1f} (P {s['p']:.0%}, R {s['r']:.0%})" for k, s in scores.items()
    )
    print(f"{name}: {', '.join(figures)}")


def print_false_alarms(nlp: Language, records: list[Record]) -> None:
    plain = [s for record in records for s in record.sentences() if not s.triplets]
    alarms = sum(map(bool, predict(nlp, plain)))
    print(f"  {alarms} of its {len(plain)} sentences without a triplet get one")


def print_calibration(nlp: Language, records: list[Record]) -> None:
    outcomes = score_outcomes(nlp, records)
    for level in (0.3, 0.5, 0.7, 0.9):
        near = [right for score, right in outcomes if level - 0.1 <= score < level + 0.1]
        print(f"  Of {len(near)} triplets scored about {level}, {mean(near or [0]):.0%} are right")


def print_benchmark(nlp: Language, assets: Path) -> None:
    results = [
        evaluate_records(nlp, read_records(assets / f"aste-v2/{name}/test_triplets.txt"))
        for name in BENCHMARK
    ]
    exact = [100 * result["spans_triplets_f"] for result in results]
    print("Benchmark:", *(f"{n} {f:.1f}," for n, f in zip(BENCHMARK, exact, strict=True)), end=" ")
    overlap = mean(100 * result["overlap"]["triplets"]["f"] for result in results)
    print(f"mean {mean(exact):.1f}; by overlap {overlap:.1f}")


def print_kinds(nlp: Language, kinds: dict[str, list[Record]]) -> None:
    """A sentence passes if it gets the sentiments that it has, and no other."""
    passes = {
        kind: [
            {t.sentiment for t in found} == {t.sentiment for t in record.triplets}
            for record, found in zip(records, predict(nlp, records), strict=True)
        ]
        for kind, records in kinds.items()
    }
    share = mean(passed for of_kind in passes.values() for passed in of_kind)
    print(f"Rare kinds: {share:.0%};", ", ".join(f"{k} {mean(p):.0%}" for k, p in passes.items()))


def main(model: str = "aste_transformer", assets: Path = Path("assets"), gpu_id: int = -1) -> None:
    nlp, dev, kinds = load_pipeline(model, gpu_id=gpu_id), [], defaultdict(list)
    for item in read_own(assets, languages={"en"}):
        if item.part == "dev":
            (kinds[item.source] if item.is_written else dev).append(item.record)
    print_overlap(nlp, "Our dev reviews", dev)
    print_kinds(nlp, kinds)
    for path in assets.glob("complaints/*.jsonl"):
        print_overlap(nlp, "Labelled reviews", reviews := read_records(path))
        print_false_alarms(nlp, reviews)
        print_calibration(nlp, reviews)
    happy = read_all(assets / f"dmaste/{domain}/test.txt" for domain in ("book", "grocery"))
    print_overlap(nlp, "Happy reviews", happy)
    print_benchmark(nlp, assets)


if __name__ == "__main__":
    typer.run(main)
