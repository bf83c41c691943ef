"""Pick τ and the threshold on dev, and keep them in the pipeline's config."""

from collections.abc import Sequence
from typing import NamedTuple

from spacy.language import Language
from spacy.scorer import PRFScore
from spacy.training import Example

from ..corpus.records import Record
from ..heads.pair_search import PairSearchHead
from ..pipeline.loading import find_extractor
from ..pipeline.scoring import Key, triplet_keys
from .calibration import calibrate
from .configuring import change_setting
from .evaluation import predict_examples

TAUS = (0.3, 0.35, 0.4, 0.45, 0.5, 0.55, 0.6, 0.7, 0.8, 0.9)
THRESHOLDS = tuple(round(0.05 * i, 2) for i in range(2, 19))


class Point(NamedTuple):
    tau: float | None  # None for a head that has no search.
    threshold: float
    precision: float
    recall: float
    f1: float


def sweep(nlp: Language, records: Sequence[Record]) -> list[Point]:
    """The scores at every τ and threshold. The pipeline is left as it was."""
    before = current_settings(nlp)
    points: list[Point] = []
    try:
        for tau in (None,) if before[0] is None else sorted({*TAUS, before[0]}):
            apply_settings(nlp, tau, THRESHOLDS[0])
            points += _sweep_thresholds(predict_examples(nlp, records), tau)
    finally:
        apply_settings(nlp, *before)
    return points


def _sweep_thresholds(examples: list[Example], tau: float | None) -> list[Point]:
    # A higher threshold only removes triplets, so one prediction serves them all.
    found: dict[tuple[int, Key], float] = {}
    gold = set()
    for i, example in enumerate(examples):
        scores, right = triplet_keys(example)
        found |= {(i, key): score for key, score in scores.items()}
        gold |= {(i, key) for key in right}
    points = []
    for threshold in THRESHOLDS:
        total = PRFScore()
        total.score_set({key for key, score in found.items() if score >= threshold}, gold)
        points.append(Point(tau, threshold, total.precision, total.recall, total.fscore))
    return points


def tune(nlp: Language, records: Sequence[Record]) -> Point:
    """Calibrate the scores, and apply the settings with the best F1.

    Among equals, those nearest the present ones win.
    """
    calibrate(nlp, records)
    tau, threshold = current_settings(nlp)
    best = max(
        sweep(nlp, records),
        key=lambda p: (p.f1, -abs(p.threshold - threshold), -abs((p.tau or 0) - (tau or 0))),
    )
    apply_settings(nlp, best.tau, best.threshold)
    scores = {"p": best.precision, "r": best.recall, "f": best.f1}
    nlp.meta["performance"] = {f"spans_triplets_{name}": value for name, value in scores.items()}
    return best


def current_settings(nlp: Language) -> tuple[float | None, float]:
    extractor = find_extractor(nlp)
    head = extractor.network.head
    return head.settings.tau if isinstance(head, PairSearchHead) else None, extractor.threshold


def apply_settings(nlp: Language, tau: float | None, threshold: float) -> None:
    extractor = find_extractor(nlp)
    extractor.threshold = nlp.get_pipe_config(extractor.name)["threshold"] = threshold
    if tau is not None:
        change_setting(nlp, "head", "tau", tau)
