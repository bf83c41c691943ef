"""How much of a corpus's gold the models can reach."""

from collections import defaultdict
from collections.abc import Iterable

from ..corpus.records import Record
from ..heads.base import overlaps
from ..heads.transition.oracle import oracle_actions
from ..heads.transition.system import Pair, replay
from ..text.windows import place_pair, word_windows
from ..text.words import split_sentences
from ..triplet import CharTriplet


def opinion_lengths(record: Record) -> list[int]:
    """In the model's words."""
    return [_count_words(record.text[slice(*triplet.opinion)]) for triplet in record.triplets]


def _count_words(phrase: str) -> int:
    return sum(map(len, split_sentences(phrase)))


def find_unaligned(
    record: Record, *, max_opinion_words: int | None
) -> Iterable[tuple[CharTriplet, str]]:
    """The triplets that a model cannot predict exactly, each with the reason."""
    windows = word_windows(record.text)
    for triplet, length in zip(record.triplets, opinion_lengths(record), strict=True):
        placed = [
            (windows[i].characters(aspect), windows[i].characters(opinion))
            for i, aspect, opinion in place_pair(windows, triplet.aspect, triplet.opinion)
        ]
        if not placed:
            yield triplet, "crosses a sentence end, or has a phrase without a word"
        elif triplet[:2] not in placed:
            yield triplet, "has an edge inside a word or on punctuation"
        elif overlaps(triplet.aspect, triplet.opinion):
            yield triplet, "has an aspect and an opinion that overlap"
        elif max_opinion_words and length > max_opinion_words:
            yield triplet, f"has an opinion longer than max_opinion_words ({max_opinion_words})"


def oracle_coverage(records: Iterable[Record]) -> tuple[int, int]:
    """How many gold pairs the transition oracle rebuilds, and how many there are."""
    reached = total = 0
    for record in records:
        windows = word_windows(record.text)
        gold = {triplet[:2] for triplet in record.triplets}
        by_window: dict[int, dict[Pair, Pair]] = defaultdict(dict)
        for pair in gold:
            for i, aspect, opinion in place_pair(windows, *pair):
                by_window[i][aspect, opinion] = pair
        rebuilt = set()
        for i, pairs in by_window.items():
            is_content = [word.is_content for word in windows[i].words]
            last = replay(is_content, oracle_actions(is_content, pairs))[-1]
            rebuilt |= {pairs[pair] for pair in last.pairs}
        reached, total = reached + len(rebuilt), total + len(gold)
    return reached, total
