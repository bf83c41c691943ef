"""Make a score say how often such a triplet is right."""

from collections.abc import Sequence

import torch
from spacy.language import Language

from ..corpus.records import Record
from ..heads.base import Calibration
from ..pipeline.loading import find_extractor
from ..pipeline.scoring import triplet_keys
from .evaluation import predict_examples

_LEAST_SCORE = 0.05
# It pulls towards no change, which matters only where there are few triplets.
_PRIOR = 2.0


def calibrate(nlp: Language, records: Sequence[Record]) -> None:
    """Fit Platt's scaling on dev records. The order of the scores stays as it is."""
    head = find_extractor(nlp).network.head
    head.calibration = Calibration()
    outcomes = torch.tensor(score_outcomes(nlp, records), dtype=torch.double).view(-1, 2)
    logits, right = outcomes[:, 0].logit(1e-3), outcomes[:, 1]
    change = torch.zeros(2, dtype=torch.double, requires_grad=True)
    optimizer = torch.optim.LBFGS([change], max_iter=100, line_search_fn="strong_wolfe")

    def loss() -> torch.Tensor:
        optimizer.zero_grad()
        scaled = change[0].exp() * logits + change[1]
        total = torch.nn.functional.binary_cross_entropy_with_logits(scaled, right, reduction="sum")
        (total := total + _PRIOR * change.square().sum()).backward()
        return total

    optimizer.step(loss)
    head.calibration = Calibration(round(change[0].exp().item(), 3), round(change[1].item(), 3))


def score_outcomes(nlp: Language, records: Sequence[Record]) -> list[tuple[float, bool]]:
    """The score of each predicted triplet, also of unlikely ones, and whether it is right."""
    extractor = find_extractor(nlp)
    threshold, extractor.threshold = extractor.threshold, _LEAST_SCORE
    try:
        keys = map(triplet_keys, predict_examples(nlp, records))
    finally:
        extractor.threshold = threshold
    return [(score, key in gold) for found, gold in keys for key, score in found.items()]
