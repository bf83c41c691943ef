import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_aste.training.calibration import judge_scores
from spacy_aste.training.overlap_scores import overlap_scores, overlapping_opinions
from spacy_aste.triplet import CharTriplet

LID = CharTriplet.of((0, 3), (4, 15), "negative")
BROKE = CharTriplet.of(None, (20, 30), "negative")
VIEW = CharTriplet.of((40, 44), (45, 50), "positive")


def test_precision_counts_predictions_and_recall_counts_gold():
    halves = [LID._replace(opinion=opinion) for opinion in ((4, 9), (10, 15))]
    found = [CharTriplet.of(*half) for half in halves]
    found += [CharTriplet.of((16, 19), (20, 25), "negative"), VIEW._replace(sentiment="negative")]
    scores = overlap_scores(iter([found]), iter([[LID, BROKE, VIEW]]))
    assert scores["opinions"] == pytest.approx({"p": 3 / 4, "r": 2 / 3, "f": 12 / 17})
    assert scores["complaints"] == pytest.approx({"p": 3 / 4, "r": 1, "f": 6 / 7})
    assert scores["praise"] == {"p": 0, "r": 0, "f": 0}
    assert scores["triplets"] == pytest.approx({"p": 2 / 4, "r": 1 / 3, "f": 2 / 5})


def test_two_unnamed_aspects_match_but_only_within_a_text():
    shorter = CharTriplet.of(None, (25, 30), "negative", 0.4)
    assert overlap_scores([[shorter]], [[BROKE]])["triplets"]["f"] == 1
    assert overlap_scores([[shorter], []], [[], [BROKE]])["opinions"]["f"] == 0


def test_a_score_is_calibrated_on_overlap_and_only_where_the_gold_can_tell():
    found = [CharTriplet.of((0, 2), (4, 9), "negative", 0.7), BROKE._replace(score=0.4)]
    assert judge_scores([found], [[LID]]) == [(0.7, True)]
    gold = [LID._replace(sentiment=None), CharTriplet.of(None, (45, 50), "positive")]
    assert judge_scores([found], [gold]) == [(0.7, True), (0.4, False)]


TRIPLETS = st.lists(
    st.builds(
        lambda start, length: CharTriplet.of(None, (start, start + length), None),
        st.integers(0, 30),
        st.integers(1, 9),
    )
)


@given(TRIPLETS, TRIPLETS)
def test_the_search_finds_every_overlap(ours, others):
    shared = [(a, b) for a in ours for b in others if {*range(*a.opinion)} & {*range(*b.opinion)}]
    assert sorted(overlapping_opinions(ours, others)) == sorted(shared)
