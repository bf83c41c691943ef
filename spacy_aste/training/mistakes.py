"""Sort a model's mistakes by kind."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from ..corpus.records import Record
from ..heads.base import overlaps
from ..text.words import split_sentences
from ..triplet import CharTriplet

KINDS = ("missed", "spurious", "wrong edge", "wrong pairing", "wrong sentiment")


class Mistake(NamedTuple):
    kind: str
    sentence: str
    found: tuple[str, str, str | None] | None
    gold: tuple[str, str, str | None] | None


def both_overlap(one: CharTriplet, other: CharTriplet) -> bool:
    return overlaps(one.aspect, other.aspect) and overlaps(one.opinion, other.opinion)


def find_mistakes(record: Record, predicted: list[CharTriplet]) -> Iterator[Mistake]:
    """Each wrong prediction and each missed gold triplet is in one mistake, of the closest kind."""
    # A gold pair without a sentiment is matched by any.
    bare = {triplet[:2] for triplet in record.triplets if triplet.sentiment is None}
    predicted = [t._replace(sentiment=None) if t[:2] in bare else t for t in predicted]
    wrong = [triplet for triplet in predicted if triplet not in record.triplets]
    missed = [triplet for triplet in dict.fromkeys(record.triplets) if triplet not in predicted]

    def has_gold_phrases(triplet: CharTriplet) -> bool:
        return all(any(overlaps(triplet[i], gold[i]) for gold in record.triplets) for i in (0, 1))  # type: ignore[arg-type]

    def is_paired_otherwise(one: CharTriplet, gold: CharTriplet) -> bool:
        return overlaps(one.opinion, gold.opinion) or (
            has_gold_phrases(one) and overlaps(one.aspect, gold.aspect)
        )

    tests: dict[str, Callable[[CharTriplet, CharTriplet], bool]] = {
        "wrong sentiment": lambda one, gold: one[:2] == gold[:2],
        "wrong edge": both_overlap,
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
        spans = [span for side in sides if side for span in side[:2]]
        spans += [s for s in sentences if any(overlaps(s, span) for span in spans)]
        found, right = (
            t and (text[slice(*t.aspect)], text[slice(*t.opinion)], t.sentiment) for t in sides
        )
        yield Mistake(kind, text[min(spans)[0] : max(end for _, end in spans)], found, right)
