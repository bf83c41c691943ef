"""What the commands that read gold say about it."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from textwrap import shorten

from ..corpus.records import Record
from ..training.coverage import find_unaligned
from .options import note

_EXAMPLES = 3


def describe_gold(records: Sequence[Record]) -> str:
    labels = Counter(
        t.sentiment or "without a sentiment" for record in records for t in record.triplets
    )
    kinds = ", ".join(f"{count:,} {label}" for label, count in labels.most_common())
    return f"{len(records):,} texts with {labels.total():,} triplets" + (
        f" ({kinds})" if kinds else ""
    )


def report_unusable(records: Sequence[Record], *, max_opinion_words: int | None) -> None:
    left_out, unaligned = defaultdict(list), defaultdict(list)
    for record in records:
        for reason, example in record.left_out:
            left_out[reason].append(repr(shorten(example, 70, placeholder="...")))
        for (aspect, opinion, *_), reason in find_unaligned(
            record, max_opinion_words=max_opinion_words
        ):
            unaligned[reason].append(
                f"{record.text[slice(*aspect)]!r} / {record.text[slice(*opinion)]!r}"
            )
    for reason, found in left_out.items():
        note(f"Left out {len(found):,} annotations: {reason}. {_for_example(found)}")
    for reason, found in unaligned.items():
        note(
            f"{len(found):,} triplets cannot be aligned, and are kept for scoring: each {reason}. "
            f"{_for_example(found)}"
        )


def _for_example(found: list[str]) -> str:
    return f"For example {'; '.join(list(dict.fromkeys(found))[:_EXAMPLES])}."
