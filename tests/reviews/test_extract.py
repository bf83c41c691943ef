import csv
import errno
import json
import time
from importlib.metadata import version

import openpyxl
import pyarrow.parquet
import pytest

from spacy_aste import AsteError
from spacy_aste.corpus.files import read_records
from spacy_aste.reviews import extraction, predictor
from spacy_aste.reviews.writing import worksheet
from spacy_aste.triplet import CharTriplet

ROWS = [
    {"id": "007", "score": 5, "review": "=1+1 The pasta was delicious. Our waiter was rude."},
    {"id": "<r>&</r>", "score": 2**60, "review": None},
]


def write_rows(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def names(folder):
    return sorted(path.name for path in folder.iterdir())


def test_json_lines_have_every_row_and_are_gold(cli, tmp_path):
    result = cli(
        "extract", write_rows(tmp_path / "in.jsonl", ROWS), "-o", output := tmp_path / "out.jsonl"
    )
    first, second = map(json.loads, output.read_text().splitlines())
    assert second == ROWS[1] | {"text": "", "triplets": []}
    assert [(t["aspect"], t["aspect_start"]) for t in first["triplets"]] == [
        ("pasta", 9),
        ("waiter", 34),
    ]
    assert [len(record.triplets) for record in read_records(output)] == [2, 0]
    assert "column 'review'" in result.stderr and "Found 2 triplets" in result.stderr
    assert names(tmp_path) == ["in.jsonl", "out.jsonl"]


@pytest.mark.parametrize("suffix", [".csv", ".xlsx", ".parquet"])
def test_tables_have_a_row_for_each_triplet_and_no_formula(cli, tmp_path, suffix):
    cli(
        "extract",
        write_rows(tmp_path / "in.jsonl", ROWS),
        "-o",
        output := tmp_path / f"out{suffix}",
    )
    if suffix == ".csv":
        header, *rows = csv.reader(output.read_text("utf-8-sig").splitlines())
    elif suffix == ".xlsx":
        header, *rows = openpyxl.load_workbook(output, data_only=True).active.values
    else:
        table = pyarrow.parquet.read_table(output)
        header, rows = table.column_names, [list(row.values()) for row in table.to_pylist()]
    text = "'" * (suffix == ".csv") + ROWS[0]["review"]
    assert list(header[:5]) == ["row", "id", "input_score", "review", "aspect"]
    assert [[str(cell or "") for cell in row[:5]] for row in rows] == [
        ["1", "007", "5", text, "pasta"],
        ["1", "007", "5", text, "waiter"],
        ["2", "<r>&</r>", str(2**60), "", ""],
    ]


def test_standard_input_gives_a_table_on_the_terminal(cli):
    lines = cli(
        "extract", "-", input="The pasta was delicious.\nWe came by bus.\n"
    ).stdout.splitlines()
    assert [line.split()[:4] for line in lines[1:]] == [
        ["1", "pasta", "delicious", "positive"],
        ["2", "(none)"],
    ]


def test_wide_characters_and_accents_keep_the_tables_columns(cli, monkeypatch):
    def find(nlp, texts):
        return [
            [CharTriplet.of((0, 2), (2, 4), "negative").to_dict(t) | {"score": 1}] for t in texts
        ]

    monkeypatch.setattr(predictor, "find_triplets", find)
    lines = cli("extract", "-", input="abcd\n电池很差\ne\u0301e\u0301\n").stdout.splitlines()
    assert [line.index("negative") - lines[0].index("sentiment") for line in lines[1:]] == [
        0,
        -4,
        2,
    ]


def test_reviews_that_a_saved_english_pipeline_cannot_read_are_named(
    cli, bundled, tmp_path, monkeypatch
):
    monkeypatch.setattr(predictor, "find_triplets", lambda nlp, texts: [[] for _ in texts])
    bundled.to_disk(tmp_path / "mine")
    texts = "We came by bus.\nDas Zimmer war leider sehr schmutzig und viel zu laut.\nok\n"
    notes = cli("extract", "-", "--model", tmp_path / "mine", input=texts).stderr
    assert "does not cover their language: 1, in German (1)." in notes


@pytest.fixture
def model_calls(monkeypatch):
    """Batches of two rows. The disk fills at a batch that holds one of `model_calls.failing`."""

    class Calls(list):
        failing = ()

    calls, find = Calls(), predictor.find_triplets

    def find_or_fail(nlp, texts):
        if set(texts) & set(calls.failing):
            raise OSError(errno.ENOSPC, "No space left on device")
        calls.extend(texts)
        return find(nlp, texts)

    monkeypatch.setattr(extraction, "BATCH_ROWS", 2)
    monkeypatch.setattr(predictor, "find_triplets", find_or_fail)
    return calls


@pytest.mark.parametrize("suffix", [".jsonl", ".xlsx"])
def test_a_stopped_run_harms_nothing_and_goes_on_to_the_same_file(
    cli, tmp_path, sample, model_calls, suffix
):
    texts = [record.text for record in sample[:6]]
    source, output = write_rows(tmp_path / "in.jsonl", texts), tmp_path / f"out{suffix}"
    cli("extract", source, "-o", output)
    unbroken = output.read_bytes()
    output.write_text("earlier")
    model_calls.failing = [texts[4]]
    with pytest.raises(OSError, match="No space"):
        cli("extract", source, "-o", output)
    assert output.read_text() == "earlier"
    with (tmp_path / "out.progress.aste").open("a") as journal:
        journal.write("half a line")
    model_calls.failing = model_calls[:] = []
    cli("extract", source, "-o", output)
    assert (model_calls, output.read_bytes()) == (texts[4:], unbroken)
    assert names(tmp_path) == ["in.jsonl", output.name]


@pytest.mark.parametrize(
    ("model", "redone"), [("aste_transformer", [0, 1, 4]), ("trans_aste", [0, 1, 2, 3, 4])]
)
def test_a_long_review_is_refused_and_only_unchanged_work_is_reused(
    cli, tmp_path, sample, model_calls, model, redone
):
    texts = [record.text for record in sample[:4]]
    with pytest.raises(AsteError, match="row 5: the review has 1,000,001 characters"):
        cli(
            "extract",
            write_rows(tmp_path / "in.jsonl", [*texts, "x" * 1_000_001]),
            "-o",
            tmp_path / "out.csv",
        )
    model_calls.clear()
    texts = ["Changed text", *texts[1:], "Short now"]
    cli(
        "extract",
        write_rows(tmp_path / "in.jsonl", texts),
        "-o",
        tmp_path / "out.csv",
        "--model",
        model,
    )
    assert model_calls == [texts[i] for i in redone]


def test_a_full_worksheet_is_refused_and_its_work_serves_another_format(
    cli, tmp_path, model_calls, monkeypatch
):
    monkeypatch.setattr(worksheet, "MAX_ROWS", 3)
    source = write_rows(tmp_path / "in.jsonl", ROWS)
    with pytest.raises(AsteError, match="Row 2: the worksheet is full"):
        cli("extract", source, "-o", tmp_path / "out.xlsx")
    cli("extract", source, "-o", tmp_path / "out.csv")
    assert len(model_calls) == 2
    assert names(tmp_path) == ["in.jsonl", "out.csv"]


def test_the_input_is_never_the_output(cli, tmp_path):
    with pytest.raises(AsteError, match="also an input"):
        cli("extract", source := write_rows(tmp_path / "in.jsonl", ROWS), "-o", source)


def test_half_an_emoji_and_odd_line_ends_come_back_exactly(cli, tmp_path):
    text = "\ud83d\u2028The pasta was delicious."
    cli("extract", write_rows(tmp_path / "in.jsonl", [text]), "-o", tmp_path / "out.jsonl")
    [record] = map(json.loads, (tmp_path / "out.jsonl").read_text().splitlines())
    assert (record["text"], record["triplets"][0]["aspect_start"]) == (text, 6)


def test_new_words_stop_piling_up(bundled, monkeypatch):
    monkeypatch.setattr(predictor, "_STRINGS_KEPT", 0)
    before = len(bundled.vocab.strings)
    [[triplet]] = predictor.find_triplets(bundled, ["The pasta was delicious in Qwzxville."])
    assert (triplet["aspect"], len(bundled.vocab.strings)) == ("pasta", before)


def test_a_long_run_of_one_mark_takes_linear_time(bundled):
    text = f"Wow{'!' * 50_000} The pasta was delicious."
    start = time.process_time()
    [triplets] = predictor.find_triplets(bundled, [text])
    assert time.process_time() - start < 15  # spaCy's tokenizer alone would take minutes.
    assert text.index("pasta") in [triplet["aspect_start"] for triplet in triplets]


def test_the_threshold_is_the_least_score(cli, root):
    def scores(threshold):
        options = ["-o", "-", "--limit", 10, "--threshold", threshold]
        lines = cli("extract", root / "examples/reviews.csv", *options).stdout.splitlines()
        return sorted(t["score"] for line in lines for t in json.loads(line)["triplets"])

    low = scores(0.01)
    high = scores(middle := low[len(low) // 2] - 0.001)
    assert min(high) >= middle - 0.001 and len(high) < len(low)


def test_help_has_its_short_form(cli):
    assert cli("extract", "-h").stdout == cli("extract", "--help").stdout


def test_the_version(cli):
    assert cli("--version").stdout == f"spacy-aste {version('spacy-aste')}\n"
