"""From a source to its results, into every output, and back. A rule stands in for the model."""

import csv
import io
import json
import re
import sys
import time
from datetime import datetime, timedelta, timezone

import pandas
import polars
import pyarrow
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_aste import AsteError
from spacy_aste.cli import main
from spacy_aste.corpus.files import read_records
from spacy_aste.reviews import extract, predictor
from spacy_aste.reviews.sources import open_reviews
from spacy_aste.reviews.writing import SUFFIXES, parquet, write_results
from spacy_aste.reviews.writing.delimited import defuse, restore
from spacy_aste.triplet import CharTriplet

ROWS = [
    {"topic": "a", "score": "5", "title": "It broke", "body": "The żurek is cold. The lid is bad."},
    {"topic": "b", "score": "2", "title": "", "body": "'- The content is thin."},
    {"topic": "c", "score": "1", "title": "=1+1", "body": "It broke"},
    {"topic": "d", "score": "3", "title": "Hm", "body": "'=We came by bus"},
]


@pytest.fixture(autouse=True)
def rule(monkeypatch):
    def find(text):
        for found in re.finditer(r"(\w+) is (\w+)|(broke)", text):
            aspect, opinion = (None, found.span(3)) if found[3] else (found.span(1), found.span(2))
            yield CharTriplet.of(aspect, opinion, "negative", 0.5).to_dict(text)

    monkeypatch.setattr(predictor, "find_triplets", lambda _, texts: [[*find(t)] for t in texts])


@pytest.fixture
def source(tmp_path):
    (path := tmp_path / "in.json").write_text(json.dumps(ROWS))
    return path


def results(source, **options):
    with open_reviews(source, **options) as reviews:
        return list(reviews.results)


def said(source, **options):
    return [
        (r.text, r.triplets, r.row["topic"], r.row["score"]) for r in results(source, **options)
    ]


def test_several_columns_are_one_review(source):
    first, second, *_ = found = results(source, text_column=["title", "body"])
    assert len(found) == len(ROWS)
    assert (first.text, second.text) == (f"It broke\n\n{ROWS[0]['body']}", ROWS[1]["body"])
    assert [
        (t["column"], first.text[t["aspect_start"] : t["opinion_end"]]) for t in first.triplets
    ] == [("title", "broke"), ("body", "żurek is cold"), ("body", "lid is bad")]


@pytest.mark.parametrize("suffix", SUFFIXES)
@pytest.mark.parametrize("columns", [["body"], ["title", "body"]])
@pytest.mark.parametrize("topic", [{}, {"topic": "-food"}, {"topic": None}])
def test_an_output_reads_back_as_it_was_written(source, tmp_path, suffix, columns, topic):
    with open_reviews(source, text_column=columns) as reviews:
        if topic:
            reviews.layout.add_field("topic")
        written = [r._replace(triplets=[t | topic for t in r.triplets]) for r in reviews.results]
        write_results(output := tmp_path / f"out{suffix}", reviews.layout, written)
    assert said(output) == [(r.text, r.triplets, r.row["topic"], r.row["score"]) for r in written]


@pytest.mark.parametrize("suffix", [".csv", ".jsonl"])
@pytest.mark.parametrize("second", [["body"], ["title"], ["title", "body"]])
def test_outputs_that_were_pasted_together_keep_every_review(cli, source, tmp_path, suffix, second):
    parts = tmp_path / f"a{suffix}", tmp_path / f"b{suffix}"
    for part, columns in zip(parts, (["body"], second), strict=True):
        cli("extract", source, "-o", part, *(f"--text-column={name}" for name in columns))
    (both := tmp_path / f"both{suffix}").write_bytes(b"".join(p.read_bytes() for p in parts))
    assert said(both) == said(parts[0]) + said(parts[1])


def test_a_sorted_and_retitled_output_keeps_its_reviews_and_can_be_run_again(cli, source, tmp_path):
    cli("extract", source, "-o", output := tmp_path / "out.csv", "--text-column", "body")
    header, *rows = csv.reader(output.read_text("utf-8-sig").splitlines())
    titles = [name.replace("_", " ").title() for name in header]
    with output.open("w", encoding="utf-8", newline="") as stream:
        by_aspect = sorted(rows, key=lambda row: row[header.index("aspect")], reverse=True)
        csv.writer(stream, delimiter=";").writerows([titles, *by_aspect])
    for options in ({}, {"rerun": True}):
        assert sorted(len(r.triplets) for r in results(output, **options)) == [0, 1, 1, 2]


