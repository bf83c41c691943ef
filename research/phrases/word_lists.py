"""The model-written word lists in `lexicon/`. Each file says what it holds."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from spacy_aste.encoders.phrases import spell

_FOLDER = Path(__file__).parent / "lexicon"


class Group(NamedTuple):
    heading: tuple[str, ...]
    phrases: list[str]
    is_loose: bool  # The phrases share only their heading.


def read_groups(name: str) -> list[Group]:
    """The lines of an English list, spelt as entries, each with its heading."""
    groups: list[Group] = []
    heading: tuple[str, ...] = ()
    for line in _lines(name):
        phrases = [spell(phrase) for phrase in line.split(",")]
        if line.startswith("="):
            heading = tuple(phrases)
        else:
            groups.append(Group(heading, phrases, line.startswith("~")))
    return groups


def read_glossary() -> Iterator[tuple[str, str, bool]]:
    """Each translation, with its English and whether it is a stem."""
    for line in _lines("glossary"):
        english, _, translations = line.partition(":")
        for translation in translations.split(","):
            yield spell(translation), spell(english), translation.endswith("-")


def _lines(name: str) -> list[str]:
    lines = (_FOLDER / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]
