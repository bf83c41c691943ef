"""The table of triplets, for reviews in a notebook or a program."""

from typing import TYPE_CHECKING, Any

from .reading.table import Names
from .sources import Source, open_reviews

if TYPE_CHECKING:
    import pyarrow


def extract(
    reviews: Source, *, text_column: Names = None, progress: bool = True, **options: Any
) -> "pyarrow.Table":
    """Find the triplets, as a table with a row for each and with the reviews' own columns.

    reviews: A pandas or Polars frame, an Arrow table, a list of strings or a file's path.
    text_column: The column with the reviews, or several that together are one review.
    progress: Whether to show a progress bar.
    options: Those of `open_reviews`, such as `where`, `limit`, `model` and `threshold`.
    """
    from .writing.parquet import to_arrow

    with open_reviews(
        reviews, text_column=text_column, progress=progress, rerun=True, **options
    ) as source:
        return to_arrow(source.layout, source.results)
