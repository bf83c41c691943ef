"""Windows: the runs of words that the model reads at one time."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from .words import Word, split_sentences

MAX_WORDS = 64
# Neighbouring windows share this many words, so a triplet as wide lies whole in one of them.
OVERLAP = 16

Range = tuple[int, int]  # start, end excluded


class Window(NamedTuple):
    """The words' fields are plain tuples, which the garbage collector need not visit."""

    texts: tuple[str, ...]
    starts: tuple[int, ...]
    ends: tuple[int, ...]
    is_content: tuple[bool, ...]
    # The window answers for the triplets whose middle lies in this range of its words.
    core_start: float
    core_end: float

    @classmethod
    def of(cls, words: Sequence[Word], core_start: float, core_end: float) -> "Window":
        return cls._make((*zip(*words, strict=True), core_start, core_end))

    def owns(self, first_word: int, end_word: int) -> bool:
        return self.core_start <= (first_word + end_word) / 2 < self.core_end

    def characters(self, words: Range) -> Range:
        start = self.starts[words[0]]
        return start, self.ends[words[1] - 1] if words[0] < words[1] else start

    def locate(self, start: int, end: int) -> Range | None:
        """The content words that a range of characters touches, if it lies in this window."""
        if start < self.starts[0] or end > self.ends[-1]:
            return None
        first, stop = bisect_right(self.ends, start), bisect_left(self.starts, end)
        content = [i for i in range(first, stop) if self.is_content[i]]
        return (content[0], content[-1] + 1) if content else None


def split_windows(
    words: Sequence[Word], piece_counts: Sequence[int], max_pieces: int
) -> Iterator[tuple[int, Window]]:
    """Cover a sentence with overlapping windows. Yields each with the index of its first word."""
    if len(words) <= MAX_WORDS and sum(piece_counts) <= max_pieces:  # As nearly all do.
        yield 0, Window.of(words, 0.0, len(words))
        return
    totals = [0, *accumulate(piece_counts)]
    start, core_start = 0, 0.0
    while True:
        fitting = bisect_right(totals, totals[start] + max_pieces) - 1
        end = max(start + 1, min(start + MAX_WORDS, fitting))
        if end == len(words):
            yield start, Window.of(words[start:], core_start - start, end - start)
            return
        next_start = end - min(OVERLAP, (end - start) // 4)
        core_end = max(core_start, (next_start + end) / 2)
        yield start, Window.of(words[start:end], core_start - start, core_end - start)
        start, core_start = next_start, core_end


def word_windows(text: str) -> list[Window]:
    """The text's windows for an encoder that has room for any `MAX_WORDS` words."""
    return [
        window
        for words in split_sentences(text)
        for _, window in split_windows(words, [1] * len(words), MAX_WORDS)
    ]


def place_pair(
    windows: Sequence[Window], aspect: Range, opinion: Range
) -> Iterator[tuple[int, Range, Range]]:
    """From characters to words, for each window of a text that holds both phrases.

    An empty aspect stays empty, at the opinion's start.
    """
    first = bisect_right(windows, opinion[0], key=lambda window: window.ends[-1])
    stop = bisect_left(windows, opinion[1], key=lambda window: window.starts[0])
    for index in range(first, stop):
        if not (opinion_words := windows[index].locate(*opinion)):
            continue
        if aspect[0] == aspect[1]:
            yield index, (opinion_words[0], opinion_words[0]), opinion_words
        elif aspect_words := windows[index].locate(*aspect):
            yield index, aspect_words, opinion_words
