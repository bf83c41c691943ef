"""The page, as an analyst uses it in Chromium."""

import base64
import csv
import gzip
import random
import re

import pytest
from playwright.sync_api import expect

from spacy_aste.reviews.report import summarize

pytestmark = pytest.mark.usefixtures("plain_themes")

MARKUP = "</script><img src=x onerror=\"document.title='run'\">"
VIEWS = ["", "view=groups", "view=time", "view=reviews", "open=negative:room"]


@pytest.fixture(scope="module")
def tab(chromium):
    return chromium.new_page(offline=True)


@pytest.fixture
def visit(tab, hotel_page):
    """Open a page. It must raise no error, and ask for nothing but itself."""
    faults = []
    listeners = {
        "pageerror": lambda error: faults.append(error),
        "console": lambda message: faults.append(message.text),
        "request": lambda request: request.url.endswith(".html") or faults.append(request.url),
    }

    def open_page(address="", path=hotel_page, width=1200):
        tab.goto("about:blank")
        tab.set_viewport_size({"width": width, "height": 700})
        tab.goto(f"{path.as_uri()}#{address}")
        tab.wait_for_selector("body.ready")
        return tab

    for event, listener in listeners.items():
        tab.on(event, listener)
    yield open_page
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    tab.emulate_media(media="null")
    assert faults == []


@pytest.fixture
def visit_own(cli, write, visit, tmp_path):
    def open_page(reviews, *options, address=""):
        cli("report", write(*reviews), "-o", tmp_path / "own.html", *options)
        return visit(address, tmp_path / "own.html")

    return open_page


def texts(page, selector):
    return page.locator(selector).all_text_contents()


def saved(page, button="#save"):
    with page.expect_download() as download:
        page.click(button)
    return list(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines()))


def test_themes_are_ranked_by_cost_with_typical_quotes_and_verdicts_apart(visit):
    page = visit()
    assert texts(page, "#negative .name") == ["room", "lift"]
    assert texts(page, "#negative .cost") == ["−0.25★", "−0.18★"]
    assert texts(page, "#negative .quote")[0].strip() == "Nice view, but the room was too noisy."
    assert texts(page, "#negative .apart") == ["Bare verdicts, such as “terrible”: 30 reviews"]
    assert "2 repeats" in page.inner_text("#notes") and "240 reviews" in page.inner_text("#facts")
    assert "triplet" not in page.text_content("#page")
    page = visit("from=2026-07-01")
    assert texts(page, "#negative .name") == ["lift", "room"]
    page.click("#rank-count")
    assert texts(page, "#negative .name") == ["room", "lift"]


@pytest.mark.parametrize("address", ["", "view=groups", "view=time&stars=1,4,5"])
def test_every_count_leads_to_as_many_reviews(visit, address):
    pairs = visit(address).evaluate(
        r"""() => Array.from(document.querySelectorAll("#view a[href*='open=']"), (link) => {
          const said = link.textContent.match(/(\d+)(?: reviews?$| of |\)?$)/);
          link.click();
          return [said?.[1], parseInt(document.querySelector("#panel-count").textContent)];
        }).filter(([said]) => said)"""
    )
    assert len(pairs) >= 8 and all(int(said) == listed for said, listed in pairs)


def test_a_theme_opens_into_its_wordings_and_all_its_reviews(visit):
    page = visit()
    page.click("#negative .name:has-text('room')")
    assert texts(page, ".opinions .chip") == ["too noisy 59", "haunted 1"]
    page.click("#more-listed")
    assert texts(page, "#panel mark") == ["too noisy"] * 59 + ["haunted"]
    page.click(".chip:has-text('haunted')")
    page.reload()
    expect(page.locator("#panel .text")).to_have_text(
        ["Nice view, but the room was haunted. Visit 1."]
    )
    page.go_back()
    expect(page.locator("#panel-count")).to_have_text("60 reviews")
    page.click("#close")
    page.click("#tab-groups")
    assert page.url.endswith("#view=groups")


