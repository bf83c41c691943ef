"""The ASTE-Data-V2 format, `tokens####[([aspect], [opinion], 'POS')]`, and its variants.

The Polish sets put empty `####` fields before the triplets. DMASTE puts a field after them, gives a
span as [first, last], and an unnamed aspect as [-1].
"""

import re

from ..triplet import CharTriplet
from .records import BadRecord, LeftOut, Record, read_sentiment

_UNNAMED = "-1"
_INDICES = r"\[\s*(-?\d{1,9}(?:\s*,\s*\d{1,9})*)\s*\]"
_LABEL = r"""(?:\s*,\s*['"‘’“”]([^'"’”]*)['"’”])?"""
_TRIPLET = re.compile(rf"[(\[]\s*{_INDICES}\s*,\s*{_INDICES}{_LABEL}\s*[)\]]")


def parse_aste_line(line: str) -> Record:
    text, *fields = re.split("####(?!#)", line)
    fields = [field.strip() for field in fields if field.strip()]
    if not fields:
        raise BadRecord("expected the text, then ####, then a list of triplets")
    if not re.fullmatch(r"\[[\s,]*\]", _TRIPLET.sub("", fields[0])):
        raise BadRecord(f"expected triplets like [([1], [3, 4], 'POS')], not {fields[0][:80]}")
    triplets, left_out = [], []
    for aspect, opinion, label in _TRIPLET.findall(fields[0]):
        if opinion == _UNNAMED:
            left_out.append(LeftOut("a triplet without an opinion", text.strip()))
        else:
            named = None if aspect == _UNNAMED else _span(aspect)
            triplets.append(CharTriplet.of(named, _span(opinion), read_sentiment(label)))
    record = Record.from_tokens(text.split(), triplets)
    record.left_out = left_out
    return record


def _span(indices: str) -> tuple[int, int]:
    numbers = [int(number) for number in indices.split(",")]
    if numbers[-1] < numbers[0]:
        raise BadRecord(f"the tokens [{indices}] are not in order")
    if len(numbers) > 2 and numbers != list(range(numbers[0], numbers[0] + len(numbers))):
        raise BadRecord(f"the tokens [{indices}] are not consecutive")
    return numbers[0], numbers[-1] + 1
