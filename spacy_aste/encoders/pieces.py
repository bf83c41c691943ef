"""Words to the encoder's subword ids."""

from collections.abc import Iterator
from functools import lru_cache

from tokenizers import Tokenizer

from ..text.cutters import FIRST_CUTTER, get_cutter
from ..text.words import Word, has_content

# A longer "word" is noise, such as a hash, and is read as one unknown piece.
MAX_WORD_PIECES = 32


class PieceTokenizer:
    """Encodes each word alone, so that "food ." and "food." look the same to the encoder."""

    def __init__(
        self, definition: str, *, unknown_id: int, max_length: int, cutter: str = FIRST_CUTTER
    ) -> None:
        self.cutter = cutter
        self._cutter = get_cutter(cutter)
        self.definition = definition
        self.unknown_id = unknown_id
        self.max_length = max_length
        self._tokenizer = Tokenizer.from_str(definition)
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        sample = self._tokenizer.encode("a")
        text = [i for i, special in enumerate(sample.special_tokens_mask) if not special]
        self.prefix = tuple(sample.ids[: text[0]])
        self.suffix = tuple(sample.ids[text[-1] + 1 :])
        self.max_pieces = max_length - len(self.prefix) - len(self.suffix)
        self.encode_word = lru_cache(maxsize=100_000)(self._encode_word)

    @property
    def settings(self) -> dict:
        """What is stored beside the definition."""
        return {name: getattr(self, name) for name in ("unknown_id", "max_length", "cutter")}

    def sentences(self, text: str) -> Iterator[list[Word]]:
        """The words that the encoder reads, for each sentence that has any."""
        for words in self._cutter.split_sentences(text):
            if has_content(words):
                # A final full stop tells nothing, costs time, and is often left out.
                yield words[:-1] if words[-1].text == "." else words

    def _encode_word(self, word: str) -> tuple[int, ...]:
        spellings = self._cutter.spellings(word)
        ids = min(
            (self._tokenizer.encode(f" {s}", add_special_tokens=False).ids for s in spellings),
            key=len,
        )
        fits = 0 < len(ids) <= min(MAX_WORD_PIECES, self.max_pieces)
        return tuple(ids) if fits else (self.unknown_id,)

    def __getstate__(self) -> dict:
        return {"definition": self.definition, **self.settings}

    def __setstate__(self, state: dict) -> None:
        PieceTokenizer.__init__(self, **state)
