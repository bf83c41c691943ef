"""Divide a user's gold into what trains and what scores."""

import random
from collections.abc import Sequence
from typing import NamedTuple

from ..corpus.records import Record
from ..corpus.seen import fingerprint
from ..errors import AsteError

# With fewer triplets than this, a dev set of a fifth says too little, and costs too much.
SMALL_GOLD = 1000
FOLDS = 3
_DEV_SHARE, _MOST_DEV = 0.2, 1000


class Split(NamedTuple):
    train: list[Record]
    dev: list[Record]


def split_gold(records: Sequence[Record], seed: int) -> list[Split]:
    """One split of large gold, or the folds of a cross-validation, in which each text is dev once.

    Each part gets its share of the texts with triplets, and repeats stay together.

    records: All the gold.
    seed: Decides which texts go where.
    """
    keys = [fingerprint(record.text) for record in records]
    with_triplets = {key for key, record in zip(keys, records, strict=True) if record.triplets}
    if len(with_triplets) < 2:
        raise AsteError(
            "Training needs at least two different texts with triplets, and there are "
            f"{len(with_triplets)}."
        )
    rng = random.Random(seed)
    labelled, others = (
        rng.sample(sorted(group), len(group)) for group in (with_triplets, {*keys} - with_triplets)
    )
    if sum(len(record.triplets) for record in records) < SMALL_GOLD:
        folds = min(FOLDS, len(labelled))
        devs = [{*labelled[fold::folds], *others[fold::folds]} for fold in range(folds)]
    else:
        share = min(_DEV_SHARE, _MOST_DEV / len(records))
        chosen = labelled[: max(1, round(share * len(labelled)))]
        devs = [{*chosen, *others[: round(share * len(others))]}]
    return [
        Split(
            train=[record for key, record in zip(keys, records, strict=True) if key not in dev],
            dev=[record for key, record in zip(keys, records, strict=True) if key in dev],
        )
        for dev in devs
    ]


def check_splits(splits: Sequence[Split]) -> None:
    """Refuse gold that leaves nothing to learn, or nothing to score."""
    training = (record for split in splits for record in split.train)
    if not any(sentence.triplets for record in training for sentence in record.sentences()):
        raise AsteError("No training text has a triplet that lies inside one sentence.")
    if not any(record.triplets for split in splits for record in split.dev):
        raise AsteError("No dev text has a triplet, so there is nothing to score.")
