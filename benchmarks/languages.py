"""Score the multilingual model in each language: python -m benchmarks.languages [--model NAME]

It needs the assets of `python -m research workflow fetch all`. docs/model-card.md has the method.
"""

from collections import defaultdict
from pathlib import Path
from statistics import mean

import spacy
import typer
from spacy.language import Language

from research.data.opener import LANGUAGES, read_opener
from research.data.own import read_own
from research.data.quadruples import read_quadruples
from spacy_aste.corpus.files import read_all
from spacy_aste.corpus.records import Record
from spacy_aste.pipeline.loading import FACTORIES, load_pipeline
from spacy_aste.training.evaluation import gold_of, predict
from spacy_aste.training.overlap_scores import overlap_scores


def print_table(nlp: Language, title: str, sets: dict[str, list[Record]]) -> None:
    rows = {
        name: [100 * s["f"] for s in overlap_scores(predict(nlp, texts), gold_of(texts)).values()]
        for name, texts in sets.items()
    }
    rows["mean"] = list(map(mean, zip(*rows.values(), strict=True)))
    print(f"{title}: opinions, complaints, praise, triplets")
    for name, row in rows.items():
        print(f"  {name}:", *(f"{f1:.1f}" for f1 in row))


def main(model: str = "aste_transformer", assets: Path = Path("assets")) -> None:
    if model in FACTORIES:
        (nlp := spacy.blank("xx")).add_pipe(model)
    else:
        nlp = load_pipeline(model)
    own = defaultdict(list)
    for item in read_own(assets):
        if item.part == "dev" and not item.is_written:
            own[item.language].append(item.record)
    print_table(nlp, "Our labels, set aside", own)
    print_table(nlp, "OpeNER", {code: read_opener(assets, code, "test") for code in LANGUAGES})
    # The attraction reviews have a fifth as many marked opinions for each word.
    hotels = {code: read_opener(assets, code, "test", domain="hotel") for code in LANGUAGES}
    print_table(nlp, "OpeNER's hotels", hotels)
    others = {
        "cs": list(read_quadruples([assets / "czech/test.txt"])),
        "pl": read_all(sorted(assets.glob("polish-aste/*/fold_1/test.txt"))),
    }
    print_table(nlp, "Czech and Polish", others)


if __name__ == "__main__":
    typer.run(main)
