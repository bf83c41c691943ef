"""The labels that a model gives much less often after training. F1 on the gold cannot show that."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ..pipeline.scoring import ByText, judgeable

# A fall must reach both, so that a few triplets raise no alarm.
_LEAST_SHARE, _LEAST_TRIPLETS = 0.2, 10


class Decline(NamedTuple):
    """How many triplets have the label."""

    label: str
    before: int
    after: int
    gold: int


def find_declines(
    before: ByText, after: ByText, gold: ByText, labels: Sequence[str]
) -> list[Decline]:
    """Those of the new model's `labels` that fell, from both models' predictions on the gold."""
    counts = [
        Counter(triplet.sentiment for text in judgeable(found, gold) for triplet in text)
        for found in (before, after, gold)
    ]
    rows = (Decline(label, *(count[label] for count in counts)) for label in labels)
    return [
        row
        for row in rows
        if row.before - row.after >= max(_LEAST_SHARE * row.before, _LEAST_TRIPLETS)
    ]
