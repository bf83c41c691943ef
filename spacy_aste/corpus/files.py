"""Read gold files of any known format, and write DocBins."""

import json
from collections.abc import Iterable
from pathlib import Path

import spacy
from spacy.tokens import DocBin
from spacy.vocab import Vocab

from ..decoding import open_text
from ..errors import AsteError
from ..saving import replacing
from .aste_format import parse_aste_line
from .json_format import parse_json_record
from .records import BadRecord, Record


def read_records(path: Path, *, encoding: str | None = None) -> list[Record]:
    """A `.spacy` file is a DocBin. In any other, the first line shows the format."""
    records = _read_docbin(path) if path.suffix == ".spacy" else _read_lines(path, encoding)
    if not records:
        raise AsteError(f"{path} holds no texts.")
    return records


def list_files(paths: Iterable[Path]) -> list[Path]:
    """A folder stands for the DocBins in it, as in spaCy."""
    return [file for path in paths for file in sorted(path.glob("**/*.spacy")) or [path]]


def read_all(paths: Iterable[Path], *, encoding: str | None = None) -> list[Record]:
    return [
        record for path in list_files(paths) for record in read_records(path, encoding=encoding)
    ]


def _read_lines(path: Path, encoding: str | None) -> list[Record]:
    records = []
    parse = None
    with open_text(path, encoding=encoding) as lines:
        for number, line in enumerate(lines, 1):
            if not (line := line.strip()):
                continue
            if parse is None and not line.startswith("{") and "####" not in line:
                raise AsteError(
                    f"{path}, line {number}: expected a JSON object on each line, or the text, "
                    "then ####, then a list of triplets."
                )
            is_json = line.startswith("{") and (line.endswith("}") or "####" not in line)
            parse = parse or (_parse_json_line if is_json else parse_aste_line)
            try:
                records.append(parse(line))
            except BadRecord as error:
                raise AsteError(f"{path}, line {number}: {error}.") from None
    return records


def _parse_json_line(line: str) -> Record:
    try:
        data = json.loads(line)
    except json.JSONDecodeError as error:
        raise BadRecord(f"not valid JSON at column {error.colno} ({error.msg})") from None
    if not isinstance(data, dict):
        raise BadRecord("expected a JSON object")
    return parse_json_record(data)


def _read_docbin(path: Path) -> list[Record]:
    content = path.read_bytes()
    try:
        docs = DocBin().from_bytes(content).get_docs(Vocab())
        return [Record.from_doc(doc) for doc in docs]
    except (ValueError, KeyError) as error:
        raise AsteError(f"{path} is not a DocBin, or is damaged.") from error


def write_records(path: Path, records: Iterable[Record], *, lang: str = "en") -> None:
    try:
        nlp = spacy.blank(lang)
    except ImportError as error:
        raise AsteError(
            f"spaCy cannot load the language '{lang}'. Give a code such as en or pl."
        ) from error
    content = DocBin(
        docs=(record.to_doc(nlp) for record in records), store_user_data=True
    ).to_bytes()
    with replacing(path) as draft:
        draft.write_bytes(content)
