"""Predictions as tasks for doccano and Label Studio, so that people correct them."""

from collections.abc import Iterable, Iterator
from itertools import count
from typing import Any, NamedTuple

from ...corpus.relations import ASPECT, OPINION, to_utf16
from .layout import Layout, Result

# A relation must have a label, which a model of bare pairs does not give.
_BARE_PAIR = "pair"


class _Span(NamedTuple):
    start: int
    end: int
    role: str


def doccano_tasks(layout: Layout, results: Iterable[Result]) -> Iterator[dict[str, Any]]:
    numbers = count(1)  # doccano looks a span's id up across the file, not within its text.
    for result in results:
        spans, relations = _number_spans(result, numbers)
        entities = [
            {
                "id": number,
                "label": role,
                "start_offset": to_utf16(result.text, start),
                "end_offset": to_utf16(result.text, end),
            }
            for (start, end, role), number in spans.items()
        ]
        links = [{"from_id": a, "to_id": o, "type": label} for a, o, label in relations]
        yield layout.record(result, ["entities", "relations", "triplets"]) | {
            "entities": entities,
            "relations": links,
        }


def label_studio_tasks(layout: Layout, results: Iterable[Result]) -> Iterator[dict[str, Any]]:
    for result in results:
        spans, relations = _number_spans(result, count(1))
        regions = [
            {
                "id": f"span{number}",
                "type": "labels",
                "from_name": "label",
                "to_name": "text",
                "value": {
                    "start": start,
                    "end": end,
                    "text": result.text[start:end],
                    "labels": [role],
                },
            }
            for (start, end, role), number in spans.items()
        ]
        links = [
            {
                "type": "relation",
                "from_id": f"span{a}",
                "to_id": f"span{o}",
                "direction": "right",
                "labels": [label],
            }
            for a, o, label in relations
        ]
        prediction = {"model_version": "spacy-aste", "result": [*regions, *links]}
        yield {"data": layout.record(result), "predictions": [prediction]}


def _number_spans(
    result: Result, numbers: Iterator[int]
) -> tuple[dict[_Span, int], list[tuple[int, int, str]]]:
    """Each phrase once, and the triplets as (aspect's number, opinion's number, label)."""
    spans: dict[_Span, int] = {}
    relations = []
    for triplet in result.triplets:
        aspect, opinion = (
            _Span(triplet[f"{role}_start"], triplet[f"{role}_end"], role)
            for role in (ASPECT, OPINION)
        )
        if aspect.start == aspect.end:
            # With no aspect there is no relation, so the span's own label holds the sentiment.
            label = "_".join(filter(None, [OPINION, triplet["sentiment"]]))
            spans.setdefault(opinion._replace(role=label), next(numbers))
            continue
        spans |= {span: next(numbers) for span in (aspect, opinion) if span not in spans}
        relations.append((spans[aspect], spans[opinion], triplet["sentiment"] or _BARE_PAIR))
    return spans, relations