def test_search_reads_the_reviews_and_filters_the_other_views(visit):
    page = visit()
    page.fill("#q", "REFUND")
    expect(page.locator(".review .hit")).to_have_text(["refund"] * 11)
    page.click("#tab-themes")
    assert texts(page, ".theme .name") == ["lift"]
    page.fill("#q", "nowhere")
    expect(page.locator("#view")).to_have_text("There is no review to show.")


def test_filters_combine_and_survive_a_reload(visit):
    page = visit()
    page.click("#stars [value='1']")
    page.click("#stars [value='4']")
    page.select_option("#group", "South")
    page.fill("#from", "2026-09-01")
    page.reload()
    expect(page.locator("#scope b")).to_have_text("6 of 240 reviews")
    assert texts(page, "#stars [aria-pressed=true]") == ["1★", "4★"]
    assert (page.input_value("#group"), page.input_value("#from")) == ("South", "2026-09-01")
    assert texts(page, ".theme .count") == ["3 reviews"]
    page.click("#clear")
    assert page.is_hidden("#scope") and page.input_value("#from") == "2026-01-01"


def test_a_small_group_looks_uncertain_and_does_not_stand_out(visit):
    page = visit("view=groups&focus=negative:room")
    assert texts(page, ".finding .name")[:2] == ["North: room", "South: lift"]
    assert texts(page, ".group .name") == ["North", "Kiosk", "South"]
    assert texts(page, ".share b") == ["49%", "100%", "0%"]
    north, kiosk, _ = (band.bounding_box()["width"] for band in page.locator(".group .band").all())
    assert kiosk > 3 * north
    assert texts(page, ".group .chip") == ["room 58", "room 2", "lift 11"]


def test_time_keeps_its_empty_months_and_names_what_rose(visit):
    page = visit("view=time")
    assert texts(page, ".finding .name") == ["lift ▲ rose in Jul 2026"]
    page.click(".finding .name a")
    rows = saved(page)
    assert [row["matching"] for row in rows] == [*"000000443"]
    assert (rows[3]["from"], rows[3]["reviews"], rows[3]["share"]) == ("2026-04-01", "0", "")
    assert page.locator(".plot .dot").count() == 8
    page.click("#unit-quarter")
    assert texts(page, ".labels span") == ["Q1 2026", "Q2 2026", "Q3 2026"]


def test_the_saved_table_agrees_with_summarize(visit, hotel):
    rows = [row for row in saved(visit()) if row["theme"] != "Bare verdicts"]
    expected = summarize(hotel, by="theme").to_pylist()[:-1]
    assert [(r["theme"], int(r["reviews"]), float(r["cost"] or 0)) for r in rows] == [
        (r["theme"], r["reviews"], r["cost"]) for r in expected
    ]


