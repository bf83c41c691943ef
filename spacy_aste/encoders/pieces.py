"""Words to the encoder's subword ids."""

from functools import lru_cache

from tokenizers import Tokenizer

# A longer "word" is noise, such as a hash, and is read as one unknown piece.
MAX_WORD_PIECES = 32


class PieceTokenizer:
    """Encodes each word alone, so that "food ." and "food." look the same to the encoder."""

    def __init__(self, definition: str, *, unknown_id: int, max_length: int) -> None:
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

    def _encode_word(self, word: str) -> tuple[int, ...]:
        ids = self._tokenizer.encode(f" {word}", add_special_tokens=False).ids
        fits = 0 < len(ids) <= min(MAX_WORD_PIECES, self.max_pieces)
        return tuple(ids) if fits else (self.unknown_id,)

    def __getstate__(self) -> dict:
        return {name: getattr(self, name) for name in ("definition", "unknown_id", "max_length")}

    def __setstate__(self, state: dict) -> None:
        PieceTokenizer.__init__(self, **state)
