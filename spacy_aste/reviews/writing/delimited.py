"""CSV that a spreadsheet opens safely."""

import csv
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from ..values import to_text

_FORMULA = re.compile(r"'*+((?:[\t\r]|\s*[=+\-@＝＋－＠]).*)", re.DOTALL)
_NUMBER = re.compile(r"[-+]?(\d*[.,])?\d+([eE][-+]?\d+)?")


def write_csv(path: Path, header: list[str], rows: Iterable[Iterable[str]]) -> None:
    """The cells of `rows` must have been through `defuse`."""
    # Without the byte order mark, Excel reads UTF-8 as Windows-1252.
    with path.open("w", encoding="utf-8-sig", errors="replace", newline="") as stream:
        writer = csv.writer(stream)
        writer.writerow(map(defuse, header))
        writer.writerows(rows)


def defuse(cell: Any) -> str:
    """The cell as text, with an apostrophe before it if a spreadsheet would run it.

    Such text gets one also where it has some already, so that `restore` is exact.
    """
    text = to_text(cell)
    formula = _FORMULA.match(text)
    return f"'{text}" if formula and not _NUMBER.fullmatch(formula[1]) else text


def restore(cell: Any) -> Any:
    """The reverse of `defuse`."""
    was_defused = isinstance(cell, str) and cell.startswith("'") and defuse(cell[1:]) == cell
    return cell[1:] if was_defused else cell
