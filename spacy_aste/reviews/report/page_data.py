"""What the page is given: numbers for every review, and as many texts as fit."""

import base64
import gzip
import json
import random
import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from datetime import date
from typing import Any

from .phrases import shorten
from .stars import loss_per_complaint, ranks_by_cost, usual_rating
from .summary import SIDES, UNSORTED, Review, Summary

MAX_GROUPS = 500
MAX_WORDINGS = 50_000
# More text than this makes the page slow to open, however well it packs.
MAX_TEXT_CHARACTERS = 40_000_000
_QUOTES_A_THEME = 3
_EPOCH = date(1970, 1, 1)
_BEYOND_16_BITS = re.compile("[\U00010000-\U0010ffff]")


def pack(data: Any) -> str:
    """JSON, gzipped, in Base64: an alphabet in which no review can become markup."""
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    packed = gzip.compress(text.encode(errors="replace"), compresslevel=6, mtime=0)
    return base64.b64encode(packed).decode()


def describe_counts(summary: Summary, title: str) -> dict[str, Any]:
    """Everything that is counted or filtered, as lists by review and by remark."""
    reviews, facets, remarks = summary.reviews, summary.facets, list(summary.remarks())
    said = [remark.theme for remark in remarks if remark.theme]
    themes = {theme: index for index, theme in enumerate(dict.fromkeys(said))}
    aspects, aspect_of = _number([remark.aspect for remark in remarks])
    opinions, opinion_of = _number([remark.opinion for remark in remarks])
    data: dict[str, Any] = {
        "title": title,
        "notes": summary.notes,
        "hasTopics": summary.has_topics,
        "themes": [
            {
                "name": theme.name,
                "kind": "other"
                if theme == UNSORTED
                else "verdict"
                if theme.is_verdict
                else "theme",
            }
            for theme in themes
        ],
        "aspects": aspects,
        "opinions": opinions,
        "rows": [review.number for review in reviews],
        "remarkCounts": [len(review.remarks) for review in reviews],
        "remarks": {
            "theme": [themes[theme] for theme in said],
            "side": [SIDES.index(remark.side) for remark in remarks],
            "aspect": aspect_of,
            "opinion": opinion_of,
        },
    }
    if facets.rating and (usual := usual_rating(reviews)) is not None:
        data["rating"] = {
            "column": facets.rating.name,
            "values": [review.rating for review in reviews],
            "usual": usual,
            "ranks": ranks_by_cost(reviews),
            "losses": [loss_per_complaint(review, usual) for review in reviews],
        }
    if facets.day and any(review.day for review in reviews):
        days = [(review.day - _EPOCH).days if review.day else None for review in reviews]
        data["day"] = {"column": facets.day.name, "values": days}
    if facets.group and not (
        facets.by_month and facets.day and facets.day.name == facets.group.name
    ):
        data["group"] = {"column": facets.group.name, **_describe_groups(reviews)}
    return data


def _number(wordings: list[str]) -> tuple[list[str], list[int]]:
    """The commonest wordings, and each one's place among them. A rare one's place is -1."""
    common = [wording for wording, _ in Counter(wordings).most_common(MAX_WORDINGS)]
    places = {wording: place for place, wording in enumerate(common)}
    return list(map(shorten, common)), [places.get(wording, -1) for wording in wordings]


def _describe_groups(reviews: Sequence[Review]) -> dict[str, Any]:
    """The groups' names in a natural order, and each review's place. Small ones share the last."""
    sizes = Counter(review.group for review in reviews)
    names = [name for name, _ in sizes.most_common(MAX_GROUPS)]
    names.sort(
        key=lambda name: (
            name.startswith("("),
            [
                part.zfill(12) if part.isdigit() else part
                for part in re.split(r"(\d+)", name.lower())
            ],
        )
    )
    places = {name: place for place, name in enumerate(names)}
    if others := len(sizes) - len(names):
        names.append(f"({others:,} smaller groups)")
    return {"names": names, "values": [places.get(r.group, len(places)) for r in reviews]}


def pack_texts(reviews: Sequence[Review], room: int) -> str:
    """All the texts with their spans or, where they need more than `room` bytes, a sample."""
    characters = min(sum(len(review.text) for review in reviews), MAX_TEXT_CHARACTERS)
    while True:
        chosen = _sample(reviews, characters)
        packed = pack(
            {
                "texts": [r.text if i in chosen else None for i, r in enumerate(reviews)],
                "spans": [at for i, r in enumerate(reviews) if i in chosen for at in _spans(r)],
            }
        )
        if len(packed) <= room or not chosen:
            return packed
        characters = int(characters * 0.97 * room / len(packed))


def _sample(reviews: Sequence[Review], characters: int) -> set[int]:
    """Reviews at random, but first a few for each theme, so that none is left without a quote."""
    order = list(range(len(reviews)))
    if sum(len(review.text) for review in reviews) <= characters:
        return set(order)
    random.Random(0).shuffle(order)
    quoted: Counter[Any] = Counter()
    is_needed = {}
    for index in order:
        points = {(remark.theme, remark.side) for remark in reviews[index].remarks}
        is_needed[index] = any(quoted[point] < _QUOTES_A_THEME for point in points)
        quoted.update(points)
    chosen = set()
    for index in sorted(order, key=lambda index: not is_needed[index]):
        if len(reviews[index].text) <= characters:
            characters -= len(reviews[index].text)
            chosen.add(index)
    return chosen


def _spans(review: Review) -> list[int]:
    """Four numbers for each remark, in JavaScript's units, where an emoji counts as two.

    They are the opinion's start and length, and the aspect's distance from it and length. Small
    numbers pack better than offsets.
    """
    wide = [found.start() for found in _BEYOND_16_BITS.finditer(review.text)]
    numbers = []
    for remark in review.remarks:
        offsets = (*remark.triplet.opinion, *remark.triplet.aspect)
        start, end, aspect_start, aspect_end = (at + bisect_left(wide, at) for at in offsets)
        numbers += [start, end - start, aspect_start - start, aspect_end - aspect_start]
    return numbers
