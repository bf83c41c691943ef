import csv
import json

import pytest

from spacy_aste import AsteError
from spacy_aste.reviews.themes import Mention, Theme, group_mentions, read_topics, write_topics

TOPICS = {"price": ["too expensive", "good value"], "noise": []}


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "t.yml").write_bytes(text.encode(encoding))
        return read_topics(tmp_path / "t.yml")

    return read


@pytest.mark.parametrize(
    "text",
    [
        "price: [too expensive, good value]\nnoise: []\n",
        "---\r\nprice:\r\n- too expensive\r\n- 'good value'\r\n-\r\nnoise:  # none yet\r\n",
        "price:\n\t- too expensive\n\t- good value\nnoise: ~",
        "price: too expensive, good value\nnoise:",
        "price:\n  too expensive\n  good value\nnoise: null",
        "price: |\n  too expensive\n  good value\nnoise: ''",
        "price:\xa0too expensive\nnoise: []\nprice: 'good value'",
        "- price: [too expensive, good value]\n- noise",
        "topics:\n  - name: price\n    examples: [too expensive, good value]\n  - name: noise",
        json.dumps(TOPICS),
    ],
)
def test_each_way_to_type_the_topics_reads_the_same(read, text):
    assert list(read(text).items()) == list(TOPICS.items())


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_an_editor_s_encoding_does_not_matter(read, encoding):
    assert read("café: [crème brûlée]\n", encoding) == {"café": ["crème brûlée"]}


def test_everything_is_text(read):
    assert read("no: [yes, 007, null]\non: off\n3.10: [2026-01-01]\nnull: 1e3") == {
        "no": ["yes", "007", "null"],
        "on": ["off"],
        "3.10": ["2026-01-01"],
        "null": ["1e3"],
    }


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("# nothing yet", "names no topic"),
        ("price\nnoise", "line 1: a name needs a colon"),
        ("noise: []\nprice: [dear\nbed: []", "line 2"),
        ("room:\n  size: [small]", "line 2: topics cannot be nested"),
        ("price:\n- parking: dear", "line 2: .* needs quotes"),
        ("- name: price\n  words: [dear]", "only a name and examples"),
        ("'': [dear]", "name must be some text"),
        ("[" * 5000, "not a YAML file"),
        ("a: &a [" + "x," * 999 + "]\n" + "b: *a\n" * 30, "over 20,000"),
        ("x" * 2_000_001, "over 2,000,000 characters"),
    ],
    ids=lambda value: value[:20],
)
def test_what_cannot_be_read_is_refused_with_its_cause(read, text, message):
    with pytest.raises(AsteError, match=rf"t\.yml.*{message}"):
        read(text)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(AsteError, match=r"gone\.yml cannot be read"):
        read_topics(tmp_path / "gone.yml")


def test_saved_themes_sort_the_same_mentions_the_same_way(tmp_path):
    mentions = [
        Mention("room", "dirty", "negative"),
        Mention("rooms", "not clean", "negative"),
        Mention("room", "clean", "positive"),
        Mention("Zimmer", "zu klein", "negative"),
        Mention("wi-fi", 'slow: "1 MB", #fail', "negative"),
        Mention("", "love it 👍", "positive"),
        Mention("hotel", "terrible", "negative"),
    ]
    found = group_mentions(mentions)
    write_topics(tmp_path / "t.yml", mentions, found)
    topics = read_topics(tmp_path / "t.yml")
    assert topics["room dirty"] == ["room dirty", "rooms not clean"]
    assert group_mentions(mentions, topics=topics) == found


def test_a_topic_holds_every_sentiment_and_an_unused_one_is_listed():
    mentions = [Mention("", "cheap", "positive"), Mention("", "overpriced", "negative")]
    grouping = group_mentions([*mentions, Mention("staff", "rude", "negative")], topics=TOPICS)
    assert grouping == ([Theme("price"), Theme("noise")], [0, 0, None])
    assert group_mentions([], topics=TOPICS).themes == grouping.themes


def test_extract_adds_the_field_only_when_asked(cli, tmp_path):
    reviews, topics = tmp_path / "reviews.txt", tmp_path / "t.yml"
    reviews.write_text("The pizza was delicious.\nThe waiter was rude.\n")
    topics.write_text("food: []")
    cli("extract", reviews, "-o", tmp_path / "plain.jsonl")
    assert '"topic"' not in (tmp_path / "plain.jsonl").read_text()

    cli("extract", reviews, "-o", tmp_path / "out.jsonl", "--topics", topics)
    lines = map(json.loads, (tmp_path / "out.jsonl").read_text().splitlines())
    assert [{t["topic"] for t in line["triplets"]} for line in lines] == [{"food"}, {None}]

    cli("extract", reviews, "-o", tmp_path / "out.csv", "--topics", topics)
    rows = csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines())
    assert {(row["row"], row["topic"]) for row in rows} == {("1", "food"), ("2", "")}
