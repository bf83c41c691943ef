"""Turn a teacher's triplets on reviews into model-labelled training sentences."""

import math
from collections.abc import Iterable, Iterator
from pathlib import Path

from ..corpus.files import write_records
from ..corpus.joining import Joined, join_records
from ..corpus.records import Record
from ..errors import AsteError
from ..reviews.reading.table import is_blank
from ..reviews.sources import Reviews
from ..reviews.writing import Result
from ..triplet import CharTriplet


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
        found = map(CharTriplet.from_dict, result.triplets)
        triplets = [t._replace(sentiment=rated or t.sentiment, score=1.0) for t in found]
        yield from Record(result.text, triplets).sentences()


def write_pseudo_labels(
    reviews: Reviews,
    output: Path,
    *,
    rating_column: str | None = None,
    exclude: Iterable[Record] = (),
    lang: str = "en",
) -> Joined:
    """Save the teacher's sentences without repeats and held-out text, and say which were kept.

    reviews: From `open_reviews`, with the teacher as its model.
    output: The DocBin to write.
    rating_column: A column of 1 to 5 stars, which replace the teacher's sentiment.
    exclude: The dev and test sets.
    lang: The language whose tokenizer makes the Docs.
    """
    rated = reviews.find_column(rating_column) if rating_column else None
    joined = join_records(label_sentences(reviews.results, rating_column=rated), exclude=exclude)
    write_records(output, joined.kept, lang=lang)
    return joined
