"""Exports in the shapes that real tools write. None may lose or garble a review in silence."""

import csv
import datetime
import gzip
import io
import json
import re
import time
import tracemalloc
import zipfile

import openpyxl
import pyarrow
import pyarrow.parquet
import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st

from spacy_aste import AsteError
from spacy_aste.files import opening
from spacy_aste.reviews.reading import choose_text_columns, json_stream, open_table

A, B = TEXTS = ["The lid leaks a little.", "A sturdy and quiet fan."]


@pytest.fixture
def read(tmp_path):
    """The reviews' texts. The table and its rows are left on the function."""

    def texts(name, content=None, **options):
        path = tmp_path / name
        if isinstance(content, dict | list):
            content = json.dumps(content)
        if content is not None:
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        with open_table(path, **options) as texts.table:
            [column] = choose_text_columns(texts.table, options.get("text_column"))
            texts.rows = list(texts.table.rows())
            texts.notes = " ".join(texts.table.notes)
            return [row.get(column) for row in texts.rows]

    return texts


GRIDS = {
    "a value like a name.csv": f"nr,kind,wording\n1,Comment,{A}\n2,Comment,{B}\n",
    "a value like a name, no header.csv": f"1,Review,{A}\n2,Review,{B}\n",
    "no header.csv": f"{A},good\n{B},good\n",
    "no header, no rating at first.csv": f"N/A,{A}\n4,{B}\n",
    "no header.txt": f"{A}\t0\n{B}\t1\n",
    "a hint.txt": f"sep=|\nnr|wording\n1|{A}\n2|{B}\n",
    "a title as wide as the table.csv": f"Exported,2026-05-01\nid,text\n1,{A}\n2,{B}\n",
    "a title over one column.csv": f"Reviews\ntext\n{A}\n{B}\n",
    "a title over unknown names.csv": f"Our shop\nnr,wording\n1,{A}\n2,{B}\n",
    "pasted twice.csv": f"\ufeffid,text\n1,{A}\n\ufeffid,text\n1,{B}\n",
    "qualtrics.csv": "EndDate,Finished,Q7\nEnd Date,Finished,Describe our great fan.\n"
    + ",".join(['"{""ImportId"":""x""}"'] * 3)
    + f"\n2026-01-01,True,{A}\n2026-01-02,True,{B}\n",
    "qualtrics without ids.csv": "StartDate,Q7\nStart Date,Describe our great fan.\n"
    f"2026-01-01,{A}\n2026-01-02,{B}\n",
    "surveymonkey.csv": f"Respondent ID,Why?,\n,Open-Ended Response,Other\n1,{A},x\n2,{B},\n",
}


@pytest.mark.parametrize("name", GRIDS)
def test_headers_and_reviews_are_told_apart(read, name):
    assert read(name, GRIDS[name]) == TEXTS


def test_a_review_like_a_name_stays_a_review(read):
    assert read("a.csv", f"text\n{A}\nFeedback\n") == [A, "Feedback"]
    assert read("a.txt", "Feedback, as asked: too loud\nFine\n")[0].startswith("Feedback, as")


def test_a_first_row_that_could_be_either_is_asked_about(read):
    content = f"Anna,Excellent\nBo,{A}\n"
    with pytest.raises(AsteError, match=r"line 1: is 'Excellent'.*--text-column column_2"):
        read("a.csv", content)
    assert read("a.csv", content, text_column="column_2") == ["Excellent", A]
    assert read("a.csv", content, text_column="Excellent") == [A]


def test_a_stray_quote_swallows_no_row_in_silence(read):
    content = 'id,text\n7,"Fine fan\n8,Loud\n9,Fits 20"\n'
    assert read("a.tsv", content.replace(",", "\t")) == ['"Fine fan', "Loud", 'Fits 20"']
    assert len(read("a.csv", content)) == 1 and "line 2: a quoted cell swallowed" in read.notes
    assert len(read("a.csv", 'id,text\n7,"Fine fan\nStill, loud"\n')) == 1 and not read.notes


def each(shape):
    return [shape(text) for text in TEXTS]


def play(text):
    reply = [{"developerComment": {"text": "Thank you for writing to us."}}] * (text == A)
    return {"reviewId": "r", "comments": [{"userComment": {"text": text, "starRating": 2}}, *reply]}


