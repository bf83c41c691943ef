import pytest
from hypothesis import given
from hypothesis import strategies as st
from tokenizers import Tokenizer, models, pre_tokenizers

from spacy_aste.encoders.pieces import PieceTokenizer
from spacy_aste.errors import AsteError
from spacy_aste.text.cutters import FIRST_CUTTER, LATEST_CUTTER

PIECES = [
    "<unk>",
    "▁",
    "▁slow",
    "▁good",
    "▁god",
    "电池",
    "很",
    "差",
    "ラーメン",
    "が",
    "おいしい",
    *"slowgd",
]


def make_tokenizer(cutter=LATEST_CUTTER):
    tokenizer = Tokenizer(models.Unigram([(piece, -1.0) for piece in PIECES], unk_id=0))
    tokenizer.pre_tokenizer = pre_tokenizers.Metaspace()
    return PieceTokenizer(tokenizer.to_str(), unknown_id=0, max_length=64, cutter=cutter)


def test_characters_without_spaces_join_into_the_encoders_pieces():
    tokenizer, text = make_tokenizer(), "slow电池很差 ラーメンがおいしい"
    [words] = tokenizer.sentences(text)
    expected = ["slow", "电池", "很", "差", "ラーメン", "が", "おいしい"]
    assert [text[word.start : word.end] for word in words] == expected
    assert [len(tokenizer.encode_word(word.text)) for word in words] == [1] * 7


@given(st.text("电池很差ラーメンがおいし龍 s、"))
def test_joined_words_lose_no_character_and_hold_no_space(text):
    words = [word for sentence in make_tokenizer().sentences(text) for word in sentence]
    phrases = [text[word.start : word.end] for word in words if word.is_content]
    assert "".join(phrases) == "".join(filter(str.isalpha, text))


@pytest.mark.parametrize(("typed", "meant"), [("slooooow", "slow"), ("goooood", "good")])
def test_a_stretched_word_is_read_as_the_word(typed, meant):
    latest, first = make_tokenizer(), make_tokenizer(FIRST_CUTTER)
    assert latest.encode_word(typed) == latest.encode_word(meant) != first.encode_word(typed)


def test_an_unknown_cutter_is_named():
    with pytest.raises(AsteError, match="no word cutter 'later'"):
        make_tokenizer("later")
