"""Turn a teacher's triplets on reviews into model-labelled training sentences."""

import math
from collections.abc import Iterable, Iterator

from ..corpus.records import GoldTriplet, Record
from ..errors import AsteError
from ..reviews.reading.table import is_blank
from ..reviews.writing import Result


def rating_sentiment(result: Result, column: str) -> str | None:
    """One or two stars of five are negative, three neutral, and more positive."""
    rating = result.row.get(column)
    if is_blank(rating):
        return None
    try:
        stars = float(str(rating).replace(",", "."))
    except ValueError:
        stars = math.nan
    if not 1 <= stars <= 5:
        raise AsteError(f"Row {result.number}: the rating {rating!r} is not a number from 1 to 5.")
    return "negative" if stars < 2.5 else "positive" if stars > 3.5 else "neutral"


def label_sentences(results: Iterable[Result], *, rating_column: str | None) -> Iterator[Record]:
    """With a rating column, a rated review's triplets all get its rating's sentiment."""
    for result in results:
        rated = rating_sentiment(result, rating_column) if rating_column else None
        triplets = [
            GoldTriplet(
                (found["aspect_start"], found["aspect_end"]),
                (found["opinion_start"], found["opinion_end"]),
                rated or found["sentiment"],
            )
            for found in result.triplets
        ]
        yield from Record(result.text, triplets).sentences()
