"""Themes and topics as a table, and what they cost in stars."""

import csv

import openpyxl
import pytest

from spacy_aste import AsteError
from spacy_aste.reviews.report import summarize

pytestmark = pytest.mark.usefixtures("plain_themes")


def read_csv(path):
    return list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))


def test_lost_stars_are_shared_among_a_reviews_complaints(write, review):
    path = write(
        *[review("Kind staff", "+staff/Kind", stars=5)] * 5,
        review("Cold soup, terrible", "-soup/Cold", "-/terrible", stars=1),
        review("Cold soup, loud music", "-soup/Cold", "-music/loud", stars=1),
        *[review("Loud music", "-music/Loud", stars=4)] * 2,
        review("A rat ran by", "-rat/ran by", stars=0),
        review("Cold soup", "-soup/Cold", stars=""),
    )
    table = summarize(path, by="theme").select(["theme", "negative", "mean_rating", "cost"])
    assert [tuple(row.values()) for row in table.to_pylist()] == [
        ("soup", 3, 1.0, 0.6),
        ("music", 3, 3.0, 0.4),
        ("rat", 1, 0.0, 0.5),
        ("staff", 0, 5.0, 0.0),
        ("terrible", 1, 1.0, 0.0),
    ]


def test_a_few_ratings_do_not_decide_the_order(write, review):
    rated = [review("Loud music", "-music/Loud", stars=1)] * 2 + [review("Fine", stars=5)]
    path = write(*rated, *[review("Cold soup", "-soup/Cold")] * 4)
    assert summarize(path, by="theme")["theme"].to_pylist() == ["soup", "music"]


def test_topics_keep_their_unused_names_and_count_the_rest(write, review):
    path = write(review("Cold soup, kind staff", "-soup/Cold", "+staff/kind"))
    table = summarize(path, topics={"parking": [], "soup": []})
    assert dict(zip(*table.select(["theme", "reviews"]).to_pydict().values(), strict=True)) == {
        "soup": 1,
        "parking": 0,
        "(other)": 1,
    }
    with pytest.raises(AsteError, match="topics"):
        summarize(path, by="aspect", topics={"soup": []})


def test_a_table_by_group(cli, hotel, tmp_path):
    cli("report", hotel, "-o", path := tmp_path / "themes.csv", "--group-by", "branch")
    rows = read_csv(path)
    assert list(rows[0])[:6] == ["theme", "group", "reviews", "negative", "positive", "neutral"]
    assert [(r["group"], r["negative"], r["share"]) for r in rows if r["theme"] == "room"] == [
        ("Kiosk", "2", "1.0"),
        ("North", "58", "0.4915"),
    ]


def test_the_option_that_keeps_repeats(cli, hotel, tmp_path):
    result = cli("report", hotel, "-o", path := tmp_path / "themes.csv", "--keep-repeats")
    assert read_csv(path)[0]["reviews"] == "62" and "2 repeats kept" in result.output


def test_a_reviewers_words_stay_text_in_a_spreadsheet(cli, write, review, tmp_path):
    path = write(review("=1+1 is bad\ud83d", "-=1+1/bad\ud83d"), review("<r>x</r>", "+/<r>x</r>"))
    cli("report", path, "-o", tmp_path / "themes.csv")
    assert read_csv(tmp_path / "themes.csv")[0]["theme"] == "'=1+1"
    cli("report", path, "-o", tmp_path / "themes.xlsx")
    _, first, second = openpyxl.load_workbook(tmp_path / "themes.xlsx").active.rows
    assert (first[0].value, first[0].data_type, first[1].value) == ("=1+1", "s", 1)
    assert second[0].value == "<r>x</r>"


def test_a_workbook_that_cannot_hold_the_table_is_refused(cli, write, review, tmp_path):
    path = write(review("Cold soup", "-soup/Cold", branch="x" * 40_000))
    with pytest.raises(AsteError, match="Theme 'soup': a value has 40,000 characters"):
        cli("report", path, "-o", tmp_path / "themes.xlsx", "--group-by", "branch")


def test_summarize_takes_the_options_for_reading_a_file(write, review, tmp_path):
    path = write(review("Cold soup", "-soup/Cold")).rename(tmp_path / "export.dat")
    assert summarize(path, input_format="jsonl")["aspect"].to_pylist() == ["soup"]


@pytest.mark.parametrize("suffix", [".html", ".csv", ".xlsx"])
def test_reviews_that_are_all_empty(cli, write, review, tmp_path, suffix):
    result = cli("report", write(review("N/A", stars=3)), "-o", tmp_path / f"out{suffix}")
    assert "0 themes in 0 reviews" in result.output and "1 review with no text" in result.output
