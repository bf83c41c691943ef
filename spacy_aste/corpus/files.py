"""Read gold files of any known format, and write DocBins."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language
from spacy.tokens import DocBin
from spacy.vocab import Vocab

from ..errors import AsteError
from ..files.opening import open_text
from ..files.saving import replacing
from .aste_format import parse_aste_line
from .doccano import parse_doccano
from .json_format import parse_json_record
from .label_studio import Unlabelled, parse_label_studio
from .records import BadRecord, LeftOut, Record
from .relations import NO_HINTS, Hints, Markup, link_spans

# A list of objects, or one object over several lines.
_TABLES = (".ods", ".parquet", ".xls", ".xlsx")
_NOT_GOLD = (
    "A file of reviews is not yet gold: correct a .jsonl output of extract, or label its --tasks."
)
_WHOLE_JSON = re.compile(r'\[\s*(\{\s*("|$)|\]?$)|\{$')


def read_records(
    path: Path, *, encoding: str | None = None, hints: Hints = NO_HINTS
) -> list[Record]:
    """Read one file of gold.

    path: A `.spacy` file is a DocBin. In any other, the first line shows the format.
    encoding: The text's encoding, where it is not the usual one.
    hints: How to read a labelling tool's export, where that is ambiguous.
    """
    records = _read_docbin(path) if path.suffix == ".spacy" else _read_text(path, encoding, hints)
    if not records:
        raise AsteError(f"{path} holds no labelled texts.")
    return records


def list_files(paths: Iterable[Path]) -> list[Path]:
    """A folder stands for the DocBins in it, as in spaCy."""
    return [file for path in paths for file in sorted(path.glob("**/*.spacy")) or [path]]


def read_all(
    paths: Iterable[Path], *, encoding: str | None = None, hints: Hints = NO_HINTS
) -> list[Record]:
    """As `read_records`, for several files or folders of DocBins."""
    return [
        record
        for path in list_files(paths)
        for record in read_records(path, encoding=encoding, hints=hints)
    ]


def _read_text(path: Path, encoding: str | None, hints: Hints) -> list[Record]:
    if path.suffix.lower() == ".zip":
        raise AsteError(f"{path} is a zip archive. Unpack it, and name the file inside.")
    if path.suffix.lower() in _TABLES:
        raise AsteError(f"{path} is a table. {_NOT_GOLD}")
    with open_text(path, encoding=encoding) as stream:
        lines = list(stream)
    items, skipped = [], []
    aspect_labels: set[str] = set()
    for place, item in _split_items(path, lines):
        try:
            parsed = parse_aste_line(item) if isinstance(item, str) else _parse_object(item, hints)
            if isinstance(parsed, Markup):
                aspect_labels |= parsed.aspect_labels(hints)
            items.append(parsed)
        except Unlabelled as task:
            skipped.append(LeftOut("a task that nobody has submitted", str(task)))
        except BadRecord as error:
            raise AsteError(f"{path}, {place}: {error}.") from None
    records = [
        link_spans(item, hints, aspect_labels=aspect_labels) if isinstance(item, Markup) else item
        for item in items
    ]
    for record in records[:1]:
        record.left_out += skipped
    return records


def _split_items(path: Path, lines: list[str]) -> Iterator[tuple[str, Any]]:
    """Each record's place in the file, and its #### line or its JSON value."""
    numbered = [(number, line.strip()) for number, line in enumerate(lines, 1) if line.strip()]
    if not numbered:
        return
    start, first = numbered[0]
    if _WHOLE_JSON.match(first):
        data = _load_json(path, "".join(lines), 1)
        for number, item in enumerate(data if isinstance(data, list) else [data], 1):
            yield f"item {number}", item if isinstance(item, dict) else None
    elif first.startswith("{") and (first.endswith("}") or "####" not in first):
        for number, line in numbered:
            item = _load_json(path, line, number)
            yield f"line {number}", item if isinstance(item, dict) else None
    elif "####" in first:
        yield from ((f"line {number}", line) for number, line in numbered)
    else:
        raise AsteError(
            f"{path}, line {start}: expected JSON, or the text, then ####, then its triplets. "
            + _NOT_GOLD
        )


def _load_json(path: Path, text: str, first_line: int) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise AsteError(
            f"{path}, line {first_line + error.lineno - 1}: not valid JSON at column "
            f"{error.colno} ({error.msg})."
        ) from None


def _parse_object(data: dict[str, Any] | None, hints: Hints) -> Record | Markup:
    if data is None:
        raise BadRecord("expected a JSON object")
    if "triplets" not in data:
        if "relations" in data:
            return parse_doccano(data, hints)
        if "data" in data:
            return parse_label_studio(data, hints)
        if "label" in data or "entities" in data:
            raise BadRecord(
                "it has no relations. In doccano, turn on relation labelling; in Label Studio, "
                "export JSON, not JSON-MIN"
            )
    return parse_json_record(data)


def _read_docbin(path: Path) -> list[Record]:
    content = path.read_bytes()
    try:
        docs = DocBin().from_bytes(content).get_docs(Vocab())
        return [Record.from_doc(doc) for doc in docs]
    except (ValueError, KeyError) as error:
        raise AsteError(f"{path} is not a DocBin, or is damaged.") from error


def blank_pipeline(lang: str) -> Language:
    """Where spaCy's tokenizer needs another package, a plain one does: the models cut words."""
    with suppress(ImportError):
        return spacy.blank(lang)
    try:
        return spacy.blank(
            lang, config={"nlp": {"tokenizer": {"@tokenizers": "spacy.Tokenizer.v1"}}}
        )
    except ImportError as error:
        raise AsteError(
            f"spaCy cannot load the language '{lang}'. Give a code such as en or pl, or xx for a "
            "language that spaCy does not know."
        ) from error


def write_records(path: Path, records: Iterable[Record], *, lang: str = "en") -> None:
    """Save records as a DocBin at `path`, tokenised for the language `lang`."""
    nlp = blank_pipeline(lang)
    content = DocBin(
        docs=(record.to_doc(nlp) for record in records), store_user_data=True
    ).to_bytes()
    with replacing(path) as draft:
        draft.write_bytes(content)
