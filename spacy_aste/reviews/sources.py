"""From any source of reviews to its columns and its results."""

import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..errors import AsteError
from .conditions import parse_condition
from .outputs import read_output, stored_results
from .predictor import ModelChoice
from .reading import choose_text_columns, open_table
from .reading.table import Names, as_list, is_output_header
from .running import Note, running_model, say_nothing
from .writing import Layout, Result

# A path, a pandas or Polars frame, an Arrow table or a list of strings.
Source = Any


@dataclass
class Reviews:
    """The chosen reviews of a source. The model runs as `results` is read, which it can be once."""

    layout: Layout
    results: Iterator[Result]

    @property
    def name(self) -> str:
        return self.layout.table.name

    @property
    def columns(self) -> list[str]:
        """The keys of a result's `row`, which may lack some. A triplet's fields are not here."""
        return self.layout.table.columns

    @property
    def text_columns(self) -> list[str]:
        return self.layout.text_columns

    def find_column(self, name: str) -> str:
        """The column that a user means by `name`, or an error that lists them all."""
        return self.layout.table.find_column(name)


@contextmanager
def open_reviews(
    source: Source,
    *,
    text_column: Names = None,
    where: Names = None,
    day_first: bool | None = None,
    limit: int | None = None,
    input_format: str | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
    model: str = "aste_transformer",
    threshold: float | None = None,
    gpu_id: int = -1,
    ray: str | None = None,
    rerun: bool = False,
    output: Path | None = None,
    progress: bool | None = None,
    note: Note = say_nothing,
) -> Iterator[Reviews]:
    """Open reviews with their triplets. An output of `extract` gives those that it holds.

    source: A path, a pandas or Polars frame, an Arrow table or a list of strings.
    text_column: The column with the reviews, or several that together are one review.
    where: A condition such as "rating<=2", or several, which must all hold.
    day_first: How a condition reads a date such as 01/02/2026.
    limit: Take only so many of the reviews that meet the conditions.
    input_format, encoding, sheet: How to read a file, where that is not plain.
    model: A factory's name, an installed pipeline or a pipeline's folder.
    threshold: The least score of a triplet, in place of the model's own.
    gpu_id: The GPU to use, or -1 for the CPU.
    ray: The address of a Ray cluster to run on.
    rerun: Run the model also where the source has triplets already.
    output: The file that is being made. Progress is kept beside it, so a stopped run can go on.
    progress: Whether to show a bar. By default it is shown on a terminal and in a notebook.
    note: Is given each thing that the user should know, such as the column that was chosen.
    """
    if threshold is not None and not 0 <= threshold <= 1:
        raise AsteError(f"The threshold must be from 0 to 1, not {threshold}.")
    if limit is not None and limit < 1:
        raise AsteError(f"The limit must be at least 1, not {limit}.")
    with ExitStack() as stack:
        if isinstance(source, str | os.PathLike):
            file = open_table(
                Path(source),
                input_format=input_format,
                encoding=encoding,
                sheet=sheet,
                text_column=text_column,
            )
            table = stack.enter_context(file)
        else:
            from .reading.frames import read_frame

            table = read_frame(source)
        for message in table.notes:
            note(message)
        # A rerun keeps a line's old triplets as a column, but a row for each triplet is no review.
        stored = read_output(table) if not rerun or is_output_header(table.columns) else None
        if stored and not (rerun and text_column):
            layout = stored
        else:
            table = stored.table if stored else table
            layout = Layout(table, choose_text_columns(table, text_column, note=note))
        layout = _select(layout, as_list(where), limit, day_first, note)
        if stored and not rerun:
            results = stored_results(layout, threshold)
        else:
            choice = ModelChoice(model, gpu_id, threshold)
            results = stack.enter_context(
                running_model(layout, choice, output=output, ray=ray, progress=progress, note=note)
            )
        yield Reviews(layout, results)


def _select(
    layout: Layout, where: Sequence[str], limit: int | None, day_first: bool | None, note: Note
) -> Layout:
    table = layout.table
    conditions = [parse_condition(table, text, day_first=day_first) for text in where]
    chosen = Layout(table, layout.text_columns, conditions=conditions, limit=limit)
    if where and not chosen.size:
        raise AsteError(f"No review of {table.name} has {' and '.join(where)}.")
    if chosen.size < table.size:
        note(f"Taking {chosen.size:,} of the {table.size:,} reviews.")
    return chosen
