"""Look inside a trained head: how each stage does, and the aspect-opinion space."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from spacy.language import Language
from spacy.scorer import PRFScore

from ..corpus.records import Record
from ..encoders.batches import read_passages
from ..errors import AsteError
from ..heads.pair_search import PairSearchHead
from ..pipeline.loading import find_extractor
from ..pipeline.scoring import ByText, exact_keys, judgeable
from ..text.windows import Range
from ..triplet import CharTriplet
from .evaluation import gold_of, predict


@torch.no_grad()
def score_stages(nlp: Language, records: Sequence[Record]) -> dict[str, dict[str, float]]:
    """Score each stage against the gold that the stages before it let through.

    spans: the named aspects proposed. pairs: the pairs proposed. validity: the pairs kept.
    sentiment: the labels of the gold pairs that were kept.

    nlp: The pipeline to look into.
    records: The gold. If it names every aspect, pairs without one are left out.
    """
    gold = gold_of(records)
    found = judgeable(predict(nlp, records), gold)
    aspects, candidates = _propose(nlp, records)
    scores = {name: PRFScore() for name in ("spans", "pairs", "validity", "sentiment")}
    for i, proposed in enumerate(judgeable(candidates, gold)):
        ours, right = exact_keys(found[i], gold[i])
        pairs, kept, gold_pairs = ({t.pair for t in side} for side in (proposed, ours, right))
        reachable = {t.pair for t in right if not t.has_aspect or t.aspect in aspects[i]}
        scores["spans"].score_set(aspects[i], {t.aspect for t in right if t.has_aspect})
        scores["pairs"].score_set(pairs, reachable)
        scores["validity"].score_set(kept, gold_pairs & pairs)
        scores["sentiment"].score_set(
            {t for t in ours if t.pair in gold_pairs}, {t for t in right if t.pair in kept}
        )
    return {name: score.to_dict() for name, score in scores.items()}


def _propose(nlp: Language, records: Sequence[Record]) -> tuple[list[set[Range]], ByText]:
    """Each text's candidates: the named aspects, and the pairs."""
    network, texts = find_extractor(nlp).network, [record.text for record in records]
    passages = read_passages(texts, network.encoder.tokenizer)
    aspects: list[set[Range]] = [set() for _ in texts]
    pairs: list[list[CharTriplet]] = [[] for _ in texts]
    # A head that reads the dependency graph needs the earlier components' annotations.
    docs = list(nlp.pipe(texts, disable=[find_extractor(nlp).name]))
    for indices, batch in network.encode(docs, passages):
        proposed = network.head.propose(batch)
        for sentence, (start, end) in proposed.aspects:
            passage = passages[indices[sentence]]
            if start < end:
                aspects[passage.doc].add(passage.window.characters((start, end)))
        for sentence, aspect, opinion in proposed.pairs:
            passage = passages[indices[sentence]]
            place = passage.window.characters
            pairs[passage.doc].append(CharTriplet.of(place(aspect), place(opinion), None))
    return aspects, pairs


class SpacePoint(NamedTuple):
    phrase: str
    role: str
    x: float
    y: float
    is_predicted: bool


@torch.no_grad()
def project_space(nlp: Language, sentence: str) -> list[SpacePoint]:
    """The first two principal components of a sentence's aspect and opinion vectors.

    nlp: A pipeline with aste_transformer.
    sentence: One sentence, whose candidate phrases become the points.
    """
    network, doc = find_extractor(nlp).network, nlp(sentence)
    if not isinstance(head := network.head, PairSearchHead):
        raise AsteError("Only aste_transformer has an aspect-opinion space.")
    passages = read_passages([sentence], network.encoder.tokenizer)
    if len(passages) != 1:
        raise AsteError("The aspect-opinion space is drawn for exactly one sentence.")
    [(_, batch)] = network.encode([doc], passages)
    found = head.find_candidates(batch)
    embedded = head.search.embed(found.aspect_vectors, found.opinion_vectors)
    described, vectors = [], []
    for role, spans, role_vectors in zip(
        ("aspect", "opinion"), (found.aspects, found.opinions), embedded, strict=True
    ):
        predicted = {getattr(triplet, f"{role}_offsets") for triplet in doc._.triplets}
        vectors.append(role_vectors[spans.mask])
        for words in zip(
            spans.starts[spans.mask].tolist(), spans.ends[spans.mask].tolist(), strict=True
        ):
            start, end = passages[0].window.characters(words)
            if start < end:
                described.append((sentence[start:end], role, (start, end) in predicted))
            else:
                described.append(("(no aspect)", role, any(not t.aspect for t in doc._.triplets)))
    centred = torch.cat(vectors) - torch.cat(vectors).mean(0)
    flat = centred @ torch.linalg.svd(centred, full_matrices=False).Vh[:2].T
    return [
        SpacePoint(phrase, role, x, y, is_predicted)
        for (phrase, role, is_predicted), (x, y) in zip(described, flat.tolist(), strict=True)
    ]
