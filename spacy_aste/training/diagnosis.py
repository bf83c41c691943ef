"""Look inside a trained head: how each stage does, and the aspect-opinion space."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import torch
from spacy.language import Language
from spacy.scorer import PRFScore

from ..corpus.records import Record
from ..encoders.batches import read_passages
from ..errors import AsteError
from ..heads.pair_search import PairSearchHead
from ..pipeline.loading import find_extractor
from .evaluation import predict_examples


@torch.no_grad()
def score_stages(nlp: Language, records: Sequence[Record]) -> dict[str, dict[str, float]]:
    """Each stage against the gold that the stages before it let through.

    spans: the aspects proposed. pairs: the pairs proposed. validity: the pairs kept.
    sentiment: the labels of the gold pairs that were kept.
    """
    network, examples = find_extractor(nlp).network, predict_examples(nlp, records)
    passages = read_passages([record.text for record in records], network.encoder.tokenizer)
    aspects: set[Any] = set()
    pairs: set[Any] = set()
    for indices, batch in network.encode([example.predicted for example in examples], passages):
        proposed = network.head.propose(batch)
        for sentence, *spans in proposed.aspects:
            doc, window = passages[indices[sentence]][:2]
            aspects.add((doc, *map(window.characters, spans)))
        for sentence, *spans in proposed.pairs:
            doc, window = passages[indices[sentence]][:2]
            pairs.add((doc, *map(window.characters, spans)))

    gold = {(i, *triplet) for i, record in enumerate(records) for triplet in record.triplets}
    found = {
        (i, *t)
        for i, example in enumerate(examples)
        for t in Record.from_doc(example.predicted).triplets
    }
    gold_pairs, kept = {t[:3] for t in gold}, {t[:3] for t in found}
    stages: dict[str, tuple[set[Any], set[Any]]] = {
        "spans": (aspects, {t[:2] for t in gold}),
        "pairs": (pairs, {pair for pair in gold_pairs if pair[:2] in aspects}),
        "validity": (kept, gold_pairs & pairs),
        "sentiment": (
            {t for t in found if t[:3] in gold_pairs},
            {t for t in gold if t[:3] in kept},
        ),
    }
    scores = {name: PRFScore() for name in stages}
    for name, (ours, right) in stages.items():
        scores[name].score_set(ours, right)
    return {name: score.to_dict() for name, score in scores.items()}


class SpacePoint(NamedTuple):
    phrase: str
    role: str
    x: float
    y: float
    is_predicted: bool


@torch.no_grad()
def project_space(nlp: Language, sentence: str) -> list[SpacePoint]:
    """The first two principal components of a sentence's aspect and opinion vectors."""
    network, doc = find_extractor(nlp).network, nlp(sentence)
    if not isinstance(head := network.head, PairSearchHead):
        raise AsteError("Only aste_transformer has an aspect-opinion space.")
    passages = read_passages([sentence], network.encoder.tokenizer)
    if len(passages) != 1:
        raise AsteError("The aspect-opinion space is drawn for one sentence of at least two words.")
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
            described.append((sentence[start:end], role, (start, end) in predicted))
    centred = torch.cat(vectors) - torch.cat(vectors).mean(0)
    flat = centred @ torch.linalg.svd(centred, full_matrices=False).Vh[:2].T
    return [
        SpacePoint(phrase, role, x, y, is_predicted)
        for (phrase, role, is_predicted), (x, y) in zip(described, flat.tolist(), strict=True)
    ]