def test_the_keyboard_reaches_the_reviews_and_comes_back(visit):
    page = visit(width=390)
    for key in ("Tab", "Enter", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#panel-body")).to_be_focused()
    page.evaluate("document.querySelector('#panel-body').scrollTop = 500")
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    assert page.inner_text("#panel-title") == "lift"
    assert page.evaluate("document.querySelector('#panel-body').scrollTop") == 0


@pytest.mark.parametrize("address", VIEWS)
def test_a_phone_neither_scrolls_sideways_nor_breaks_a_word(visit, address):
    page = visit(address, width=390)
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    assert not page.evaluate(
        r"""() => {
          const [walker, range] = [document.createTreeWalker(document.body, 4), new Range()];
          while (walker.nextNode()) {
            if (walker.currentNode.parentNode.tagName === "SCRIPT") continue;
            for (const word of walker.currentNode.data.matchAll(/\p{L}+/gu)) {
              range.setStart(walker.currentNode, word.index);
              range.setEnd(walker.currentNode, word.index + word[0].length);
              if (new Set([...range.getClientRects()].map((r) => r.top)).size > 1) return word[0];
            }
          }
        }"""
    )


def test_a_phone_wraps_names_that_have_no_spaces(visit, visit_own, review, tmp_path):
    long = "w" * 200
    reviews = [review(f"{long} bad {n}", f"-{long}/bad", shop=long, stars=n) for n in range(11)]
    visit_own(reviews, "--group-by", "shop")
    for address in ["", "view=groups", f"view=reviews&group={long}", f"open=negative:{long}"]:
        page = visit(address, tmp_path / "own.html", width=390)
        widths = "[document.documentElement, document.querySelector('#panel-body')]"
        assert max(page.evaluate(f"{widths}.map((each) => each.scrollWidth)")) <= 390, address


def test_print_has_the_bars_and_every_review(visit):
    page = visit("open=negative:room")
    page.evaluate("addEventListener('beforeprint', () => printed = document.body.innerText)")
    sheets = len(re.findall(rb"/Type\s*/Page\b", page.pdf()))
    assert sheets >= 3 and page.evaluate("printed").count("but the room was") >= 60
    assert page.locator("#panel .review").count() == 30
    page = visit()
    page.emulate_media(media="print")
    expect(page.locator(".bar span").first).to_have_css("print-color-adjust", "exact")
    assert page.is_visible(".bar span") and page.is_hidden("#filters")


def test_a_reviewers_words_stay_text(visit_own, review):
    text = f"=1+1 😍\ud83d {MARKUP} is <b>bad"
    page = visit_own([review(text, "-=1+1/<b>bad", shop=MARKUP)], "--group-by", "shop")
    assert texts(page, "#negative mark") == ["<b>bad"]
    page.click("#tab-groups")
    page.click(".chip")
    assert MARKUP in page.inner_text("#panel .text") and page.locator("img").count() == 0
    assert saved(page, "#panel-save")[0]["text"].startswith("'=1+1")


def test_quotes_in_other_scripts(visit_own, review):
    chinese = "我们上周来过。" + "这里离车站很近而且" * 30 + "房间太小了。下次再说。"
    page = visit_own(
        [review("Hilton: الغرفة قذرة جدا!", "-الغرفة/قذرة"), review(chinese, "-房间/太小")]
    )
    arabic, cut = page.locator(".quote").all()
    expect(arabic).to_have_css("direction", "rtl")
    assert re.fullmatch("… .{20,70}房间太小了。", cut.text_content())


def test_columns_that_are_not_shown_do_not_travel(hotel_page):
    blocks = re.findall(r'type="text/plain">([^<]*)', hotel_page.read_text("utf-8"))
    held = b"".join(gzip.decompress(base64.b64decode(block)) for block in blocks)
    assert b"Visit 239" in held and b"example.com" not in held


def test_past_the_size_limit_the_counts_stay_exact(visit_own, review, monkeypatch):
    monkeypatch.setattr("spacy_aste.reviews.report.page.MAX_DATA_BYTES", 0)
    monkeypatch.setattr("spacy_aste.reviews.report.page.LEAST_TEXT_BYTES", 4000)
    noise = random.Random(0).randbytes
    reviews = [review(f"{noise(40).hex()}: cold soup", "-soup/cold") for _ in range(300)]
    page = visit_own([*reviews, review("Wet bed", "-bed/Wet")], address="open=negative:soup")
    assert re.search(r"texts are a sample: \d\d of the 301", page.text_content("#notes"))
    assert texts(page, ".theme .count") == ["300 reviews", "1 review"]
    assert texts(page, ".theme mark") == ["cold", "Wet"]
    assert set(texts(page, "#panel mark")) == {"cold"} and "sample" in page.inner_text("#panel")


def test_a_topic_shows_both_its_sides(visit_own, review, tmp_path):
    (tmp_path / "topics.yml").write_text("soup: []")
    reviews = [
        review("Cold soup, wet bed", "-soup/Cold", "-bed/wet"),
        review("Hot soup", "+soup/Hot"),
    ]
    page = visit_own(reviews, "--topics", tmp_path / "topics.yml")
    assert texts(page, "#negative .quiet") == ["praised in 1", "In no topic: 1 review"]


def test_an_address_from_another_report_shows_what_it_can(visit, visit_own, review):
    page = visit("view=x&open=negative:pool&focus=y&unit=z&reviews=-1")
    assert page.is_hidden("#panel") and texts(page, "#negative .name") == ["room", "lift"]
    page = visit_own([review("N/A", stars=2, date="2026-01-31")], address="view=time&stars=2")
    assert page.inner_text("#view") == "There is no review to show."
