"""Read JSON of any size in pieces, each with the standard library's parser."""

import json
import re
from collections.abc import Iterator
from decimal import Decimal
from typing import Any, TextIO

from ...errors import AsteError
from ...files.opening import MAX_CHARACTERS

MAX_DEPTH = 100
_BLOCK = 1 << 16
# A number or a word that ends this near the end of what was read may go on.
_MARGIN = 32
_SPACE = re.compile(r"[ \t\r\n\ufeff]*")


class _TooLong(AsteError):
    pass


class JsonStream:
    """The values of a file: those that follow one another, or the items of its list.

    An object past the limit comes as many small ones of its shape, each with one member or one
    item of a list. `was_split` then turns true.
    """

    def __init__(self, stream: TextIO, name: str) -> None:
        self._stream, self._name = stream, name
        self._text, self._at, self._lines_before, self._ended = "", 0, 0, False
        self._decoder = json.JSONDecoder(parse_float=_exact_number)
        self.was_list = self.was_split = False

    def __iter__(self) -> Iterator[Any]:
        while first := self._peek():
            if first == "[":
                self.was_list = True
                yield from (self._value() for _ in self._members("]"))
            else:
                yield from self._pieces(0)

    def _pieces(self, depth: int) -> Iterator[Any]:
        try:
            yield self._value()
            return
        except _TooLong:
            if self._peek() not in "[{" or depth > 5:
                raise
        self.was_split = True
        if self._peek() == "[":
            yield from ([self._value()] for _ in self._members("]"))
            return
        for _ in self._members("}"):
            key = str(self._value())
            self._take(":")
            yield from ({key: piece} for piece in self._pieces(depth + 1))

    def _members(self, closing: str) -> Iterator[None]:
        """Step through a list or an object, and stop before each member."""
        self._at += 1
        if self._peek() == closing:
            self._at += 1
            return
        yield
        while self._take("," + closing) == ",":
            yield

    def _take(self, marks: str) -> str:
        if not (mark := self._peek()) or mark not in marks:
            raise self._invalid(f"Expecting {' or '.join(marks)}", self._at)
        self._at += 1
        return mark

    def _peek(self) -> str:
        while True:
            self._at = _SPACE.match(self._text, self._at).end()  # type: ignore[union-attr]
            if self._at < len(self._text) or self._ended:
                return self._text[self._at : self._at + 1]
            self._read_more()

    def _value(self) -> Any:
        self._peek()
        while True:
            try:
                value, end = self._decoder.raw_decode(self._text, self._at)
                if self._ended or end + _MARGIN < len(self._text):
                    break
            except json.JSONDecodeError as error:
                cut_off = error.pos + _MARGIN > len(self._text) or "Unterminated" in error.msg
                if self._ended or not cut_off:
                    raise self._invalid(error.msg, error.pos) from None
            except RecursionError:
                raise self._too_deep() from None
            except (ValueError, ArithmeticError):
                raise self._invalid("A number is too long", self._at) from None
            if len(self._text) - self._at > MAX_CHARACTERS:
                raise _TooLong(
                    f"{self._place(self._at)}: a value has over {MAX_CHARACTERS:,} characters."
                )
            self._read_more()
        opened = self._text.count("[", self._at, end) + self._text.count("{", self._at, end)
        if opened > MAX_DEPTH and _is_too_deep(value):
            raise self._too_deep()
        self._at = end
        return value

    def _read_more(self) -> None:
        self._lines_before += self._text.count("\n", 0, self._at)
        rest = self._text[self._at :]
        more = self._stream.read(max(_BLOCK, min(3 * len(rest), MAX_CHARACTERS - len(rest))))
        self._text, self._at, self._ended = rest + more, 0, not more

    def _place(self, at: int) -> str:
        line = self._lines_before + self._text.count("\n", 0, at) + 1
        return f"{self._name}, line {line}"

    def _invalid(self, cause: str, at: int) -> AsteError:
        # What is missing belongs after the last thing that was there.
        before = self._text[:at].rstrip()
        place = self._place(len(before) if at == len(self._text) or "delimiter" in cause else at)
        near = self._text[max(0, at - 20) : at + 20].strip()
        return AsteError(f"{place}: not valid JSON near {near!r} ({cause.removesuffix(' at')}).")

    def _too_deep(self) -> AsteError:
        return AsteError(f"{self._place(self._at)}: values are nested over {MAX_DEPTH} deep.")


def _is_too_deep(value: Any) -> bool:
    level = [value]
    for _ in range(MAX_DEPTH):
        level = [
            inner
            for outer in level
            for inner in (outer.values() if isinstance(outer, dict) else outer)
            if isinstance(inner, dict | list)
        ]
    return bool(level)


def _exact_number(digits: str) -> float | str:
    """A number that a float cannot hold stays as its digits."""
    number = float(digits)
    return number if repr(number) == digits or Decimal(repr(number)) == Decimal(digits) else digits
