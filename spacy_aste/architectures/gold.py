"""Place a Doc's gold triplets on the words of its windows."""

from bisect import bisect_left
from collections.abc import Sequence

from spacy.tokens import Doc

from ..encoders.batches import Passage
from ..errors import AsteError
from ..heads.base import NO_LABEL, Head, WordTriplet
from ..text.windows import place_pair
from ..triplet import Triplet


def place_gold(
    docs: Sequence[Doc], passages: Sequence[Passage], *, labels: Sequence[str], head: Head
) -> tuple[list[list[WordTriplet]], list[Triplet]]:
    """The gold of each passage, and the triplets that the head cannot learn from any."""
    gold: list[list[WordTriplet]] = [[] for _ in passages]
    unplaced = []
    for index, doc in enumerate(docs):
        first, stop = (bisect_left(passages, i, key=lambda p: p.doc) for i in (index, index + 1))
        windows = [passage.window for passage in passages[first:stop]]
        for triplet in doc._.triplets:
            label = _label_index(triplet.sentiment, labels)
            placed = False
            for i, aspect, opinion in place_pair(
                windows, triplet.aspect_offsets, triplet.opinion_offsets
            ):
                if head.can_express(found := WordTriplet(aspect, opinion, label)):
                    gold[first + i].append(found)
                    placed = True
            if not placed:
                unplaced.append(triplet)
    return gold, unplaced


def _label_index(sentiment: str | None, labels: Sequence[str]) -> int:
    if sentiment is None:
        return NO_LABEL
    if sentiment not in labels:
        raise AsteError(
            f"The model has no label '{sentiment}', only {list(labels)}. "
            "Call nlp.initialize with examples of every label."
        )
    return labels.index(sentiment)
