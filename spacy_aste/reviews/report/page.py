"""Write a summary as one HTML page, whose size does not grow with the number of reviews."""

import base64
import hashlib
import json
import re
from collections import Counter
from importlib.resources import files
from pathlib import Path
from string import Template
from typing import Any

from ...files.saving import replacing
from .quotes import shorten
from .summary import SIDES, Aspect, Summary

MAX_ASPECTS = 2000
# The commonest aspects get more quotes, and a comparison by group.
DETAILED_ASPECTS = 200
MAX_GROUPS = 50
MAX_MONTHS = 360


def write_report(
    path: Path, summary: Summary, *, title: str, group_by: str | None = None, by_month: bool = False
) -> None:
    groups, places = _choose_groups(summary.reviews, by_month)
    ranked = summary.ranked()
    data = {
        "title": title,
        "reviews": summary.reviews.total(),
        "empty": summary.empty,
        "silent": summary.silent,
        "silentSample": sorted(summary.silent_sample),
        "otherLabels": sorted(summary.other_labels)[:20],
        "groupBy": group_by,
        "byMonth": by_month,
        "groups": groups if group_by else [],
        "aspectsLeftOut": max(0, len(ranked) - MAX_ASPECTS),
        "aspects": [
            _describe(aspect, places if group_by else {}, detailed=rank < DETAILED_ASPECTS)
            for rank, aspect in enumerate(ranked[:MAX_ASPECTS])
        ],
    }
    assets = {
        name: files(__package__).joinpath(f"page.{name}").read_text("utf-8")
        for name in ("html", "css", "js")
    }
    page = Template(assets["html"]).substitute(
        css=assets["css"],
        js=assets["js"],
        js_hash=base64.b64encode(hashlib.sha256(assets["js"].encode()).digest()).decode(),
        # Escaped so, no review can close the script element that holds the data.
        data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
    )
    with replacing(path) as draft:
        draft.write_bytes(page.encode())


def _choose_groups(
    reviews: Counter[str], by_month: bool
) -> tuple[list[tuple[str, int]], dict[str, int]]:
    """The groups to show with their sizes, and each group's place. Small ones share the last."""
    shown = [name for name, _ in reviews.most_common(MAX_MONTHS if by_month else MAX_GROUPS)]
    shown.sort(
        key=lambda name: (
            name.startswith("("),
            [p.zfill(12) if p.isdigit() else p for p in re.split(r"(\d+)", name.casefold())],
        )
    )
    places = dict.fromkeys(reviews, len(shown)) | {name: i for i, name in enumerate(shown)}
    groups = [(shorten(name, 120), reviews[name]) for name in shown]
    if rest := reviews.keys() - set(shown):
        groups.append((f"({len(rest):,} others)", sum(reviews[name] for name in rest)))
    return groups, places


def _describe(aspect: Aspect, places: dict[str, int], *, detailed: bool) -> dict[str, Any]:
    described: dict[str, Any] = {
        "name": shorten(aspect.name, 120),
        "reviews": aspect.mentions.total(),
    }
    for side in SIDES:
        opinions: Counter[str] = Counter()
        for (_, said, opinion), count in aspect.opinions.items():
            if said == side:
                opinions[opinion] += count
        by_group: Counter[int] = Counter()
        for (group, said), count in aspect.sides.items():
            if said == side:
                by_group[places.get(group, 0)] += count
        common = opinions.most_common(10 if detailed else 3)
        described[side] = {
            "reviews": by_group.total(),
            "opinions": [(shorten(opinion, 120), count) for opinion, count in common],
            "quotes": [
                aspect.quotes[side, opinion][1:] for opinion, _ in common[: 5 if detailed else 1]
            ],
        }
        if detailed and places:
            described[side]["groups"] = by_group
    return described
