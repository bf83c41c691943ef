import pytest
import spacy
from spacy.training import Example

from spacy_aste.corpus.records import Record
from spacy_aste.pipeline.scoring import score_triplets
from spacy_aste.triplet import CharTriplet, Offsets

nlp = spacy.blank("en")
TEXT = "Good food, rude staff, nice view"
FOOD = CharTriplet.of((5, 9), (0, 4), "positive")
STAFF = CharTriplet.of((16, 21), (11, 15), "negative")
VIEW = CharTriplet.of((28, 32), (23, 27), "positive")


def score(found, gold, text=TEXT):
    return score_triplets(
        [Example(Record(text, found).to_doc(nlp), Record(TEXT, gold).to_doc(nlp))]
    )


def test_each_part_is_scored_apart():
    scores = score([FOOD, STAFF._replace(sentiment="positive")], [FOOD, STAFF, VIEW])
    assert scores["spans_triplets_p"] == pytest.approx(1 / 2)
    assert scores["spans_triplets_r"] == pytest.approx(1 / 3)
    for part in ("pairs", "aspects", "opinions"):
        assert scores[f"spans_{part}_f"] == pytest.approx(0.8)
    assert scores["spans_triplets_per_type"]["positive"]["f"] == pytest.approx(0.5)
    assert scores["spans_triplets_per_type"]["negative"]["f"] == 0


def test_gold_that_cuts_a_token_still_counts():
    assert score([FOOD], [FOOD._replace(aspect=Offsets(5, 8))])["spans_triplets_f"] == 0


def test_a_bare_gold_pair_takes_any_sentiment():
    assert score([FOOD], [FOOD._replace(sentiment=None)])["spans_triplets_f"] == 1


def test_the_two_sides_may_differ_in_white_space():
    assert (
        score([FOOD._replace(aspect=Offsets(6, 10))], [FOOD], TEXT.replace(" ", "  ", 1))[
            "spans_triplets_f"
        ]
        == 1
    )


RUDE = CharTriplet.of(None, STAFF.opinion, "negative")


def test_gold_that_names_every_aspect_does_not_judge_the_unnamed():
    scores = score([FOOD, RUDE], [FOOD])
    assert (scores["spans_triplets_f"], scores["unnamed_left_out"]) == (1, 1)


def test_the_two_kinds_are_scored_apart():
    nice = CharTriplet.of(None, VIEW.opinion, "positive")
    scores = score([FOOD, RUDE, nice], [FOOD, RUDE])
    assert (scores["spans_named_f"], scores["spans_aspects_f"]) == (1, 1)
    assert (scores["spans_unnamed_p"], scores["spans_unnamed_r"]) == (0.5, 1)
    assert scores["spans_triplets_p"] == pytest.approx(2 / 3) and not scores["unnamed_left_out"]
