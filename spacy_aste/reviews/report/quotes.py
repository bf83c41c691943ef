"""Short quotes from reviews, cut so that a page can mark their spans."""

import re
from typing import Any

_CONTEXT = 70
_SENTENCE_END = re.compile(r"[.!?]+(?=\s|[A-Z]|$)|\n|<br\s*/?>")

# Pieces of text, each with its role: "aspect", "opinion" or "".
Quote = list[tuple[str, str]]


def make_quote(text: str, triplet: dict[str, Any]) -> Quote:
    spans = sorted(
        (triplet[f"{role}_start"], triplet[f"{role}_end"], role) for role in ("aspect", "opinion")
    )
    start, end = spans[0][0], max(span[1] for span in spans)
    *earlier, before = _SENTENCE_END.split(text[max(0, start - _CONTEXT) : start])
    if start > _CONTEXT and not earlier:
        before = "…" + before.partition(" ")[2]
    after = text[end : end + _CONTEXT]
    if stop := _SENTENCE_END.search(after):
        after = after[: stop.end() if stop[0][0] in ".!?" else stop.start()]
    elif end + _CONTEXT < len(text):
        after = after.rpartition(" ")[0] + "…"
    pieces = [(before.lstrip(), "")]
    for span_start, span_end, role in spans:
        pieces += [
            (shorten(text[start:span_start]), ""),
            (shorten(text[max(start, span_start) : span_end]), role),
        ]
        start = max(start, span_end)
    return [piece for piece in [*pieces, (after.rstrip(), "")] if piece[0]]


def shorten(text: str, limit: int = 300) -> str:
    return text if len(text) <= limit else f"{text[: limit // 2]} … {text[-limit // 2 :]}"
