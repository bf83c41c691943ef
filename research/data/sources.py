"""The public reviews without triplets, which our own labels and the teachers' are made on.

Our labels find their text by its fingerprint, so a reader here must never change what it yields.
That is why these read the files themselves, and not through the product's readers.
"""

import csv
import io
import json
import re
import zipfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

import openpyxl

from spacy_aste.corpus.spacing import restore_spaces

from .opener import read_opener


class Review(NamedTuple):
    text: str
    mood: float | None = None  # The rating, from 0 for the worst to 1 for the best.


Reader = Callable[[Path], Iterator[Review]]


def _mood(rating: object, scale: tuple[int, int]) -> float | None:
    try:
        return (float(str(rating)) - scale[0]) / (scale[1] - scale[0])
    except ValueError:
        return None


def _rows(path: Path, delimiter: str = ",") -> Iterator[dict[str, str]]:
    if path.suffix == ".zip":
        with zipfile.ZipFile(path) as archive:
            content = archive.read(archive.namelist()[0])
    else:
        content = path.read_bytes()
    return csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline=""), delimiter=delimiter)


def _table(
    name: str, columns: str, rating: str, scale: tuple[int, int] = (1, 5), delimiter: str = ","
) -> Reader:
    def read(assets: Path) -> Iterator[Review]:
        for row in _rows(assets / "reviews" / name, delimiter):
            for column in columns.split():
                yield Review(row[column] or "", _mood(row[rating], scale))

    return read


def _bank(language: str, assets: Path) -> Iterator[Review]:
    for row in _rows(assets / "reviews/bank_fr_nl.csv", "\t"):
        if row["language"] == language:
            yield Review(row["text"], _mood(row["rating"], (1, 5)))


def _hotels(assets: Path) -> Iterator[Review]:
    for part in ("train", "test"):
        for row in _rows(assets / f"reviews/hotels_{part}.csv"):
            yield Review(row["review"].removesuffix("ANSWERNOTFOUND"))


def _lines(path: Path) -> list[str]:
    return [line for line in path.read_text(encoding="utf-8").split("\n") if line.strip()]


def _app_complaints(assets: Path) -> Iterator[Review]:
    return (Review(line, 0.0) for line in _lines(assets / "reviews/app_complaints.txt"))


def _laptop_sheet(assets: Path) -> Iterator[Review]:
    sheet = openpyxl.load_workbook(assets / "reviews/Amazon laptop reviews.xlsx").worksheets[0]
    for row in sheet.iter_rows(min_row=2, values_only=True):
        yield Review(str(row[2] or ""), _mood(str(row[3])[:1], (1, 5)))


def _cebab(assets: Path) -> Iterator[Review]:
    with zipfile.ZipFile(assets / "reviews/CEBaB-v1.1.zip") as archive:
        reviews = json.loads(archive.read("CEBaB-v1.1/train_inclusive.json"))
    return (Review(r["description"], _mood(r["review_majority"], (1, 5))) for r in reviews)


def _respaced(line: str) -> str:
    tokens = line.split()
    spaces = restore_spaces(tokens)
    return "".join(token + " " * space for token, space in zip(tokens, spaces, strict=True))


def _amazon(domain: str, assets: Path) -> Iterator[Review]:
    for line in _lines(assets / f"dmaste/unlabelled/{domain}.txt"):
        stars, _, text = line.partition("####")
        yield Review(_respaced(text), _mood(stars, (1, 5)))


def _yelp_sentences(assets: Path) -> Iterator[Review]:
    for path in sorted(assets.glob("reviews/sentiment.*")):
        for number, line in enumerate(_lines(path)):
            text = _respaced(line.replace("_num_", str(2 + number % 38)))
            yield Review(text, float(path.suffix[1:]))


def _before_labels(pattern: str, assets: Path, *, tokenised: bool = False) -> Iterator[Review]:
    for path in sorted(assets.glob(pattern)):
        for line in _lines(path):
            text = line.partition("####")[0]
            yield Review(_respaced(text) if tokenised else text)


