"""Draw a Doc's triplets, in the manner of displaCy."""

import unicodedata
from bisect import bisect_right
from collections import defaultdict
from html import escape
from itertools import pairwise
from typing import NamedTuple

from spacy.tokens import Doc

from ..text.direction import Part, is_right_to_left, visual_parts
from ..text.words import split_sentences
from ..triplet import CharTriplet, Offsets

_COLOURS = {"positive": "#0f766e", "negative": "#c2410c"}
_OTHER_COLOUR = "#586174"
# In pixels. Text is stretched to this width for each cell, so arcs meet their words.
_CHARACTER, _LEVEL, _LINE, _MARGIN = 9, 22, 24, 4


class Html(str):
    """A string that a notebook shows as HTML."""

    def _repr_html_(self) -> str:
        return str(self)


class _Extent(NamedTuple):
    left: int
    right: int

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def centre(self) -> float:
        return (self.left + self.right) / 2


def render(doc: Doc) -> Html:
    """Each sentence with its phrases marked, and an arc from each aspect to its opinion.

    An opinion with no named aspect has an arrow that starts at its sentiment.

    doc: A Doc with predicted or gold triplets.
    """
    text, triplets = doc.text, [triplet.record for triplet in doc._.triplets]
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
        line = bisect_right(starts, min(_reach(triplet))) - 1
        by_line[line].append(triplet.shifted(-starts[line]))
    lines = (
        _draw_line(text[start:end], by_line[i])
        for i, (start, end) in enumerate(pairwise([*starts, len(text)]))
    )
    return Html(f'<div style="overflow-x:auto;font:15px monospace">{"".join(lines)}</div>')


def _reach(triplet: CharTriplet) -> tuple[int, int]:
    edges = [*triplet.aspect, *triplet.opinion]
    return min(edges), max(edges) - 1


def _draw_line(text: str, triplets: list[CharTriplet]) -> str:
    cuts = {edge for triplet in triplets for edge in (*triplet.aspect, *triplet.opinion)}
    end = max([len(text.rstrip()), *cuts])
    text = "".join(" " if character.isspace() else character for character in text[:end])
    places, right = {}, _MARGIN
    for part in visual_parts(text, cuts):
        left, right = right, right + _CHARACTER * sum(map(_cells, text[part.start : part.end]))
        places[part] = _Extent(left, right)

    def extent(*phrases: Offsets) -> _Extent:
        edges = [
            edge
            for part, place in places.items()
            if any(phrase.start <= part.start < phrase.end for phrase in phrases)
            for edge in place
        ]
        return _Extent(min(edges), max(edges))

    levels = _arc_levels([extent(triplet.aspect, triplet.opinion) for triplet in triplets])
    top = 6 + max(levels, default=0) * _LEVEL
    shapes = [
        _draw_triplet(
            extent(t.aspect) if t.has_aspect else None, extent(t.opinion), t.sentiment, top, level
        )
        for t, level in zip(triplets, levels, strict=True)
    ]
    # In the order of reading, so that copied text makes sense.
    shapes += [_draw_part(text, part, places[part], top) for part in sorted(places)]
    side = "left" if is_right_to_left(text) else "right"
    # The padding is room for a label over a short word at either end.
    style = f"overflow:visible;box-sizing:content-box;padding:0 24px;margin-{side}:auto"
    return (
        f'<svg width="{right + _MARGIN}" height="{top + _LINE + 4}" '
        f'style="display:block;max-width:none;{style}">{"".join(shapes)}</svg>'
    )


def _draw_triplet(
    aspect: _Extent | None, opinion: _Extent, sentiment: str | None, top: int, level: int
) -> str:
    colour = _COLOURS.get(sentiment or "", _OTHER_COLOUR)
    boxes = [(opinion, f'fill="{colour}" opacity="0.25"')]
    if aspect:
        boxes.append((aspect, f'fill="none" stroke="{colour}"'))
    start, end, height = (aspect or opinion).centre, opinion.centre, top - level * _LEVEL + 8
    arc = f"M{start} {top}V{height}H{end}" if aspect else f"M{end} {height}"
    return "".join(
        f'<rect x="{box.left - 2}" y="{top}" width="{box.width + 4}" height="{_LINE}" rx="5" '
        f"{paint}/>"
        for box, paint in boxes
    ) + (
        f'<path d="{arc}V{top}m-3 -6l3 6l3 -6" fill="none" stroke="{colour}" stroke-width="1.5"/>'
        f'<text x="{(start + end) / 2}" y="{height - 3}" text-anchor="middle" font-size="11" '
        f'fill="{colour}">{escape(sentiment or "")}</text>'
    )


def _draw_part(text: str, part: Part, place: _Extent, top: int) -> str:
    # The letters are stretched, not spaced out, since Arabic and Hindi join theirs.
    return (
        f'<text x="{place.centre}" y="{top + 17}" text-anchor="middle" textLength="{place.width}" '
        f'lengthAdjust="spacingAndGlyphs" direction="{"rtl" if part.is_right_to_left else "ltr"}" '
        f'fill="currentColor" style="white-space:pre">{escape(text[part.start : part.end])}</text>'
    )


def _cells(character: str) -> int:
    """A Chinese, Japanese or Korean character is as wide as two letters, and an accent is none."""
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return 0
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1


def _arc_levels(reaches: list[_Extent]) -> list[int]:
    """Longer arcs pass above the shorter ones that they overlap."""
    levels = [0] * len(reaches)
    for i, reach in sorted(enumerate(reaches), key=lambda item: item[1].width):
        levels[i] = 1 + max(
            (
                level
                for level, other in zip(levels, reaches, strict=True)
                if other.left < reach.right and reach.left < other.right
            ),
            default=0,
        )
    return levels
