import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_aste.text.direction import visual_parts


@pytest.mark.parametrize(
    ("line", "cuts", "expected"),
    [
        ("good, cheap", {4}, ["good", ", cheap"]),
        ("جيد ورخيص!", {3}, [" ورخيص!", "جيد"]),
        ("الهاتف Pro 15 ممتاز", {10}, [" ممتاز", "Pro", " 15", "الهاتف "]),
        ("السعر 25 ريال", (), ["السعر 25 ريال"]),
        ("", (), []),
    ],
)
def test_parts_from_left_to_right(line, cuts, expected):
    assert [line[part.start : part.end] for part in visual_parts(line, cuts)] == expected


@given(st.text("aبש 1.\u064e"), st.sets(st.integers(0, 20)))
def test_parts_hold_every_character_once_and_end_at_the_cuts(line, cuts):
    parts = sorted(visual_parts(line, cuts))
    assert [at for part in parts for at in range(part.start, part.end)] == list(range(len(line)))
    assert not any(part.start < cut < part.end for part in parts for cut in cuts)
