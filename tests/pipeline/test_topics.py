import pickle

import numpy
import pytest
import spacy
from spacy.tokens import Doc, DocBin

from spacy_aste import AsteError, Triplet
from spacy_aste.encoders.phrases import Entries, Phrases, PhraseTable, save_table, unit
from spacy_aste.pipeline.phrase_table import load_phrase_table
from spacy_aste.pipeline.topics import TopicMatcher

TOPICS = {"price": ["too expensive", "good value"], "cleanliness": ["dirty carpet"], "noise": []}


def with_topics(topics):
    nlp = spacy.blank("en")
    nlp.add_pipe("aste_topics", config={"topics": topics})
    return nlp


def annotated(nlp):
    doc = nlp.make_doc("Filthy sheets. Overpriced. Friendly staff.")
    doc._.triplets = [
        Triplet(doc[1:2], doc[0:1], "negative"),
        Triplet(doc[3:3], doc[3:4], "negative"),
        Triplet(doc[6:7], doc[5:6], "positive"),
    ]
    return doc


def topics_of(doc):
    return [triplet.topic for triplet in doc._.triplets]


EXPECTED = ["cleanliness", "price", None]


def test_the_component_sets_the_topic_and_nothing_else():
    nlp = with_topics(TOPICS)
    doc = annotated(nlp)
    before = [triplet.record for triplet in doc._.triplets]
    assert topics_of(doc) == [None] * 3 and "topic" not in doc._.triplets[0].to_dict()
    assert topics_of(nlp(doc)) == EXPECTED
    assert [triplet.record for triplet in doc._.triplets] == before
    assert topics_of(with_topics({})(doc)) == [None] * 3


def test_sharing_a_little_with_an_example_is_no_fit():
    said = [("room", "small", "negative"), ("elevator", "broken", "negative")]
    assert TopicMatcher(TOPICS)(said) == [None, None]


def test_it_follows_an_extractor(bundled):
    doc = with_topics({"food": [], "service": []})(bundled("The pizza was delicious."))
    assert set(topics_of(doc)) == {"food"}


def test_it_warns_where_no_extractor_ran():
    with pytest.warns(UserWarning, match="belongs after"):
        with_topics(TOPICS)("Filthy sheets.")


def test_a_topic_travels_with_its_doc():
    nlp = with_topics(TOPICS)
    doc = nlp(annotated(nlp))
    stored = DocBin().from_bytes(DocBin(docs=[doc], store_user_data=True).to_bytes())
    copies = [
        *stored.get_docs(nlp.vocab),
        Doc(nlp.vocab).from_bytes(doc.to_bytes()),
        Doc(nlp.vocab).from_json(doc.to_json(underscore=["triplets"])),
        Doc.from_docs([nlp.make_doc("Well."), doc]),
    ]
    assert list(map(topics_of, copies)) == [EXPECTED] * 4
    assert topics_of(doc[3:5]) == topics_of(doc[3:5].as_doc(copy_user_data=True)) == ["price"]


def test_a_saved_pipeline_keeps_its_topics(tmp_path):
    nlp = with_topics(TOPICS | {"no": None, "Wi-Fi 6.0": "drops out"})
    nlp.to_disk(tmp_path)
    for copy in (spacy.load(tmp_path), pickle.loads(pickle.dumps(nlp))):
        assert copy.get_pipe("aste_topics").topics == nlp.get_pipe("aste_topics").topics
        assert topics_of(copy(annotated(copy))) == EXPECTED
    assert topics_of(nlp.from_bytes(nlp.to_bytes())(annotated(nlp))) == EXPECTED


@pytest.mark.parametrize("name", ["room: small", "a=b", "#1", "[x]"])
def test_a_name_that_a_config_would_change_is_not_saved(name, tmp_path):
    with pytest.raises(AsteError, match="cannot be saved"):
        with_topics({name: ["dirty"]}).to_disk(tmp_path)


@pytest.mark.parametrize("topics", [{"price": [3]}, {"price": {"a": "b"}}, {" ": []}])
def test_bad_topics_are_refused(topics):
    with pytest.raises(AsteError):
        with_topics(topics)


def test_topics_and_reviews_may_differ_in_language():
    said = [("Preis", "zu hoch", None), ("浴室", "很脏", None), ("", "шумно", None)]
    assert TopicMatcher(TOPICS)(said) == [0, 1, 2]
    assert TopicMatcher({"comida": [], "ubicación": []})([("pizza", "cold", "negative")]) == [0]


def test_the_product_as_a_topic_takes_what_is_said_of_the_whole():
    said = [("", "terrible", "negative"), ("hotel", "overpriced", None), ("wifi", "slow", None)]
    assert TopicMatcher({"hotel": [], "price": []})(said) == [0, 1, None]


def test_a_phrase_s_vector_does_not_depend_on_its_batch_or_spelling():
    table = load_phrase_table()
    together = table(["", "Wi-Fi doesn’t work!", "👍", "ＷＩ ＦＩ doesnt  work"]).vectors
    assert (together[[1, 3]] == table(["wi fi doesn't work"]).vectors).all()
    assert not together[[0, 2]].any() and table([]).vectors.shape == (0, together.shape[1])


def test_a_saved_table_keeps_its_directions(tmp_path):
    words = [f"w{number}" for number in range(50)]
    vectors = numpy.random.default_rng(0).normal(size=(51, 64)).astype(numpy.float32)
    entries = Entries({"<unknown>": -20.0} | {f" {word} ": -5.0 for word in words})
    save_table(tmp_path, entries, Phrases(vectors, *numpy.full((3, 51), 0.5)))
    found = PhraseTable(tmp_path)(words)
    assert (unit(found.vectors) * unit(vectors[1:])).sum(1).min() > 0.97
    assert numpy.linalg.norm(found.vectors, axis=1) == pytest.approx(0.5)
