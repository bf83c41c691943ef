"""A report's figures as an Arrow table, with a row for each aspect or theme."""

import os
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING, Any, Literal

from ...errors import AsteError
from ..sources import Source, open_reviews
from ..themes import read_topics
from ..values import without_half_characters
from .facets import NO_COLUMN, read_facets
from .stars import complaints, loss_per_complaint, ranks_by_cost, usual_rating
from .summary import SIDES, UNSORTED, Remark, Review, Summary, make_summary

if TYPE_CHECKING:
    import pyarrow

_LISTED = 5


def summarize(
    path: Source,
    *,
    by: Literal["aspect", "theme"] | None = None,
    topics: str | os.PathLike | dict[str, list[str]] | None = None,
    group_by: str | None = None,
    rating_column: str | None = None,
    keep_repeats: bool = False,
    day_first: bool | None = None,
    **options: Any,
) -> "pyarrow.Table":
    """The report's figures, as counts of reviews. The schema's metadata has its `notes`.

    path: An output of `extract`, or reviews: a file, a frame, an Arrow table or a list of strings.
    by: What a row is. It is "aspect" unless there are topics.
    topics: A file of topics, or their names with examples. They take the place of themes.
    group_by: A column. Each row is then split by its values, or by month where it holds dates.
    rating_column: The column with ratings, where its name is not a usual one.
    keep_repeats: Count a repeated text each time.
    day_first: How to read a date such as 01/02/2026.
    options: Those of `open_reviews`, such as `text_column`, `where`, `sheet` and `model`.
    """
    by = by or ("aspect" if topics is None else "theme")
    if by not in ("aspect", "theme") or (by == "aspect" and topics is not None):
        raise AsteError(f"`by` must be 'theme', or 'aspect' where there are no topics, not {by!r}.")
    if isinstance(topics, str | os.PathLike):
        topics = read_topics(Path(topics))
    with open_reviews(path, day_first=day_first, **options) as reviews:
        facets = read_facets(
            reviews,
            group_by=group_by,
            rating_column=rating_column if by == "theme" else NO_COLUMN,
            date_column=NO_COLUMN,
            day_first=day_first,
        )
        summary = make_summary(
            reviews.results,
            facets,
            topics=topics,
            find_themes=by == "theme",
            keep_repeats=keep_repeats,
        )
    return theme_table(summary) if by == "theme" else aspect_table(summary)


@dataclass(slots=True)
class _Tally:
    """What the reviews of one group say of one aspect or theme. Each counts once."""

    reviews: list[Review] = field(default_factory=list)
    sides: Counter[str] = field(default_factory=Counter)
    aspects: Counter[str] = field(default_factory=Counter)
    opinions: Counter[tuple[str, str]] = field(default_factory=Counter)

    def add(self, review: Review, remarks: list[Remark]) -> None:
        self.reviews.append(review)
        self.sides.update({remark.side for remark in remarks})
        # A dict keeps its order, which a set would not, so ties fall the same on every run.
        self.aspects.update(dict.fromkeys((r.aspect for r in remarks if r.aspect), 1))
        self.opinions.update(dict.fromkeys(((r.side, r.opinion) for r in remarks), 1))

    def counts(self) -> dict[str, int]:
        return {"reviews": len(self.reviews)} | {side: self.sides[side] for side in SIDES}

    def wordings(self) -> dict[str, list[str]]:
        common = [key for key, _ in self.opinions.most_common()]
        return {
            f"{side}_opinions": [opinion for said, opinion in common if said == side][:_LISTED]
            for side in SIDES
        }


def _tally(summary: Summary, key: Callable[[Remark], Hashable]) -> dict[Any, dict[str, _Tally]]:
    tallies: dict[Any, dict[str, _Tally]] = defaultdict(lambda: defaultdict(_Tally))
    for review in summary.reviews:
        said = defaultdict(list)
        for remark in review.remarks:
            said[key(remark)].append(remark)
        for name, remarks in said.items():
            tallies[name][review.group].add(review, remarks)
    return tallies


