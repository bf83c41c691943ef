"""Count, by review, what is said about each aspect."""

import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ..reading import Row
from ..reading.table import Names
from ..sources import Source, open_reviews
from ..writing import Result
from .groups import make_grouper
from .phrases import aspect_key, aspect_name, opinion_name
from .quotes import Quote, make_quote, shorten

if TYPE_CHECKING:
    import pyarrow

# "neutral" also takes a model's own labels, whose direction is unknown.
SIDES = ("negative", "positive", "neutral")
SILENT_SAMPLE = 20


@dataclass
class Aspect:
    """Every counter counts reviews. Their keys begin with the group."""

    names: Counter[str] = field(default_factory=Counter)
    mentions: Counter[str] = field(default_factory=Counter)
    sides: Counter[tuple[str, str]] = field(default_factory=Counter)
    opinions: Counter[tuple[str, str, str]] = field(default_factory=Counter)
    # The surest quote for each side and opinion, with its score and its review's number.
    quotes: dict[tuple[str, str], tuple[float, int, Quote]] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return self.names.most_common(1)[0][0]


class Summary:
    def __init__(
        self, results: Iterable[Result], group_of: Callable[[Row], str] | None = None
    ) -> None:
        self.aspects: dict[str, Aspect] = defaultdict(Aspect)
        self.reviews: Counter[str] = Counter()
        self.other_labels: set[str] = set()
        self.empty = self.silent = 0
        self.silent_sample: list[tuple[int, str]] = []
        self._random = random.Random(0)
        for result in results:
            group = group_of(result.row) if group_of else ""
            self.reviews[group] += 1
            if result.triplets:
                self._count(result, group)
            elif result.text.strip():
                self._sample_silent(result)
            else:
                self.empty += 1

    def _count(self, result: Result, group: str) -> None:
        text = result.text
        said: dict[str, dict[tuple[str, str], None]] = defaultdict(dict)
        for triplet in result.triplets:
            side = triplet["sentiment"]
            if side not in SIDES:
                self.other_labels.add(side or "(none)")
                side = "neutral"
            name = aspect_name(text[triplet["aspect_start"] : triplet["aspect_end"]])
            opinion = opinion_name(
                text, triplet["opinion_start"], triplet["opinion_end"], is_praise=side == "positive"
            )
            aspect = self.aspects[key := aspect_key(name)]
            aspect.names[name] += 1
            said[key][side, opinion] = None
            if triplet["score"] > aspect.quotes.get((side, opinion), (-1.0,))[0]:
                aspect.quotes[side, opinion] = (
                    triplet["score"],
                    result.number,
                    make_quote(text, triplet),
                )
        for key, opinions in said.items():
            aspect = self.aspects[key]
            aspect.mentions[group] += 1
            aspect.sides.update({(group, side) for side, _ in opinions})
            aspect.opinions.update((group, *opinion) for opinion in opinions)

    def _sample_silent(self, result: Result) -> None:
        self.silent += 1
        entry = result.number, shorten(result.text)
        if len(self.silent_sample) < SILENT_SAMPLE:
            self.silent_sample.append(entry)
        elif (place := self._random.randrange(self.silent)) < SILENT_SAMPLE:
            self.silent_sample[place] = entry

    def ranked(self) -> list[Aspect]:
        return sorted(
            self.aspects.values(), key=lambda aspect: (-aspect.mentions.total(), aspect.name)
        )


def summarize(
    path: Source,
    *,
    group_by: str | None = None,
    day_first: bool | None = None,
    text_column: Names = None,
    where: Names = None,
    model: str = "aste_transformer",
) -> "pyarrow.Table":
    """The report's figures for `extract`'s output or for reviews: a row for each aspect.

    With `group_by`, there is a row for each aspect and group. Counts are of reviews.
    """
    import pyarrow

    with open_reviews(
        path, text_column=text_column, where=where, day_first=day_first, model=model
    ) as reviews:
        group_of = make_grouper(reviews, group_by, day_first=day_first)[0] if group_by else None
        summary = Summary(reviews.results, group_of)
    rows = []
    for aspect in summary.ranked():
        opinions: dict[tuple[str, str], list[str]] = defaultdict(list)
        for (group, side, opinion), _ in aspect.opinions.most_common():
            opinions[group, side].append(opinion)
        for group, mentions in sorted(aspect.mentions.items()):
            row = {"aspect": aspect.name, "group": group, "reviews": mentions}
            row |= {side: aspect.sides[group, side] for side in SIDES}
            rows.append(row | {f"{side}_opinions": opinions[group, side][:5] for side in SIDES})
    schema = {"aspect": pyarrow.string()} | ({"group": pyarrow.string()} if group_by else {})
    schema |= dict.fromkeys(["reviews", *SIDES], pyarrow.int64())
    schema |= {f"{side}_opinions": pyarrow.list_(pyarrow.string()) for side in SIDES}
    return pyarrow.Table.from_pylist(rows, pyarrow.schema(schema))
