import json
import re
import subprocess
import sys

import pytest
import spacy

from spacy_aste import AsteError
from spacy_aste.corpus.files import read_records, write_records
from spacy_aste.corpus.records import Record
from spacy_aste.training.evaluation import evaluate_records

GRADES = {"positive": "5 stars", "negative": "1 star", "neutral": "3 stars"}


def relabelled(path, records, labels):
    changed = [
        Record(r.text, [t._replace(sentiment=labels[t.sentiment]) for t in r.triplets])
        for r in records
    ]
    write_records(path, changed)
    return path


def test_it_learns_a_users_own_labels(cli, factory, sample, tmp_path):
    gold = relabelled(tmp_path / "gold.spacy", sample, GRADES)
    result = cli(
        "train", gold, "-o", tmp_path / "mine", "--model", factory, "--epochs", 30, "--dev", gold
    )
    assert re.search(r"Before +0.0 ", result.stdout) and "The new model is better" in result.stdout
    assert "share a sentence with the training data" in result.stderr
    nlp = spacy.load(tmp_path / "mine")
    assert evaluate_records(nlp, read_records(gold))["spans_triplets_f"] > 0.7
    assert f"at threshold {nlp.get_pipe(factory).threshold}." in result.stdout
    assert nlp.get_pipe(factory).network.encoder.program


def test_another_encoder_and_language_leave_a_config_that_spacy_trains(
    cli, tiny_encoder, sample, tmp_path
):
    write_records(gold := tmp_path / "gold.spacy", sample)
    cli(
        "train",
        gold,
        "-o",
        tmp_path / "mine",
        "--encoder",
        tiny_encoder,
        "--lang",
        "pl",
        "--epochs",
        1,
    )
    paths = ["--paths.train", gold, "--paths.dev", gold, "-o", tmp_path / "again"]
    command = [sys.executable, "-m", "spacy", "train", tmp_path / "mine/config.cfg", *paths]
    subprocess.run(command, check=True, capture_output=True)
    assert spacy.load(tmp_path / "again/model-best").lang == "pl"
    with pytest.raises(AsteError, match="--encoder"):
        cli("train", gold, "-o", tmp_path / "other", "--lang", "fi")


def test_a_worse_model_is_reported(cli, root, sample, tmp_path):
    swapped = {"positive": "negative", "negative": "positive", "neutral": "neutral"}
    gold = relabelled(tmp_path / "gold.spacy", sample, swapped)
    result = cli(
        "train",
        gold,
        "--dev",
        root / "corpus/train.jsonl",
        "-o",
        tmp_path / "mine",
        "--epochs",
        9,
        "--gold-only",
    )
    assert "the new model is worse on your gold" in result.stderr


def test_gold_that_teaches_silence_on_praise_is_reported(cli, sample, tmp_path):
    kept = [Record(r.text, [t for t in r.triplets if t.sentiment != "positive"]) for r in sample]
    write_records(gold := tmp_path / "gold.spacy", [sample[0], *kept[1:]])
    result = cli("train", gold, "--dev", gold, "-o", tmp_path / "mine", "--gold-only")
    [warning] = [line for line in result.stderr.splitlines() if "Expect fewer" in line]
    assert "'positive' triplets" in warning and "your gold has 2." in warning


def test_the_host_pipeline_stays_and_long_opinions_get_room(cli, tmp_path):
    nlp = spacy.blank("en")
    nlp.add_pipe("sentencizer")
    nlp.add_pipe("aste_transformer")
    nlp.to_disk(tmp_path / "host")
    opinion = "made me want to come back every day"
    lines = [
        {
            "text": f"The {dish} {opinion}",
            "triplets": [{"aspect": dish, "opinion": opinion, "sentiment": "positive"}],
        }
        for dish in ("soup", "pie", "tea")
    ]
    (gold := tmp_path / "gold.jsonl").write_text("\n".join(map(json.dumps, lines)))
    cli(
        "train",
        gold,
        "--model",
        tmp_path / "host",
        "-o",
        tmp_path / "mine",
        "--epochs",
        25,
        "--dev",
        gold,
        "--gold-only",
    )
    doc = spacy.load(tmp_path / "mine")(f"The soup {opinion}. We paid.")
    assert [t.opinion.text for t in next(doc.sents)._.triplets] == [opinion]


def test_it_overwrites_only_a_pipeline_and_only_when_asked(cli, root, bundled, tmp_path):
    gold = root / "corpus/dev.jsonl"
    bundled.to_disk(tmp_path / "mine")
    with pytest.raises(AsteError, match="--overwrite"):
        cli("train", gold, "-o", tmp_path / "mine")
    with pytest.raises(AsteError, match="holds other files"):
        cli("train", gold, "-o", tmp_path, "--overwrite")
    (inside := tmp_path / "mine/gold.jsonl").write_bytes(gold.read_bytes())
    with pytest.raises(AsteError, match="holds an input"):
        cli("train", inside, "-o", tmp_path / "mine", "--overwrite")


def test_small_gold_is_cross_validated_and_no_gain_is_claimed(cli, sample, tmp_path):
    write_records(gold := tmp_path / "gold.spacy", sample[:5])
    result = cli("train", gold, "-o", tmp_path / "mine", "--epochs", 0.5)
    assert "fold 3 of 3" in result.stdout and "cannot be told from chance" in result.stdout
    nlp = spacy.load(tmp_path / "mine")
    assert evaluate_records(nlp, sample[:5])["texts_seen_in_training"] == 5
