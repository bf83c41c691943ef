"""What users have stored opens in every later release. Never regenerate `stored/`: add to it."""

import json
import shutil
import zlib
from pathlib import Path

import numpy
import pytest
import safetensors.numpy
import spacy
from spacy.tokens import DocBin

from spacy_aste.corpus.files import read_records
from spacy_aste.reviews.report import summarize

STORED = Path(__file__).resolve().parent / "stored" / "v1"
TEXT = "😍 Loved the soup!!!The bread was stale."
TRIPLETS = [("soup", "Loved", "positive"), ("bread", "stale", "negative")]


def test_a_docbin_opens(phrases):
    [doc] = DocBin().from_disk(STORED / "docs.spacy").get_docs(spacy.blank("en").vocab)
    assert (doc.text, phrases(doc)) == (TEXT, TRIPLETS)
    assert [triplet.score for triplet in doc._.triplets] == [0.9, 0.8]


def test_an_output_is_gold():
    assert read_records(STORED / "output.jsonl") == read_records(STORED / "docs.spacy")


@pytest.mark.parametrize("name", ["output.jsonl", "output.csv"])
def test_an_output_makes_a_report(name):
    rows = summarize(STORED / name).select(["aspect", "positive"]).to_pylist()
    assert {row["aspect"]: row["positive"] for row in rows} == {"soup": 1, "bread": 0}


def add_weights(component):
    """The stored pipeline has each tensor's name and shape. Its values follow from the name."""
    for listing in component.glob("*.shapes"):
        weights = {
            name: numpy.sin(numpy.arange(numpy.prod(shape)) ** 2 + zlib.crc32(name.encode()))
            .astype("float32")
            .reshape(shape)
            for name, shape in json.loads(listing.read_bytes()).items()
        }
        safetensors.numpy.save_file(weights, listing.with_suffix(".safetensors"))


def test_a_pipeline_opens_and_predicts_as_it_did(factory, tmp_path):
    shutil.copytree(STORED / "pipeline", tmp_path, dirs_exist_ok=True)
    for component in ("aste_transformer", "trans_aste"):
        add_weights(tmp_path / component)
    nlp = spacy.load(tmp_path, enable=[factory])
    expected = json.loads((STORED / "predictions.json").read_bytes())[factory]
    assert expected
    assert [t.to_dict() for t in nlp(TEXT)._.triplets] == [
        triplet | {"score": pytest.approx(triplet["score"], abs=0.02)} for triplet in expected
    ]
