from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from ..corpus.alignment import find_unaligned
from ..corpus.files import read_records, write_records
from ..corpus.records import Record
from ..saving import check_output
from .options import EncodingOption, LangOption, note


def convert(
    gold: Annotated[Path, typer.Argument(help="Our JSON Lines, or the ASTE #### format.")],
    output: Annotated[Path, typer.Argument(help="The DocBin to write, ending in .spacy.")],
    lang: LangOption = "en",
    encoding: EncodingOption = None,
) -> None:
    """Turn gold data into a DocBin for `spacy train`."""
    check_output(output, inputs=[gold], suffixes=[".spacy"])
    records = read_records(gold, encoding=encoding)
    write_records(output, records, lang=lang)
    triplets = sum(len(record.triplets) for record in records)
    typer.echo(f"Wrote {len(records):,} texts with {triplets:,} triplets to {output}.")
    report_unusable(records)


def report_unusable(records: Sequence[Record]) -> None:
    for reason, count in Counter(why for record in records for why in record.left_out).items():
        note(f"Left out {count:,} annotations: {reason}.")
    examples = defaultdict(list)
    for record in records:
        for (aspect, opinion, _), reason in find_unaligned(record):
            examples[reason].append(
                f"{record.text[slice(*aspect)]!r} / {record.text[slice(*opinion)]!r}"
            )
    for reason, found in examples.items():
        note(
            f"{len(found):,} triplets cannot be aligned, and are kept for scoring: each {reason}. "
            f"For example {'; '.join(found[:3])}."
        )
