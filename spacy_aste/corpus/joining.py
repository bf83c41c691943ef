"""Join corpora without repeats, and without the text of held-out sets."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from .records import Record
from .seen import SeenText, fingerprint


@dataclass
class Joined:
    kept: list[Record] = field(default_factory=list)
    repeats: list[Record] = field(default_factory=list)
    held_out: list[Record] = field(default_factory=list)


def join_records(records: Iterable[Record], *, exclude: Iterable[Record] = ()) -> Joined:
    """Of texts that differ only in case, spacing and punctuation, the first is kept.

    records: The corpora, one after another.
    exclude: Held-out sets. A text that shares a sentence with them is removed.
    """
    excluded = SeenText(record.text for record in exclude)
    joined, taken = Joined(), set()
    for record in records:
        key = fingerprint(record.text)
        if record.text in excluded:
            joined.held_out.append(record)
        elif key in taken:
            joined.repeats.append(record)
        else:
            joined.kept.append(record)
        taken.add(key)
    return joined
