import json

import pytest
import srsly
from hypothesis import given
from hypothesis import strategies as st

from spacy_aste import AsteError
from spacy_aste.corpus.files import read_records
from spacy_aste.corpus.relations import Hints, OffsetUnit, from_utf16, to_utf16
from spacy_aste.reviews.sources import open_reviews
from spacy_aste.reviews.writing.tasks import doccano_tasks, label_studio_tasks
from spacy_aste.triplet import CharTriplet

TEXT = "😍😍 The soup was great, the view too"
SOUP_GREAT = [CharTriplet.of((7, 11), (16, 21), "positive")]


def doccano(aspect="ASPEKT", opinion="OPINIA", relation="POSITIVE", shift=2, link=(1, 2)):
    spans = [(1, aspect, 7, 11), (2, opinion, 16, 21), (3, aspect, 27, 31)]
    return {
        "id": 1,
        "text": TEXT,
        "Comments": [],
        "entities": [
            {"id": i, "label": label, "start_offset": start + shift, "end_offset": end + shift}
            for i, label, start, end in spans
        ],
        "relations": [{"id": 9, "from_id": link[0], "to_id": link[1], "type": relation}],
    }


def annotation(label="positive", shift=0, **fields):
    spans = [
        {
            "id": name,
            "type": "labels",
            "value": {
                "start": start + shift,
                "end": end + shift,
                "text": TEXT[start:end],
                "labels": [name],
            },
        }
        for name, start, end in (("Aspect", 7, 11), ("Opinion", 16, 21))
    ]
    relation = {"type": "relation", "from_id": "Opinion", "to_id": "Aspect", "labels": [label]}
    return {"result": [relation, *spans], **fields}


def task(*annotations, **data):
    return {"id": 1, "data": data or {"text": TEXT, "shop": "a"}, "annotations": list(annotations)}


@pytest.fixture
def read(tmp_path):
    def run(data, indent=None, **hints):
        (path := tmp_path / "export.json").write_text(json.dumps(data, indent=indent))
        return read_records(path, hints=Hints(**hints))

    return run


@pytest.mark.parametrize(
    "data",
    [
        doccano(),
        doccano(shift=0),
        doccano(link=(2, 1)),
        doccano("aspect_term", "POS", "describes"),
        doccano("Target", "opinion-positive", "describes"),
        doccano("positive", "opinion", None),
        [task(annotation())],
        [task(annotation(shift=2))],
        [task(annotation(), review=TEXT)],
        [task(annotation("negative", updated_at="2026-01"), annotation(updated_at="2026-02"))],
        [task(annotation(ground_truth=True), annotation("negative", updated_at="2026-02"))],
    ],
)
@pytest.mark.parametrize("indent", [None, 2])
def test_every_set_up_gives_the_same_triplet(read, data, indent):
    [record] = read(data, indent)
    assert (record.text, record.triplets) == (TEXT, SOUP_GREAT)


@pytest.mark.parametrize(
    ("data", "option", "hints"),
    [
        (
            doccano("Thing", "Verdict"),
            "--aspect-label",
            {"aspect_labels": ["thing"], "opinion_labels": ["Verdict"]},
        ),
        ([task(annotation(), review=TEXT, shop="a")], "--text-field", {"text_field": "review"}),
    ],
)
def test_an_ambiguous_export_names_the_option_that_settles_it(read, data, option, hints):
    with pytest.raises(AsteError, match=option):
        read(data)
    assert read(data, **hints)[0].triplets == SOUP_GREAT


def test_offsets_that_fit_no_way_of_counting_need_the_option(read):
    with pytest.raises(AsteError, match="--offsets"):
        read(doccano(shift=4))
    assert read(doccano(shift=4), offsets=OffsetUnit.UTF16)[0].triplets[0].aspect == (9, 13)


