"""Score a pipeline on gold records, as users meet it: from raw text, through `nlp.pipe`."""

from collections.abc import Sequence
from typing import Any

from spacy.language import Language
from spacy.training import Example

from ..corpus.records import Record
from ..pipeline.loading import find_extractor
from ..scoring import score_triplets


def predict_examples(nlp: Language, records: Sequence[Record]) -> list[Example]:
    references = [record.to_doc(nlp) for record in records]
    predicted = nlp.pipe(record.text for record in records)
    return [Example(doc, gold) for doc, gold in zip(predicted, references, strict=True)]


def evaluate_records(nlp: Language, records: Sequence[Record]) -> dict[str, Any]:
    """The scorer's figures, the number of texts, and how many of them the model was trained on."""
    seen = find_extractor(nlp).network.seen
    return {
        **score_triplets(predict_examples(nlp, records)),
        "texts": len(records),
        "texts_seen_in_training": sum(record.text in seen for record in records),
    }
