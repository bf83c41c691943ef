import pytest

from spacy_aste.training.declines import Decline, find_declines


@pytest.fixture
def texts(sample):
    """This many texts, each with one triplet of the label."""
    return lambda count, label: [[sample[0].triplets[0]._replace(sentiment=label)]] * count


@pytest.mark.parametrize(
    ("before", "after", "is_decline"),
    [(100, 80, True), (100, 81, False), (10, 0, True), (9, 0, False), (50, 100, False)],
)
def test_a_fall_must_be_large_in_share_and_in_number(texts, before, after, is_decline):
    predictions = (texts(count, "negative") for count in (before, after, 7))
    declines = find_declines(*predictions, ["positive", "negative"])
    assert declines == [Decline("negative", before, after, 7)] * is_decline


def test_a_label_that_the_user_replaced_has_not_declined(texts):
    old, new = texts(50, "negative"), texts(50, "1 star")
    assert find_declines(old, new, new, ["1 star"]) == []
