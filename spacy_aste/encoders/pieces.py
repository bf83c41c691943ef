"""Words to the encoder's subword ids."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate, groupby, pairwise

from tokenizers import Tokenizer

from ..text.cutters import FIRST_CUTTER, get_cutter
from ..text.words import UNSPACED, Word, has_content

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
        joins = self._cutter.joins_unspaced and not text.isascii() and UNSPACED.search(text)
        for words in self._cutter.split_sentences(text):
            words = list(self._join_unspaced(words)) if joins else words
            if has_content(words):
                # A final full stop tells nothing, costs time, and is often left out.
                yield words[:-1] if words[-1].text == "." else words

    def _join_unspaced(self, words: list[Word]) -> Iterator[Word]:
        for is_unspaced, group in groupby(
            words, lambda w: w.is_content and UNSPACED.match(w.text) is not None
        ):
            if not is_unspaced:
                yield from group
                continue
            run = list(group)
            # A space stays, so that no piece reaches across it.
            texts = [w.text + " " * (w.end < after.start) for w, after in pairwise([*run, run[-1]])]
            encoding = self._tokenizer.encode("".join(texts), add_special_tokens=False)
            ends = {
                end
                for (_, end), piece in zip(encoding.offsets, encoding.tokens, strict=True)
                if piece != "▁"
            }
            first = 0
            for last, end in enumerate(accumulate(map(len, texts))):
                if end in ends or last == len(run) - 1 or texts[last].endswith(" "):
                    text = "".join(word.text for word in run[first : last + 1])
                    yield Word(text, run[first].start, run[last].end, True)
                    first = last + 1

    def _encode_word(self, word: str) -> tuple[int, ...]:
        is_piece = self._cutter.joins_unspaced and UNSPACED.match(word)
        if is_piece and (piece := self._tokenizer.token_to_id(word)) is not None:
            return (piece,)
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
