"""Precision, recall and F1, by exact character offsets against all of the gold."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from itertools import accumulate
from typing import Any

from spacy.scorer import PRFScore
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import registry

Key = tuple[tuple[int, int], tuple[int, int], str | None]

_PARTS: dict[str, Callable[[Key], Hashable]] = {
    "triplets": lambda key: key,
    "pairs": lambda key: key[:2],
    "aspects": lambda key: key[0],
    "opinions": lambda key: key[1],
}


def score_triplets(examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
    """Micro scores, named so that `spacy evaluate --spans-key triplets` prints them."""
    totals = {part: PRFScore() for part in _PARTS}
    by_label: dict[str, PRFScore] = defaultdict(PRFScore)
    for example in examples:
        predicted, gold = triplet_keys(example)
        found = set(predicted)
        for part, select in _PARTS.items():
            totals[part].score_set(set(map(select, found)), set(map(select, gold)))
        for label in {key[2] for key in found | gold if key[2] is not None}:
            by_label[label].score_set(
                *({k for k in keys if k[2] == label} for keys in (found, gold))
            )
    scores: dict[str, Any] = {
        f"spans_{part}_{name}": value
        for part, total in totals.items()
        for name, value in total.to_dict().items()
    }
    scores["spans_triplets_per_type"] = {k: by_label[k].to_dict() for k in sorted(by_label)}
    return scores


def triplet_keys(example: Example) -> tuple[dict[Key, float], set[Key]]:
    """The predicted triplets with their scores, and the gold ones. Equal keys are a match."""
    # spaCy lets the two sides of an Example differ in white space.
    respaced = example.predicted.text != example.reference.text
    found, gold = _keys(example.predicted, respaced), set(_keys(example.reference, respaced))
    # A gold pair without a sentiment is matched by any.
    bare = {key[:2] for key in gold if key[2] is None}
    return {(*k[:2], None) if k[:2] in bare else k: score for k, score in found.items()}, gold


def _keys(doc: Doc, ignore_spaces: bool) -> dict[Key, float]:
    keys: dict[Key, float] = {
        (t.aspect_offsets, t.opinion_offsets, t.sentiment): t.score for t in doc._.triplets
    }
    if not ignore_spaces:
        return keys
    at = [0, *accumulate(not character.isspace() for character in doc.text)]
    return {
        ((at[a[0]], at[a[1]]), (at[o[0]], at[o[1]]), label): score
        for (a, o, label), score in keys.items()
    }


@registry.scorers("spacy-aste.triplet_scorer.v1")
def make_triplet_scorer() -> Callable[..., dict[str, Any]]:
    return score_triplets
