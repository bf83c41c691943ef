"""Score a pipeline on gold records, as users meet it: from raw text, through `nlp.pipe`."""

from collections.abc import Sequence
from typing import Any

from spacy.language import Language
from spacy.training import Example

from ..corpus.records import Record
from ..pipeline.loading import find_extractor
from ..pipeline.scoring import score_triplets
from .mistakes import both_overlap, find_mistakes


def predict_examples(nlp: Language, records: Sequence[Record]) -> list[Example]:
    references = [record.to_doc(nlp) for record in records]
    predicted = nlp.pipe(record.text for record in records)
    return [Example(doc, gold) for doc, gold in zip(predicted, references, strict=True)]


def evaluate_records(
    nlp: Language, records: Sequence[Record], *, mistakes: bool = False
) -> dict[str, Any]:
    """The scorer's figures, the number of texts, and how many of them the model was trained on."""
    seen, examples = find_extractor(nlp).network.seen, predict_examples(nlp, records)
    scores = {
        **score_triplets(examples),
        "texts": len(records),
        "texts_seen_in_training": sum(record.text in seen for record in records),
    }
    if mistakes:
        scores["mistakes"] = [
            mistake._asdict()
            for record, example in zip(records, examples, strict=True)
            for mistake in find_mistakes(record, Record.from_doc(example.predicted).triplets)
        ]
    return scores


def overlap_f1(nlp: Language, records: Sequence[Record]) -> float:
    """For gold with other span edges: both spans need only overlap. Each gold one matches once."""
    right = total = 0
    for record, doc in zip(records, nlp.pipe(record.text for record in records), strict=True):
        found, gold = Record.from_doc(doc).triplets, list(dict.fromkeys(record.triplets))
        total += len(found) + len(gold)
        for triplet in found:
            matches = (
                g for g in gold if both_overlap(triplet, g) and triplet.sentiment == g.sentiment
            )
            if match := next(matches, None):
                gold.remove(match)
                right += 1
    return 2 * right / total