PLAIN = each(lambda text: {"id": 1, "text": text})
SHAPES = {
    "app store feed": {
        "feed": {
            "entry": each(lambda t: {"title": {"label": "A title"}, "content": {"label": t}}),
            "link": [{"attributes": {"rel": "self"}}, {"attributes": {"rel": "next"}}],
        }
    },
    "app store connect": {
        "data": each(lambda t: {"attributes": {"title": "A title", "body": t}}),
        "included": [{"attributes": {"responseBody": "Thank you for writing to us."}}],
    },
    "google play": {"reviews": each(play), "tokenPagination": {"nextPageToken": "x"}},
    "google play, bare": each(play),
    "google places": {
        "places": [
            {
                "displayName": {"text": "The Fan Shop"},
                "reviews": [
                    {"when": "a week ago", "text": {"text": t}, "originalText": {"text": t}}
                ],
            }
            for t in TEXTS
        ]
    },
    "trustpilot": {
        "links": [{"href": "x"}],
        "reviews": each(lambda t: {"text": t, "companyReply": {"text": "Thank you so much."}}),
    },
    "a product": {"content": "A fan for the modern home", "reviews": PLAIN},
    "products": [{"content": "A fan for the modern home", "reviews": [row]} for row in PLAIN],
    "reviews with replies": each(lambda t: {"text": t, "replies": [{"text": "Thank you all."}]}),
    "pandas split": {"columns": ["id", "text"], "index": [0, 1], "data": [[1, A], [2, B]]},
    "pandas columns": {"id": {"0": 1, "1": 2}, "text": {"0": A, "1": B}},
    "pandas index": dict(enumerate(PLAIN)),
    "lists": {"id": [1, 2], "text": TEXTS},
    "strings in an object": {"count": 2, "items": TEXTS},
}


@pytest.mark.parametrize("shape", SHAPES)
def test_the_reviews_are_found_in_nested_json(read, shape):
    assert read("a.json", SHAPES[shape]) == TEXTS


def test_nested_fields_are_dotted_columns(read):
    pages = "\n".join(json.dumps({"shop": t[0], "reviews": [play(t)]}) for t in TEXTS)
    assert read("a.jsonl", pages, text_column="comments.userComment.text") == TEXTS
    assert [(r["parent.shop"], r["comments.userComment.starRating"]) for r in read.rows] == [
        ("T", 2),
        ("A", 2),
    ]


def test_a_key_with_dots_and_a_nested_field_both_keep_their_values(read):
    read("a.json", [{"a": {"b": {"c": 1}, "d": 2}, "a.b.c": 3, "text": TEXTS[0]}])
    assert read.rows == [{"a.b.c_2": 1, "a.d": 2, "a.b.c": 3, "text": TEXTS[0]}]


def test_text_in_two_places_is_asked_about(read):
    content = {"old": PLAIN[:1], "new": PLAIN[1:]}
    with pytest.raises(AsteError, match=r"--text-column, as in old\.text or new\.text"):
        read("a.json", content)
    assert read("a.json", content, text_column="new.text") == [B]


@pytest.mark.parametrize(("field", "inner"), [("wording", "replies"), ("text", "earlier_reviews")])
def test_a_reviews_own_list_is_not_taken_for_the_reviews(read, field, inner):
    content = each(lambda text: {field: text, inner: [{"text": "Thank you all."}]})
    with pytest.raises(AsteError, match=f"as in {field} or {inner}.text"):
        read("a.json", content)
    assert read("a.json", content, text_column=field) == TEXTS


def test_an_object_past_the_limit_is_read_in_pieces(read, monkeypatch):
    monkeypatch.setattr(json_stream, "_BLOCK", 50)
    monkeypatch.setattr(json_stream, "MAX_CHARACTERS", 200)
    content = {"shops": [{"text": "A shop"}] * 300, "result": {"reviews": PLAIN * 150}, "n": 1}
    assert read("a.json", content) == TEXTS * 150


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=8,
)


@given(st.lists(JSON), st.integers(1, 40), st.sampled_from([None, 1]))
def test_json_is_the_same_wherever_its_blocks_end(values, block, indent):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(json_stream, "_BLOCK", block)
        stream = io.StringIO(json.dumps(values, indent=indent))
        assert list(json_stream.JsonStream(stream, "It")) == values


def test_half_an_emoji_is_kept(read):
    assert read("a.json", [{"text": "Nice \udc4d fan \ud83d"}]) == ["Nice \udc4d fan \ud83d"]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Pokój był czysty, a śniadanie bardzo słabe.", "cp1250"),
        ("Номер был чистый, но завтрак плохой.", "cp1251"),
        ("房间很干净，但是早餐不太好吃。", "gbk"),
        ("部屋はきれいでしたが、朝食は残念でした。", "shift_jis"),
    ],
)
def test_another_encoding_is_refused_with_an_option_that_works(read, text, encoding):
    content = f"text\n{A}\n{text}\n".encode(encoding)
    with pytest.raises(AsteError, match="line 3: this is not UTF-8") as refusal:
        read("a.csv", content)
    advised = re.search(r"--encoding (\S+)\.", str(refusal.value))[1]
    assert read("a.csv", content, encoding=advised) == [A, text]
    assert f"Reading the file as {advised}" in read.notes


