"""Write a summary as one HTML page that needs no other file."""

import base64
import hashlib
import re
from importlib.resources import files
from pathlib import Path
from string import Template

from ...files.saving import replacing
from .page_data import describe_counts, pack, pack_texts
from .summary import Summary

# The numbers and texts together. With its code, the page stays under a mail's usual 25 MB.
MAX_DATA_BYTES = 24_000_000
LEAST_TEXT_BYTES = 2_000_000
_IMPORT = re.compile(r'^import \{[^}]*\} from "\./([\w-]+\.js)";\n', re.MULTILINE)


def write_page(path: Path, summary: Summary, *, title: str) -> None:
    """Write the report.

    path: The file to write.
    summary: What the reviews say.
    title: The name of their source.
    """
    counts = pack(describe_counts(summary, title))
    script = join_modules("main.js", set())
    page = Template(_read("page.html")).substitute(
        style=_read("page.css"),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        counts=counts,
        texts=pack_texts(summary.reviews, max(MAX_DATA_BYTES - len(counts), LEAST_TEXT_BYTES)),
    )
    with replacing(path) as draft:
        draft.write_bytes(page.encode())


def _read(name: str) -> str:
    return files(__package__).joinpath("web", name).read_text("utf-8")


def join_modules(name: str, joined: set[str]) -> str:
    """A module after those that it imports. They share one scope, so their names must differ."""
    if name in joined:
        return ""
    joined.add(name)
    return _IMPORT.sub(lambda found: join_modules(found[1], joined), _read(name))
