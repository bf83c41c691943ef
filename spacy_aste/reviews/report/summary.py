"""The reviews that count, and what each of them says."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from ...pipeline.languages import name_languages, uncovered_language
from ...text.plurals import counted
from ...triplet import CharTriplet
from ..themes import Grouping, Mention, Theme, group_mentions
from ..themes.wordings import plain
from ..writing import Result
from .aspects import name_aspects
from .facets import Facets
from .phrases import opinion_in_context
from .screening import Repeats, is_empty

# "neutral" also takes a model's own labels, whose direction is unknown.
SIDES = ("negative", "positive", "neutral")
UNSORTED = Theme("(other)")
_LISTED_LABELS = 20


@dataclass(slots=True)
class Remark:
    """A triplet as the report words it. `theme` is None where nothing was grouped."""

    triplet: CharTriplet
    side: str
    aspect: str
    opinion: str
    theme: Theme | None = None


class Review(NamedTuple):
    number: int
    text: str
    remarks: list[Remark]
    rating: float | None
    day: date | None
    group: str


@dataclass
class Summary:
    """`reviews` are those that count. `notes` say, in plain sentences, what was left out."""

    reviews: list[Review]
    facets: Facets
    notes: list[str]
    has_topics: bool = False
    mentions: list[Mention] = field(default_factory=list)
    grouping: Grouping = field(default_factory=lambda: Grouping([], []))

    def remarks(self) -> Iterator[Remark]:
        return (remark for review in self.reviews for remark in review.remarks)


def make_summary(
    results: Iterable[Result],
    facets: Facets | None = None,
    *,
    topics: dict[str, list[str]] | None = None,
    find_themes: bool = True,
    keep_repeats: bool = False,
    notes: Sequence[str] = (),
) -> Summary:
    """Gather what reviews say.

    results: The reviews with their triplets.
    facets: The ratings, dates and groups of their source.
    topics: Names with examples, to sort the triplets into in place of themes.
    find_themes: False where only the aspects are needed.
    keep_repeats: Count a repeated text each time.
    notes: Sentences on reviews that the caller left out. They are read after the last result.
    """
    facets = facets or Facets()
    reviews, left_out = _choose_reviews(results, facets, keep_repeats)
    summary = Summary(reviews, facets, [*left_out, *notes, *facets.notes], topics is not None)
    summary.notes += _note_other_labels(summary)
    _word_complaints(summary)
    if find_themes:
        _add_themes(summary, topics)
    names = name_aspects(Counter(remark.aspect for remark in summary.remarks()))
    for remark in summary.remarks():
        remark.aspect = names[remark.aspect]
    return summary


def _choose_reviews(
    results: Iterable[Result], facets: Facets, keep_repeats: bool
) -> tuple[list[Review], list[str]]:
    reviews, seen, empty, repeats = [], Repeats(), 0, 0
    for result in results:
        if is_empty(result.text):
            empty += 1
            continue
        if seen.is_repeat(result.text):
            repeats += 1
            if not keep_repeats:
                continue
        reviews.append(
            Review(
                result.number,
                result.text,
                [_remark(result.text, CharTriplet.from_dict(t)) for t in result.triplets],
                rating=facets.value(facets.rating, result.number),
                day=facets.value(facets.day, result.number),
                group=facets.value(facets.group, result.number) or "",
            )
        )
    reviews, notes = _without_uncovered(reviews)
    if empty:
        notes.append(
            f"Left out: {counted(empty, 'review')} with no text, or a placeholder like “N/A”."
        )
    if repeats:
        rule = "Repeated texts count each time" if keep_repeats else "A repeated text counts once"
        notes.append(
            f"{rule}: {counted(repeats, 'repeat')} {'kept' if keep_repeats else 'left out'}."
        )
    return reviews, notes


def _without_uncovered(reviews: list[Review]) -> tuple[list[Review], list[str]]:
    """An output does not say which reviews the model could not read, so they are found again."""
    silent = {r.number: uncovered_language(r.text) for r in reviews if not r.remarks}
    counts = Counter(filter(None, silent.values()))
    if not counts:
        return reviews, []
    # Where most of a language's reviews have triplets, they come from a model that knows it.
    read = Counter(uncovered_language(review.text) for review in reviews if review.remarks)
    unread = Counter({code: n for code, n in counts.items() if n > read[code]})
    note = (
        f"Left out: {counted(unread.total(), 'review')} in a language that the model does not "
        f"cover: {name_languages(unread)}."
    )
    kept = [review for review in reviews if silent.get(review.number) not in unread]
    return kept, [note] if unread else []


def _remark(text: str, triplet: CharTriplet) -> Remark:
    side = triplet.sentiment if triplet.sentiment in SIDES else "neutral"
    return Remark(triplet, side, plain(triplet.aspect.cut(text)), plain(triplet.opinion.cut(text)))


def _note_other_labels(summary: Summary) -> list[str]:
    labels = {remark.triplet.sentiment or "(none)" for remark in summary.remarks()} - set(SIDES)
    listed = ", ".join(sorted(labels)[:_LISTED_LABELS])
    return [f"These labels are counted as neutral: {listed}."] if labels else []


def _word_complaints(summary: Summary) -> None:
    """Where a complaint's words are mostly praise elsewhere, the words around them are added."""
    lead: Counter[str] = Counter()
    for remark in summary.remarks():
        lead[remark.opinion] += {"positive": 1, "negative": -1}.get(remark.side, 0)
    for review in summary.reviews:
        for remark in review.remarks:
            if remark.side == "negative" and lead[remark.opinion] >= 0:
                remark.opinion = opinion_in_context(review.text, remark.triplet)


def _add_themes(summary: Summary, topics: dict[str, list[str]] | None) -> None:
    summary.mentions = [
        Mention(
            remark.triplet.aspect.cut(review.text),
            # Topics get the triplet's own words, so that they agree with those of `extract`.
            remark.triplet.opinion.cut(review.text) if summary.has_topics else remark.opinion,
            remark.triplet.sentiment,
        )
        for review in summary.reviews
        for remark in review.remarks
    ]
    summary.grouping = grouping = group_mentions(summary.mentions, topics=topics)
    for remark, index in zip(summary.remarks(), grouping.theme_of, strict=True):
        remark.theme = UNSORTED if index is None else grouping.themes[index]
