"""Label Studio's JSON export of a project with `Labels` and `Relations`."""

import re
from collections.abc import Hashable
from typing import Any

from pydantic import BaseModel

from .json_format import trim_span, validate
from .records import BadRecord, LeftOut
from .relations import Hints, Marked, Markup, Relation


class Unlabelled(Exception):
    """A task without a submitted annotation, which is no example of a text without triplets."""


class _Value(BaseModel):
    start: int | None = None
    end: int | None = None
    text: Any = None
    labels: list[str] = []


class _Result(BaseModel):
    type: str
    id: str | int | None = None
    value: dict[str, Any] = {}
    from_id: str | int | None = None
    to_id: str | int | None = None
    labels: list[str] | None = None


class _Annotation(BaseModel):
    result: list[_Result] = []
    was_cancelled: bool = False
    ground_truth: bool = False
    updated_at: str | None = None


class _Task(BaseModel):
    data: dict[str, Any]
    annotations: list[_Annotation] = []


def parse_label_studio(data: dict[str, Any], hints: Hints) -> Markup:
    """One task of the export. Of several annotations, the ground truth counts, or the latest."""
    task = validate(_Task, data, tool="Label Studio")
    text = _find_text(task.data, hints.text_field)
    submitted = [annotation for annotation in task.annotations if not annotation.was_cancelled]
    if not submitted:
        raise Unlabelled(text)
    *others, chosen = sorted(submitted, key=lambda a: (a.ground_truth, a.updated_at or ""))
    choices = {
        result.id: " ".join(map(str, result.value.get("choices", [])))
        for result in chosen.result
        if result.type == "choices"
    }
    spans: dict[Hashable, Marked] = {}
    for result in chosen.result:
        if result.type == "labels":
            value = validate(_Value, result.value, tool="Label Studio")
            label, choice = " ".join(value.labels), choices.get(result.id, "")
            spans[result.id] = Marked(_locate(text, value), label, choice)
    relations = [
        Relation(result.from_id, result.to_id, label)
        for result in chosen.result
        if result.type == "relation"
        for label in result.labels or [""]
    ]
    earlier = [LeftOut("an earlier annotation of the same task", text) for _ in others]
    return Markup(text, spans, relations, earlier)


def _find_text(data: dict[str, Any], field: str | None) -> str:
    fields = [name for name, value in data.items() if isinstance(value, str)]
    field = field or (fields[0] if len(fields) == 1 else "text")
    if field not in fields:
        raise BadRecord(
            f"the task has no text in {field!r}. Give --text-field, one of {fields}, to convert, "
            "train or evaluate"
        )
    return data[field]


def _locate(text: str, value: _Value) -> tuple[int, int]:
    """After emoji or Windows line ends, some versions shift a span, but they keep its words."""
    if value.start is None or value.end is None:
        raise BadRecord('a span has no "start" and "end"')
    start, phrase = value.start, value.text
    if isinstance(phrase, str) and phrase.strip() and phrase != text[start : value.end]:
        pattern = r"\s+".join(map(re.escape, phrase.replace("\\n", " ").split()))
        found = [match.span() for match in re.finditer(pattern, text)]
        if not found:
            raise BadRecord(
                f"the span {phrase!r} is not in the text; --text-field names the field that was "
                "labelled"
            )
        return min(found, key=lambda span: abs(span[0] - start))
    return trim_span(text, start, value.end)
