"""Read `extract`'s output back, from any of its formats."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate, pairwise
from typing import Any

from ..corpus.json_format import parse_json_record
from ..corpus.records import BadRecord
from ..errors import AsteError
from ..triplet import FIELDS, CharTriplet
from .reading import Row, Table
from .reading.table import is_blank, is_output_header, output_name
from .values import to_text
from .writing.delimited import restore
from .writing.layout import OPTIONAL_FIELDS, Layout, Result, Review

# Under this key, which no column can have, a review's row carries its text and its triplets.
_STORED: Any = object()
_OURS = {"row", "text", "triplets", *FIELDS, *OPTIONAL_FIELDS}


def read_output(table: Table) -> Layout | None:
    """An output's reviews, each once, with the columns that they had. None for bare reviews."""
    # A table may also have the "triplets" of an earlier run, among its input's columns.
    if is_output_header(table.columns):
        return _from_triplet_rows(table)
    return _from_records(table) if {"text", "triplets"} <= set(table.columns) else None


def stored_results(layout: Layout, threshold: float | None) -> Iterator[Result]:
    """The chosen reviews of a layout from `read_output`, with its triplets that score enough."""
    for review in layout.reviews():
        text, triplets = review.row[_STORED]
        row = {column: value for column, value in review.row.items() if column is not _STORED}
        checked = _checked(layout.table, review, text, triplets)
        kept = [t for t in checked if t["score"] >= threshold] if threshold else checked
        yield Result(review.number, row, text, kept)


def _from_records(table: Table) -> Layout:
    names = _input_names([column for column in table.columns if column != "triplets"])

    def rows() -> Iterator[Row]:
        for row in table.rows():
            stored = to_text(row.get("text")), row.get("triplets")
            yield {names[c]: value for c, value in row.items() if c in names} | {_STORED: stored}

    return Layout(replace(table, columns=list(names.values()), rows=rows, schema=None), "text")


def _from_triplet_rows(table: Table) -> Layout:
    # Outputs that were pasted together may have different columns.
    parts: dict[tuple[str, ...], list[tuple[int, Row]]] = {}
    missing = {"row", *FIELDS} - set(table.columns)
    retitled = {output_name(c): c for c in table.columns if output_name(c) in missing}
    ours = {column: name for name, column in retitled.items()}
    needed = {retitled.get(name, name) for name in ("row", *FIELDS)}
    for line, cells in enumerate(table.rows(), 1):
        if not cells.keys() >= needed:  # Spark leaves empty fields out of its JSON.
            cells = dict.fromkeys(table.columns) | cells
        row = {ours.get(column, column): cell for column, cell in cells.items()} if ours else cells
        parts.setdefault(tuple(row), []).append((line, row))
    reviews: list[Row] = []
    numbers: list[str] = []
    columns: dict[str, None] = {}
    text_columns: set[str] = set()
    for header, lines in parts.items():
        optional = [name for name in header[header.index("score") :] if name in OPTIONAL_FIELDS]
        given = [name for name in header if name not in ("row", *FIELDS, *optional)]
        if not given:
            raise AsteError(f"{table.name} has triplets, but no column with their text.")
        triplets = [_read_triplet(table, line, row, optional) for line, row in lines]
        rows = [row for _, row in lines]
        names = _input_names(given, defused=table.is_csv)
        columns |= dict.fromkeys(names.values())
        for row, column, found in _by_review(rows, _find_texts(given, rows, triplets), triplets):
            cells = {names[c]: restore(row[c]) if table.is_csv else row[c] for c in given}
            text, found = _as_written(to_text(row[column]), found, is_csv=table.is_csv)
            reviews.append(cells | {names[column]: text, _STORED: (text, found)})
            numbers.append(to_text(row["row"]))
            text_columns.add(names[column])
    if len(text_columns) != 1:
        text_columns, columns["text"] = {"text"}, None
        reviews = [review | {"text": review[_STORED][0]} for review in reviews]
    reviewed = Table(table.name, list(columns), lambda: iter(reviews), len(reviews))
    reviewed.numbers = _own_numbers(numbers)
    return Layout(reviewed, list(text_columns))


def _own_numbers(cells: list[str]) -> list[int]:
    """`row` leads back to the first input, unless outputs were pasted together or it was edited."""
    numbers = [int(cell) for cell in cells if cell.isdecimal() and len(cell) < 16]
    return numbers if len(set(numbers)) == len(cells) else []


