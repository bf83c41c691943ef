import json
import re
import subprocess
import sys

import pytest

from spacy_aste import AsteError
from spacy_aste.corpus.files import read_records


def write(path, *lines):
    path.write_text("\n".join(lines))
    return path


def test_convert_keeps_and_reports_what_cannot_be_aligned(cli, tmp_path):
    gold = write(
        tmp_path / "gold.txt",
        "The soup ? Very good .####[([1], [4], 'POS')]",
        "Great view .####[([1, 2], [0], 'POS'), ([-1], [0], 'POS'), ([1], [-1], 'POS')]",
    )
    result = cli("convert", gold, tmp_path / "gold.spacy")
    assert "1 triplet cannot be aligned" in result.stderr
    assert "'soup' / 'good'" in result.stderr and "'view.' / 'Great'" in result.stderr
    assert "Left out 1 annotation: a triplet without an opinion" in result.stderr
    assert [set(r.triplets) for r in read_records(tmp_path / "gold.spacy")] == [
        set(r.triplets) for r in read_records(gold)
    ]


def test_join_removes_repeats_and_held_out_sentences(cli, tmp_path):
    gold = write(
        tmp_path / "train.txt",
        "Nice view .####[]",
        "NICE VIEW !####[]",
        "We came by tram . I do n't like the soup here .####[]",
    )
    test = write(tmp_path / "test.txt", "I don't like the soup here####[]")
    result = cli("join", gold, "--exclude", test, "-o", tmp_path / "all.spacy")
    assert "Removed 1 repeats.\n  'NICE VIEW!'\nRemoved 1 held-out texts." in result.stdout
    assert [record.text for record in read_records(tmp_path / "all.spacy")] == ["Nice view."]


def test_coverage_counts_crossing_pairs_as_lost(cli, tmp_path):
    gold = write(tmp_path / "gold.txt", "a b c d####[([0], [2], 'POS'), ([1], [3], 'POS')]")
    assert "1 of 2 gold pairs (50.00%)" in cli("coverage", gold).stdout


def test_coverage_reaches_unnamed_aspects(cli, tmp_path):
    gold = write(tmp_path / "gold.txt", "Useless####[([-1], [0], 'NEG')]")
    assert "1 of 1 gold pairs" in cli("coverage", gold).stdout


def test_unnamed_aspects_are_scored_apart_or_left_out_aloud(cli, train_tiny, tmp_path):
    line = "Rude staff . It broke .####[([1], [0], 'NEG'){}]"
    named = write(tmp_path / "named.txt", line.format(""))
    both = write(tmp_path / "both.txt", line.format(", ([-1], [4], 'NEG')"))
    nlp = train_tiny("aste_transformer", read_records(both), head={"unnamed_aspects": True})
    nlp.to_disk(model := tmp_path / "model")
    shown = cli("evaluate", named, "--model", model).stdout
    assert "cannot judge the 1 predictions" in shown and "100.0 (100.0 to 100.0) exact" in shown
    assert re.search(r"without one +100.00", cli("evaluate", both, "--model", model).stdout)
    result = cli("tune", named, "--model", model, "-o", tmp_path / "tuned")
    assert "left out of the scores" in result.stderr and "F1 100.00" in result.stdout
    cli("diagnose", both, "--model", model, "-o", tmp_path, "--sentence", "It broke.")
    stages = json.loads((tmp_path / "stages.json").read_text())
    assert [scores["r"] for scores in stages.values()] == [1, 1, 1, 1]


def test_evaluate_compares_two_models(cli, root, train_tiny, sample, tmp_path):
    train_tiny("trans_aste", sample[:3], steps=1).to_disk(weak := tmp_path / "weak")
    result = cli("evaluate", root / "corpus/train.jsonl", "--against", weak)
    assert result.stdout.count("aste_transformer is better") == 2
    assert f"in the training data of {weak}" in result.stderr


def test_evaluate_says_when_the_text_was_trained_on(cli, root, train_tiny, sample, tmp_path):
    train_tiny("trans_aste", sample[:3], steps=1).to_disk(model := tmp_path / "model")
    result = cli("evaluate", root / "corpus/train.jsonl", "--model", model)
    assert "3 of the 40 texts" in result.stderr


def test_evaluate_scores_the_bundled_model(cli, root, factory, tmp_path):
    result = cli(
        "evaluate", root / "corpus/test.jsonl", "--model", factory, "-o", tmp_path / "scores.json"
    )
    [scores] = json.loads((tmp_path / "scores.json").read_text()).values()
    assert scores["spans_triplets_f"] > 0.5
    assert "pairs" in result.stdout and not result.stderr


def test_a_folder_that_is_no_model_is_named(cli, root, tmp_path):
    with pytest.raises(AsteError, match="cannot be loaded"):
        cli("evaluate", root / "corpus/test.jsonl", "--model", tmp_path)


def test_errors_have_no_traceback(tmp_path):
    command = [sys.executable, "-m", "spacy_aste", "convert", "missing.txt", "out.spacy"]
    result = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path)
    assert (result.returncode, result.stderr) == (
        1,
        "Error: missing.txt: No such file or directory\n",
    )


@pytest.mark.parametrize("name", ["reviews.csv", "reviews.xlsx"])
def test_a_table_of_reviews_is_told_from_gold(tmp_path, name):
    (tmp_path / name).write_text("text,stars\nGreat pasta,5\n")
    with pytest.raises(AsteError, match="is not yet gold"):
        read_records(tmp_path / name)
