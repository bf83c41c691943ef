"""Open a user's file as text."""

import codecs
import gzip
import io
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, TextIO, cast

from ..errors import AsteError

UTF_8, WINDOWS = "utf-8", "Windows-1252"
# For files that two programs wrote to: UTF-8, and Windows-1252 for the bytes that are not.
MIXED = "utf-8+cp1252"
# For one line, cell or JSON value. An output's line holds a review twice, and its triplets.
MAX_CHARACTERS = 20_000_000

_SAMPLE_BYTES = 1 << 16
_NOT_UTF_8 = re.compile("[\udc80-\udcff]+")
# Accents, quotes and emoji in UTF-8, which other encodings seldom spell by chance.
_SURELY_UTF_8 = re.compile("[\xa0-\xff\u2010-\u20ac\ufeff\U0001f300-\U0001faff]")
# A line or two of Windows-1252 can score a little lower than an encoding that is far rarer.
_NEARLY_AS_LIKELY = 0.8


@contextmanager
def open_bytes(path: Path) -> Iterator[IO[bytes]]:
    with path.open("rb") as start:
        gzipped = start.read(2) == b"\x1f\x8b"
    try:
        with gzip.open(path) if gzipped else path.open("rb") as stream:
            yield cast(IO[bytes], stream)
    except (EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise AsteError(f"{path} is not a whole gzip file: {error}") from error


@contextmanager
def open_text(path: Path, *, encoding: str | None = None) -> Iterator[TextIO]:
    """Line ends are left as they are. Errors in decoding become messages that name the line."""
    encoding = encoding or find_encoding(path)
    try:
        with _decoding(path, encoding) as stream:
            yield stream
    except UnicodeError as error:
        raise AsteError(
            f"{path}, line {_first_bad_line(path, encoding)}: this is not {encoding} text. "
            "Name the file's encoding with --encoding."
        ) from error


def read_lines(stream: TextIO, name: str) -> Iterator[str]:
    """The lines with their ends. One that is too long is refused before it is read whole."""
    for number, line in enumerate(iter(lambda: stream.readline(MAX_CHARACTERS + 1), ""), 1):
        if len(line) > MAX_CHARACTERS:
            raise AsteError(f"{name}, line {number}: it has over {MAX_CHARACTERS:,} characters.")
        yield line.removeprefix("\ufeff")  # Files that were joined keep their byte order marks.


def check_encoding(name: str) -> None:
    try:
        "a".encode(UTF_8 if name == MIXED else name)
    except LookupError:
        raise AsteError(f"'{name}' is not an encoding. Try utf-8, cp1250 or latin-1.") from None


def find_encoding(path: Path) -> str:
    """A kind of Unicode, or Windows-1252. Any other is a guess, which the user must confirm."""
    with open_bytes(path) as stream:
        head = stream.read(_SAMPLE_BYTES)
    if b"\0" in head or head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        guess = _guess(path, head)
        if guess.lower().startswith(("utf-16", "utf-32")):
            return guess

    sample, has_utf_8 = bytearray(), False
    first_number, first = 0, ""
    for number, line in _numbered_lines(path, UTF_8, "surrogateescape"):
        if line.isascii():
            continue
        has_utf_8 = has_utf_8 or bool(_SURELY_UTF_8.search(line))
        if len(sample) < _SAMPLE_BYTES and (bad := _NOT_UTF_8.search(line)):
            sample += line.encode(errors="surrogateescape")
            if not first:
                first_number, first = number, line[max(0, bad.start() - 20) : bad.start() + 30]
    if not sample:
        return UTF_8
    guess, place = _guess(path, bytes(sample)), f"{path}, line {first_number}"
    decoded = sample.decode(errors="replace")
    mostly_utf_8 = 2 * decoded.count("\ufffd") <= len(re.findall(r"[^\0-\x7f]", decoded))
    if mostly_utf_8 or (has_utf_8 and guess == WINDOWS):
        raise AsteError(
            f"{place}: some bytes are not UTF-8, though the rest is. Mend them, or add "
            f"--encoding {MIXED} to read them as Windows-1252."
        )
    if guess != WINDOWS:
        shown = first.encode(errors="surrogateescape").decode(guess, "ignore").strip()
        raise AsteError(
            f"{place}: this is not UTF-8. If it should read {shown!r}, add --encoding {guess}. "
            "Otherwise name another, such as cp1252."
        )
    return WINDOWS


def _guess(path: Path, sample: bytes) -> str:
    import chardet

    guesses = chardet.detect_all(sample, ignore_threshold=True, prefer_superset=True)
    if not (best := guesses[0]["encoding"]):
        raise AsteError(f"{path} is not a text file.")
    windows = sample.decode(WINDOWS, "replace")
    fits_windows = "\ufffd" not in windows and any(
        sample.decode(guess["encoding"] or best, "replace") == windows
        for guess in guesses
        if guess["confidence"] >= _NEARLY_AS_LIKELY * guesses[0]["confidence"]
    )
    return WINDOWS if fits_windows else best


@contextmanager
def _decoding(path: Path, encoding: str, errors: str = "strict") -> Iterator[TextIO]:
    check_encoding(encoding)
    if encoding == MIXED:
        encoding, errors = UTF_8, "spacy-aste.windows"
        codecs.register_error(errors, _as_windows)
    if errors != "surrogateescape" and codecs.lookup(encoding).name == UTF_8:
        encoding = "utf-8-sig"
    with open_bytes(path) as stream:
        yield io.TextIOWrapper(stream, encoding=encoding, errors=errors, newline="")


def _as_windows(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode(WINDOWS, "replace"), error.end


def _numbered_lines(path: Path, encoding: str, errors: str) -> Iterator[tuple[int, str]]:
    """A long line comes in pieces."""
    number = 1
    with _decoding(path, encoding, errors) as stream:
        while piece := stream.readline(_SAMPLE_BYTES):
            yield number, piece
            number += piece.endswith(("\n", "\r"))


def _first_bad_line(path: Path, encoding: str) -> int:
    try:
        return next(n for n, line in _numbered_lines(path, encoding, "replace") if "\ufffd" in line)
    except (UnicodeError, StopIteration):  # UTF-16 without its byte order mark.
        return 1
