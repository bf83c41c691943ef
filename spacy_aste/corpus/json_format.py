"""Our JSON Lines, as `extract` writes them, and the checks that all JSON formats share."""

from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from ..triplet import CharTriplet
from .records import BadRecord, Record, read_sentiment

Shape = TypeVar("Shape", bound=BaseModel)


def parse_json_record(data: dict[str, Any]) -> Record:
    text, triplets = data.get("text"), data.get("triplets")
    if not isinstance(text, str):
        raise BadRecord('"text" is missing, or is not a string')
    if not isinstance(triplets, list) or not all(isinstance(item, dict) for item in triplets):
        raise BadRecord('"triplets" is missing, or is not a list of objects')
    return Record(
        text,
        [
            CharTriplet.of(
                None if _is_unnamed(item) else _span(text, item, "aspect"),
                _span(text, item, "opinion"),
                read_sentiment(item.get("sentiment")),
            )
            for item in triplets
        ],
    )


def _is_unnamed(item: dict[str, Any]) -> bool:
    """The aspect must be given as empty, so that a misspelt field is an error and no triplet."""
    if "aspect" not in item and item.get("aspect_start") is None:
        return False
    return item.get("aspect") in ("", None) and item.get("aspect_start") == item.get("aspect_end")


def _span(text: str, item: dict[str, Any], role: str) -> tuple[int, int]:
    phrase, start, end = item.get(role), item.get(f"{role}_start"), item.get(f"{role}_end")
    if start is None and end is None and isinstance(phrase, str) and phrase:
        # Whoever adds a triplet by hand should not have to count characters.
        if text.count(phrase) != 1:
            raise BadRecord(
                f"the {role} {phrase!r} is in the text {text.count(phrase)} times; "
                f'give "{role}_start" and "{role}_end"'
            )
        start, end = text.index(phrase), text.index(phrase) + len(phrase)
    if start is None and end is None:
        raise BadRecord(f'a triplet has no "{role}"')
    if type(start) is not int or type(end) is not int:
        raise BadRecord(f'"{role}_start" and "{role}_end" must be whole numbers')
    span = trim_span(text, start, end)
    if phrase is not None and phrase != text[start:end]:
        raise BadRecord(
            f"the {role} is {phrase!r}, but the text at {start}..{end} is {text[start:end]!r}"
        )
    return span


def trim_span(text: str, start: int, end: int) -> tuple[int, int]:
    """Check character offsets, and leave out the white space that a selection often takes along."""
    phrase = text[start:end]
    if not 0 <= start < end <= len(text) or phrase.isspace():
        raise BadRecord(f"the offsets {start}..{end} mark no phrase in the {len(text)} characters")
    return end - len(phrase.lstrip()), start + len(phrase.rstrip())


def validate(shape: type[Shape], data: dict[str, Any], *, tool: str) -> Shape:
    try:
        return shape.model_validate(data)
    except ValidationError as error:
        problem = error.errors()[0]
        place = ".".join(map(str, problem["loc"]))
        raise BadRecord(f'not as {tool} writes it: "{place}": {problem["msg"].lower()}') from None