@pytest.mark.parametrize("suffix", [".csv", ".xlsx", ".parquet"])
def test_a_table_keeps_the_numbers_of_its_reviews(cli, source, tmp_path, suffix):
    output = tmp_path / f"out{suffix}"
    cli("extract", source, "-o", output, "--text-column=body", "--where=score<=2")
    for options in ({}, {"rerun": True}):
        assert [result.number for result in results(output, **options)] == [2, 3]


@pytest.mark.parametrize("suffix", [".csv", ".xlsx", ".parquet"])
def test_a_table_made_from_an_output_gives_its_own_triplets(cli, tmp_path, suffix):
    (first := tmp_path / "first.jsonl").write_text('{"text": "It broke", "triplets": []}')
    cli("extract", first, "-o", second := tmp_path / f"second{suffix}")
    assert [t["opinion"] for result in results(second) for t in result.triplets] == ["broke"]


def test_a_table_whose_empty_fields_were_left_out(tmp_path):
    rows = extract(["We came by bus", "It broke"], progress=False).to_pylist()
    filled = [{name: cell for name, cell in row.items() if cell is not None} for row in rows]
    (path := tmp_path / "out.json").write_text(json.dumps(filled))
    assert [(r.number, len(r.triplets)) for r in results(path)] == [(1, 0), (2, 1)]


def test_a_phrase_with_half_an_emoji_reads_back(cli, tmp_path, monkeypatch):
    found = CharTriplet.of(None, (0, 8), "negative").to_dict("so ? bad")
    monkeypatch.setattr(predictor, "find_triplets", lambda *_: [[found]])
    (source := tmp_path / "in.json").write_text(json.dumps(["so \ud83d bad"]))
    cli("extract", source, "-o", output := tmp_path / "out.jsonl")
    assert results(output)[0].triplets[0]["opinion"] == "so \ud83d bad"


def test_long_reviews_are_written_in_small_groups(monkeypatch):
    monkeypatch.setattr(parquet, "_GROUP_CHARACTERS", 1000)
    table = extract(["It broke. " * 60], progress=False)
    assert [len(batch) for batch in table.to_batches()] == [2] * 30


def test_a_list_keeps_its_time_zones_and_may_have_numbers_as_names():
    at = datetime(2026, 1, 1, 1, tzinfo=timezone(timedelta(hours=9)))
    [row] = extract([{0: at, 1: "The lid is bad on mine"}], progress=False).to_pylist()
    assert (row["0"], row["aspect"]) == ("2026-01-01T01:00:00+09:00", "lid")


def test_an_earlier_output_whose_apostrophe_is_the_reviewers(tmp_path):
    (path := tmp_path / "old.csv").write_text(
        "row,review,aspect,aspect_start,aspect_end,opinion,opinion_start,opinion_end,sentiment,"
        "score\n1,'- Cold tea,tea,8,11,Cold,3,7,negative,0.9\n"
    )
    [result] = results(path)
    assert (result.text, result.triplets[0]["aspect"]) == ("'- Cold tea", "tea")


@given(st.text("'=-+@ \t1a"))
def test_guarding_a_formula_can_be_undone(text):
    assert restore(defuse(text)) == text


def test_a_long_run_of_digits_is_guarded_in_linear_time():
    start, text = time.process_time(), f"-{'1' * 100_000}x"
    assert defuse(text) == f"'{text}" and time.process_time() - start < 1


@pytest.mark.parametrize(("tool", "name"), [("doccano", "t.jsonl"), ("label-studio", "t.json")])
def test_tasks_hold_an_opinion_with_no_aspect(cli, source, tmp_path, tool, name):
    cli("extract", source, "--text-column=body", "--tasks", tool, "-o", path := tmp_path / name)
    if tool == "label-studio":  # As if each prediction had been accepted.
        path.write_text(path.read_text("utf-8").replace('"predictions"', '"annotations"'), "utf-8")
    expected = [
        [CharTriplet.from_dict(t | {"score": 1.0}) for t in r.triplets]
        for r in results(source, text_column="body")
    ]
    assert [record.triplets for record in read_records(path)] == expected


