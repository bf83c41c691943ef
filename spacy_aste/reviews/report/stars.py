"""What complaints cost in stars."""

from collections.abc import Sequence
from statistics import fmean

from ..themes import Theme
from .summary import Review

_LEAST_CONTENT_REVIEWS = 5


def usual_rating(reviews: Sequence[Review]) -> float | None:
    """The mean rating of the reviews without a complaint or, where they are few, the highest."""
    rated = [(r.rating, r.remarks) for r in reviews if r.rating is not None]
    content = [rating for rating, said in rated if all(r.side != "negative" for r in said)]
    if len(content) >= _LEAST_CONTENT_REVIEWS:
        return fmean(content)
    return max((rating for rating, _ in rated), default=None)


def ranks_by_cost(reviews: Sequence[Review]) -> bool:
    """Where most reviews have no rating, their number says more."""
    return 2 * sum(review.rating is not None for review in reviews) >= len(reviews)


def complaints(review: Review) -> set[Theme]:
    """The themes that a review criticises, without its bare verdicts."""
    return {
        remark.theme
        for remark in review.remarks
        if remark.side == "negative" and remark.theme and not remark.theme.is_verdict
    }


def loss_per_complaint(review: Review, usual: float | None) -> float:
    """A review's lost stars are shared among its complaints, so that none is counted twice."""
    if review.rating is None or usual is None or not (themes := complaints(review)):
        return 0.0
    return round((usual - review.rating) / len(themes), 4)