@pytest.mark.parametrize(
    ("label", "sentiments"),
    [
        ("opinion_negative", ["negative"]),
        ("Opinion-NEG", ["negative"]),
        ("negative", ["negative"]),
        ("opinion", []),
        ("opinion_term", []),
        ("aspect_negative", []),
    ],
)
def test_a_lone_opinion_with_a_sentiment_has_an_unnamed_aspect(read, label, sentiments):
    data = doccano() | {"relations": []}
    data["entities"] = [data["entities"][1] | {"label": label}]
    [record] = read(data)
    assert record.triplets == [CharTriplet.of(None, (16, 21), s) for s in sentiments]
    assert len(record.left_out) == 1 - len(sentiments)


def test_where_aspects_bear_the_sentiment_a_lone_one_is_no_opinion(read):
    lone = doccano("positive", "opinion") | {"relations": []}
    assert [r.triplets for r in read([lone, doccano("positive", "opinion")])] == [[], SOUP_GREAT]


def test_a_lone_opinion_takes_its_choice(read):
    *_, opinion = annotation()["result"]
    choice = {"id": opinion["id"], "type": "choices", "value": {"choices": ["POS"]}}
    [record] = read([task({"result": [opinion, choice]})])
    assert record.triplets == [CharTriplet.of(None, (16, 21), "positive")]


def test_what_is_no_triplet_is_reported(read):
    assert read(doccano())[0].left_out == [("a phrase that is in no pair", "view")]
    assert read(doccano(link=(1, 3)))[0].left_out[0] == (
        "a relation between two aspects",
        "soup / view",
    )
    [record] = read(
        [task(text="Not done"), task(annotation(was_cancelled=True)), task(annotation())]
    )
    assert [example for _, example in record.left_out] == ["Not done", TEXT]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (doccano(link=(1, 7)), "one is missing"),
        (doccano() | {"entities": [{"id": 1}]}, '"entities.0.label": field required'),
        ([{"text": TEXT, "label": []}], "not JSON-MIN"),
        ([task()], "no labelled texts"),
        ([task(annotation()), 3], "item 2: expected a JSON object"),
    ],
)
def test_a_bad_export_is_named_with_its_cause(read, data, cause):
    with pytest.raises(AsteError, match=cause):
        read(data)


@given(st.text("a é😍"), st.integers(0, 20))
def test_utf16_offsets_convert_back(text, offset):
    offset = min(offset, len(text))
    assert from_utf16(text, to_utf16(text, offset)) == offset


@pytest.mark.parametrize(("tool", "name"), [("doccano", "t.jsonl"), ("label-studio", "t.json")])
def test_tasks_that_are_accepted_unchanged_read_back_as_the_predictions(tmp_path, tool, name):
    texts = {
        "😍 The soup and the bread were delicious": [
            ((6, 10), (30, 39), "positive"),
            ((19, 24), (30, 39), "positive"),
        ],
        "We came at eight": [],
        "Rude staff. Never again. Fine": [
            ((5, 10), (0, 4), "negative"),
            (None, (12, 23), "negative"),
            (None, (25, 29), "3 stars"),
        ],
        "Wow": [(None, (0, 3), "very_positive")],
    }
    lines = [
        {"text": text, "triplets": [CharTriplet.of(*t).to_dict(text) for t in triplets]}
        for text, triplets in texts.items()
    ]
    srsly.write_jsonl(plain := tmp_path / "plain.jsonl", lines)
    write_tasks = {"doccano": doccano_tasks, "label-studio": label_studio_tasks}[tool]
    with open_reviews(plain) as reviews:
        tasks = list(write_tasks(reviews.layout, reviews.results))
    (srsly.write_jsonl if tool == "doccano" else srsly.write_json)(path := tmp_path / name, tasks)
    if tool == "label-studio":
        path.write_bytes(path.read_bytes().replace(b'"predictions"', b'"annotations"'))
    else:
        entities = [
            e for line in path.read_bytes().splitlines() for e in json.loads(line)["entities"]
        ]
        assert [e["id"] for e in entities] == [1, 2, 3, 4, 5, 6, 7, 8]
        assert entities[0]["start_offset"] == 7
    assert read_records(path) == read_records(plain)
