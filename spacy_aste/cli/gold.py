"""What the commands that read gold say about it, and about scores on it."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from textwrap import shorten

from ..corpus.records import Record
from ..heads.base import Head
from ..pipeline.bundles import MULTILINGUAL
from ..pipeline.loading import choose_language
from ..pipeline.scoring import names_every_aspect
from ..text.plurals import counted
from ..training.coverage import find_unaligned
from ..training.evaluation import gold_of
from ..training.intervals import Estimate
from .options import note

NO_ASPECT = "(no aspect)"
_EXAMPLES = 3


def describe_gold(records: Sequence[Record]) -> str:
    triplets = [triplet for record in records for triplet in record.triplets]
    labels = Counter(triplet.sentiment or "without a sentiment" for triplet in triplets)
    kinds = ", ".join(f"{count:,} {label}" for label, count in labels.most_common())
    if unnamed := sum(not triplet.has_aspect for triplet in triplets):
        kinds += f"; {unnamed:,} of them name no aspect"
    return f"{counted(len(records), 'text')} with {counted(len(triplets), 'triplet')}" + (
        f" ({kinds})" if kinds else ""
    )


def gold_language(model: str, records: Sequence[Record], lang: str | None) -> str:
    """The `lang` to load `model` with. Where the texts decide against English, say so."""
    chosen = choose_language(model, [record.text for record in records], lang)
    if chosen == MULTILINGUAL and not lang:
        note(f"The gold is not all English, so {model} is the multilingual model.")
    return chosen


def report_unusable(records: Sequence[Record], head: Head) -> None:
    """Count what the reader left out, and what `head` cannot learn."""
    left_out, unaligned = defaultdict(list), defaultdict(list)
    for record in records:
        for reason, example in record.left_out:
            left_out[reason].append(repr(shorten(example, 70, placeholder="...")))
        for triplet, reason in find_unaligned(record, head):
            aspect = repr(triplet.aspect.cut(record.text)) if triplet.has_aspect else NO_ASPECT
            unaligned[reason].append(f"{aspect} / {triplet.opinion.cut(record.text)!r}")
    for reason, found in left_out.items():
        note(f"Left out {counted(len(found), 'annotation')}: {reason}. {_for_example(found)}")
    for reason, found in unaligned.items():
        note(
            f"{counted(len(found), 'triplet')} cannot be aligned, and will be kept for scoring: "
            f"each {reason}. {_for_example(found)}"
        )


def report_unjudged(records: Sequence[Record], head: Head) -> None:
    """Say so if the gold cannot judge a kind of triplet that `head` finds."""
    if head.finds_unnamed and names_every_aspect(gold_of(records)):
        note("The gold names every aspect, so predictions without one are left out of the scores.")


def show_estimate(estimate: Estimate, *, signed: bool = False) -> str:
    value, low, high = (f"{100 * number:{'+' if signed else ''}.1f}" for number in estimate)
    return f"{value} ({low} to {high})"


def _for_example(found: list[str]) -> str:
    return f"For example {'; '.join(list(dict.fromkeys(found))[:_EXAMPLES])}."
