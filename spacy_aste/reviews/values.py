"""A cell's value in the forms that every format can hold."""

import base64
import datetime
import json
import math
from typing import Any


def to_json_value(value: Any) -> Any:
    if isinstance(value, float) and not math.isfinite(value):
        return None if math.isnan(value) else str(value)
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, dict):
        return {key: to_json_value(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [to_json_value(item) for item in value]
    if isinstance(value, datetime.date | datetime.time):
        return value.isoformat()
    return base64.b64encode(value).decode() if isinstance(value, bytes) else str(value)


def to_text(value: Any) -> str:
    # Nearly every cell is one of these, and an encoder would take ten times as long.
    if type(value) in (str, int) or (type(value) is float and math.isfinite(value)):
        return str(value)
    plain = to_json_value(value)
    if plain is None or isinstance(plain, str):
        return plain or ""
    return json.dumps(plain, ensure_ascii=False)


def without_half_characters(text: str) -> str:
    """JSON can carry half an emoji, and little else can. One character stands in for it."""
    return text if text.isascii() else text.encode(errors="replace").decode()
