"""Time all that users call around the model: python benchmarks/around_model.py TRIPLETS.jsonl

TRIPLETS is an output of `extract`. Its reviews are repeated up to --rows, and its triplets are
played back in place of the model. Each job runs in a process of its own. It needs Linux.
"""

import gc
import json
import multiprocessing
import os
import re
import resource
import tempfile
from collections.abc import Callable, Iterator
from contextlib import chdir, redirect_stderr, redirect_stdout
from functools import partial
from pathlib import Path
from typing import Annotated
from unittest.mock import patch

import plain_files
import pyarrow
import spacy
import typer
from enlarging import enlarged
from timing import timed

from spacy_aste.cli import app
from spacy_aste.reviews import extract
from spacy_aste.reviews.arrow import TripletBatches
from spacy_aste.reviews.predictor import Predictor
from spacy_aste.reviews.reading import choose_text_columns, open_table
from spacy_aste.reviews.reading.frames import read_frame
from spacy_aste.reviews.themes import Mention, group_mentions
from spacy_aste.reviews.writing import SUFFIXES, Layout, Result, write_results
from spacy_aste.text.words import split_sentences
from spacy_aste.training import evaluation
from spacy_aste.triplet import CharTriplet

TOPICS = {name: [] for name in ("price", "quality", "delivery", "service", "speed", "design")}

Work = Callable[[], object]
# A name, our work, and the plain library's where there is such a thing.
Job = tuple[str, Work, Work | None]


def read(path: str) -> None:
    """As `extract` reads: the check to the file's end, the choice of a column, and the rows."""
    with open_table(Path(path)) as table:
        for _ in Layout(table, choose_text_columns(table, None)).reviews():
            pass


def command(line: str) -> Work:
    return partial(app, line.split(), standalone_mode=False)


def prepare(reviews: list[dict]) -> Iterator[Job]:
    """Write the jobs' inputs into the current folder."""
    rows = [{name: r[name] for name in r if name != "triplets"} for r in reviews]
    for suffix, reader in plain_files.READERS.items():
        plain_files.WRITERS[suffix](path := f"in{suffix}", rows)
        yield f"Read {suffix}", partial(read, path), partial(reader, path)

    layout = Layout(read_frame(pyarrow.Table.from_pylist(rows)), "text")
    results = [Result(i + 1, rows[i], r["text"], r["triplets"]) for i, r in enumerate(reviews)]
    flat = [dict(zip(layout.header, cells, strict=True)) for cells in layout.table_rows(results)]
    for suffix in SUFFIXES:
        plain = partial(plain_files.WRITERS[suffix], f"plain{suffix}")
        ours = partial(write_results, Path(f"out{suffix}"), layout, results)
        yield f"Write {suffix}", ours, partial(plain, reviews if suffix == ".jsonl" else flat)
    for suffix in (".jsonl", ".csv"):
        write_results(Path(f"triplets{suffix}"), layout, results)
    Path("topics.yml").write_text(json.dumps(TOPICS))

    for line in (
        "extract in.csv -o out.jsonl",
        "extract in.csv -o out.jsonl --topics topics.yml",
        "extract in.csv -o out.jsonl --where rating>0 --where date>2000-01-01",
        "extract in.parquet -o out.parquet",
        "extract in.csv",
        "report triplets.jsonl -o out.html --group-by shop",
        "report triplets.csv -o out.html --group-by shop",
        "report triplets.jsonl -o out.csv --group-by shop",
        "report triplets.jsonl -o out.xlsx --group-by shop",
        "evaluate triplets.jsonl",
        "evaluate triplets.jsonl --against trans_aste",
    ):
        yield line, command(line), None
    table = pyarrow.Table.from_pylist(rows)
    yield "extract(table)", partial(extract, table, progress=False), None
    yield "TripletBatches", lambda: list(map(TripletBatches(), table.to_batches(10_000))), None
    said = [Mention(t["aspect"], t["opinion"], t["sentiment"]) for r in results for t in r.triplets]
    yield "Themes", partial(group_mentions, said), None
    yield "Topics", partial(group_mentions, said, topics=TOPICS), None


def measure(work: Work) -> tuple[float, float]:
    """The seconds, and the MB by which the peak memory grows."""

    def child() -> None:
        before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        with Path(os.devnull).open("w") as none, redirect_stdout(none), redirect_stderr(none):
            seconds = timed(work)
        grown = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before
        figures[:] = seconds, grown / 1e3

    gc.freeze()  # As the command line does. It also keeps the inputs out of the job's memory.
    figures = multiprocessing.Array("d", [float("nan")] * 2)
    process = multiprocessing.get_context("fork").Process(target=child)
    process.start()
    process.join()
    return figures[0], figures[1]


def main(
    triplets: Path,
    rows: Annotated[list[int] | None, typer.Option(show_default="100 and 20000")] = None,
    only: Annotated[str, typer.Option(help="A pattern for the names of the jobs to run.")] = "",
) -> None:
    triplets = triplets.resolve()
    spacy.blank("en")  # It imports spaCy's plugins, which is part of any program's start.
    for size in rows or [100, 20_000]:
        reviews = list(enlarged(triplets, size))
        known = {review["text"]: review["triplets"] for review in reviews}
        records = {text: list(map(CharTriplet.from_dict, known[text])) for text in known}
        sentences = sum(len(list(split_sentences(review["text"]))) for review in reviews)
        print(f"{size:,} reviews, {sentences:,} sentences")
        with (
            tempfile.TemporaryDirectory() as folder,
            chdir(folder),
            patch.object(Predictor, "__call__", partial(play, known)),
            patch.object(evaluation, "predict", partial(play_gold, records)),
        ):
            for name, ours, plain in list(prepare(reviews)):
                if re.search(only, name):
                    seconds, memory = measure(ours)
                    line = f"{seconds:7.3f} s {size / seconds:9,.0f} reviews/s {memory:5.0f} MB"
                    if plain:
                        name += f", {seconds / measure(plain)[0]:.1f} times the library's time"
                    print(f"{line}  {name}", flush=True)


def play(known: dict[str, list], texts: list[str]) -> list[list]:
    return [known[text] for text in texts]


def play_gold(known: dict[str, list], _: object, records: list) -> list[list]:
    return [known[record.text] for record in records]


if __name__ == "__main__":
    typer.run(main)
