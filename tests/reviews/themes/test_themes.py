"""Most phrases here are in the vectors' word lists, so they test the grouping, not the vectors."""

import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_aste.reviews.themes import Mention, clusters, finding, group_mentions


def mentions(*phrases, sentiment="negative"):
    return [Mention(*phrase.split("|"), sentiment) for phrase in phrases]


def themes_of(given):
    grouping = group_mentions(given)
    return [grouping.themes[index] for index in grouping.theme_of]


@pytest.mark.parametrize(
    "phrases",
    [
        ["app|crashes", "|force closes", "game|keeps shutting down", "|CRASHED again"],
        ["ac|loud", "A/C|noisy", "air conditioner|too loud", "the aircon|makes a racket"],
        ["room|dirty", "rooms|not clean", "Room|wasn’t very clean", "rooms|filthy"],
        ["ads|too many", "|too many ads", "adverts|annoying", "pop-ups|constant"],
        ["parking|expensive", "valet parking|$45", "car park|overpriced"],
    ],
)
def test_wordings_of_one_problem_are_one_theme(phrases):
    *same, other = themes_of(mentions(*phrases, "staff|rude"))
    assert len(set(same)) == 1 and other not in same and not same[0].is_verdict


DIRTY = """room|dirty habitación|sucia Zimmer|schmutzig chambre|sale camera|sporca quarto|sujo
kamer|vies pokój|brudny pokoj|špinavý værelset|beskidt rummet|smutsigt номер|грязный oda|kirliydi
الغرفة|متسخة कमरा|गंदा kamar|kotor phòng|bẩn 房间|很脏 部屋|汚かった 방이|더러웠어요""".split()  # noqa: SIM905
SMALL = """room|small habitación|pequeña Zimmer|winzig chambre|petite stanza|piccola quarto|pequeno
kamer|klein pokój|ciasny pokoj|malý værelset|lille rummet|litet номер|маленький oda|küçüktü
الغرفة|صغيرة कमरा|छोटा kamar|sempit phòng|nhỏ 房间|太小 部屋|狭すぎる 방이|좁아요""".split()  # noqa: SIM905


def test_a_theme_spans_twenty_languages():
    found = themes_of(mentions(*DIRTY, *SMALL))
    assert len(set(found[:20])) == len(set(found[20:])) == 1 and found[0] != found[20]


def test_different_problems_of_one_thing_stay_apart():
    phrases = ["room|too small", "room|too big", "room|noisy", "room|dated", "food|cold"]
    found = themes_of(mentions(*phrases, "room|cold") * 3)
    assert [theme.name for theme in found[:5]] == [p.replace("|", " ") for p in phrases]
    assert len(set(found)) == 6


def test_a_theme_holds_one_sentiment_and_has_its_own_name():
    given = [Mention("price", "cheap", s) for s in ("positive", "positive", "negative", None)]
    names = [theme.name for theme in themes_of(given)]
    assert names[:2] == ["price cheap"] * 2
    assert len(set(names)) == 3 and "price cheap (negative)" in names


@pytest.mark.parametrize(
    ("phrases", "name"),
    [
        (["bed|comfortable"] * 3 + ["bed|uncomfortable"], "bed uncomfortable"),
        (["kettle|no"] * 2, "no kettle"),
        (["app|crashes", "|crashes", "|keeps crashing"], "crashes"),
        (["房间|太小"], "房间太小"),
    ],
)
def test_a_name_says_the_problem(phrases, name):
    assert {theme.name for theme in themes_of(mentions(*phrases))} == {name}


def test_bare_verdicts_are_apart_and_come_last():
    bare = ["app|stupid", "game|worst", "|sucks", "|not good", "|pésimo", "|👎", "|uninstalled"]
    grouping = group_mentions(mentions(*bare * 5, "app|crashes", "service|terrible"))
    assert [theme.is_verdict for theme in grouping.themes] == [False, False, True]
    assert Counter(grouping.theme_of) == {0: 1, 1: 1, 2: 35}


def test_the_product_is_found_in_the_data():
    in_a_bank = themes_of(mentions("app|terrible", *["bank|terrible"] * 5))
    assert [theme.is_verdict for theme in in_a_bank[:2]] == [False, True]
    unknown = themes_of(mentions(*["zumbo|terrible"] * 10, "cord|terrible"))
    assert [theme.is_verdict for theme in unknown[-2:]] == [True, False]


def test_in_a_large_file_rare_remarks_on_a_part_are_gathered():
    rare = ["parking|far away", "car park|narrow", "parking|terrible", "garage|dark"]
    found = themes_of(mentions(*rare, *["staff|rude"] * 900))
    assert len(set(found[:4])) == 1 and found[0].name == "terrible parking"


def varied(count, seed=0):
    rng = random.Random(seed)
    parts = [phrase.split("|") for phrase in DIRTY + SMALL] + [["wifi", "slow"], ["", "great"]]
    return [
        Mention(rng.choice(parts)[0], rng.choice(parts)[1], rng.choice(["negative", "positive"]))
        for _ in range(count)
    ]


def test_the_order_of_the_mentions_does_not_matter():
    given = varied(2000)
    assert themes_of(given) == themes_of(given[::-1])[::-1]


def test_wordings_past_the_first_round_join_the_same_themes(monkeypatch):
    monkeypatch.setattr(clusters, "_HEAD", 12)
    monkeypatch.setattr(clusters, "_BATCH", 7)
    found = themes_of(mentions(*DIRTY, *SMALL))
    assert len(set(found[:20])) == len(set(found[20:])) == 1 and found[0] != found[20]


def test_past_the_limit_the_rarest_have_no_theme(monkeypatch):
    monkeypatch.setattr(finding, "MAX_THEMES", 1)
    assert group_mentions(mentions("wifi|slow", "bed|hard", "bed|hard")).theme_of == [None, 0, 0]


WORDS = st.sampled_from(["", " ", "room", "app", "no", "great", "dirty", "\ud83d", "x" * 99])
PHRASES = WORDS | st.text(max_size=8)
SENTIMENTS = st.sampled_from(["positive", "negative", None, "bug"])


@settings(max_examples=60)
@given(st.lists(st.builds(Mention, PHRASES, PHRASES, SENTIMENTS), max_size=12))
def test_any_mentions_get_named_themes_of_one_sentiment(given):
    themes, theme_of = group_mentions(given)
    assert set(theme_of) == set(range(len(themes)))
    assert len({theme.name for theme in themes}) == len(themes)
    assert len({(index, m.sentiment) for index, m in zip(theme_of, given, strict=True)}) == len(
        themes
    )
