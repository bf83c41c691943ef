import json
import shutil
from datetime import date, timedelta

import pytest
from playwright.sync_api import sync_playwright

from spacy_aste.reviews.themes import Grouping, Theme

SIDES = {"-": "negative", "+": "positive", "=": "neutral"}
# Chromium would otherwise look up its maker's hosts at every start.
OFFLINE = ["--host-resolver-rules=MAP * ^NOTFOUND", "--disable-quic"]


def make_review(text, *triplets, **columns):
    """A line of `extract`'s output. A triplet is written "-room/dirty", or "-/broke"."""
    found = []
    for triplet in triplets:
        aspect, opinion = triplet[1:].split("/", 1)
        fields = {"sentiment": SIDES.get(triplet[0], triplet[0]), "score": 0.9}
        for role, phrase in ("aspect", aspect), ("opinion", opinion):
            start = text.index(phrase or opinion)
            fields |= {role: phrase, f"{role}_start": start, f"{role}_end": start + len(phrase)}
        found.append(fields)
    return columns | {"text": text, "triplets": found}


def write_reviews(path, reviews):
    path.write_text("\n".join(map(json.dumps, reviews)))
    return path


def group_by_aspect(mentions, *, topics=None):
    """Themes that a test can foresee: the aspect, or else the opinion."""
    names = [(mention.aspect or mention.opinion).lower() for mention in mentions]
    known = list(topics or dict.fromkeys(names))
    themes = [Theme(name, is_verdict=name == "terrible") for name in known]
    return Grouping(themes, [known.index(name) if name in known else None for name in names])


@pytest.fixture(scope="session")
def review():
    return make_review


@pytest.fixture
def write(tmp_path):
    return lambda *reviews: write_reviews(tmp_path / "triplets.jsonl", reviews)


@pytest.fixture(scope="module")
def plain_themes():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("spacy_aste.reviews.report.summary.group_mentions", group_by_aspect)
        yield


@pytest.fixture(scope="module")
def hotel(tmp_path_factory):
    """240 reviews of 2026, but none of April. North is noisy, and the lift breaks in July."""
    reviews = []
    days = [day for n in range(270) if (day := date(2026, 1, 1) + timedelta(n)).month != 4]
    for n, day in enumerate(days[:240]):
        branch = "Kiosk" if n in (5, 13) else "North" if n % 2 else "South"
        if n % 8 == 0 and day.month >= 7:
            stars, said = 1, ("The lift is broken. I want a refund.", "-lift/broken")
        elif n % 4 == 1:
            opinion = "haunted" if n == 1 else "too noisy"
            stars, said = 4, (f"Nice view, but the room was {opinion}.", f"-room/{opinion}")
            said += ("+view/Nice",)
        elif n % 8 == 2:
            stars, said = 1, ("Terrible!", "-/Terrible")
        elif n % 40 == 3:
            stars, said = 5, ("We stayed two nights.",)
        else:
            stars, said = 5, ("The staff were kind.", "+staff/kind")
        text, *triplets = said
        columns = {"email": f"guest{n}@example.com", "branch": branch, "stars": stars}
        reviews.append(make_review(f"{text} Visit {n}.", *triplets, date=str(day), **columns))
    reviews += [reviews[1], reviews[1], make_review("N/A", stars=1)]
    return write_reviews(tmp_path_factory.mktemp("hotel") / "hotel.jsonl", reviews)


@pytest.fixture(scope="module")
def hotel_page(cli, hotel, plain_themes):
    cli("report", hotel, "-o", path := hotel.with_suffix(".html"), "--group-by", "branch")
    return path


@pytest.fixture(scope="module")
def chromium():
    if not (path := shutil.which("chromium")):
        pytest.skip("needs Chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=OFFLINE)
