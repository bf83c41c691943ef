"""Score a pipeline on gold records, as users meet it: from raw text, through `nlp.pipe`."""

from collections.abc import Sequence
from typing import Any

from spacy.language import Language

from ..corpus.records import Record
from ..errors import AsteError
from ..pipeline.loading import find_extractor
from ..pipeline.scoring import ByText, judgeable, score_judgeable
from .counts import Counts, exact_counts, micro_scores
from .intervals import Comparison, Estimate, compare, f1_interval
from .mistakes import find_mistakes
from .overlap_scores import overlap_counts, overlap_scores


def gold_of(records: Sequence[Record]) -> ByText:
    return [record.triplets for record in records]


def predict(nlp: Language, records: Sequence[Record], *, threshold: float | None = None) -> ByText:
    """The triplets that a pipeline finds in each record's text, with their scores.

    threshold: Stands in for the pipeline's own during this call.
    """
    for record in records:
        record.check_length(nlp)
    extractor = find_extractor(nlp)
    own = extractor.threshold
    extractor.threshold = own if threshold is None else threshold
    try:
        docs = nlp.pipe(record.text for record in records)
        return [[triplet.record for triplet in doc._.triplets] for doc in docs]
    finally:
        extractor.threshold = own


def scoring_at_least(found: ByText, threshold: float) -> ByText:
    """A higher threshold only removes triplets, so one prediction serves them all."""
    return [[triplet for triplet in triplets if triplet.score >= threshold] for triplets in found]


def count_seen(nlp: Language, records: Sequence[Record]) -> int:
    """How many of the texts share a sentence with the model's training data."""
    seen = find_extractor(nlp).network.seen
    return sum(record.text in seen for record in records)


def evaluate_records(
    nlp: Language,
    records: Sequence[Record],
    *,
    mistakes: bool = False,
    against: Language | None = None,
) -> dict[str, Any]:
    """The scorer's figures, the overlap scores, intervals, and how many texts were trained on.

    nlp: The pipeline to score.
    records: The gold. If it names every aspect, predictions without one are left out and counted.
    mistakes: Also list each mistake.
    against: Another pipeline, with which this one is compared text by text.
    """
    found, gold = predict(nlp, records), gold_of(records)
    judged, counts = judgeable(found, gold), _count(found, gold)
    scores: dict[str, Any] = score_judgeable(found, gold) | {
        "overlap": overlap_scores(judged, gold),
        "intervals": {name: f1_interval(counts[name])._asdict() for name in counts},
        "texts": len(records),
        "texts_seen_in_training": count_seen(nlp, records),
    }
    if against is not None:
        scores["against"] = {"texts_seen_in_training": count_seen(against, records)}
        for name, others in _count(predict(against, records), gold).items():
            comparison = compare(counts[name], others)
            scores["against"][name] = {
                "f": micro_scores(others)["f"],
                "gain": comparison.gain._asdict(),
                "p_value": comparison.p_value,
                "is_clear": comparison.is_clear,
            }
    if mistakes:
        scores["mistakes"] = [
            mistake._asdict()
            for record, triplets in zip(records, judged, strict=True)
            for mistake in find_mistakes(record, triplets)
        ]
    return scores


def estimate_f1(found: ByText, gold: ByText) -> dict[str, Estimate]:
    """The triplets' F1 with its interval, under `exact` and `overlap`."""
    return {name: f1_interval(counts) for name, counts in _count(found, gold).items()}


def compare_f1(found: ByText, baseline: ByText, gold: ByText) -> dict[str, Comparison]:
    """What `found` gains over `baseline` in the triplets' F1, under `exact` and `overlap`."""
    ours, other = _count(found, gold), _count(baseline, gold)
    return {name: compare(ours[name], other[name]) for name in ours}


def _count(found: ByText, gold: ByText) -> dict[str, list[Counts]]:
    if not gold:
        raise AsteError("There are no texts to score.")
    judged = judgeable(found, gold)
    return {
        "exact": exact_counts(judged, gold),
        "overlap": overlap_counts(judged, gold, "triplets"),
    }
