"""Draw a Doc's triplets, in the manner of displaCy."""

import unicodedata
from bisect import bisect_right
from collections import defaultdict
from html import escape
from itertools import accumulate, pairwise

from spacy.tokens import Doc

from ..text.words import split_sentences
from ..triplet import Offsets, Triplet

_COLOURS = {"positive": "#0f766e", "negative": "#c2410c"}
_OTHER_COLOUR = "#586174"
# In pixels. Text is stretched to this width for each cell, so arcs meet their words.
_CHARACTER, _LEVEL, _LINE = 9, 22, 24
_LABEL_CHARACTER = 7


class Html(str):
    """A string that a notebook shows as HTML."""

    def _repr_html_(self) -> str:
        return str(self)


def render(doc: Doc) -> Html:
    """Each sentence with its phrases marked, and an arc from each aspect to its opinion.

    An opinion with no named aspect has an arrow that starts at its sentiment.

    doc: A Doc with predicted or gold triplets.
    """
    text, triplets = doc.text, doc._.triplets
    starts = [0, *(words[0].start for words in split_sentences(text)[1:])]
    # Gold can cross a sentence end. Such sentences are drawn as one line.
    crossed = {
        start
        for t in triplets
        for start in starts[slice(*(bisect_right(starts, at) for at in _reach(t)))]
    }
    starts = [start for start in starts if start not in crossed]
    by_line = defaultdict(list)
    for triplet in triplets:
        by_line[bisect_right(starts, min(_reach(triplet))) - 1].append(triplet)
    lines = (
        _draw_line(text[start:end], start, by_line[i])
        for i, (start, end) in enumerate(pairwise([*starts, len(text)]))
    )
    return Html(f'<div style="overflow-x:auto;font:15px monospace">{"".join(lines)}</div>')


def _reach(triplet: Triplet) -> tuple[int, int]:
    edges = [*triplet.aspect_offsets, *triplet.opinion_offsets]
    return min(edges), max(edges) - 1


def _draw_line(text: str, offset: int, triplets: list[Triplet]) -> str:
    lefts = list(accumulate((_cells(character) * _CHARACTER for character in text), initial=4))

    def x(position: int) -> int:
        return lefts[position - offset]

    def centre(span: Offsets) -> float:
        return (x(span.start) + x(span.end)) / 2

    levels = _arc_levels(triplets)
    top = 6 + max(levels, default=0) * _LEVEL
    shapes = []
    for triplet, level in zip(triplets, levels, strict=True):
        colour = _COLOURS.get(triplet.sentiment or "", _OTHER_COLOUR)
        aspect, opinion = triplet.aspect_offsets, triplet.opinion_offsets
        boxes = [(opinion, f'fill="{colour}" opacity="0.25"')]
        if triplet.aspect:
            boxes.append((aspect, f'fill="none" stroke="{colour}"'))
        for span, paint in boxes:
            width = x(span.end) - x(span.start) + 4
            shapes.append(
                f'<rect x="{x(span.start) - 2}" y="{top}" width="{width}" height="{_LINE}" rx="5" '
                f"{paint}/>"
            )
        end, height = centre(opinion), top - level * _LEVEL + 8
        start = centre(aspect) if triplet.aspect else end
        arc = f"M{start} {top}V{height}H{end}" if triplet.aspect else f"M{end} {height}"
        label = triplet.sentiment or ""
        # A label over a short first word would be cut off at the picture's left edge.
        middle = max((start + end) / 2, len(label) * _LABEL_CHARACTER / 2)
        shapes.append(
            f'<path d="{arc}V{top}m-3 -6l3 6l3 -6" fill="none" '
            f'stroke="{colour}" stroke-width="1.5"/>'
            f'<text x="{middle}" y="{height - 3}" text-anchor="middle" font-size="11" '
            f'fill="{colour}">{escape(label)}</text>'
        )
    shown = escape(
        "".join(" " if character.isspace() else character for character in text.rstrip())
    )
    length = lefts[len(text.rstrip())] - lefts[0]
    return (
        f'<svg width="{length + 40}" height="{top + _LINE + 4}" '
        f'style="display:block;max-width:none">{"".join(shapes)}'
        f'<text x="4" y="{top + 17}" textLength="{length}" fill="currentColor" '
        f'style="white-space:pre">{shown}</text></svg>'
    )


def _cells(character: str) -> int:
    """A Chinese, Japanese or Korean character is as wide as two letters, and an accent is none."""
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return 0
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1


def _arc_levels(triplets: list[Triplet]) -> list[int]:
    """Longer arcs pass above the shorter ones that they overlap."""
    reaches, levels = list(map(_reach, triplets)), [0] * len(triplets)
    for i in sorted(range(len(reaches)), key=lambda i: reaches[i][1] - reaches[i][0]):
        start, end = reaches[i]
        levels[i] = 1 + max(
            level for level, (a, b) in zip(levels, reaches, strict=True) if a <= end and start <= b
        )
    return levels
