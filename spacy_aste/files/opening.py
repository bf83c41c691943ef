"""Open a user's file as text."""

import gzip
import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import IO, TextIO

import chardet

from ..errors import AsteError

# A free guess would turn "crème" into "crčme".
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
_SAMPLE_BYTES = 1 << 20


def open_bytes(path: Path) -> IO[bytes]:
    with path.open("rb") as stream:
        gzipped = stream.read(2) == b"\x1f\x8b"
    return gzip.open(path) if gzipped else path.open("rb")  # type: ignore[return-value]


@contextmanager
def open_text(path: Path, *, encoding: str | None = None) -> Iterator[TextIO]:
    """Line ends are left as they are. Errors in decoding become messages that name the file."""
    try:
        encoding = encoding or _detect(path)
        with open_bytes(path) as stream:
            yield io.TextIOWrapper(stream, encoding=encoding, newline="")
    except UnicodeError as error:
        raise AsteError(
            f"{path} is not {encoding} text throughout. Name its encoding with --encoding."
        ) from error
    except (EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise AsteError(f"{path} is not a whole gzip file: {error}") from error


def _detect(path: Path) -> str:
    with open_bytes(path) as stream:
        first = stream.read(_SAMPLE_BYTES)
        blocks = chain([first], iter(lambda: stream.read(_SAMPLE_BYTES), b""))
        # ASCII says nothing about the rest of the file.
        sample = next((block for block in blocks if not block.isascii()), first) + stream.read(4)
    found = chardet.detect(sample, include_encodings=_ENCODINGS, max_bytes=len(sample) + 1)
    if found["encoding"] is None:
        raise AsteError(f"{path} is not a text file.")
    return found["encoding"]
