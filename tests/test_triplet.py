import pickle
from dataclasses import replace

import pytest
import spacy
from spacy.tokens import Doc, DocBin

from spacy_aste import AsteError, Triplet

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
        lambda doc: next(
            DocBin()
            .from_bytes(DocBin(docs=[doc], store_user_data=True).to_bytes())
            .get_docs(nlp.vocab)
        ),
    ],
)
def test_triplets_survive_copies(doc, copy):
    assert phrases(copy(doc)) == [SOUP, BREAD]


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
