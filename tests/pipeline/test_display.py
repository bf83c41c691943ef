from xml.etree import ElementTree

import pytest
import spacy

from spacy_aste import Triplet, render


def parts(line):
    return [text for text in line.findall("text") if text.get("textLength")]


def test_each_triplet_gets_an_arc_in_its_colour_and_text_stays_text():
    doc = spacy.blank("en")("Great <b> & soup. We left. Bad tea")
    doc._.triplets = [(doc[-7:-6], doc[0:1], "positive"), (doc[-1:], doc[-2:-1], "negative")]
    page = ElementTree.fromstring(render(doc)._repr_html_())
    assert ["".join(part.text for part in parts(line)) for line in page] == [
        "Great <b> & soup.",
        "We left.",
        "Bad tea",
    ]
    assert [[arc.get("stroke") for arc in line.findall("path")] for line in page] == [
        ["#0f766e"],
        [],
        ["#c2410c"],
    ]


def test_an_opinion_without_an_aspect_gets_one_box_and_its_sentiment():
    doc = spacy.blank("en")("We paid. Useless.")
    doc._.triplets = [(doc[0:0], doc[3:4], "negative")]
    first, second = ElementTree.fromstring(render(doc))
    assert (len(first.findall("rect")), len(second.findall("rect"))) == (0, 1)
    assert [text.text for text in second.findall("text")] == ["negative", "Useless", "."]


def test_phrases_inside_one_wide_token_get_their_own_boxes():
    doc = spacy.blank("xx")("iPhone电池很差")
    doc._.triplets = [Triplet.from_offsets(doc, (6, 8), (8, 10), "negative")]
    [line] = ElementTree.fromstring(render(doc))
    boxes = [(int(box.get("x")), int(box.get("width"))) for box in line.findall("rect")]
    assert (len(doc), sorted(boxes)) == (1, [(56, 40), (92, 40)])


@pytest.mark.parametrize(
    ("text", "from_the_left", "side"),
    [
        ("الغرفة قذرة جدا.", [" جدا.", "قذرة", " ", "الغرفة"], "left"),
        ("iPhone الغرفة قذرة", ["قذرة", " ", "الغرفة", " ", "iPhone"], "left"),
        (
            "She told us الغرفة قذرة twice",
            ["She told us ", "قذرة", " ", "الغرفة", " twice"],
            "right",
        ),
    ],
)
def test_boxes_lie_on_their_words_in_right_to_left_text(text, from_the_left, side):
    doc, at = spacy.blank("xx")(text), text.index("الغرفة")
    doc._.triplets = [Triplet.from_offsets(doc, (at, at + 6), (at + 7, at + 11), "negative")]
    [line] = ElementTree.fromstring(render(doc))
    drawn = {float(part.get("x")): part for part in parts(line)}
    assert [drawn[x].text for x in sorted(drawn)] == from_the_left
    boxed = [drawn[int(box.get("x")) + int(box.get("width")) / 2] for box in line.findall("rect")]
    assert [(part.text, part.get("direction")) for part in boxed] == [
        ("قذرة", "rtl"),
        ("الغرفة", "rtl"),
    ]
    assert f"margin-{side}:auto" in line.get("style")
