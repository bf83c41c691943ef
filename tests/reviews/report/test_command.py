"""The command, with the bundled grouping."""

import csv
import os
import subprocess
import sys

import pytest

from spacy_aste import AsteError
from spacy_aste.reviews.themes import read_topics


def test_saved_themes_can_be_used_as_topics(cli, hotel, tmp_path):
    topics, table = tmp_path / "topics.yml", tmp_path / "topics.csv"
    cli("report", hotel, "-o", tmp_path / "report.html", "--save-topics", topics)
    cli("report", hotel, "-o", table, "--topics", topics)
    rows = list(csv.DictReader(table.read_text("utf-8-sig").splitlines()))
    assert set(read_topics(topics)) <= {row["theme"] for row in rows}
    assert any("broken" in row["negative_opinions"] for row in rows)
    with pytest.raises(AsteError, match="also an input"):
        cli("report", hotel, "-o", table, "--topics", topics, "--save-topics", topics)


def test_saved_topics_are_replaced_only_while_they_are_unedited(cli, hotel, tmp_path):
    topics = tmp_path / "topics.yml"
    command = ["report", hotel, "-o", tmp_path / "report.html", "--save-topics", topics]
    cli(*command)
    saved = topics.read_bytes()
    topics.write_bytes(b"\r\n".join(saved.splitlines()) + b"\r\n")
    cli(*command)
    assert topics.read_bytes() == saved
    for edited in (saved + b"noise: []\n", b"noise: []\n", "noise: []".encode("utf-16")):
        topics.write_bytes(edited)
        with pytest.raises(AsteError, match="has edits"):
            cli(*command)
        assert topics.read_bytes() == edited


def test_every_run_writes_the_same_page(cli, hotel, tmp_path):
    cli("report", hotel, "-o", tmp_path / "a.html")
    command = [sys.executable, "-m", "spacy_aste", "report", hotel, "-o", tmp_path / "b.html"]
    subprocess.run(command, env=os.environ | {"PYTHONHASHSEED": "1"}, check=True)
    assert (tmp_path / "a.html").read_bytes() == (tmp_path / "b.html").read_bytes()