def test_the_terminal_table_on_a_code_page(source, monkeypatch):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(printed := io.BytesIO(), "cp1252"))
    arguments = ["extract", str(source), "--text-column=title", "--text-column=body"]
    monkeypatch.setattr(sys, "argv", ["spacy-aste", *arguments])
    with pytest.raises(SystemExit, match="0"):
        main()
    assert [line.split() for line in printed.getvalue().decode().splitlines()[1:3]] == [
        ["1", "-", "broke", "negative", "0.50", "title"],
        ["1", "\\u017curek", "cold", "negative", "0.50", "body"],
    ]


def test_json_lines_on_standard_output_keep_their_nesting(cli):
    line = {"by": {"name": "Żaneta"}, "content": {"label": "It broke"}}
    output = cli("extract", "-", "-o", "-", "--limit", 1, input=f"{json.dumps(line)}\n" * 2).stdout
    assert json.loads(output) | {"triplets": []} == line | {"text": "It broke", "triplets": []}


RATED = [
    {"text": "One", "Star rating": "1.0 out of 5 stars", "shop": "North", "day": "13 May 2024"},
    {"text": "Two", "Star rating": "2,5", "shop": "south", "day": "1 June 2024"},
    {"text": "Three", "Star rating": 10, "shop": "North West", "day": ""},
    {"text": "Four", "Star rating": "N/A", "shop": "", "day": "2 July 2024"},
]


@pytest.mark.parametrize(
    ("where", "numbers"),
    [
        ("star rating<=2.5", [1, 2]),
        ("'Star rating' > 2", [2, 3]),
        ("star rating=1", [1]),
        ("shop=South", [2]),
        ('shop != "north"', [2, 3, 4]),
        ("shop=", [4]),
        ("shop~north", [1, 3]),
        ("day>=2024-06-01", [2, 4]),
        (["shop~north", "star rating>1"], [3]),
    ],
)
def test_conditions_choose_reviews_and_keep_their_numbers(where, numbers):
    assert [result.number for result in results(RATED, where=where)] == numbers


@pytest.mark.parametrize(
    ("where", "message"),
    [
        ("shop", "is not like"),
        ("star rating=<2", "is not like"),
        ("stars<2", "no column 'stars'"),
        ("star rating<1+1", "needs a number"),
        ("shop<2", "holds 'North', which is not plainly a number"),
        ("shop>2024-01-01", "does not hold dates"),
        ("shop=East", "No review"),
    ],
)
def test_a_condition_that_cannot_work_is_refused(where, message):
    with pytest.raises(AsteError, match=message):
        results(RATED, where=where)


TEXTS = ["It broke", None, "The lid is bad."]


@pytest.mark.parametrize(
    "reviews",
    [
        TEXTS,
        iter(TEXTS),
        pandas.DataFrame({"review": TEXTS, "mixed": [1, "a", None]}),
        pandas.Series(TEXTS),
        polars.DataFrame({"review": TEXTS}),
        polars.Series(TEXTS),
        pyarrow.table({"review": TEXTS}),
        pyarrow.record_batch({"review": TEXTS}),
    ],
    ids=lambda reviews: type(reviews).__name__,
)
def test_frames_and_lists_give_the_table_of_triplets(reviews, capsys):
    table = extract(reviews).select(["row", "aspect", "opinion"])
    assert table.to_pydict() == {
        "row": [1, 2, 3],
        "aspect": ["", None, "lid"],
        "opinion": ["broke", None, "bad"],
    }
    assert "0/3" in capsys.readouterr().err


def test_a_frames_index_and_types_are_kept_and_its_table_reads_back():
    frame = pandas.DataFrame({"text": TEXTS, "at": pandas.to_datetime([0, 10**9, 2 * 10**9])})[1:]
    table = extract(frame, progress=False)
    assert table["index"].to_pylist() == [1, 2] and table["at"][0].as_py().second == 1
    for returned in (table, table.to_pandas(), polars.from_arrow(table)):
        assert [len(result.triplets) for result in results(returned, model="unused")] == [0, 1]


def test_no_reviews_give_an_empty_table_and_other_things_an_error():
    assert extract([], progress=False).num_rows == 0
    with pytest.raises(AsteError, match="not int"):
        extract(5)
