"""How often a review goes to the wrong model, or to none: python -m benchmarks.routing

It needs the assets of `python -m research workflow fetch all`. docs/languages.md has the method.
"""

from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from random import Random
from time import process_time

import typer

from research.data.own import read_own
from spacy_aste.pipeline.bundles import ENGLISH, MULTILINGUAL
from spacy_aste.pipeline.languages import choose_bundles, uncovered_language
from spacy_aste.text.words import UNSPACED

TRANSLATED, SAMPLE = ("hr", "sk", "sw", "th"), 500


def first_words(text: str) -> str:
    return text[:6] if UNSPACED.match(text) else " ".join(text.split()[:3])


def percents(texts: list[str], outcome: str, happens: Callable[[str], object]) -> str:
    whole, short = (
        sum(bool(happens(text)) for text in cut) / len(texts)
        for cut in (texts, map(first_words, texts))
    )
    return f"{outcome} {whole:.2%}, and {short:.2%} when cut to three words"


def describe(texts: list[str], wrong_bundle: str) -> str:
    refused = percents(texts, "refused", uncovered_language)
    astray = percents(texts, f"to {wrong_bundle}", lambda t: choose_bundles([t]) == [wrong_bundle])
    return f"{len(texts):,} texts; {refused}; {astray}"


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
    choose_bundles(english)
    each = 1e6 * (process_time() - start) / len(english)
    print(f"en: {describe(english, MULTILINGUAL)}; {each:.0f} µs each")
    covered["All but English"] = [text for texts in covered.values() for text in texts]
    for name, texts in covered.items():
        print(f"{name}: {describe(texts, ENGLISH)}")
    for code, texts in read_uncovered(assets).items():
        print(f"Uncovered, {code}: {describe(texts, ENGLISH)}")


if __name__ == "__main__":
    typer.run(main)
