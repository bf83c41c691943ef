"""Pick τ and the threshold on dev, and keep them in the pipeline's config."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy
from spacy.language import Language

from ..corpus.records import Record
from ..heads.base import Calibration
from ..heads.pair_search import PairSearchHead
from ..pipeline.loading import find_extractor
from ..pipeline.scoring import ByText, judgeable
from .calibration import calibrate, fit_calibration, judge_scores
from .configuring import change_setting
from .counts import exact_counts, micro_scores
from .evaluation import gold_of, predict, scoring_at_least

TAUS = (0.3, 0.35, 0.4, 0.45, 0.5, 0.55, 0.6, 0.7, 0.8, 0.9)
THRESHOLDS = tuple(round(0.05 * i, 2) for i in range(2, 19))
_HALF_TRUSTED_TRIPLETS = 80


class Settings(NamedTuple):
    tau: float | None  # None for a head that has no search.
    threshold: float


class Point(NamedTuple):
    tau: float | None
    threshold: float
    precision: float
    recall: float
    f1: float


def sweep(nlp: Language, records: Sequence[Record]) -> list[Point]:
    """The exact scores on `records` at every τ and threshold. The pipeline is left as it was."""
    return [
        point
        for tau, found in _predict_at_each_tau(nlp, records).items()
        for point in _sweep_thresholds(found, gold_of(records), tau, THRESHOLDS)
    ]


def _predict_at_each_tau(nlp: Language, records: Sequence[Record]) -> dict[float | None, ByText]:
    before, found = current_settings(nlp), {}
    try:
        for tau in (None,) if before.tau is None else sorted({*TAUS, before.tau}):
            apply_settings(nlp, tau, min(before.threshold, *THRESHOLDS))
            found[tau] = predict(nlp, records)
    finally:
        apply_settings(nlp, *before)
    return found


def _sweep_thresholds(
    found: ByText, gold: ByText, tau: float | None, thresholds: Sequence[float]
) -> list[Point]:
    judged, points = judgeable(found, gold), []
    for threshold in thresholds:
        scores = micro_scores(exact_counts(scoring_at_least(judged, threshold), gold))
        points.append(Point(tau, threshold, scores["p"], scores["r"], scores["f"]))
    return points


def tune(nlp: Language, records: Sequence[Record]) -> Point:
    """Calibrate the scores, and apply the settings at which exact F1 is expected to peak.

    nlp: The pipeline to change.
    records: Gold that it was not trained on.
    """
    calibrate(nlp, records)
    found, gold = _predict_at_each_tau(nlp, records), gold_of(records)
    tau, threshold = _best_settings(found, gold, current_settings(nlp))
    [best] = _sweep_thresholds(found[tau], gold, tau, [threshold])
    apply_settings(nlp, tau, threshold)
    _note_performance(nlp, best)
    return best


def tune_cautiously(nlp: Language, found: ByText, gold: ByText) -> ByText:
    """Calibrate the scores and pick the threshold, on gold that may be small or one-sided.

    Returns the predictions that the chosen threshold keeps.

    nlp: The pipeline to change.
    found: Predictions down to a low score, on texts that the predicting model had not learnt.
    gold: The gold of those texts.
    """
    tau, threshold = present = current_settings(nlp)
    peak = _best_settings({tau: found}, gold, present).threshold
    threshold += trust_in(gold) * (peak - threshold)
    [best] = _sweep_thresholds(found, gold, tau, [threshold])
    head, change = find_extractor(nlp).network.head, fit_calibration(judge_scores(found, gold))
    head.calibration = Calibration(
        slope=change.slope * head.calibration.slope,
        shift=change.slope * head.calibration.shift + change.shift,
    )
    # The threshold moves with the scores, so that calibration does not change what is kept.
    apply_settings(nlp, tau, change(numpy.array(threshold)).item())
    _note_performance(nlp, best)
    return scoring_at_least(found, threshold)


def _best_settings(found: dict[float | None, ByText], gold: ByText, present: Settings) -> Settings:
    """Where exact F1 is expected to peak. On little gold, the measured peak is mostly chance.

    Among equals, those nearest the `present` ones win.
    """
    total, ranks = sum(map(len, gold)), {}
    for tau, predictions in found.items():
        outcomes = judge_scores(predictions, gold, exactly=True)
        scores = numpy.array([outcome.score for outcome in outcomes])
        chances = fit_calibration(outcomes)(scores)
        for threshold in (present.threshold, *THRESHOLDS):
            kept = chances[scores >= threshold]
            ranks[Settings(tau, threshold)] = (
                2 * kept.sum() / max(len(kept) + total, 1),
                -abs(threshold - present.threshold),
                -abs((tau or 0) - (present.tau or 0)),
            )
    return max(ranks, key=ranks.__getitem__)


def trust_in(gold: ByText) -> float:
    """How far to go by what is measured on this much `gold`, from 0 to 1."""
    triplets = sum(map(len, gold))
    return triplets**2 / (triplets**2 + _HALF_TRUSTED_TRIPLETS**2)


def _note_performance(nlp: Language, point: Point) -> None:
    scores = {"p": point.precision, "r": point.recall, "f": point.f1}
    nlp.meta["performance"] = {f"spans_triplets_{name}": value for name, value in scores.items()}


def current_settings(nlp: Language) -> Settings:
    extractor = find_extractor(nlp)
    head = extractor.network.head
    tau = head.settings.tau if isinstance(head, PairSearchHead) else None
    return Settings(tau, extractor.threshold)


def apply_settings(nlp: Language, tau: float | None, threshold: float) -> None:
    """Set τ, unless it is None, and the threshold, in the pipeline and in its config."""
    extractor = find_extractor(nlp)
    extractor.threshold = nlp.get_pipe_config(extractor.name)["threshold"] = threshold
    if tau is not None:
        change_setting(nlp, "head", "tau", tau)
