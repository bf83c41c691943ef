"""Which model reads which text. The English weights stand in for the multilingual ones."""

import json
import shutil

import pyarrow
import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import DocBin

from spacy_aste.corpus.files import blank_pipeline
from spacy_aste.corpus.records import Record
from spacy_aste.errors import AsteError
from spacy_aste.pipeline import bundles, languages
from spacy_aste.pipeline.language_names import LANGUAGE_NAMES
from spacy_aste.pipeline.languages import choose_bundles, uncovered_language
from spacy_aste.pipeline.loading import choose_language, load_pipeline
from spacy_aste.reviews import arrow, extract, predictor
from spacy_aste.reviews.predictor import ModelChoice, Predictor
from spacy_aste.reviews.report import make_summary
from spacy_aste.reviews.writing import Result
from spacy_aste.triplet import CharTriplet

CODES = "ar cs da de es fr hi id it ja ko nl pl pt ru sv tr vi zh xx"
ENGLISH = "The pasta was delicious."
GERMAN = "Das Zimmer war schmutzig und das Personal unfreundlich."
THAI = "ห้องสกปรกและพนักงานไม่สุภาพ"
FINNISH = "Huone oli likainen ja henkilökunta oli töykeää."
# The stand-in finds a triplet here, unless it is kept from reading the text.
FINNISH_BAIT = f"{FINNISH} Emme koskaan tule takaisin, vaikka ravintolassa oli delicious pasta"
COVERED = [
    GERMAN,
    "La habitación estaba sucia.",
    "Le service est très mauvais.",
    "Appen går ned hele tiden, og den er meget langsom.",
    "Pokoj byl špinavý a personál nepříjemný.",
    "Aplikasinya lemot banget, nggak bisa login.",
    "Номер был грязный.",
    "الغرفة كانت متسخة",
    "الاكل وحش اوي ومش هاجي تاني",
    "कमरा बहुत गंदा था।",
    "iPhone电池很差但是屏幕很好",
    "好好食，服務態度唔錯",
    "ラーメンがおいしい",
    "좋아요",
]
UNCLEAR = ["Great!", "ok", "Super app", "😍😍", "", "5/5", "sooo goood", "bad app ಠ_ಠ", "hahaha"]


@pytest.fixture(scope="module", autouse=True)
def stand_in(tmp_path_factory):
    english = bundles.find_bundle("en")
    folder = shutil.copytree(english.folder, tmp_path_factory.mktemp("bundled") / "xx")
    other = bundles.Bundle(folder, tuple(CODES.split()))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(bundles, "list_bundles", lambda: (english, other))
        yield other


@pytest.fixture
def loaded(monkeypatch):
    """The names of the bundles whose weights are read."""
    names, read = [], bundles.Bundle.read
    monkeypatch.setattr(bundles.Bundle, "read", lambda b: names.append(b.folder.name) or read(b))
    return names


@pytest.mark.parametrize("text", COVERED)
def test_another_language_gets_the_multilingual_model_even_among_english(text):
    assert choose_bundles([text, *[ENGLISH] * 50]) == ["xx", *["en"] * 50]
    assert uncovered_language(text) is None


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (THAI, "th"),
        (f"Samsung Galaxy {THAI}", "th"),
        (FINNISH, "fi"),
        ("Πολύ καλό φαγητό", "el"),
        ("ดี", "th"),
        ("Rommet var skittent, og de ansatte var ikke spesielt hyggelige.", "no"),
        ("Izba bola veľmi špinavá a raňajky neboli dobré.", "sk"),
        ("Кімната була брудна, і персонал дуже непривітний.", "uk"),
        ("L'habitació era molt bruta i l'esmorzar no valia res.", "ca"),
        ("खोली खूप अस्वच्छ होती आणि कर्मचारी उद्धट होते.", "mr"),
        ("اتاق خیلی کثیف بود و کارکنان بی‌ادب بودند.", "fa"),
    ],
)
def test_an_uncovered_language_is_told_from_its_kin(text, code):
    assert uncovered_language(text) == code


@pytest.mark.parametrize(
    "text",
    [
        *UNCLEAR,
        "ಠ_ಠ",
        "ye app bilkul bekar hai kuch kaam nahi karta",
        f"{THAI} {THAI} The room was dirty and the staff were very rude.",
        f"{FINNISH} {FINNISH} {GERMAN}",
    ],
)
def test_short_and_mixed_texts_are_not_turned_away(text):
    assert uncovered_language(text) is None


@pytest.mark.parametrize("text", ["Great!", "ok", "Super app", "😍😍", "", "5/5", "sooo goood"])
def test_a_few_english_words_or_none_get_the_english_model(text):
    assert choose_bundles([text]) == ["en"]


@pytest.mark.parametrize("text", ["Gut", "Bra", "Top !", "Muy malo", "El hotel", "Saulecker"])
def test_a_few_words_in_doubt_get_the_multilingual_model(text):
    assert choose_bundles([text]) == ["xx"]


@given(st.lists(st.sampled_from([ENGLISH, THAI, "Gut", "Awsome", *COVERED, *UNCLEAR])))
def test_a_texts_neighbours_do_not_change_its_model(texts):
    assert choose_bundles(texts) == [choose_bundles([text])[0] for text in texts]


def test_a_sentence_in_another_language_is_read_by_a_model_that_knows_it():
    assert choose_bundles([f"{ENGLISH * 20} {GERMAN}", *[ENGLISH] * 50])[0] == "xx"


@given(st.lists(st.text(st.characters(codec=None)), max_size=4))
def test_any_text_gets_a_model_and_any_refusal_a_name(texts):
    assert [lang in ("en", "xx") for lang in choose_bundles(texts)] == [True] * len(texts)
    assert set(map(uncovered_language, texts)) <= {None, *LANGUAGE_NAMES}