ENGLISH: dict[str, Reader] = {
    "apps": _table("apps.csv", "reviewText", "Positive", (0, 1)),
    "app-complaints": _app_complaints,
    "speakers": _table("amazon_alexa.tsv", "verified_reviews", "rating", delimiter="\t"),
    "laptops": _table("laptops.csv", "review", "rating"),
    "laptop-sheet": _laptop_sheet,
    "restaurants": _table("yelp_reviews.csv", "text", "stars"),
    "restaurant-bookings": _cebab,
    "yelp-sentences": _yelp_sentences,
    "hotels": _hotels,
    "lounges": _table("lounges.csv", "content", "overall_rating"),
    "seats": _table("seats.csv", "content", "overall_rating", (1, 10)),
    "medicines": _table(
        "medicines.tsv", "benefitsReview sideEffectsReview commentsReview", "rating", (1, 10), "\t"
    ),
    "bank": partial(_bank, "en"),
    "phones": partial(_before_labels, "m-absa/phone/en/train.txt"),
    "lectures": partial(_before_labels, "m-absa/sight/en/train.txt"),
    "shoes": partial(_before_labels, "shoes/train.txt", tokenised=True),
    **{
        domain: partial(_amazon, domain)
        for domain in ("book", "electronics", "fashion", "grocery", "home")
    },
}


def _opener(language: str, assets: Path) -> Iterator[Review]:
    for record in read_opener(assets, language, "train"):
        yield Review(record.text, _mood_of(str([t.sentiment for t in record.triplets])))


def _translated(language: str, part: str, assets: Path) -> Iterator[Review]:
    for domain in ("food", "hotel", "laptop", "phone"):
        for line in _lines(assets / f"m-absa/{domain}/{language}/{part}.txt"):
            text, _, labels = line.partition("####")
            if language == "ja":  # The translation left spaces around each aspect.
                text = re.sub(r"(?<=[^\x00-\x7f]) +| +(?=[^\x00-\x7f])", "", text)
            yield Review(text, _mood_of(labels))


def _polish(domain: str, assets: Path) -> Iterator[Review]:
    for part in ("train", "valid"):
        yield from _before_labels(f"polish-aste/{domain}/fold_1/{part}.txt", assets, tokenised=True)


def _mood_of(labels: str) -> float:
    """Where there is no rating, the sentiments in a text's own labels stand in."""
    return 0.0 if "negative" in labels else 1.0 if "positive" in labels else 0.5


NATIVE: dict[str, Reader] = {
    **{f"{language}/hotels": partial(_opener, language) for language in ("es", "de", "fr", "it")},
    "fr/bank": partial(_bank, "fr"),
    "nl/bank": partial(_bank, "nl"),
    "fr/apps": _table("apps_fr.csv", "data", "score"),
    "pt/employers": _table("employers_pt.csv", "review_text", "star_rating"),
    "zh/delivery": _table("delivery_zh.csv", "review", "label", (0, 1)),
    "zh/shopping": _table("shopping_zh.zip", "review", "label", (0, 1)),
    "cs/restaurants": partial(_before_labels, "czech/train.txt", tokenised=True),
    "pl/hotels": partial(_polish, "hotels"),
    "pl/products": partial(_polish, "products"),
}
# M-ABSA has the same sentences in every language, so only its test part can be set aside.
TRANSLATED: dict[str, Reader] = {
    f"{language}/{name}": partial(_translated, language, part)
    for language in "en es de fr pt nl da sv ru tr ar hi id vi zh ja ko".split()  # noqa: SIM905
    for name, part in (("translated", "train"), ("translated-test", "test"))
}
SOURCES = ENGLISH | NATIVE | TRANSLATED


def language_of(source: str) -> str:
    return source.partition("/")[0] if "/" in source else "en"
