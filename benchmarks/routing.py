"""How often a review goes to the wrong model, or to none: python -m benchmarks.routing

It needs the assets of `python -m research workflow fetch all`. docs/languages.md has the method.
"""

from collections import defaultdict
from pathlib import Path
from random import Random
from time import process_time

import typer

from research.data.own import read_own
from spacy_aste.pipeline.languages import choose_bundles, uncovered_language
from spacy_aste.text.words import UNSPACED

TRANSLATED, SAMPLE = ("hr", "sk", "sw", "th"), 500


def first_words(text: str) -> str:
    return text[:6] if UNSPACED.match(text) else " ".join(text.split()[:3])


def percent_refused(texts: list[str]) -> str:
    whole, short = (
        100 * sum(bool(uncovered_language(text)) for text in cut) / len(texts)
        for cut in (texts, map(first_words, texts))
    )
    return f"{len(texts):,} texts, refused {whole:.2f}%, of their first three words {short:.2f}%"


def read_uncovered(assets: Path) -> dict[str, list[str]]:
    texts = defaultdict(list)
    for code in TRANSLATED:
        paths = sorted(assets.glob(f"m-absa/*/{code}/dev.txt"))
        lines = [line for path in paths for line in path.read_text("utf-8").splitlines()]
        texts[code] = [line.split("####")[0] for line in Random(0).sample(lines, SAMPLE)]
    for line in Path(__file__).with_name("uncovered_reviews.tsv").read_text("utf-8").splitlines():
        code, text = line.split("\t")
        texts[code].append(text)
    return texts


def main(assets: Path = Path("assets")) -> None:
    covered = defaultdict(list)
    for item in read_own(assets):
        if item.part == "dev" and not item.is_written:
            covered[item.language].append(item.record.text)
    english = covered.pop("en")
    choose_bundles(["Das lädt die Erkennung."])
    start = process_time()
    stray = choose_bundles(english).count("xx")
    each = 1e6 * (process_time() - start) / len(english)
    print(f"en: {percent_refused(english)}; {stray} to the multilingual model; {each:.0f} µs each")
    for code, texts in covered.items():
        print(f"{code}: {percent_refused(texts)}; {choose_bundles(texts).count('en')} to English")
    others = [text for texts in covered.values() for text in texts]
    print(f"All but English: {percent_refused(others)}")
    alone = choose_bundles(others + ["It was very good."] * (30 * len(others)))[: len(others)]
    print(f"As strays in an English file, {alone.count('en') / len(others):.1%} go to English.")
    for code, texts in read_uncovered(assets).items():
        print(f"Uncovered, {code}: {percent_refused(texts)}")


if __name__ == "__main__":
    typer.run(main)
