import csv
import datetime
import gzip
import io
import json

import openpyxl
import pyarrow
import pyarrow.parquet
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_aste import AsteError
from spacy_aste.reviews.reading import choose_text_columns, open_table

ROWS = [
    {"id": "007", "review": 'The crème was "great", really;\nwe loved it.'},
    {"id": "8", "review": ""},
    {"id": "9", "review": "The waiter’s manner was rude."},
]


def as_csv(rows, delimiter=","):
    stream = io.StringIO()
    csv.writer(stream, delimiter=delimiter).writerows([rows[0], *(row.values() for row in rows)])
    return stream.getvalue()


def read(folder, name, content, **options):
    (path := folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    with open_table(path, **options) as table:
        return list(table.rows()), choose_text_columns(table, options.get("text_column"))[0]


FILES = {
    "plain.csv": as_csv(ROWS),
    "semicolons.csv": as_csv(ROWS, ";"),
    "hint.csv": "sep=;\r\n" + as_csv(ROWS, ";"),
    "tabs.tsv": as_csv(ROWS, "\t"),
    "bom.csv": as_csv(ROWS).encode("utf-8-sig"),
    "windows.csv": as_csv(ROWS).encode("cp1252"),
    "excel-unicode.txt": as_csv(ROWS, "\t").encode("utf-16"),
    "title.csv": "Reviews\nExported in May,\n\n" + as_csv(ROWS),
    "blank-rows.csv": as_csv(ROWS).replace("\r\n", "\r\n,\r\n\r\n"),
    "trailing-separator.csv": as_csv(ROWS).replace("\r\n", ",\r\n"),
    "zipped.CSV.gz": gzip.compress(as_csv(ROWS).encode()),
    "list.json": json.dumps(ROWS, indent=2),
    "wrapped.json": json.dumps({"count": 3, "tags": ["a"], "data": {"items": ROWS}}),
    "lines.jsonl": "\n\n".join(map(json.dumps, ROWS)),
    "lines.json": "\n".join(map(json.dumps, ROWS)).encode("utf-16"),
}


@pytest.mark.parametrize("name", FILES)
def test_files_as_people_save_them(tmp_path, name):
    assert read(tmp_path, name, FILES[name]) == (ROWS, "review")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("list.txt", 'Good food, bad wine\r\n\r\n"Best" pizza; ever\r\n'),
        ("typed.csv", 'review\nGood food, bad wine\n"Best" pizza; ever\n'),
        ("headless.csv", 'Good food, bad wine\n"""Best"" pizza; ever"\n'),
        ("unquoted.tsv", 'id\ttext\n1\tGood food, bad wine\n2\t"Best" pizza; ever\n'),
        ("headless.tsv", '1\tGood food, bad wine\n2\t"Best" pizza; ever\n'),
        ("spaced.csv", 'id, text\n1, "Good food, bad wine"\n2, """Best"" pizza; ever"\n'),
        ("strings.json", json.dumps(["Good food, bad wine", '"Best" pizza; ever'])),
    ],
)
def test_files_as_people_type_them(tmp_path, name, content):
    rows, column = read(tmp_path, name, content)
    assert [row[column] for row in rows] == ["Good food, bad wine", '"Best" pizza; ever']


@given(
    st.lists(st.text(',;\t|"\n aé', min_size=1).filter(str.strip), min_size=1, max_size=5),
    st.sampled_from(",;\t|"),
)
def test_any_text_survives_any_separator(tmp_path_factory, texts, delimiter):
    rows = [{"id": str(i), "text": text} for i, text in enumerate(texts)]
    assert read(tmp_path_factory.getbasetemp(), "any.csv", as_csv(rows, delimiter))[0] == rows


def test_a_late_accent_decides_the_encoding(tmp_path):
    content = ("text\n" + "A plain line of text\n" * 60_000 + "Nice crème\n").encode("cp1252")
    assert read(tmp_path, "late.csv", content)[0][-1] == {"text": "Nice crème"}


def test_another_encoding_can_be_named(tmp_path):
    assert read(tmp_path, "pl.txt", "Miła obsługa".encode("cp1250"), encoding="cp1250")[0] == [
        {"text": "Miła obsługa"}
    ]


def test_repeated_and_missing_names_lose_no_column(tmp_path):
    assert read(tmp_path, "a.csv", ",text,a,a\n0,Nice,1,2")[0] == [
        {"column_1": "0", "text": "Nice", "a": "1", "a_2": "2"}
    ]


def test_a_workbook_keeps_its_cells_values(tmp_path):
    workbook = openpyxl.Workbook()
    for row in (
        ["May's reviews"],
        [],
        ["id", "day", "text"],
        [7, datetime.date(2026, 5, 1), "Nice_x000D_\nview"],
    ):
        workbook.active.append(row)
    workbook.create_sheet("Empty")
    workbook.save(stream := io.BytesIO())
    expected = [{"id": 7, "day": datetime.date(2026, 5, 1), "text": "Nice\r\nview"}]
    assert read(tmp_path, "a.xlsx", stream.getvalue()) == (expected, "text")
    workbook["Empty"].append(["More"])
    workbook.save(stream := io.BytesIO())
    with pytest.raises(AsteError, match="--sheet: Sheet, Empty"):
        read(tmp_path, "a.xlsx", stream.getvalue())
    assert read(tmp_path, "a.xlsx", stream.getvalue(), sheet="Sheet")[0] == expected


def test_parquet(tmp_path):
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(ROWS), stream := io.BytesIO())
    assert read(tmp_path, "a.parquet", stream.getvalue()) == (ROWS, "review")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "", "holds no reviews"),
        ("a.csv", "id,text\n", "holds no reviews"),
        ("a.csv", "id,text\n1,Nice\n2,Good food, bad wine\n", "row 2: it has 3 cells"),
        ("a.csv", 'id,text\n1,"Nice\n2,Bad\n', "line 2: a quote is not closed"),
        (
            "a.csv",
            "pros,cons\nThe bed was very soft,The lift was very slow\n",
            "--text-column: 'pros', 'cons'",
        ),
        ("a.csv", gzip.compress(b"id,text\n1,Nice\n")[:-6], "not a whole gzip"),
        ("a.csv", b"PK\x03\x04" + bytes(range(256)) * 9, "not a text file"),
        ("a.jsonl", '{"text": "Nice"}\n{"text": \n', "line 2: not valid JSON"),
        ("a.json", '[{"text": "Nice"},', "not valid JSON"),
        ("a.xlsx", "id,text", "not a workbook"),
        ("a.parquet", "id,text", "not a Parquet file"),
        ("a.pdf", "%PDF", "no known kind"),
    ],
)
def test_a_bad_file_gets_its_cause(tmp_path, name, content, message):
    with pytest.raises(AsteError, match=message):
        read(tmp_path, name, content)
