"""Whether a phrase and its translation would share a theme: python -m benchmarks.phrase_languages

It takes the distinct aspects of M-ABSA, which were translated from English by machine, and leaves
out those that the translation did not change.
"""

from pathlib import Path
from typing import Annotated

import numpy
import typer

from research.phrases.gathering import PARALLEL_LANGUAGES, read_translations
from spacy_aste.encoders.phrases import cosines, spell, unit
from spacy_aste.pipeline.phrase_table import load_phrase_table
from spacy_aste.reviews.themes.finding import SAME_THEME


def main(
    assets: Path = Path("assets"), part: Annotated[str, typer.Option(help="dev or test.")] = "dev"
) -> None:
    table, english = load_phrase_table(), list(read_translations(assets, "en", part))
    print("| Language | Pairs | Translations joined, % | Other pairs joined, % |")
    for language in PARALLEL_LANGUAGES:
        pairs = {
            (spell(source), spell(target))
            for one, other in zip(english, read_translations(assets, language, part), strict=True)
            if len(one.aspects) == len(other.aspects)
            for source, target in zip(one.aspects, other.aspects, strict=True)
            if spell(source) != spell(target)
        }
        sides = (unit(table(side).vectors) for side in zip(*sorted(pairs), strict=True))
        is_joined = cosines(*sides) >= SAME_THEME
        right, wrong = is_joined.diagonal(), is_joined[~numpy.eye(len(pairs), dtype=bool)]
        print(
            f"| {language} | {len(pairs)} | {100 * right.mean():.0f} | {100 * wrong.mean():.1f} |"
        )


if __name__ == "__main__":
    typer.run(main)
