"""Which reviews count, and which of their columns are read."""

import pytest

from spacy_aste import AsteError
from spacy_aste.reviews.report import make_summary, summarize
from spacy_aste.reviews.report.facets import read_facets
from spacy_aste.reviews.report.screening import Repeats, is_empty
from spacy_aste.reviews.sources import open_reviews


def facets_of(path, **options):
    with open_reviews(path) as reviews:
        return read_facets(reviews, **options)


def test_aspects_are_counted_by_review(write, review):
    path = write(
        review("Dirty Room, tiny room", "-Room/Dirty", "-room/tiny"),
        review("The room was dirty. It leaks.", "-room/dirty", "-/leaks"),
        review("Nice room, though it leaks", "+room/Nice", "-/leaks"),
        review("It leaks and leaks", "-/leaks"),
        review("It broke", "-/broke"),
    )
    room, unnamed = summarize(path).to_pylist()
    assert room == {
        "aspect": "room",
        **{"reviews": 3, "negative": 2, "positive": 1, "neutral": 0},
        "negative_opinions": ["dirty", "tiny"],
        "positive_opinions": ["nice"],
        "neutral_opinions": [],
    }
    assert (unnamed["aspect"], unnamed["negative_opinions"]) == ("", ["leaks", "broke"])


@pytest.mark.parametrize(
    ("text", "aspect", "opinion", "expected"),
    [
        ("Bed could be more comfortable.", "Bed", "comfortable", "could be more comfortable"),
        ("Well, too soft a bed", "bed", "soft", "too soft"),
        ("Der Fisch war nicht frisch.", "Fisch", "frisch", "war nicht frisch"),
        ("Oda temiz değildi.", "Oda", "temiz", "temiz değildi"),
        ("位置好，房间不太干净。", "房间", "干净", "不太干净"),
    ],
)
def test_a_complaint_never_reads_as_praise(write, review, text, aspect, opinion, expected):
    path = write(review(text, f"-{aspect}/{opinion}"), review(opinion, f"+/{opinion}"))
    assert summarize(path)["negative_opinions"][0].as_py() == [expected]


@pytest.mark.parametrize("text", ["", " \n", "N/A", "n.a.", "-", "...", "None\n\nNo comment", "无"])
def test_a_placeholder_is_an_empty_review(text):
    assert is_empty(text)


@pytest.mark.parametrize("text", ["ok", "👍", "好", "None of it works", "N/A\n\nCold soup", "10"])
def test_a_short_review_is_not_empty(text):
    assert not is_empty(text)


@pytest.mark.parametrize(
    ("text", "counts_once"),
    [
        ("Great app, love it", False),
        ("The app crashes whenever I open the map.", True),
        ("很好吃，送餐很快", False),
        ("送餐太慢了，等了两个小时，饭菜都凉了", True),
    ],
)
def test_only_a_text_of_some_length_is_a_repeat(text, counts_once):
    seen = Repeats()
    assert [seen.is_repeat(text), seen.is_repeat(f" {text.upper()}\n")] == [False, counts_once]


@pytest.mark.parametrize(("keep", "count", "verb"), [(False, 1, "left out"), (True, 9, "kept")])
def test_repeats_count_once_unless_kept(write, review, keep, count, verb):
    path = write(*[review("The lift was broken for our whole stay", "-lift/broken")] * 9)
    table = summarize(path, keep_repeats=keep)
    assert table["reviews"].to_pylist() == [count]
    assert table.schema.metadata[b"notes"].decode().endswith(f"8 repeats {verb}.")


def test_the_notes_say_what_was_left_out_or_relabelled(write, review):
    path = write(review("Iawn", stars=5), review("N/A"), review("Odd view", "?view/Odd", stars=2))
    with open_reviews(path) as reviews:
        kept = (result for result in reviews.results if result.text != "Iawn")
        summary = make_summary(kept, read_facets(reviews), notes=["Left out: 1 review in Welsh."])
    assert [each.rating for each in summary.reviews] == [2]
    empty, given, labels = summary.notes
    assert "1 review with no text" in empty and "Welsh" in given and labels.endswith("neutral: ?.")
    assert [remark.side for remark in summary.remarks()] == ["neutral"]


@pytest.mark.parametrize(
    ("columns", "expected"),
    [
        ({"Stars": "4/5", "seat_rating": 2}, ("Stars", [4])),
        ({"score": 3, "reviews.rating": "4,5"}, ("reviews.rating", [4.5])),
        ({"rating": 1, "score": 5}, ("score", [5])),
        ({"product.rating": 3, "im:rating.label": "2"}, ("im:rating.label", [2])),
        ({"score": 1520, "note": "call back", "age": 7}, None),
    ],
)
def test_a_rating_is_found_by_its_name_and_values(write, review, columns, expected):
    assert facets_of(write(review("Fine", **columns))).rating == expected


def test_untidy_cells_split_no_group_and_lose_no_column(write, review):
    cells = [("NORTH", 4), ("North ", 2), ("North", 5), ("", 11)]
    facets = facets_of(write(*(review("Fine", shop=a, stars=b) for a, b in cells)), group_by="shop")
    assert facets.group.values == ["North", "North", "North", "(empty)"]
    assert facets.rating.values == [4, 2, 5, None] and "1 row" in facets.notes[0]


def test_only_a_date_that_is_plainly_the_reviews_is_taken_unasked(write, review):
    path = write(review("Fine", birth_date="1980-05-17", reviewTime="2026-01-31", stars=4))
    assert facets_of(path).day.name == "reviewTime"
    facets = facets_of(path, date_column="none", rating_column="none")
    assert (facets.day, facets.rating) == (None, None)


@pytest.mark.parametrize("option", ["rating_column", "date_column"])
def test_a_named_column_must_hold_what_is_asked(write, review, option):
    with pytest.raises(AsteError, match="'shop'"):
        facets_of(write(review("Fine", shop="North")), **{option: "shop"})


@pytest.mark.parametrize(
    "dates",
    [
        ("2026-01-31 09:00:00", "2026-02-01T10:00Z"),
        ("31-Jan-26", "1-Feb-26"),
        ("1/31/2026", "2/1/2026"),
        ("31.01.2026", "01.02.2026"),
    ],
)
def test_dates_are_grouped_by_month(write, review, dates):
    path = write(*(review("Nice view", "+view/Nice", date=date) for date in dates))
    assert summarize(path, group_by="date")["group"].to_pylist() == ["2026-01", "2026-02"]


def test_an_ambiguous_date_is_not_guessed(write, review):
    path = write(review("Nice view", "+view/Nice", date="01/02/2026"))
    with pytest.raises(AsteError, match="--day-first"):
        summarize(path, group_by="date")
    assert summarize(path, group_by="date", day_first=True)["group"].to_pylist() == ["2026-02"]
    unasked = facets_of(path)
    assert unasked.day is None and "--day-first" in unasked.notes[0]


@pytest.mark.parametrize("suffix", [".jsonl", ".csv", ".xlsx", ".parquet"])
def test_every_output_gives_the_summary_of_the_reviews_themselves(cli, root, tmp_path, suffix):
    lines = (root / "examples/reviews.csv").read_text("utf-8").splitlines()[:16]
    source = tmp_path / "in.csv"
    source.write_text("\n".join([*lines, "999,Station,2026-09-01,5,- Great pasta"]), "utf-8")
    cli("extract", source, "-o", output := tmp_path / f"out{suffix}")
    summary = summarize(source, group_by="date")
    assert len(summary) > 10 and summarize(output, group_by="date") == summary
