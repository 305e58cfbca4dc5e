"""Where the fields of a text proto are. Needs no schema and bears with any mistake."""

import codecs
import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cache, cached_property
from typing import NamedTuple

_TOKEN = re.compile(
    rb"""([A-Za-z_]\w*)(?=\s*(?:\#[^\n]*\n\s*)?[:{<\[])|([{<])|([}>])|(["'])|\#[^\n]*|[\w.]+"""
)
_NAME, _OPEN, _CLOSE, _QUOTE = 1, 2, 3, 4
_BACKSLASH = ord("\\")


@cache
def block_rest_pattern(filling: bytes) -> re.Pattern[bytes]:
    """Matches from past a `{` to past its `}`, with `filling` between the braces inside."""
    depth = 7
    return re.compile(
        (filling + rb"(?:\{") * depth + filling + (rb"\}" + filling + rb")*") * depth + rb"\}"
    )


_PLAIN_FILLING = rb"""[^{}<>"'#]*+(?:"[^"\\\n]*+"[^{}<>"'#]*+)*"""


class Field(NamedTuple):
    parents: list[bytes]
    """The names of the blocks around it, outermost first. Valid until the next field."""
    name: bytes
    offset: int
    """Where its name is; for the later items of a list, where the item is."""
    string: slice | None = None
    """The inside of its value, if that is a string."""
    is_block: bool = False


def string_end(text: bytes, start: int) -> int:
    """The offset of the quote that closes the one before `start`, or -1 if its line has none."""
    quote = text[start - 1]
    end = text.find(quote, start)
    while end > 0 and text[end - 1] == _BACKSLASH:
        before = end - 2
        while text[before] == _BACKSLASH:
            before -= 1
        if (end - before) % 2:
            break
        end = text.find(quote, end + 1)
    return end if end < 0 or text.find(b"\n", start, end) < 0 else -1


def fields(text: bytes, *, skipped: bytes | None = None) -> Iterator[Field]:
    """Every field, in order. The insides of blocks named `skipped` may be left out, for speed."""
    parents: list[bytes] = []
    name, offset, position = b"", -1, 0
    while token := _TOKEN.search(text, position):
        position, kind = token.end(), token.lastindex
        if kind == _OPEN:
            yield Field(parents, name, token.start() if offset < 0 else offset, None, True)
            plain = block_rest_pattern(_PLAIN_FILLING) if name == skipped else None
            if plain and (rest := plain.match(text, position, position + 2048)):
                position = rest.end()
            else:
                parents.append(name)
        elif kind == _QUOTE:
            end = string_end(text, position)
            if end < 0:  # The string is not closed, so it takes the rest of its line.
                newline = text.find(b"\n", position)
                end = len(text) if newline < 0 else newline
            if offset >= 0:
                yield Field(parents, name, offset, slice(position, end))
            position = end + 1
        elif kind is None and token[0].startswith(b"#"):
            continue
        elif offset >= 0:
            yield Field(parents, name, offset)
        offset = -1
        if kind == _NAME:
            name, offset = token[1], token.start()
        elif kind == _CLOSE and parents:
            name = parents.pop()


class Lines:
    """Offsets to lines and columns."""

    def __init__(self, text: bytes) -> None:
        self._text = text

    @cached_property
    def _starts(self) -> list[int]:
        return [0, *(found.end() for found in re.finditer(b"\n", self._text))]

    def position(self, offset: int) -> tuple[int, int]:
        line = bisect_right(self._starts, offset)
        start = self._starts[line - 1]
        # A graph on one line would make counting characters quadratic, so count bytes there.
        if offset - start > 4096:
            return line, offset - start + 1
        return line, len(self._text[start:offset].decode(errors="replace")) + 1


class Definitions:
    """Where each node and function is defined. Reads on only as far as it is asked to."""

    def __init__(self, text: bytes) -> None:
        self._unread = self._scan(text)
        self._offsets: dict[tuple[str | None, str | None], int] = {}

    def find(self, function: str | None, node: str | None) -> int | None:
        """The node's offset, or else that of its function."""
        while (function, node) not in self._offsets and (found := next(self._unread, None)):
            self._offsets.setdefault(found[:2], found[2])
        return self._offsets.get((function, node), self._offsets.get((function, None)))

    @staticmethod
    def _scan(text: bytes) -> Iterator[tuple[str | None, str | None, int]]:
        starts: dict[bytes, int] = {}
        function: str | None = None
        waiting: list[tuple[str, int]] = []  # A signature may come after its function's nodes.
        for parents, name, offset, string, is_block in fields(text, skipped=b"attr"):
            if is_block:
                starts[name] = offset
                if name == b"function":
                    function, waiting = None, []
            elif name == b"name" and string and parents:
                block = parents[-1]
                if block == b"node":
                    yield None, _unescaped(text[string]), starts[block]
                elif block == b"node_def":
                    waiting.append((_unescaped(text[string]), starts[block]))
                elif block == b"signature" and b"function" in starts:
                    function = _unescaped(text[string])
                    yield function, None, starts[b"function"]
                while waiting and function is not None:
                    yield function, *waiting.pop()


def _unescaped(literal: bytes) -> str:
    def replace(escape: re.Match[bytes]) -> bytes:
        if escape[1][0] in b"uU":
            return chr(int(escape[1][1:], 16)).encode(errors="replace")
        return codecs.decode(escape[0], "unicode_escape").encode("latin-1")

    known = (
        rb"""\\([0-3]?[0-7]{1,2}|x[\da-fA-F]{2}|(?:u|U000[\da-fA-F])[\da-fA-F]{4}|[abfnrtv\\'"])"""
    )
    return re.sub(known, replace, literal).decode(errors="replace")
