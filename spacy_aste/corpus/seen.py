"""Recognise a sentence again in another corpus, whatever its case, spacing and punctuation."""

import hashlib
from collections.abc import Iterable

import numpy

from ..text.words import split_sentences

# Shorter sentences, such as "Great food!", recur by chance, and do not tie two reviews together.
MIN_SHARED_WORDS = 5


def fingerprint(text: str) -> int:
    letters = "".join(filter(str.isalnum, text.casefold()))
    return int.from_bytes(hashlib.blake2b(letters.encode(), digest_size=8).digest())


class SeenText:
    """Fingerprints of texts and of their sentences. The texts themselves are not kept."""

    def __init__(self, texts: Iterable[str] = ()) -> None:
        self._prints: set[int] = set()
        for text in texts:
            self.add(text)

    def add(self, text: str) -> None:
        self._prints.update(_prints(text))

    def __contains__(self, text: str) -> bool:
        """Whether the text, or a sentence of it, was seen."""
        return not self._prints.isdisjoint(_prints(text))

    def to_bytes(self) -> bytes:
        return numpy.array(sorted(self._prints), "<u8").tobytes()

    @classmethod
    def from_bytes(cls, data: bytes) -> "SeenText":
        seen = cls()
        seen._prints = set(numpy.frombuffer(data, "<u8").tolist())
        return seen


def _prints(text: str) -> list[int]:
    sentences = [
        text[words[0].start : words[-1].end]
        for words in split_sentences(text)
        if sum(word.is_content for word in words) >= MIN_SHARED_WORDS
    ]
    return [fingerprint(part) for part in {text, *sentences}]
