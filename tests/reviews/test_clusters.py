"""Real local Ray and Spark, on the loopback address only."""

import csv
import json
import os
import pickle
import shutil
import subprocess
import sys

import pyarrow
import pyarrow.parquet
import pytest

from spacy_aste.reviews.arrow import TripletBatches

LOCAL = os.environ | {
    "SPARK_LOCAL_IP": "127.0.0.1",
    "PYSPARK_PYTHON": sys.executable,
}


def run(*arguments, cwd):
    result = subprocess.run(
        [sys.executable, *arguments],
        env=LOCAL,
        cwd=cwd,
        capture_output=True,
        text=True,
        timeout=280,
    )
    assert result.returncode == 0, result.stderr


@pytest.fixture(scope="module")
def single_process(cli, root, tmp_path_factory):
    cli(
        "extract",
        root / "examples/reviews.csv",
        "-o",
        output := tmp_path_factory.mktemp("single") / "out.jsonl",
    )
    return [json.loads(line) for line in output.read_text("utf-8").splitlines()]


def test_the_batch_function_pickles_and_adds_a_column(single_process):
    function = pickle.loads(pickle.dumps(TripletBatches(text_column="review", threads=2)))
    batch = function(
        pyarrow.record_batch({"review": [single_process[0]["text"], None], "id": [1, 2]})
    )
    assert batch.column_names == ["review", "id", "triplets"]
    assert batch["triplets"].to_pylist() == [single_process[0]["triplets"], []]


def test_ray_gives_the_same_file(root, single_process, tmp_path):
    run(
        "-m",
        "spacy_aste",
        "extract",
        root / "examples/reviews.csv",
        "-o",
        "out.jsonl",
        "--ray",
        "local",
        cwd=tmp_path,
    )
    assert (
        list(map(json.loads, (tmp_path / "out.jsonl").read_text("utf-8").splitlines()))
        == single_process
    )


@pytest.mark.skipif(not shutil.which("java"), reason="Spark needs Java")
def test_the_spark_recipe_gives_the_same_triplets_beside_older_ones(root, single_process, tmp_path):
    with (tmp_path / "in.csv").open("w", encoding="utf-8", newline="") as stream:
        older = [(row["id"], row["text"], "old") for row in single_process]
        csv.writer(stream).writerows([("id", "text", "triplets"), *older])
    run(root / "examples/spark.py", "in.csv", "out", cwd=tmp_path)
    table = pyarrow.parquet.read_table(tmp_path / "out").sort_by("id")
    assert table.column_names == ["id", "text", "input_triplets", "triplets"]
    assert table["triplets"].to_pylist() == [row["triplets"] for row in single_process]
