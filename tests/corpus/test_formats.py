import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_aste import AsteError
from spacy_aste.corpus.aste_format import parse_aste_line
from spacy_aste.corpus.files import read_records, write_records
from spacy_aste.corpus.records import Record
from spacy_aste.triplet import CharTriplet

LINE = "The crème was n't ( very ) fresh .####[([1], [7], 'NEG')]"
RECORD = Record("The crème wasn't (very) fresh.", [CharTriplet.of((4, 9), (24, 29), "negative")])
TRIPLET = {"aspect": "crème", "opinion": "fresh", "sentiment": "negative"}
OFFSETS = {"aspect_start": 4, "aspect_end": 9, "opinion_start": 24, "opinion_end": 29}


def json_line(**triplet):
    return json.dumps({"text": RECORD.text, "triplets": [triplet]}, ensure_ascii=False)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "line",
    [
        LINE,
        LINE.replace("####", " #### #### ####"),
        LINE + "####Grocery",
        json_line(**TRIPLET, **OFFSETS),
        json_line(**TRIPLET),
        json_line(**OFFSETS | {"aspect_end": 10}, sentiment="Negative"),
    ],
)
def test_every_form_gives_the_same_record(tmp_path, line, encoding):
    (path := tmp_path / "gold.txt").write_bytes(f"\r\n{line}\r\n\r\n{line}".encode(encoding))
    assert read_records(path) == [RECORD, RECORD]


@pytest.mark.parametrize(
    "line",
    [
        LINE.replace("[1]", "[-1]"),
        json_line(**TRIPLET | {"aspect": ""}),
        json_line(**TRIPLET | {"aspect": None}),
        json_line(**TRIPLET | OFFSETS | dict.fromkeys(["aspect", "aspect_start", "aspect_end"])),
        json_line(**TRIPLET | OFFSETS | {"aspect": "", "aspect_start": 24, "aspect_end": 24}),
        json_line(**OFFSETS | {"aspect_start": 0, "aspect_end": 0}, sentiment="NEG"),
    ],
)
def test_an_unnamed_aspect_is_kept_in_every_form_and_in_a_docbin(tmp_path, line):
    (path := tmp_path / "gold.txt").write_text(line, encoding="utf-8")
    expected = [Record(RECORD.text, [CharTriplet.of(None, (24, 29), "negative")])]
    assert read_records(path) == expected
    write_records(tmp_path / "gold.spacy", expected)
    assert read_records(tmp_path / "gold.spacy") == expected


@pytest.mark.parametrize(
    ("good", "bad", "cause"),
    [
        (LINE, "No separator", "then ####"),
        (LINE, "Nice view####[([1], [9], 'POS')]", "not within the 2 tokens"),
        (LINE, "a b c d e####[([0, 1, 3], [4], 'POS')]", "not consecutive"),
        (LINE, "a b c####[([1, 0], [2], 'POS')]", "not in order"),
        (json_line(**TRIPLET), json_line(target="crème", opinion="fresh"), 'no "aspect"'),
        (json_line(**TRIPLET), json_line(aspect="crème", opinion=""), 'no "opinion"'),
        (LINE, "Nice view####__import__('os')", "expected triplets like"),
        (json_line(**TRIPLET), '{"text": ', "not valid JSON"),
        (json_line(**TRIPLET), '{"text": "Nice"}', '"triplets" is missing'),
        (json_line(**TRIPLET), json_line(**TRIPLET, **OFFSETS | {"aspect_start": 5}), "is 'rème'"),
        (json_line(**TRIPLET), json_line(**TRIPLET | {"aspect": "e"}), "4 times"),
    ],
)
def test_a_bad_line_is_named_with_its_file_and_cause(tmp_path, good, bad, cause):
    (path := tmp_path / "gold.txt").write_text(f"{good}\n{bad}\n", encoding="utf-8")
    with pytest.raises(AsteError, match=f"gold.txt, line 2: .*{cause}"):
        read_records(path)


@given(
    st.lists(st.sampled_from(["a", "bc", ",", "n't", "(", '"', "'", "s", "$"]), min_size=1),
    st.data(),
)
def test_restoring_spaces_keeps_each_span_on_its_tokens(tokens, data):
    first, last = sorted(data.draw(st.integers(0, len(tokens) - 1)) for _ in range(2))
    record = parse_aste_line(
        f"{' '.join(tokens)}####[({list(range(first, last + 1))}, [0], 'POS')]"
    )
    assert record.text[slice(*record.triplets[0].aspect)].replace(" ", "") == "".join(
        tokens[first : last + 1]
    )