def aspect_table(summary: Summary) -> "pyarrow.Table":
    """The commonest aspect comes first, and the opinions that name none come last."""
    tallies = _tally(summary, lambda remark: remark.aspect)
    sizes = {name: sum(len(t.reviews) for t in by.values()) for name, by in tallies.items()}
    rows = [
        {"aspect": name, "group": group} | tally.counts() | tally.wordings()
        for name in sorted(tallies, key=lambda name: (not name, -sizes[name], name))
        for group, tally in sorted(tallies[name].items())
    ]
    return _to_arrow(summary, rows, "aspect", {})


def theme_table(summary: Summary) -> "pyarrow.Table":
    """Complaints come first, in the page's order. Bare verdicts come last."""
    usual, by_cost = usual_rating(summary.reviews), ranks_by_cost(summary.reviews)
    sizes = Counter(review.group for review in summary.reviews)
    rated = Counter(review.group for review in summary.reviews if review.rating is not None)
    tallies = _tally(summary, lambda remark: remark.theme)
    if summary.has_topics:
        for unused in [theme for theme in summary.grouping.themes if theme not in tallies]:
            tallies[unused] = {group: _Tally() for group in sizes}
    ranked = []
    for theme, groups in tallies.items():
        rows: list[dict[str, Any]] = []
        lost = 0.0
        for group, tally in sorted(groups.items()):
            ratings = [review.rating for review in tally.reviews if review.rating is not None]
            loss = sum(
                loss_per_complaint(r, usual) for r in tally.reviews if theme in complaints(r)
            )
            lost += loss if by_cost else 0
            rows.append(
                {"theme": theme.name, "group": group, "bare_verdict": theme.is_verdict}
                | tally.counts()
                | tally.wordings()
                | {
                    "share": round(len(tally.reviews) / sizes[group], 4),
                    "mean_rating": round(fmean(ratings), 2) if ratings else None,
                    "cost": round(loss / rated[group], 4) if rated[group] else None,
                    "aspects": [aspect for aspect, _ in tally.aspects.most_common(_LISTED)],
                }
            )
        negative, total = (sum(row[name] for row in rows) for name in ("negative", "reviews"))
        apart = theme == UNSORTED, theme.is_verdict
        ranked.append(((*apart, -min(negative, 2), -lost, -negative, -total, theme.name), rows))
    ranked.sort(key=lambda pair: pair[0])
    stars = {"mean_rating": float, "cost": float} if summary.facets.rating else {}
    more = {"share": float, **stars, "bare_verdict": bool, "aspects": list}
    return _to_arrow(summary, [row for _, rows in ranked for row in rows], "theme", more)


def _to_arrow(
    summary: Summary, rows: list[dict[str, Any]], key: str, more: dict[str, type]
) -> "pyarrow.Table":
    import pyarrow

    columns: dict[str, type] = {key: str, "group": str}
    if not summary.facets.group:
        del columns["group"]
    columns |= dict.fromkeys(["reviews", *SIDES], int) | more
    columns |= {f"{side}_opinions": list for side in SIDES}
    types = {
        str: pyarrow.string(),
        int: pyarrow.int64(),
        float: pyarrow.float64(),
        bool: pyarrow.bool_(),
        list: pyarrow.list_(pyarrow.string()),
    }
    schema = pyarrow.schema(
        {name: types[kind] for name, kind in columns.items()},
        metadata={"notes": _as_utf8("\n".join(summary.notes))},
    )
    return pyarrow.table({name: _as_utf8([row[name] for row in rows]) for name in columns}, schema)


def _as_utf8(value: Any) -> Any:
    """Arrow refuses half an emoji, which JSON can carry."""
    if isinstance(value, list):
        return list(map(_as_utf8, value))
    return without_half_characters(value) if isinstance(value, str) else value
