"""Sort a model's mistakes by kind."""

from collections.abc import Callable, Iterator, Sequence
from operator import attrgetter
from typing import NamedTuple

from ..corpus.records import Record
from ..heads.base import overlaps
from ..pipeline.scoring import exact_keys
from ..text.words import split_sentences
from ..triplet import CharTriplet
from .overlap_scores import aspects_overlap

KINDS = ("missed", "spurious", "wrong edge", "wrong pairing", "wrong sentiment")


class Phrases(NamedTuple):
    aspect: str
    opinion: str
    sentiment: str | None


class Mistake(NamedTuple):
    kind: str
    sentence: str
    found: Phrases | None
    gold: Phrases | None


def find_mistakes(record: Record, predicted: Sequence[CharTriplet]) -> Iterator[Mistake]:
    """Each wrong prediction and each missed gold triplet is in one mistake, of the closest kind.

    record: A text with its gold.
    predicted: What a model found in it.
    """
    ours, right = exact_keys(predicted, record.triplets)
    wrong, missed = (sorted(rest, key=attrgetter("pair")) for rest in (ours - right, right - ours))

    def has_gold_phrases(one: CharTriplet) -> bool:
        return any(overlaps(one.opinion, gold.opinion) for gold in right) and (
            not one.has_aspect or any(aspects_overlap(one, gold) for gold in right)
        )

    def is_paired_otherwise(one: CharTriplet, gold: CharTriplet) -> bool:
        return overlaps(one.opinion, gold.opinion) or (
            one.has_aspect and aspects_overlap(one, gold) and has_gold_phrases(one)
        )

    tests: dict[str, Callable[[CharTriplet, CharTriplet], bool]] = {
        "wrong sentiment": lambda one, gold: one.pair == gold.pair,
        "wrong edge": lambda one, gold: (
            aspects_overlap(one, gold) and overlaps(one.opinion, gold.opinion)
        ),
        "wrong pairing": is_paired_otherwise,
    }
    pairs: list[tuple[str, CharTriplet | None, CharTriplet | None]] = []
    for kind, matches in tests.items():
        for triplet in list(wrong):
            if gold := next((gold for gold in missed if matches(triplet, gold)), None):
                wrong.remove(triplet)
                missed.remove(gold)
                pairs.append((kind, triplet, gold))
    pairs += [("wrong pairing" if has_gold_phrases(t) else "spurious", t, None) for t in wrong]
    pairs += [("missed", None, gold) for gold in missed]

    text = record.text
    sentences = (
        [(words[0].start, words[-1].end) for words in split_sentences(text)] if pairs else []
    )
    for kind, *sides in pairs:
        spans: list[tuple[int, int]] = [span for side in sides if side for span in side.pair]
        spans += [s for s in sentences if any(overlaps(s, span) for span in spans)]
        starts, ends = zip(*spans, strict=True)
        found, wanted = (
            t and Phrases(t.aspect.cut(text), t.opinion.cut(text), t.sentiment) for t in sides
        )
        yield Mistake(kind, text[min(starts) : max(ends)], found, wanted)
