import json
import shutil

import pytest
from playwright.sync_api import sync_playwright

from spacy_aste import AsteError
from spacy_aste.reviews.report import summarize
from spacy_aste.reviews.report.phrases import aspect_key, aspect_name, opinion_name

MARKUP = "</script><img src=x onerror=\"document.title='run'\">"


def review(text, *triplets, **columns):
    keys = ("aspect", "opinion", "sentiment")
    return columns | {
        "text": text,
        "triplets": [dict(zip(keys, t.split("/"), strict=True)) for t in triplets],
    }


def write(path, reviews):
    path.write_text("\n".join(map(json.dumps, reviews)))
    return path


@pytest.fixture
def output(tmp_path):
    return write(
        tmp_path / "triplets.jsonl",
        [
            review(
                "Dirty Room, tiny rooms", "Room/Dirty/negative", "rooms/tiny/negative", shop="A"
            ),
            review(f"the room was dirty {MARKUP}", "the room/dirty/negative", shop="B"),
            review(
                "Nice room. The fish wasn't very fresh",
                "room/Nice/positive",
                "fish/fresh/negative",
                shop="B",
            ),
            review("Lovely view", "view/Lovely/positive", shop=MARKUP),
            review(f"We left {MARKUP}", shop="B"),
        ],
    )


def test_aspects_are_merged_and_counted_by_review(output):
    room, fish, _ = summarize(output).to_pylist()
    assert (room["aspect"], room["reviews"], room["negative"], room["positive"]) == (
        "room",
        3,
        2,
        1,
    )
    assert (room["negative_opinions"], fish["negative_opinions"]) == (
        ["dirty", "tiny"],
        ["not fresh"],
    )


@pytest.mark.parametrize(
    "forms",
    [
        "battery,Batteries",
        "cookie,cookies",
        "dish,the dishes",
        "glass,glasses",
        "menu,menus",
        "shoe,shoes",
        "knife,knives",
        "wi-fi,WiFi",
    ],
)
def test_variants_share_a_key(forms):
    assert len({aspect_key(aspect_name(form)) for form in forms.split(",")}) == 1


def test_different_words_keep_apart():
    words = ["bass", "base", "suit", "suite", "car", "care", "tap", "tape", "pie", "pi"]
    assert len(set(map(aspect_key, words))) == len(words)


@pytest.mark.parametrize(
    ("text", "is_praise", "expected"),
    [
        ("The fish isn’t at all fresh", False, "not fresh"),
        ("fish wasnt FRESH", False, "not fresh"),
        ("It is never fresh", False, "never fresh"),
        ("I don't think the fish was fresh", False, "don't think the fish was fresh"),
        ("Not only fresh", True, "fresh"),
        ("Not cheap, fresh", True, "fresh"),
        ("No doubt it was fresh", True, "fresh"),
    ],
)
def test_an_opinion_keeps_its_negation(text, is_praise, expected):
    assert opinion_name(text, len(text) - 5, len(text), is_praise=is_praise) == expected


@pytest.mark.parametrize(
    "dates",
    [
        ("2026-01-31 09:00:00", "2026-02-01T10:00Z"),
        ("31-Jan-26", "1-Feb-26"),
        ("1/31/2026", "2/1/2026"),
        ("31.01.2026", "01.02.2026"),
    ],
)
def test_dates_are_grouped_by_month(tmp_path, dates):
    path = write(
        tmp_path / "a.jsonl",
        [review("Nice view", "view/Nice/positive", date=date) for date in dates],
    )
    assert summarize(path, group_by="date")["group"].to_pylist() == ["2026-01", "2026-02"]


def test_an_ambiguous_date_is_not_guessed(tmp_path):
    path = write(
        tmp_path / "a.jsonl", [review("Nice view", "view/Nice/positive", date="01/02/2026")]
    )
    with pytest.raises(AsteError, match="--day-first"):
        summarize(path, group_by="date")
    assert summarize(path, group_by="date", day_first=True)["group"].to_pylist() == ["2026-02"]


@pytest.mark.parametrize("suffix", [".jsonl", ".csv", ".xlsx", ".parquet"])
def test_every_output_gives_the_summary_of_the_reviews_themselves(cli, root, tmp_path, suffix):
    source = tmp_path / "in.csv"
    source.write_text(
        (root / "examples/reviews.csv").read_text("utf-8")
        + "99,Station,2026-09-01,5,- Great pasta\n",
        "utf-8",
    )
    cli("extract", source, "-o", output := tmp_path / f"out{suffix}")
    assert summarize(output, group_by="date") == summarize(source, group_by="date")


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")
def test_the_page_in_a_browser(cli, output, tmp_path):
    cli("report", output, "-o", tmp_path / "report.html", "--group-by", "shop")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page(
            offline=True
        )
        events = []
        page.on("request", lambda request: events.append(request.url))
        page.on("pageerror", events.append)
        page.goto(url := (tmp_path / "report.html").as_uri())
        assert page.locator("#fix .card b").all_inner_texts() == ["room", "fish"]
        assert page.locator("#detail .negative mark").all_inner_texts()[:2] == ["Dirty", "Room"]
        assert page.locator("#matrix tbody tr").first.locator("td").all_inner_texts() == [
            "·",
            "100%",
            "33%",
        ]
        assert "1 review (20%) gave no triplet" in page.inner_text("#left-out")
        assert MARKUP in page.inner_text("#silent") and page.locator("img").count() == 0
        page.click("#keep .card b:text-is('view')")
        assert "Lovely view" in page.inner_text("#detail")
        page.fill("#search", "fresh")
        assert page.locator("#bars .bar").count() == 1
        assert page.locator("#detail .chip").all_inner_texts() == ["not fresh 1"]
        assert events == [url]
