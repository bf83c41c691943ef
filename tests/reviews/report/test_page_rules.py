"""The page's statistics, periods and search, called in a browser without the page."""

import random
from datetime import date, timedelta

import pytest
from scipy import stats

from spacy_aste.reviews.report.page import join_modules

EPOCH = date(1970, 1, 1)


@pytest.fixture(scope="module")
def run(chromium):
    page, joined = chromium.new_page(offline=True), set()
    code = "".join(join_modules(name, joined) for name in ("findings.js", "filtering.js"))
    page.add_script_tag(content=code.replace("\nexport ", "\n"))
    return page.evaluate


def changes(run, series, sizes):
    """The changes that are found, where each of `series` has a theme's count in each period."""
    return run(
        """([series, sizes]) => {
          const placeOf = sizes.map((_, place) => place);
          const reviewsOf = (counts) => counts.flatMap((count, place) => Array(count).fill(place));
          const subjects = series.map((counts) => ({ side: 0, reviews: reviewsOf(counts) }));
          return findChanges(subjects, placeOf, sizes).map(({ kind, place }) => [kind, place]);
        }""",
        [series, sizes],
    )


@pytest.mark.parametrize(("count", "size"), [(0, 7), (2, 2), (13, 80), (4000, 100_000)])
def test_intervals_and_chances_agree_with_scipy(run, count, size):
    found = run(f"shareInterval({count}, {size})")
    expected = stats.binomtest(count, size).proportion_ci(method="wilson")
    assert (found["low"], found["high"]) == pytest.approx(expected, abs=1e-4)
    marked, total = 3 * count - count // 10, 3 * size
    chance = stats.hypergeom.sf(count - 1, total, marked, size)
    if count * total <= size * marked:
        chance = 1
    assert run(f"chanceOfExcess({count}, {size}, {marked}, {total})") == pytest.approx(chance, 1e-5)


@pytest.mark.parametrize(
    ("counts", "expected"),
    [
        ([2, 3, 0, 2, 15, 18], [["rose", 4]]),
        ([20, 17, 0, 3, 2, 4], [["fell", 3]]),
        ([2, 3, 0, 25, 2, 4], [["peaked", 3]]),
        ([5, 8, 0, 4, 9, 7], []),
    ],
)
def test_what_rose_or_fell(run, counts, expected):
    assert changes(run, [counts], [100, 100, 0, 100, 100, 100]) == expected


def test_chance_alone_seldom_gives_a_finding(run):
    draw = random.Random(0).choices

    def steady():
        return [sum(draw([0, 1], [9, 1], k=50)) for _ in range(12)]

    assert sum(bool(changes(run, [steady() for _ in range(20)], [50] * 12)) for _ in range(40)) <= 2


@pytest.mark.parametrize(
    ("days", "count", "unit"),
    [(10, 30, "week"), (90, 900, "week"), (700, 900, "month"), (2000, 900, "quarter"),
     (2000, 100, "year"), (90, 30, "month")],
)  # fmt: skip
def test_the_period_suits_the_dates(run, days, count, unit):
    spread = [18_003 + n * days // count for n in range(count)]
    assert run("(days) => chooseUnits(days).best", spread) == unit


@pytest.mark.parametrize("day", [date(1969, 12, 31), date(2024, 2, 29), date(2026, 12, 27)])
def test_a_period_starts_where_the_calendar_says(run, day):
    number = (day - EPOCH).days
    assert run(f"UNITS.map((unit) => dayToIso(firstDay(periodOf({number}, unit), unit)))") == [
        str(day - timedelta(day.weekday())),
        str(day.replace(day=1)),
        str(day.replace(month=day.month - (day.month - 1) % 3, day=1)),
        str(day.replace(month=1, day=1)),
    ]


@pytest.mark.parametrize(
    ("query", "text", "hits"),
    [
        ("refund", "No REFUNDS", ["REFUND"]),
        ("cold soup", "The soup was cold", ["cold", "soup"]),
        ("cold soup", "The soup was warm", None),
        ('"ads"', "It loads ads", ["ads"]),
        ("habitacion", "Habitación sucia", ["Habitación"]),
        ("café", "cafe\u0301 or cafe", ["cafe\u0301", "cafe"]),
        ("won't", "It won’t start", ["won’t"]),
        ("(c++", "Good for (C++) work", ["(C++"]),
        ('"电池" "iPhone"', "iPhone电池很差", ["电池", "iPhone"]),
        ("バッテリー", "バッテリーが弱い", ["バッテリー"]),
        ("배송", "배송이 느려요", ["배송"]),
        ("غرفة", "الغُرفة نظيفة", ["غُرفة"]),
        ("istanbul", "İstanbul'da", ["İstanbul"]),
        ("कम", "काम अच्छा है", None),
    ],
)
def test_search_in_any_script(run, query, text, hits):
    search = """([query, text]) => {
      const patterns = parseQuery(query);
      const hits = findHits(text, patterns).map((hit) => text.slice(...hit));
      return matchesAll(text, patterns) ? hits : null;
    }"""
    assert run(search, [query, text]) == hits
