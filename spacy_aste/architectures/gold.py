"""Place gold triplets on the words of windows, and say why some cannot be learnt."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence

from spacy.tokens import Doc

from ..encoders.batches import Passage
from ..errors import AsteError
from ..heads.base import NO_LABEL, Head, WordTriplet, overlaps
from ..text.windows import Window, place_pair
from ..triplet import CharTriplet, Triplet


def place_gold(
    docs: Sequence[Doc], passages: Sequence[Passage], *, labels: Sequence[str], head: Head
) -> tuple[list[list[WordTriplet]], list[Triplet]]:
    """The gold of each passage, and the triplets that the head cannot learn from any.

    docs: Docs with gold in `Doc._.triplets`.
    passages: Their windows, in order.
    labels: The model's sentiments.
    head: The head that is to learn them.
    """
    gold: list[list[WordTriplet]] = [[] for _ in passages]
    unplaced = []
    for index, doc in enumerate(docs):
        first, stop = (bisect_left(passages, i, key=lambda p: p.doc) for i in (index, index + 1))
        windows = [passage.window for passage in passages[first:stop]]
        for triplet in doc._.triplets:
            label = _label_index(triplet.sentiment, labels)
            placed = place_triplet(triplet.record, windows, label=label)
            usable = [(i, words) for i, words in placed if head.can_express(words)]
            for i, words in usable:
                gold[first + i].append(words)
            if not usable:
                unplaced.append(triplet)
    return gold, unplaced


def place_triplet(
    triplet: CharTriplet, windows: Sequence[Window], *, label: int = NO_LABEL
) -> Iterator[tuple[int, WordTriplet]]:
    """The triplet in words, with the index of each of a text's `windows` that holds it."""
    for index, aspect, opinion in place_pair(windows, triplet.aspect, triplet.opinion):
        yield index, WordTriplet(aspect, opinion, label)


def find_obstacle(triplet: CharTriplet, windows: Sequence[Window], head: Head) -> str | None:
    """Why the head can never predict the triplet exactly, or None if it can.

    triplet: The gold.
    windows: The windows of its text.
    head: `Head.can_express` decides. This function only words the reason.
    """
    placed = list(place_triplet(triplet, windows))
    if not placed:
        return "crosses a sentence end, or has a phrase without a word"
    for index, words in placed:
        characters = windows[index].characters
        if not head.can_express(words):
            return _word_refusal(words, head)
        if (characters(words.aspect), characters(words.opinion)) == triplet.pair:
            return None
    return "has an edge inside a word or on punctuation"


def _word_refusal(triplet: WordTriplet, head: Head) -> str:
    if overlaps(triplet.aspect, triplet.opinion):
        return "has an aspect and an opinion that overlap"
    if not triplet.has_aspect and not head.finds_unnamed:
        return "has no aspect, and this model's head has `unnamed_aspects` off"
    return f"has a phrase longer than max_opinion_words ({head.max_opinion_words})"


def _label_index(sentiment: str | None, labels: Sequence[str]) -> int:
    if sentiment is None:
        return NO_LABEL
    if sentiment not in labels:
        raise AsteError(
            f"The model has no label '{sentiment}', only {list(labels)}. "
            "Call nlp.initialize with examples of every label."
        )
    return labels.index(sentiment)
