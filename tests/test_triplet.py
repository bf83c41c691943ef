import json
import pickle
import subprocess
import sys
from dataclasses import replace

import pytest
import spacy
import srsly
from spacy.tokens import Doc, DocBin, Span
from spacy.tokens.underscore import Underscore

from spacy_aste import AsteError, Triplet
from spacy_aste.triplet import is_annotated

nlp = spacy.blank("en")


def annotate(text, *triplets):
    doc = nlp(text)

    def find(phrase):
        return text.index(phrase), text.index(phrase) + len(phrase)

    doc._.triplets = [Triplet.from_offsets(doc, find(a), find(o), s) for a, o, s in triplets]
    return doc


def phrases(holder):
    return [
        (r["aspect"], r["opinion"], r["sentiment"]) for r in map(Triplet.to_dict, holder._.triplets)
    ]


SOUP, BREAD = ("soup", "Loved", "positive"), ("bread", "stale", "negative")


@pytest.fixture
def doc():
    return annotate("Loved the soup!!!The bread was stale.", BREAD, SOUP)


def test_triplets_are_ordered_and_exact_inside_tokens(doc):
    aspect, opinion, sentiment = doc._.triplets[0]
    assert (aspect.text, opinion.text, sentiment) == ("soup!!!The", "Loved", "positive")
    assert doc._.triplets[0].to_dict() == {
        "aspect": "soup",
        "aspect_start": 10,
        "aspect_end": 14,
        "opinion": "Loved",
        "opinion_start": 0,
        "opinion_end": 5,
        "sentiment": "positive",
        "score": 1.0,
    }


def test_assigning_replaces(doc):
    assert phrases(doc[:]) == [SOUP, BREAD]
    doc._.triplets = [doc._.triplets[1], (doc[3:4], doc[0:1], "neutral")]
    assert phrases(doc) == phrases(doc[:]) == [("bread", "Loved", "neutral"), BREAD]
    doc._.triplets = []
    assert doc._.triplets == []


def test_replacing_a_span_moves_its_offsets(doc):
    assert replace(doc._.triplets[0], aspect=doc[3:4]).to_dict()["aspect"] == "bread"


def test_a_triplet_of_another_text_is_refused_and_nothing_is_lost(doc):
    with pytest.raises(AsteError, match="another text"):
        doc._.triplets = annotate("Nice view", ("view", "Nice", "positive"))._.triplets
    assert phrases(doc) == [SOUP, BREAD]


def test_a_span_holds_the_triplets_that_lie_wholly_inside_it(doc):
    assert phrases(doc[3:]) == [BREAD]
    assert phrases(doc[1:5]) == []


@pytest.mark.parametrize(
    "copy",
    [
        lambda doc: Doc(nlp.vocab).from_bytes(doc.to_bytes()),
        lambda doc: pickle.loads(pickle.dumps(doc)),
        lambda doc: doc.copy(),
        lambda doc: Doc(nlp.vocab).from_json(doc.to_json(underscore=["triplets"])),
        lambda doc: next(
            DocBin()
            .from_bytes(DocBin(docs=[doc], store_user_data=True).to_bytes())
            .get_docs(nlp.vocab)
        ),
    ],
)
def test_triplets_survive_copies(doc, copy):
    assert phrases(copy(doc)) == [SOUP, BREAD]
    assert is_annotated(copy(annotate("We came by tram.")))


def test_triplets_survive_merges(doc):
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[0:2])
        retokenizer.merge(doc[3:5])
    assert phrases(doc) == [SOUP, BREAD]


def test_triplets_survive_cutting_and_joining(doc):
    assert phrases(doc[3:].as_doc(copy_user_data=True)) == [BREAD]
    assert phrases(Doc.from_docs([doc, doc])) == [SOUP, BREAD] * 2


def test_entries_copied_from_outside_a_span_neither_appear_nor_overwrite():
    bad, good = ("food", "Poor", "negative"), ("food", "Good", "positive")
    cut = annotate("Hello there Poor food", bad)[2:].as_doc(copy_user_data=True)
    empty = annotate("Poor food Hello", bad)[2:].as_doc(copy_user_data=True)
    assert phrases(cut) == [bad]
    assert phrases(Doc.from_docs([annotate("Good food", good), empty])) == [good]


def test_to_json_gives_json_that_from_json_reads(doc):
    doc._.triplets = [*doc._.triplets, Triplet.from_offsets(doc, None, (0, 5), None, 0.5)]
    expected = [triplet.to_dict() for triplet in doc._.triplets]
    data = doc.to_json(underscore=["triplets"])
    for copy in (
        json.loads(json.dumps(data)),
        json.loads(json.dumps(data, indent=1)),
        srsly.json_loads(srsly.json_dumps(data)),
        srsly.msgpack_loads(srsly.msgpack_dumps(data)),
        pickle.loads(pickle.dumps(data)),
    ):
        assert copy["_"]["triplets"] == expected
        assert [t.to_dict() for t in Doc(nlp.vocab).from_json(copy)._.triplets] == expected


def test_a_dict_without_its_offsets_is_refused(doc):
    with pytest.raises(AsteError, match="aspect_start"):
        doc._.triplets = [{"aspect": "soup", "opinion": "Loved"}]


def test_a_doc_is_annotated_once_its_triplets_are_set():
    doc = nlp("We came by tram.")
    assert doc._.triplets == [] and not is_annotated(doc)
    doc._.triplets = []
    assert is_annotated(doc) and is_annotated(doc[2:].as_doc(copy_user_data=True))


@pytest.mark.parametrize("own_comes_first", [True, False])
def test_a_program_that_does_not_use_us_keeps_its_extension(own_comes_first):
    steps = ["Doc.set_extension('triplets', default='mine')", "nlp = spacy.blank('en')"]
    script = [
        "import spacy; from spacy.tokens import Doc",
        *(steps if own_comes_first else steps[::-1]),
        "print(nlp('Hello')._.triplets)",
    ]
    assert subprocess.check_output([sys.executable, "-c", "\n".join(script)], text=True) == "mine\n"


@pytest.mark.parametrize("kind", [Doc, Span])
def test_a_program_that_uses_both_is_told(kind, factory, monkeypatch):
    for name in ("doc_extensions", "span_extensions"):
        monkeypatch.setattr(Underscore, name, {})
    kind.set_extension("triplets", default="mine")
    with pytest.raises(AsteError, match="its own `triplets`"):
        spacy.blank("en").add_pipe(factory)
    assert kind.get_extension("triplets")[0] == "mine"


def test_stored_docs_are_read_without_an_import(doc, monkeypatch):
    for name in ("doc_extensions", "span_extensions"):
        monkeypatch.setattr(Underscore, name, {})
    assert phrases(doc) == phrases(doc[:]) == [SOUP, BREAD]
