"""Score the multilingual model in each language: python -m benchmarks.languages [--model NAME]

It needs the assets of `python -m research workflow fetch all`. docs/model-card.md has the method.
"""

import ast
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from statistics import mean
from typing import NamedTuple

import spacy
import typer
from spacy.language import Language

from research.data.opener import LANGUAGES, read_opener
from research.data.own import read_own
from research.data.quadruples import read_quadruples
from research.data.sources import TRANSLATED, language_of
from spacy_aste.corpus.files import read_all
from spacy_aste.corpus.records import Record
from spacy_aste.corpus.seen import SeenText
from spacy_aste.heads.base import overlaps
from spacy_aste.pipeline.loading import FACTORIES, load_pipeline
from spacy_aste.training.counts import Counts, micro_scores
from spacy_aste.training.evaluation import gold_of, predict
from spacy_aste.training.overlap_scores import overlap_scores
from spacy_aste.triplet import CharTriplet

M_ABSA_DOMAINS, M_ABSA_SAMPLE = ("food", "hotel", "laptop", "phone"), 400


class AspectGold(NamedTuple):
    text: str
    labels: set[tuple[str, str]] | None  # Named aspects with sentiments, unless the line is broken.


def read_m_absa(assets: Path, language: str) -> Iterator[AspectGold]:
    """The test part, whose texts come in the same order in every language."""
    paths = (assets / f"m-absa/{domain}/{language}/test.txt" for domain in M_ABSA_DOMAINS)
    lines = [line for path in paths for line in path.read_text("utf-8").strip().split("\n")]
    for review, line in zip(TRANSLATED[f"{language}/translated-test"](assets), lines, strict=True):
        try:
            labels = ast.literal_eval(line.partition("####")[2])
            named = {(aspect, sentiment) for aspect, _, sentiment in labels if aspect != "NULL"}
        except (SyntaxError, ValueError):  # The translation broke a few lines' quotes.
            named = None
        yield AspectGold(review.text, named)


def sample_m_absa(assets: Path, dev: SeenText) -> dict[str, tuple[AspectGold, ...]]:
    """The same texts in each language. None is in `dev`, which helped to choose the model."""
    codes = sorted(set(map(language_of, TRANSLATED)))
    usable = [
        versions
        for versions in zip(*(read_m_absa(assets, code) for code in codes), strict=True)
        if all(gold.labels is not None and gold.text not in dev for gold in versions)
    ]
    sample = Random(0).sample(usable, M_ABSA_SAMPLE)
    return dict(zip(codes, zip(*sample, strict=True), strict=True))


def count_aspects(found: Sequence[CharTriplet], gold: AspectGold) -> Counts:
    """The gold has no offsets, so any mention counts. An aspect that has none is left out."""
    ours = {(triplet.aspect, triplet.sentiment) for triplet in found if triplet.has_aspect}
    mentions = [
        (mention.span(), aspect, sentiment)
        for aspect, sentiment in gold.labels or ()
        for mention in re.finditer(
            r"\s*".join(map(re.escape, aspect.split())), gold.text, re.IGNORECASE
        )
        if mention[0]
    ]
    matches = [
        ((ours_at, label), (aspect, sentiment))
        for ours_at, label in ours
        for span, aspect, sentiment in mentions
        if label == sentiment and overlaps(ours_at, span)
    ]
    return Counts(
        found=len(ours),
        right=len({prediction for prediction, _ in matches}),
        gold=len({(aspect, sentiment) for _, aspect, sentiment in mentions}),
        recalled=len({label for _, label in matches}),
    )


def print_aspects(nlp: Language, sets: dict[str, tuple[AspectGold, ...]]) -> None:
    rows = {}
    for code, golds in sets.items():
        found = predict(nlp, [Record(gold.text, []) for gold in golds])
        rows[code] = list(micro_scores(map(count_aspects, found, golds)).values())
    print_rows("M-ABSA's aspects with their sentiment: precision, recall, F1", rows)


def print_table(nlp: Language, title: str, sets: dict[str, list[Record]]) -> None:
    rows = {
        name: [s["f"] for s in overlap_scores(predict(nlp, texts), gold_of(texts)).values()]
        for name, texts in sets.items()
    }
    print_rows(f"{title}: opinions, complaints, praise, triplets", rows)


def print_rows(title: str, rows: dict[str, list[float]]) -> None:
    print(title)
    for name, row in [*rows.items(), ("mean", list(map(mean, zip(*rows.values(), strict=True))))]:
        print(f"  {name}:", *(f"{100 * figure:.1f}" for figure in row))


def main(model: str = "aste_transformer", assets: Path = Path("assets")) -> None:
    if model in FACTORIES:
        (nlp := spacy.blank("xx")).add_pipe(model)
    else:
        nlp = load_pipeline(model)
    own, written = defaultdict(list), defaultdict(list)
    for item in read_own(assets):
        if item.part == "dev" and not item.is_written:
            own[item.language].append(item.record)
        elif item.part == "dev" and item.language != "en":
            written[item.source].append(item.record)
    print_table(nlp, "Our labels, set aside", own)
    kinds = {kind: written[kind] for kind in ("contrast", "list", "terse")}
    print_table(nlp, "Written sentences, set aside", kinds)
    print_table(nlp, "OpeNER", {code: read_opener(assets, code, "test") for code in LANGUAGES})
    # The attraction reviews have a fifth as many marked opinions for each word.
    hotels = {code: read_opener(assets, code, "test", domain="hotel") for code in LANGUAGES}
    print_table(nlp, "OpeNER's hotels", hotels)
    others = {
        "cs": list(read_quadruples([assets / "czech/test.txt"])),
        "pl": read_all(sorted(assets.glob("polish-aste/*/fold_1/test.txt"))),
    }
    print_table(nlp, "Czech and Polish", others)
    dev = SeenText(record.text for records in own.values() for record in records)
    print_aspects(nlp, sample_m_absa(assets, dev))


if __name__ == "__main__":
    typer.run(main)
