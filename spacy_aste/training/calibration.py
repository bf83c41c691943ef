"""Make a score say how often such a triplet is right by overlap."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from spacy.language import Language

from ..corpus.records import Record
from ..heads.base import Calibration
from ..pipeline.loading import find_extractor
from ..pipeline.scoring import ByText, judgeable
from .evaluation import gold_of, predict
from .overlap_scores import find_matches

LEAST_SCORE = 0.05
# It pulls towards no change, which matters only where there are few triplets.
_PRIOR = 2.0


class Outcome(NamedTuple):
    score: float
    is_right: bool


def calibrate(nlp: Language, records: Sequence[Record]) -> None:
    """Fit Platt's scaling. The order of the scores stays as it is.

    nlp: The pipeline whose head is changed.
    records: Gold that it was not trained on.
    """
    head = find_extractor(nlp).network.head
    head.calibration = Calibration()
    head.calibration = fit_calibration(score_outcomes(nlp, records))


def score_outcomes(nlp: Language, records: Sequence[Record]) -> list[Outcome]:
    """The score of each predicted triplet, also of unlikely ones, and whether it is right."""
    return judge_scores(predict(nlp, records, threshold=LEAST_SCORE), gold_of(records))


def judge_scores(found: ByText, gold: ByText, *, exactly: bool = False) -> list[Outcome]:
    """A triplet is right if its phrases overlap a gold triplet's, with the same sentiment.

    found, gold: Each text's predictions, and its gold.
    exactly: The phrases must be the same.
    """
    outcomes = []
    for ours, theirs in zip(judgeable(found, gold), gold, strict=True):
        matches = find_matches(ours, theirs)
        right = {one for one, other in matches if not exactly or one.pair == other.pair}
        outcomes += [Outcome(triplet.score, triplet in right) for triplet in ours]
    return outcomes


def fit_calibration(outcomes: Sequence[Outcome]) -> Calibration:
    """The line through the logits of these scores that predicts the outcomes best."""
    scores, right = torch.tensor(outcomes, dtype=torch.double).view(-1, 2).T
    logits = scores.logit(1e-3)
    change = torch.zeros(2, dtype=torch.double, requires_grad=True)
    optimizer = torch.optim.LBFGS([change], max_iter=100, line_search_fn="strong_wolfe")

    def loss() -> torch.Tensor:
        optimizer.zero_grad()
        log_slope, shift = change
        scaled = log_slope.exp() * logits + shift
        total = torch.nn.functional.binary_cross_entropy_with_logits(scaled, right, reduction="sum")
        (total := total + _PRIOR * change.square().sum()).backward()
        return total

    optimizer.step(loss)
    log_slope, shift = change.detach()
    return Calibration(round(log_slope.exp().item(), 3), round(shift.item(), 3))
