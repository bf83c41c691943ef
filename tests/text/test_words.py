from itertools import pairwise

import pytest
import regex
from hypothesis import given
from hypothesis import strategies as st

from spacy_aste.text import words as cutting
from spacy_aste.text.cutters import get_cutter
from spacy_aste.text.windows import MAX_WORDS, OVERLAP, split_windows
from spacy_aste.text.words import Word, split_sentences


def cut(text):
    return " | ".join(" ".join(word.text for word in words) for words in split_sentences(text))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Loved the soup!!!The bread was stale...", "Loved the soup !!! | The bread was stale ..."),
        ("The app’s fine.<br />Great <b>help</b>", "The app 's fine . | Great help"),
        ("It wasn't well-made, for $3.50", "It wasn't well-made , for $ 3.50"),
        ("Soft bed\r\nSlow wifi\nloud bar", "Soft bed | Slow wifi | loud bar"),
        ("Mr. Li paid at shop.com. Fine", "Mr . Li paid at shop . com . | Fine"),
        ('"So good!" she said', '" So good ! " | she said'),
        ("See https://a.example/nice-food?x=1. Ok", "See link . | Ok"),
        ("fish &amp; chips&nbsp;❤️great", "fish & chips ! great"),
        ("Great 👍🏽 app™", "Great ! ! app ™"),
        ("price <a bit high> too", "price < a bit high > too"),
        ("The pasta... delicious", "The pasta ... delicious"),
        ("cre\u0300me\u200b ok", "crème ok"),
        ("\x1b[32mGood\x1b[0m", "Good"),
        ("<a" + ' b="c"' * 40, "< a" + ' b = " c "' * 40),
        (" \n\t ", ""),
        (
            "wasn´t wasn`t wasn&#39;t wasn t was n't it´s",
            "wasn't wasn't wasn't wasn't wasn't it 's",
        ),
        ("iPhone电池很差。ラーメン", "iPhone 电 池 很 差 。 | ラ ー メ ン"),
        ("खाना अच्छा है। सेवा खराब", "खाना अच्छा है । | सेवा खराब"),
        ("الطعام سيء؟ 음식이 맛있어요", "الطعام سيء ؟ | 음식이 맛있어요"),
    ],
)
def test_words_and_sentences(text, expected):
    assert cut(text) == expected


PARTS = [
    "do",
    "DON",
    "isn",
    "n",
    "N",
    "t",
    " ",
    " ",
    "'",
    "ʼ",
    "â€™",
    "www",
    ".",
    "-",
    "é",
    "a" * 63,
]


@pytest.mark.parametrize("pattern", [cutting._PIECE, cutting._PIECE_V1], ids=["v2", "v1"])
@given(st.lists(st.sampled_from(PARTS), max_size=60).map("".join))
def test_the_short_cut_for_plain_words_changes_nothing(pattern, text):
    slow = regex.compile(pattern.pattern.replace(cutting._PLAIN_WORDS, "(?!)"), pattern.flags)
    assert slow.pattern != pattern.pattern
    text += " we do n't or don t like it"
    expected = cutting._split(text, slow, cutting._normalise)
    assert cutting._split(text, pattern, cutting._normalise) == expected


def test_the_first_cutter_stays_as_it_was_released():
    [words] = get_cutter("spacy-aste.Words.v1").split_sentences("It wasn´t iPhone电池 है। ok 👍")
    assert " ".join(word.text for word in words) == "It wasn ´ t iPhone电池 है । ok 👍"


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_wrapped_line_does_not_end_its_sentence(line_end):
    assert "|" not in cut(
        f"We went there last week with some friends, and thought the pasta{line_end}was great."
    )


@given(st.text(st.characters(exclude_characters="<&\\")))
def test_words_are_in_order_and_cover_every_letter(text):
    words = [word for sentence in split_sentences(text) for word in sentence]
    assert all(one.end <= other.start for one, other in pairwise(words))
    covered = {i for word in words for i in range(word.start, word.end)}
    assert all(i in covered for i, character in enumerate(text) if character.isalnum())


@given(st.lists(st.integers(1, 30), min_size=1, max_size=300), st.integers(30, 300))
def test_windows_fit_and_own_every_word_once(counts, max_pieces):
    words = [Word("w", i, i + 1, True) for i in range(len(counts))]
    windows = list(split_windows(words, counts, max_pieces))
    for start, window in windows:
        assert len(window.texts) <= MAX_WORDS
        assert sum(counts[start : start + len(window.texts)]) <= max_pieces
    for i in range(len(words)):
        assert sum(window.owns(i - start, i - start + 1) for start, window in windows) == 1


@given(st.integers(0, 280), st.integers(2, OVERLAP))
def test_a_pair_no_wider_than_the_overlap_lies_whole_in_its_owner(first, width):
    words = [Word("w", i, i + 1, True) for i in range(300)]
    [owner] = [
        window
        for start, window in split_windows(words, [1] * 300, 256)
        if window.owns(first - start, first + width - start)
    ]
    assert owner.locate(first, first + width)
