"""Read `extract`'s output back, from any of its formats."""

from collections.abc import Iterator
from typing import Any

from ...corpus.json_format import parse_json_record
from ...corpus.records import BadRecord
from ...errors import AsteError
from ...triplet import FIELDS
from ..reading import Row, Table
from ..reading.table import is_blank
from ..writing import Result
from ..writing.formats import defuse
from ..writing.layout import to_text


def read_results(table: Table) -> Iterator[Result] | None:
    """None where the table holds bare reviews."""
    if {"text", "triplets"} <= set(table.columns):
        rows = enumerate(table.rows(), 1)
        return (
            _checked(table, n, row, row.get("text") or "", row.get("triplets")) for n, row in rows
        )
    if {"row", *FIELDS} <= set(table.columns):
        return _from_triplet_rows(table)
    return None


def _from_triplet_rows(table: Table) -> Iterator[Result]:
    # The rows of one review lie apart once someone has sorted the sheet.
    reviews: dict[str, tuple[Row, list[Row]]] = {}
    fits = dict.fromkeys((c for c in table.columns if c not in ("row", *FIELDS)), 0)
    for line, cells in enumerate(table.rows(), 1):
        row = {column: _restore(value) for column, value in cells.items()}
        triplets = reviews.setdefault(to_text(row["row"]), (row, []))[1]
        if not is_blank(row["aspect"]):
            triplets.append(triplet := _typed(table, line, row))
            for column in fits:
                found = to_text(row[column])[triplet["aspect_start"] : triplet["aspect_end"]]
                fits[column] += found == triplet["aspect"]
    if not fits:
        raise AsteError(f"{table.name} has triplets, but no column with their text.")
    column = max(fits, key=lambda c: (fits[c], len(to_text(next(iter(reviews.values()))[0][c]))))
    for number, (row, triplets) in enumerate(reviews.values(), 1):
        yield _checked(table, number, row, to_text(row[column]), triplets)


def _restore(value: Any) -> Any:
    was_defused = isinstance(value, str) and value.startswith("'") and defuse(value[1:]) == value
    return value[1:] if was_defused else value


def _typed(table: Table, line: int, row: Row) -> Row:
    triplet: Row = {name: to_text(row[name]) for name in FIELDS}
    try:
        for name in FIELDS:
            if name.endswith(("_start", "_end")):
                triplet[name] = int(float(triplet[name]))
        triplet["score"] = float(triplet["score"].replace(",", ".") or 1)
    except (ValueError, OverflowError):
        raise AsteError(
            f"{table.name}, row {line}: offsets and the score must be numbers."
        ) from None
    return triplet


def _checked(table: Table, number: int, row: Row, text: str, triplets: Any) -> Result:
    try:
        record = parse_json_record({"text": text, "triplets": triplets})
    except BadRecord as error:
        raise AsteError(f"{table.name}, review {number}: {error}.") from None
    found = [
        {
            "aspect_start": gold.aspect[0],
            "aspect_end": gold.aspect[1],
            "opinion_start": gold.opinion[0],
            "opinion_end": gold.opinion[1],
            "sentiment": gold.sentiment,
            "score": score if isinstance(score := given.get("score"), int | float) else 1.0,
        }
        for gold, given in zip(record.triplets, triplets, strict=True)
    ]
    return Result(number, row, text, found)