def test_a_stray_byte_garbles_nothing(read):
    content = "text\nIt wasn’t hot\n".encode() + "Nice purée\n".encode("cp1252")
    with pytest.raises(AsteError, match=r"line 3: some bytes.*--encoding utf-8\+cp1252"):
        read("a.csv", content)
    with pytest.raises(AsteError, match="line 3: this is not utf-8"):
        read("a.csv", content, encoding="utf-8")
    assert read("a.csv", content, encoding="utf-8+cp1252") == ["It wasn’t hot", "Nice purée"]


def test_windows_1252_needs_no_option_and_is_named(read):
    assert read("a.csv", "text\nIt’s £5 – fine\n".encode("cp1252")) == ["It’s £5 – fine"]
    assert read.notes == "Reading the file as Windows-1252."


@pytest.mark.parametrize(
    ("name", "start", "piece"),
    [
        ("a.txt.gz", "", "word "),
        ("a.csv.gz", 'id,text\n1,"', "word " * 200 + "\n"),
        ("a.json.gz", '[{"text": "', "word "),
        ("a.jsonl.gz", '{"text": "', "word "),
    ],
    ids=["line", "cell", "json", "jsonl"],
)
def test_an_oversized_value_is_refused_in_less_memory_than_it_takes(read, name, start, piece):
    size = 8 * opening.MAX_CHARACTERS
    block = gzip.compress((piece * (size // 100 // len(piece))).encode())
    tracemalloc.start()
    try:
        with pytest.raises(AsteError, match=r"line \d: .*over 20,000,000 characters"):
            read(name, gzip.compress(start.encode()) + block * 100)
        assert tracemalloc.get_traced_memory()[1] < size
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("depth", [101, 100_000])
def test_deep_nesting_is_refused(read, depth):
    with pytest.raises(AsteError, match="line 2: values are nested over 100 deep"):
        read("a.jsonl", f'{{"text": "Fine"}}\n{{"a": {"[" * depth}{"]" * depth}}}')


def test_many_repeated_names_take_no_time(read):
    start = time.process_time()
    assert read("a.csv", f"text{',Q' * 10_000}\n{A}{',1' * 10_000}\n") == [A]
    assert read.table.columns[-1] == "Q_10000" and time.process_time() - start < 3


def test_a_long_cell_leaves_the_hosts_csv_limit_alone(read):
    before = csv.field_size_limit()
    assert read("a.csv", f"id,text\n1,{'word ' * before}\n") == ["word " * before]
    assert csv.field_size_limit() == before


def test_a_parquet_folder_keeps_every_part_and_column(read, tmp_path):
    for year, row in ((2025, {"text": A}), (2026, {"text": B, "by": {"id": 7}})):
        (folder := tmp_path / f"out/year={year}").mkdir(parents=True)
        pyarrow.parquet.write_table(pyarrow.Table.from_pylist([row]), folder / "part-0.parquet")
    (tmp_path / "out/_SUCCESS").touch()
    assert read("out") == TEXTS
    assert [(row["year"], row["by.id"]) for row in read.rows] == [(2025, None), (2026, 7)]


@pytest.mark.parametrize(
    ("nanoseconds", "expected"),
    [(1000, datetime.datetime(1970, 1, 1, microsecond=1)), (1, "1970-01-01 00:00:00.000000001")],
)
def test_nanoseconds_are_not_lost(read, tmp_path, nanoseconds, expected):
    table = pyarrow.table({"text": [A], "at": pyarrow.array([nanoseconds], "timestamp[ns]")})
    pyarrow.parquet.write_table(table, tmp_path / "a.parquet")
    assert read("a.parquet") == [A] and read.rows[0]["at"] == expected


def workbook_with(*changes):
    workbook = openpyxl.Workbook()
    for text in ("text", *TEXTS):
        workbook.active.append([text])
    workbook.save(plain := io.BytesIO())
    with zipfile.ZipFile(plain) as old, zipfile.ZipFile(changed := io.BytesIO(), "w") as new:
        for name in old.namelist():
            part = old.read(name).decode()
            for pattern, replacement in changes:
                part = re.sub(pattern, replacement, part)
            new.writestr(name, part)
    return changed.getvalue()


def test_odd_workbooks(read):
    assert read("a.xlsx", workbook_with(("<fill>.*?</fill>", "<fill/>"))) == TEXTS
    strict = r"schemas.openxmlformats.org/(spreadsheetml|officeDocument)/2006/(main|relationships)"
    assert read("a.xlsx", workbook_with((strict, r"purl.oclc.org/ooxml/\1/\2"))) == TEXTS


def test_a_workbooks_text_is_unescaped_once(read, tmp_path):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as workbook:
        workbook.add_worksheet().write_column(0, 0, ["text", "my_x0041_file\r"])
    assert read("a.xlsx") == ["my_x0041_file\r"]


def test_a_libreoffice_workbook(read):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    rows = "".join(f"<table:table-row>{cell.format(t)}</table:table-row>" for t in ("text", A, B))
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr("content.xml", f'<table:table table:name="A">{rows}</table:table>')
    assert read("a.ods", stream.getvalue()) == TEXTS
