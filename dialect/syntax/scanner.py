"""The tokens of MLIR text. No pattern here backtracks, so reading takes linear time."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NoReturn, TypeVar

from tf_translate.dialect.support.diagnostics import Place, TranslateError

T = TypeVar("T")

COMMENT = r"//.*+"
SPACE = rf"[ \t\r\n]*+(?:{COMMENT}[ \t\r\n]*+)*+"
STRING = r'"[^"\\\n]*+(?:\\.[^"\\\n]*+)*+"'
BARE_NAME = r"[A-Za-z_][\w$.]*+"
SUFFIX_NAME = r"[\w$.-]++"
"""What follows `%`, `^`, `#` or `!`."""

MAX_DEPTH = 110
"""Room for an attribute from a proto, which nests up to 100 deep, on an op in a graph."""
_MAX_REMEMBERED = 2000


def token(pattern: str) -> re.Pattern[str]:
    """A pattern that also takes the white space and comments after it."""
    return re.compile(f"(?:{pattern}){SPACE}", re.ASCII)


WORD = token(f"({BARE_NAME})")
_skip_space: Callable[[str, int], Any] = token("").match
_STRING = token(f"({STRING})")
_DECIMAL = token(r"(\d++)")
_NEXT_TOKEN = re.compile(r"[%^#!@]?[\w$.]{1,40}|.", re.DOTALL)
_ESCAPE = re.compile(rb"\\([0-9A-Fa-f]{2}|.)", re.DOTALL)
_ESCAPED = {b"n": b"\n", b"t": b"\t", b'"': b'"', b"\\": b"\\"}


def _unescape(escape: re.Match[bytes]) -> bytes:
    code = escape[1]
    if len(code) == 2:
        return bytes((int(code, 16),))
    if code not in _ESCAPED:
        raise ValueError(f"unknown escape '\\{code.decode('latin-1')}' in a string")
    return _ESCAPED[code]


def string_bytes(literal: str) -> bytes:
    """What a string literal, with its quotes, stands for."""
    return _ESCAPE.sub(_unescape, literal[1:-1].encode("utf-8", "surrogateescape"))


class Scanner:
    """A position in the text, always at the start of a token."""

    def __init__(self, text: str, filename: str) -> None:
        self.text = text
        self.filename = filename
        self.position = 0
        self.skip_to(int(text.startswith("\ufeff")))
        self.depth = self.deepest = 0
        self._counted = self._line_start = 0
        self._line = 1

    def skip_to(self, position: int) -> None:
        self.position = _skip_space(self.text, position).end()

    def at(self, prefix: str | tuple[str, ...]) -> bool:
        return self.text.startswith(prefix, self.position)

    def accept(self, punctuation: str) -> bool:
        if not self.text.startswith(punctuation, self.position):
            return False
        self.position = _skip_space(self.text, self.position + len(punctuation)).end()
        return True

    def expect(self, punctuation: str) -> None:
        if not self.accept(punctuation):
            self.expected(f"'{punctuation}'")

    def match(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        found = pattern.match(self.text, self.position)
        if found:
            self.position = found.end()
        return found

    def require(self, pattern: re.Pattern[str], what: str) -> re.Match[str]:
        return self.match(pattern) or self.expected(what)

    def peek_word(self) -> str:
        found = WORD.match(self.text, self.position)
        return found[1] if found else ""

    def accept_word(self, word: str) -> bool:
        return self.at(word) and self.peek_word() == word and self.accept(word)

    def expect_word(self, word: str) -> None:
        if not self.accept_word(word):
            self.expected(f"'{word}'")

    def decimal(self, *, signed: bool = False) -> int:
        """A number that fits 64 bits with a sign."""
        sign = -1 if signed and self.accept("-") else 1
        found = self.require(_DECIMAL, "a number")
        if len(found[1]) > 19 or not -(1 << 63) <= sign * int(found[1]) < 1 << 63:
            self.fail("this number is too large", found.start())
        return sign * int(found[1])

    def string(self) -> str | bytes:
        """A string literal, as bytes unless it is plain ASCII."""
        start = self.position
        literal = self.require(_STRING, "a string")[1]
        if literal.isascii() and "\\" not in literal:
            return literal[1:-1]
        with self.blaming(start):
            return string_bytes(literal)

    def quoted_name(self) -> str:
        start = self.position
        value = self.string()
        try:
            return value if isinstance(value, str) else value.decode()
        except UnicodeDecodeError:
            self.fail("a name must be valid UTF-8", start)

    def name(self, what: str) -> str:
        return self.quoted_name() if self.at('"') else self.require(WORD, what)[1]

    def symbol(self) -> str:
        if not self.accept("@"):
            self.expected("a symbol such as @main")
        return self.name("a symbol name")

    def items(self, opening: str, item: Callable[[], T], closing: str) -> list[T]:
        """A list in brackets, with commas."""
        self.expect(opening)
        if self.accept(closing):
            return []
        self.descend()
        found = [item()]
        while self.accept(","):
            found.append(item())
        self.ascend()
        if not self.accept(closing):
            self.expected(f"',' or '{closing}'")
        return found

    def remembered(self, extent: re.Pattern[str], known: dict[str, T], parse: Callable[[], T]) -> T:
        """`parse()`, unless the same text was read before. Graphs repeat themselves a great deal.

        `extent` only guesses where the text ends. A wrong guess is not remembered.
        """
        start = self.position
        guess = extent.match(self.text, start, start + _MAX_REMEMBERED)
        if guess is None:
            return parse()
        end = _skip_space(self.text, guess.end()).end()
        value = known.get(guess[0])
        if value is not None:
            self.position = end
            return value
        value = parse()
        if self.position == end:
            known[guess[0]] = value
        return value

    def descend(self, levels: int = 1) -> None:
        self.depth += levels
        self.deepest = max(self.deepest, self.depth)
        if self.depth > MAX_DEPTH:
            self.fail(f"nested more than {MAX_DEPTH} levels deep")

    def ascend(self, levels: int = 1) -> None:
        self.depth -= levels

    def line_and_column(self, position: int) -> tuple[int, int]:
        """Counts on from the last call, so ask in the order of the text."""
        if position < self._counted:
            self._counted, self._line_start, self._line = 0, 0, 1
        if breaks := self.text.count("\n", self._counted, position):
            self._line += breaks
            self._line_start = self.text.rfind("\n", self._counted, position) + 1
        self._counted = position
        return self._line, position - self._line_start + 1

    def fail(self, cause: str, position: int | None = None, *, hint: str | None = None) -> NoReturn:
        position = self.position if position is None else position
        if position >= len(self.text):
            position = len(self.text.rstrip())
        place = Place(self.filename, *self.line_and_column(position))
        raise TranslateError(cause, place, hint=hint) from None

    def expected(self, what: str) -> NoReturn:
        found = _NEXT_TOKEN.match(self.text, self.position)
        if found is None:
            self.fail(f"expected {what}, but the text ends here")
        if found[0] != '"':
            self.fail(f"expected {what}, but found '{found[0]}'")
        if _STRING.match(self.text, self.position):
            self.fail(f"expected {what}, but found a string")
        self.fail("this string is not closed on its line")

    @contextmanager
    def blaming(self, position: int) -> Iterator[None]:
        """Report a ValueError as an error at `position`."""
        try:
            yield
        except ValueError as error:
            self.fail(str(error), position)
