"""The bundled models read each of the twenty languages."""

import pytest
import spacy

from spacy_aste.pipeline.bundles import covered_languages
from spacy_aste.pipeline.loading import load_pipeline
from spacy_aste.reviews import extract
from spacy_aste.reviews.predictor import ModelChoice, Predictor

# A complaint and its aspect, then praise and its aspect.
REVIEWS = {
    "ar": ("الغرفة قذرة جدا.", "الغرفة", "الطعام لذيذ جدا.", "الطعام"),
    "cs": ("Pokoj byl velmi špinavý.", "Pokoj", "Jídlo bylo výborné.", "Jídlo"),
    "da": ("Værelset var meget beskidt.", "Værelset", "Maden var fremragende.", "Maden"),
    "de": ("Das Zimmer war sehr schmutzig.", "Zimmer", "Das Essen war hervorragend.", "Essen"),
    "en": ("The room was very dirty.", "room", "The food was excellent.", "food"),
    "es": (
        "La habitación estaba muy sucia.",
        "habitación",
        "La comida estaba deliciosa.",
        "comida",
    ),
    "fr": ("La chambre était très sale.", "chambre", "Le repas était délicieux.", "repas"),
    "hi": ("कमरा बहुत गंदा था।", "कमरा", "खाना बहुत स्वादिष्ट था।", "खाना"),
    "id": ("Kamarnya sangat kotor.", "Kamar", "Makanannya sangat enak.", "Makanan"),
    "it": ("La camera era molto sporca.", "camera", "Il cibo era ottimo.", "cibo"),
    "ja": ("部屋がとても汚かった。", "部屋", "料理がとてもおいしかった。", "料理"),
    "ko": ("객실이 너무 더러웠어요.", "객실", "음식이 정말 맛있었어요.", "음식"),
    "nl": ("De kamer was erg vies.", "kamer", "Het eten was heerlijk.", "eten"),
    "pl": ("Pokój był bardzo brudny.", "Pokój", "Jedzenie było pyszne.", "Jedzenie"),
    "pt": ("O quarto estava muito sujo.", "quarto", "A comida estava deliciosa.", "comida"),
    "ru": ("Номер был очень грязный.", "Номер", "Еда была очень вкусной.", "Еда"),
    "sv": ("Rummet var väldigt smutsigt.", "Rummet", "Maten var utmärkt.", "Maten"),
    "tr": ("Oda çok kirliydi.", "Oda", "Yemekler çok lezzetliydi.", "Yemekler"),
    "vi": ("Phòng rất bẩn.", "Phòng", "Đồ ăn rất ngon.", "Đồ ăn"),
    "zh": ("房间很脏。", "房间", "服务很好。", "服务"),
}
CASES = [
    pytest.param(text, aspect, sentiment, id=f"{code}-{sentiment}")
    for code, row in REVIEWS.items()
    for text, aspect, sentiment in ((*row[:2], "negative"), (*row[2:], "positive"))
]
THAI = "ห้องสกปรกและพนักงานไม่สุภาพ"


@pytest.fixture(scope="module")
def mixed(factory):
    return load_pipeline(factory, lang="xx")


def test_every_language_has_a_model_and_a_test():
    assert covered_languages() == {*REVIEWS, "xx"}


@pytest.mark.parametrize(("text", "aspect", "sentiment"), CASES)
def test_a_plain_complaint_and_plain_praise(mixed, phrases, text, aspect, sentiment):
    found = phrases(mixed(text))
    assert {label for _, _, label in found} == {sentiment}
    assert any(aspect in phrase for phrase, _, _ in found)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("iPhone电池很差但是屏幕很好", [("电池", "negative"), ("屏幕", "positive")]),
        ("ラーメンがおいしい", [("ラーメン", "positive")]),
    ],
)
def test_scripts_without_spaces(mixed, phrases, text, expected):
    found = phrases(mixed(text))
    assert [label for _, _, label in found] == [label for _, label in expected]
    for (phrase, opinion, _), (aspect, _) in zip(found, expected, strict=True):
        assert aspect in phrase and opinion not in phrase


@pytest.mark.parametrize("code", ["de", "zh"])
def test_a_languages_own_pipeline_finds_the_same(factory, mixed, phrases, code):
    nlp, text = spacy.blank(code), REVIEWS[code][0]
    nlp.add_pipe(factory)
    assert phrases(nlp(text)) == phrases(mixed(text)) != []


def test_a_file_that_mixes_languages_needs_no_option(factory):
    complaints = [row[0] for row in REVIEWS.values()]
    table = extract([*complaints, THAI], model=factory, progress=False)
    found = {(row["row"], row["sentiment"]) for row in table.to_pylist() if row["opinion"]}
    assert found == {(number, "negative") for number in range(1, len(complaints) + 1)}


def test_a_review_gets_the_same_triplets_in_any_batch(factory):
    predict = Predictor(ModelChoice(factory))
    short = ["Gut", "Super app", "Top", "Excellent", "Awsome", "Parfait", "ok", "好评"]
    alone = [predict([text])[0] for text in short]
    assert any(alone)
    for neighbours in ([REVIEWS["en"][0]] * 200, [row[2] for row in REVIEWS.values()]):
        assert predict([*short, *neighbours])[: len(short)] == alone
        assert predict([*neighbours, *short[::-1]])[len(neighbours) :] == alone[::-1]


@pytest.mark.parametrize(
    ("text", "expected"),
    [("Great 👍", ("", "Great", "positive")), ("Awful😡", ("", "Awful", "negative"))],
)
def test_an_emoji_does_not_silence_a_short_review(bundled, mixed, phrases, text, expected):
    assert phrases(bundled(text)) == phrases(mixed(text)) == [expected]


@pytest.mark.parametrize(
    "text",
    [
        "La habitación estaba sucia pero el personal fue amable.",
        "Das Zimmer war schmutzig, aber das Personal freundlich.",
        "Oda kirliydi ama personel çok nazikti.",
        "Kamarnya kotor tapi stafnya ramah.",
        "الغرفة متسخة لكن الموظفين لطفاء.",
        "방은 더러웠지만 직원은 친절했어요.",
    ],
)
def test_praise_does_not_spill_onto_the_complaint_before_it(mixed, text):
    assert [t.sentiment for t in mixed(text)._.triplets] == ["negative", "positive"]
