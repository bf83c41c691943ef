"""Precision, recall and F1, by exact character offsets against all of the gold."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import accumulate
from typing import Any

from spacy.scorer import PRFScore
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import registry

from ..triplet import CharTriplet

# The triplets of each text.
ByText = Sequence[Sequence[CharTriplet]]

# What each score compares, or None for a triplet that it passes over.
_PARTS: dict[str, Callable[[CharTriplet], Hashable]] = {
    "triplets": lambda triplet: triplet,
    "named": lambda triplet: triplet if triplet.has_aspect else None,
    "unnamed": lambda triplet: None if triplet.has_aspect else triplet,
    "pairs": lambda triplet: triplet.pair,
    "aspects": lambda triplet: triplet.aspect if triplet.has_aspect else None,
    "opinions": lambda triplet: triplet.opinion,
}


def names_every_aspect(gold: ByText) -> bool:
    """Whether the gold is of the kind that marks an opinion only where its aspect is named."""
    return any(gold) and all(triplet.has_aspect for triplets in gold for triplet in triplets)


def judgeable(found: ByText, gold: ByText) -> ByText:
    """The predictions, less those without an aspect if the gold says nothing about that kind."""
    if not names_every_aspect(gold):
        return found
    return [[triplet for triplet in triplets if triplet.has_aspect] for triplets in found]


def accepted_sentiments(found: CharTriplet) -> tuple[str | None, ...]:
    """The gold sentiments that a prediction matches. A gold pair without one is matched by any."""
    return found.sentiment, None


def exact_keys(
    found: Iterable[CharTriplet], gold: Iterable[CharTriplet]
) -> tuple[set[CharTriplet], set[CharTriplet]]:
    """One text's predictions and gold, in a form in which those that match are equal."""
    right = {triplet._replace(score=1.0) for triplet in gold}

    def key(triplet: CharTriplet) -> CharTriplet:
        forms = [triplet._replace(sentiment=s, score=1.0) for s in accepted_sentiments(triplet)]
        return next((form for form in forms if form in right), forms[0])

    return set(map(key, found)), right


def exact_scores(found: ByText, gold: ByText) -> dict[str, Any]:
    """Micro scores, named so that `spacy evaluate --spans-key triplets` prints them.

    found: Each text's predictions. All of them count, so callers first choose the `judgeable`.
    gold: Each text's gold.
    """
    totals = {part: PRFScore() for part in _PARTS}
    by_label: dict[str, PRFScore] = defaultdict(PRFScore)
    for text in zip(found, gold, strict=True):
        sides = exact_keys(*text)
        for part, select in _PARTS.items():
            totals[part].score_set(*(set(map(select, side)) - {None} for side in sides))
        for label in {t.sentiment for side in sides for t in side if t.sentiment is not None}:
            by_label[label].score_set(*({t for t in s if t.sentiment == label} for s in sides))
    scores: dict[str, Any] = {
        f"spans_{part}_{name}": value
        for part, total in totals.items()
        for name, value in total.to_dict().items()
    }
    scores["spans_triplets_per_type"] = {k: by_label[k].to_dict() for k in sorted(by_label)}
    return scores


def score_triplets(examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
    """The scorer of both components: `score_judgeable` on Examples."""
    found, gold = [], []
    for example in examples:
        # spaCy lets the two sides of an Example differ in white space.
        respaced = example.predicted.text != example.reference.text
        found.append(_read_triplets(example.predicted, ignore_spaces=respaced))
        gold.append(_read_triplets(example.reference, ignore_spaces=respaced))
    return score_judgeable(found, gold)


def score_judgeable(found: ByText, gold: ByText) -> dict[str, Any]:
    """The `exact_scores` of the predictions that the gold can judge, and how many it cannot."""
    judged = judgeable(found, gold)
    left_out = sum(map(len, found)) - sum(map(len, judged))
    return exact_scores(judged, gold) | {"unnamed_left_out": left_out}


def _read_triplets(doc: Doc, *, ignore_spaces: bool) -> list[CharTriplet]:
    triplets = [triplet.record for triplet in doc._.triplets]
    if not ignore_spaces:
        return triplets
    at = [0, *accumulate(not character.isspace() for character in doc.text)]
    return [
        CharTriplet.of(
            (at[t.aspect.start], at[t.aspect.end]),
            (at[t.opinion.start], at[t.opinion.end]),
            t.sentiment,
        )
        for t in triplets
    ]


@registry.scorers("spacy-aste.triplet_scorer.v1")
def make_triplet_scorer() -> Callable[..., dict[str, Any]]:
    return score_triplets