def test_every_language_of_the_identifier_has_a_name():
    assert set(languages._identify("hello")) - {"zxx"} == set(LANGUAGE_NAMES)


def test_plain_english_loads_neither_the_identifier_nor_the_other_model(loaded, monkeypatch):
    monkeypatch.setattr(languages, "_identify", None)
    table = extract([ENGLISH, "Great!", "ok", "sooo goood", "😍"], progress=False)
    assert (table["aspect"][0].as_py(), loaded) == ("pasta", ["en"])


def test_results_keep_their_order_across_models(monkeypatch):
    def find(nlp, texts):
        return [[{"aspect": text, "opinion": nlp.lang}] for text in texts]

    monkeypatch.setattr(predictor, "find_triplets", find)
    texts = [GERMAN, ENGLISH, COVERED[1], "It was not good."]
    table = arrow.TripletBatches()(pyarrow.table({"text": texts}))
    found = [(t["aspect"], t["opinion"]) for [t] in table["triplets"].to_pylist()]
    assert found == list(zip(texts, ["xx", "en", "xx", "en"], strict=True))


def test_uncovered_reviews_are_counted_and_named(cli, tmp_path, caplog):
    texts = [ENGLISH, THAI, FINNISH_BAIT, THAI + "มาก", "We came by bus."]
    (source := tmp_path / "in.txt").write_text("\n".join(texts), encoding="utf-8")
    output, page = tmp_path / "out.jsonl", tmp_path / "page.html"
    assert "3, in Thai (2), Finnish (1)." in cli("extract", source, "-o", output).stderr
    rows = [json.loads(line) for line in output.read_text("utf-8").splitlines()]
    assert [bool(row["triplets"]) for row in rows] == [True, False, False, False, False]
    assert "language" not in rows[0]
    notes = cli("report", output, "-o", page).stderr
    assert "in 2 reviews" in notes and "does not cover: Thai (2), Finnish (1)." in notes
    extract([THAI], progress=False)
    assert "1, in Thai (1)" in caplog.text


def test_a_report_keeps_a_language_that_the_users_own_model_read():
    triplet = CharTriplet.of((0, 4), (4, 10), "negative").to_dict(THAI)
    results = [Result(1, {}, THAI, [triplet]), Result(2, {}, THAI + "มาก", [])]
    summary = make_summary(results, find_themes=False)
    assert (len(summary.reviews), summary.notes) == (2, [])


def test_other_multilingual_weights_make_another_run(stand_in, monkeypatch):
    before = Predictor(ModelChoice("aste_transformer")).describe()
    assert Predictor(ModelChoice("aste_transformer")).describe() == before
    with (stand_in.folder / "pair_search.json").open("a") as about:
        about.write("\n")
    assert Predictor(ModelChoice("aste_transformer")).describe() != before


def test_a_mixed_pipeline_skips_a_language_until_it_is_trained_on_it(
    factory, tmp_path, make_examples
):
    def reads(nlp):
        return [bool(doc._.triplets) for doc in nlp.pipe([FINNISH_BAIT, ENGLISH])]

    (nlp := spacy.blank("xx")).add_pipe(factory, config={"threshold": 0.05})
    assert reads(nlp) == [False, True]
    nlp.to_disk(tmp_path / "same")
    nlp = spacy.load(tmp_path / "same")
    assert reads(nlp) == [False, True]
    gold = Record(FINNISH, [CharTriplet.of((0, 5), (10, 18), "negative")])
    nlp.update(make_examples(nlp, [gold]), sgd=False)
    nlp.to_disk(tmp_path / "taught")
    assert reads(spacy.load(tmp_path / "taught")) == [True, True]


@pytest.mark.parametrize("lang", ["ja", "ko", "vi", "zh", "ru", "xx"])
def test_no_language_needs_a_tokenizer_installed(lang):
    nlp = load_pipeline("aste_transformer", lang=lang)
    assert (nlp.lang, nlp.make_doc("ラーメン, ngon").text) == (lang, "ラーメン, ngon")


def write_gold(path, text):
    triplet = CharTriplet.of((0, 3), (4, 6), "negative").to_dict(text)
    lines = (json.dumps({"text": f"{text} {n}", "triplets": [triplet]}) for n in range(3))
    path.write_text("\n".join(lines))
    return path


def test_gold_picks_the_model(cli, tmp_path, loaded):
    gold = write_gold(tmp_path / "de.jsonl", GERMAN)
    assert "multilingual" in cli("evaluate", gold).stderr
    cli("tune", gold, "-o", tmp_path / "tuned", "--lang", "ja")
    assert (loaded, spacy.load(tmp_path / "tuned").lang) == (["xx", "xx"], "ja")
    cli("convert", gold, tmp_path / "ko.spacy", "--lang", "ko")
    docs = DocBin().from_disk(tmp_path / "ko.spacy").get_docs(blank_pipeline("ko").vocab)
    assert [len(doc._.triplets) for doc in docs] == [1, 1, 1]
    assert choose_language("aste_transformer", [ENGLISH] * 20 + [GERMAN]) == "en"


@pytest.mark.parametrize(("options", "cause"), [([], "Finnish"), (["--lang", "fi"], "'fi'")])
def test_gold_in_an_uncovered_language_is_told_how_to_train(cli, tmp_path, options, cause):
    with pytest.raises(AsteError, match=f"{cause}.*--lang fi --encoder"):
        cli("evaluate", write_gold(tmp_path / "fi.jsonl", FINNISH), *options)