def _input_names(columns: list[str], *, defused: bool = False) -> dict[str, str]:
    """A column that made way for one of ours gets its own name back, where that is free."""
    names = {}
    for column in columns:
        bare = column.removeprefix("input_")
        name = bare if bare in _OURS and bare not in columns else column
        names[column] = restore(name) if defused else name
    return names


def _read_triplet(table: Table, line: int, row: Row, optional: list[str]) -> Row | None:
    if is_blank(row["opinion"]) and is_blank(row["opinion_start"]):
        return None
    triplet: Row = {name: to_text(row[name]) for name in FIELDS}
    try:
        for name, kind in FIELDS.items():
            if kind is int:
                triplet[name] = int(float(triplet[name].replace(",", ".")))
        triplet["score"] = float(triplet["score"].replace(",", ".") or 1)
    except (ValueError, OverflowError):
        raise AsteError(
            f"{table.name}, row {line}: offsets and the score must be numbers."
        ) from None
    for name in ("sentiment", *optional):
        value = to_text(row[name])
        triplet[name] = (restore(value) if table.is_csv else value) or None
    return triplet


def _find_texts(columns: list[str], rows: list[Row], triplets: list[Row | None]) -> list[str]:
    """For each row, the column in which its triplet's phrases stand at their offsets."""
    if "text" in columns:  # No other column keeps this name in an output.
        return ["text"] * len(rows)

    def holding(row: Row, triplet: Row | None) -> list[str]:
        if not triplet:
            return []
        texts = ((column, to_text(row[column])) for column in columns)
        long_enough = ((c, t) for c, t in texts if len(t) >= triplet["opinion_end"])
        return [c for c, t in long_enough if _marks(t, triplet) or _marks(restore(t), triplet)]

    held = list(map(holding, rows, triplets))
    # The numbers start anew with each output that was pasted in, which may have another column.
    numbers = [to_text(row["row"]).zfill(20) for row in rows]
    outputs = list(accumulate((b < a for a, b in pairwise(numbers)), initial=0))
    in_all = Counter(column for found in held for column in found)
    in_output = Counter((o, c) for o, found in zip(outputs, held, strict=True) for c in found)
    length = {column: sum(len(to_text(row[column])) for row in rows) for column in columns}
    return [
        max(found or columns, key=lambda c: (in_output[output, c], in_all[c], length[c]))
        for output, found in zip(outputs, held, strict=True)
    ]


def _marks(text: str, triplet: Row) -> bool:
    return all(
        text[triplet[f"{role}_start"] : triplet[f"{role}_end"]]
        in (triplet[role], restore(triplet[role]))
        for role in ("aspect", "opinion")
    )


def _by_review(
    rows: list[Row], text_columns: list[str], triplets: list[Row | None]
) -> list[tuple[Row, str, list[Row]]]:
    """A review's rows lie apart in a sorted sheet, and its number returns in a second output."""
    reviews: dict[tuple, tuple[Row, str, list[Row]]] = {}
    copies: Counter[tuple] = Counter()
    for row, column, triplet in zip(rows, text_columns, triplets, strict=True):
        review = to_text(row["row"]), to_text(row[column])
        # One review never has the same triplet twice, so a repeat belongs to another.
        copies[said := (review, triplet and CharTriplet.from_dict(triplet).pair)] += 1
        found = reviews.setdefault((review, copies[said]), (row, column, []))[-1]
        found += [triplet] if triplet else []
    return list(reviews.values())


def _as_written(cell: str, triplets: list[Row], *, is_csv: bool) -> tuple[str, list[Row]]:
    """The offsets show whether a leading apostrophe is the reviewer's, or guards a formula."""
    forms = [restore(cell), cell] if is_csv else [cell, restore(cell)]
    text = next((form for form in forms if all(_marks(form, t) for t in triplets)), None)
    if text is None:
        return forms[0], triplets
    return text, [{**triplet, "aspect": None, "opinion": None} for triplet in triplets]


def _checked(table: Table, review: Review, text: str, triplets: Any) -> list[Row]:
    try:
        golds = parse_json_record({"text": text, "triplets": triplets}).triplets
    except BadRecord as error:
        raise AsteError(f"{table.name}, review {review.number}: {error}.") from None
    checked = []
    for gold, given in zip(golds, triplets, strict=True):
        score = given.get("score")
        score = score if isinstance(score, int | float) and math.isfinite(score) else 1.0
        optional = {name: given[name] for name in OPTIONAL_FIELDS if name in given}
        checked.append(gold._replace(score=score).to_dict(text) | optional)
    return checked
