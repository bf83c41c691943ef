"""Keep what a model knew while it learns from a little gold, by rehearsing its own answers."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from spacy.language import Language

from ..architectures.network import BUNDLED, named_labels
from ..corpus.records import Record
from ..heads.base import overlaps
from ..pipeline.loading import find_extractor
from ..pipeline.scoring import names_every_aspect
from ..triplet import CharTriplet
from .evaluation import gold_of, predict
from .overlap_scores import aspects_overlap, overlapping_opinions

_JOINTS = (", but ", " and ", ", although ", ", ")
# The score from which a model's reading of a phrase shows where it would put the edges.
_EDGE_SCORE = 0.1


@dataclass
class Rehearsal:
    """What the starting model said, under the labels of the user's gold."""

    sentences: list[Record] = field(default_factory=list)
    # By text of the gold: the opinions without an aspect, where the gold does not mark that kind.
    unnamed: dict[str, list[CharTriplet]] = field(default_factory=dict)

    def complete(self, record: Record) -> Record:
        """The gold with its text's unnamed aspects, so that it does not teach silence on them."""
        phrases = [phrase for triplet in record.triplets for phrase in triplet.pair]
        added = [
            triplet
            for triplet in self.unnamed.get(record.text, ())
            if not any(overlaps(triplet.opinion, phrase) for phrase in phrases)
        ]
        return Record(record.text, record.triplets + added)


def plan_rehearsal(nlp: Language, gold: Sequence[Record], labels: Sequence[str]) -> Rehearsal:
    """Have the starting model label our own sentences, and the text of the gold.

    Gold with quite other labels sets another task, for which there is nothing to rehearse.

    nlp: The pipeline before any training.
    gold: The user's training texts.
    labels: The labels that the new model will have.
    """
    network = find_extractor(nlp).network
    renamed = _rename_labels(network.labels, labels)
    if not renamed:
        return Rehearsal()

    def rename(triplets: Sequence[CharTriplet]) -> list[CharTriplet]:
        known = (triplet for triplet in triplets if triplet.sentiment in renamed)
        return [triplet._replace(sentiment=renamed[triplet.sentiment]) for triplet in known]

    rehearsal = Rehearsal()
    # The multilingual model has one set of weights, so English sentences serve every language.
    if nlp.lang == "en" or network.settings.name == BUNDLED:
        own = _own_sentences()
        rehearsal.sentences = [
            Record(record.text, rename(found))
            for record, found in zip(own, predict(nlp, own), strict=True)
            if len(rename(found)) == len(found)
        ]
    if network.head.finds_unnamed and names_every_aspect(gold_of(gold)):
        rehearsal.unnamed = {
            record.text: [triplet for triplet in rename(found) if not triplet.has_aspect]
            for record, found in zip(gold, predict(nlp, gold), strict=True)
        }
    return rehearsal


def _rename_labels(old: Sequence[str], new: Sequence[str]) -> dict[str | None, str | None]:
    """What each old label is now. "positive" has no one heir beside "very positive", so is None."""
    if not old or not new:
        return dict.fromkeys([*old, None])
    heirs = {label: [name for name in new if label in named_labels(name, old)] for label in old}
    return {label: None if names[1:] else names[0] for label, names in heirs.items() if names}


def _own_sentences() -> list[Record]:
    """Reviews often join two thoughts, so each sentence also comes joined to another."""
    lines = Path(__file__).with_suffix(".txt").read_text(encoding="utf-8").splitlines()
    rng = random.Random(0)
    clauses = [line for line in lines if line.startswith(("The ", "It ", "We ", "They ", "Our "))]
    joined = [
        line.removesuffix(".") + rng.choice(_JOINTS) + other[0].lower() + other[1:]
        for line, other in zip(lines, rng.choices(clauses, k=len(lines)), strict=True)
        if line.endswith(".")
    ]
    return [Record(text, []) for text in lines + joined]


def adopt_edges(nlp: Language, records: Sequence[Record]) -> list[Record]:
    """Cut the phrases as a model that has seen the gold cuts them, so old edges are not rehearsed.

    nlp: A pipeline that was trained briefly on the gold alone.
    records: Sentences with the starting model's triplets. Which there are does not change.
    """
    changed = []
    for record, found in zip(records, predict(nlp, records, threshold=_EDGE_SCORE), strict=True):
        edges = {old: old for old in record.triplets}
        matches = overlapping_opinions(record.triplets, found)
        for old, new in sorted(matches, key=lambda match: match[1].score):
            if aspects_overlap(old, new):
                edges[old] = old._replace(aspect=new.aspect, opinion=new.opinion)
        changed.append(Record(record.text, list(edges.values())))
    return changed
