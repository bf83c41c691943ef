"""Kinds of text that break other ASTE tools, for both factories. The results are model-labelled."""

import json
from pathlib import Path

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st

CASES = {
    "punctuation": ("Loved the pizza!!!The salad was bland...", "pizza Loved +, salad bland -"),
    "sentences": (
        "The display is great. I got it in June. The keyboard is awful.",
        "display great +, keyboard awful -",
    ),
    "spaces": ("  - The  sushi was  excellent", "sushi excellent +"),
    "lines": (
        "Delicious food\nSlow service\nFriendly staff",
        "food Delicious +, service Slow -, staff Friendly +",
    ),
    "list": (
        "Helpful staff, dirty rooms, great view.",
        "staff Helpful +, rooms dirty -, view great +",
    ),
    "contrast": ("The bed was clean but hard.", "bed clean +, bed hard -"),
    "emoji": ("10/10 😋😋 amazing burgers for $4.20", "burgers amazing +"),
    "two aspects": (
        "The soup and the bread were delicious.",
        "soup delicious +, bread delicious +",
    ),
    "capitals": ("THE FOOD WAS HORRIBLE", "FOOD HORRIBLE -"),
    "markup": (
        "The laptop’s screen is terrible.<br />Great battery though",
        "screen terrible -, battery Great +",
    ),
    "fact": ("We took the bus and arrived at eight.", ""),
    "empty": ("", ""),
    "only spaces": (" \n\t ", ""),
    "only emoji": ("😍😍 🔥", ""),
    "long URL": ("https://example.com/" + "great-food/" * 450, ""),
}


@pytest.mark.parametrize(("text", "expected"), CASES.values(), ids=CASES)
def test_kinds_of_text(bundled, phrases, text, expected):
    signs = {"positive": "+", "negative": "-", "neutral": "0"}
    assert ", ".join(f"{a} {o} {signs[s]}" for a, o, s in phrases(bundled(text))) == expected


# The bundled model's training text leaves these out.
HELD_OUT = [
    json.loads(line) for line in Path(__file__).with_name("cases.jsonl").read_bytes().splitlines()
]


@pytest.mark.parametrize("case", HELD_OUT, ids=[case["kind"] for case in HELD_OUT])
def test_held_out_cases(bundled, phrases, case):
    """A phrase may take in a neighbour. A case with `never` also allows other triplets."""
    found = phrases(bundled(case["text"]))

    def fits(phrase, right):
        return right is None or (f" {right} " in f" {phrase} " if right else not phrase)

    for right in case["triplets"]:
        assert any(
            fits(aspect, right.get("aspect"))
            and fits(opinion, right.get("opinion"))
            and sentiment in (right["sentiment"], case.get("also_right"))
            for aspect, opinion, sentiment in found
        ), found
    if "never" in case:
        assert case["never"] not in [sentiment for _, _, sentiment in found]
    else:
        assert len(found) == len(case["triplets"])


@pytest.mark.parametrize("negation", ["wasn't", "was not", "was never", "is not very", "isnt"])
def test_an_opinion_keeps_its_negation(bundled, phrases, negation):
    [(aspect, opinion, sentiment)] = phrases(bundled(f"The salmon {negation} fresh."))
    assert (aspect, sentiment) == ("salmon", "negative")
    assert opinion.endswith(f"{negation.removeprefix('was ').removeprefix('is ')} fresh")


def test_an_unnamed_aspect_is_an_empty_span_and_can_be_left_out(bundled, factory, phrases):
    text = "It broke after a week. The lid leaks."
    unnamed, named = bundled(text)._.triplets
    assert not unnamed.aspect and unnamed.aspect.start == unnamed.opinion.start and named.aspect
    fields = unnamed.to_dict()
    assert (fields["aspect"], fields["aspect_start"], fields["aspect_end"]) == ("", 3, 3)
    nlp = spacy.blank("en")
    nlp.add_pipe(factory, config={"implicit_aspects": False})
    assert phrases(nlp(text)) == [("lid", "leaks", "negative")]


@pytest.mark.parametrize(
    "filler", ["and then we walked down the road ", "😍 http://example.com/a ", "qzxjv7kw9 "]
)
def test_text_without_punctuation_is_read_to_its_end(bundled, phrases, filler):
    doc = bundled(filler * 450 + "and the pasta was delicious")
    assert phrases(doc)[-1] == ("pasta", "delicious", "positive")


def test_overlapping_windows_give_no_triplet_twice(bundled):
    doc = bundled("the pasta was delicious and we sat outside and " * 40)
    assert len({triplet.aspect_offsets for triplet in doc._.triplets if triplet.aspect}) == 40
    assert len({(t.aspect_offsets, t.opinion_offsets) for t in doc._.triplets}) == len(
        doc._.triplets
    )


@settings(max_examples=40)
@given(st.text(), st.text())
def test_offsets_are_exact_among_any_characters(bundled, before, after):
    text = f"{before}\n\nThe pasta was delicious.\n\n{after}"
    records = [triplet.to_dict() for triplet in bundled(text)._.triplets]
    assert len(before) + 6 in [record["aspect_start"] for record in records]
    for record in records:
        for role in ("aspect", "opinion"):
            assert text[record[f"{role}_start"] : record[f"{role}_end"]] == record[role]
