import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_aste.corpus.records import Record
from spacy_aste.training.mistakes import find_mistakes
from spacy_aste.triplet import CharTriplet

TEXT = "We ate early. Very good soup, rude staff and a view."


def triplet(aspect, opinion, sentiment="positive"):
    spans = [(TEXT.index(phrase), TEXT.index(phrase) + len(phrase)) for phrase in (aspect, opinion)]
    return CharTriplet.of(*spans, sentiment)


SOUP, STAFF = triplet("soup", "good"), triplet("staff", "rude", "negative")
RECORD = Record(TEXT, [SOUP, STAFF])


@pytest.mark.parametrize(
    ("found", "kind"),
    [
        ([SOUP], "missed"),
        ([SOUP, STAFF, triplet("view", "and")], "spurious"),
        ([triplet("soup", "Very good"), STAFF], "wrong edge"),
        ([SOUP, STAFF, triplet("staff", "good")], "wrong pairing"),
        ([SOUP, triplet("view", "rude")], "wrong pairing"),
        ([SOUP, triplet("", "rude", "negative")], "wrong pairing"),
        ([SOUP, STAFF, triplet("", "view")], "spurious"),
        ([SOUP, triplet("staff", "rude")], "wrong sentiment"),
    ],
)
def test_each_kind_is_told_apart_and_has_its_sentence(found, kind):
    [mistake] = find_mistakes(RECORD, found)
    assert (mistake.kind, mistake.sentence) == (kind, "Very good soup, rude staff and a view.")


def test_two_unnamed_aspects_can_differ_in_an_edge_alone():
    [mistake] = find_mistakes(Record(TEXT, [triplet("", "good")]), [triplet("", "Very good")])
    assert (mistake.kind, mistake.found) == ("wrong edge", ("", "Very good", "positive"))


phrases = st.sampled_from(["ate", "Very good", "good", "soup", "rude", "staff"])
triplets = st.lists(st.builds(triplet, phrases, phrases, st.sampled_from("ab")), unique=True)


@given(triplets, triplets)
def test_every_error_is_listed_once(gold, found):
    mistakes = list(find_mistakes(Record(TEXT, gold), found))
    assert sum(bool(m.found) for m in mistakes) == len(set(found) - set(gold))
    assert sum(bool(m.gold) for m in mistakes) == len(set(gold) - set(found))


def test_evaluate_prints_and_saves_them(cli, tmp_path):
    (gold := tmp_path / "gold.txt").write_text("The pasta was delicious .####[([1], [3], 'NEG')]")
    result = cli("evaluate", gold, "--mistakes", "-o", tmp_path / "scores.json")
    assert (
        "wrong sentiment: 1\n  The pasta was delicious.\n    found  pasta / delicious / positive"
        in result.stdout
    )
    [scores] = json.loads((tmp_path / "scores.json").read_text()).values()
    assert scores["mistakes"][0]["gold"] == ["pasta", "delicious", "negative"]
