import random

import pytest

from spacy_aste.training.counts import Counts
from spacy_aste.training.intervals import compare, f1_interval

RIGHT, WRONG = Counts(1, 1, 1, 1), Counts(1, 0, 1, 0)


def test_the_interval_of_a_share_is_the_textbook_one():
    error = 1.96 * (0.7 * 0.3 / 1000) ** 0.5
    estimate = f1_interval([RIGHT] * 700 + [WRONG] * 300)
    assert estimate == pytest.approx((0.7, 0.7 - error, 0.7 + error), abs=0.003)


def test_pairing_shows_a_gain_that_the_two_intervals_hide():
    ours, other = [RIGHT] * 60 + [WRONG] * 40, [RIGHT] * 52 + [WRONG] * 48
    assert f1_interval(ours).low < f1_interval(other).value
    comparison = compare(ours, other)
    assert comparison.is_clear and comparison.gain.value == pytest.approx(0.08)
    assert comparison.p_value == pytest.approx(2 / 2**8, abs=0.006)
    assert compare(other, ours).gain.high < 0


def test_five_texts_prove_nothing():
    assert not compare([RIGHT] * 5, [WRONG] * 5).is_clear
    assert compare([RIGHT] * 5, [RIGHT] * 5) == ((0, 0, 0), 1)


def test_equal_models_are_seldom_told_apart():
    rng = random.Random(0)
    runs = [[rng.choices([RIGHT, WRONG], k=40) for _ in range(2)] for _ in range(100)]
    assert sum(compare(*run).is_clear for run in runs) <= 8
