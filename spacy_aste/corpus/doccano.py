"""doccano's JSONL export of a project with relations."""

from collections.abc import Hashable
from typing import Any

from pydantic import BaseModel

from .json_format import trim_span, validate
from .records import BadRecord
from .relations import Hints, Marked, Markup, OffsetUnit, Relation, from_utf16


class _Entity(BaseModel):
    id: int | str
    label: str
    start_offset: int
    end_offset: int


class _Relation(BaseModel):
    from_id: int | str
    to_id: int | str
    type: str | None = None


class _Example(BaseModel):
    text: Any
    entities: list[_Entity]
    relations: list[_Relation]


def parse_doccano(data: dict[str, Any], hints: Hints) -> Markup:
    """One line of the export. `hints` may say what its offsets count."""
    example = validate(_Example, data, tool="doccano")
    if not isinstance(text := example.text, str):
        raise BadRecord('"text" is not a string')
    offsets = _in_characters(
        text, [(e.start_offset, e.end_offset) for e in example.entities], hints.offsets
    )
    spans: dict[Hashable, Marked] = {
        entity.id: Marked(trim_span(text, *span), entity.label)
        for entity, span in zip(example.entities, offsets, strict=True)
    }
    return Markup(text, spans, [Relation(r.from_id, r.to_id, r.type) for r in example.relations])


def _in_characters(
    text: str, given: list[tuple[int, int]], unit: OffsetUnit | None
) -> list[tuple[int, int]]:
    """doccano's editor counts in UTF-16, but keeps imported labels as they were counted."""
    converted = [(from_utf16(text, start), from_utf16(text, end)) for start, end in given]
    if unit or converted == given:
        return given if unit is OffsetUnit.CHARACTERS else converted
    for reading in (converted, given):
        if all(_is_between_words(text, offset) for span in reading for offset in span):
            return reading
    raise BadRecord(
        "the spans after an emoji cut through words, however they are counted. "
        "Give --offsets utf-16 or --offsets characters to convert, train or evaluate"
    )


def _is_between_words(text: str, offset: int) -> bool:
    return offset in (0, len(text)) or (
        offset < len(text) and not text[offset - 1 : offset + 1].isalnum()
    )
