"""Show the line of IR text that a diagnostic is about."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from tf_translate.dialect.support.diagnostics import Diagnostic, printable

_CONTEXT = 80
"""How many characters are shown on each side of the column. A line may hold all the weights."""


def decoded(text: str | bytes) -> str:
    """IR as a string. Bytes that are not UTF-8 survive, since string literals may hold them."""
    return text if isinstance(text, str) else text.decode("utf-8", "surrogateescape")


def excerpt(text: str, line: int, column: int) -> list[str]:
    """A line, and a caret under one of its columns."""
    earlier_lines = re.compile(rf"(?:.*+\n){{{line - 1}}}+").match(text)
    if earlier_lines is None:
        return []
    start = earlier_lines.end()
    position = start + column - 1
    before = text[max(start, position - _CONTEXT) : position].replace("\t", " ")
    before = printable(before.lstrip() if column <= _CONTEXT + 1 else f"...{before}")
    after = text[position : position + _CONTEXT + 1].partition("\n")[0].rstrip()
    after = f"{after[:_CONTEXT]}..." if len(after) > _CONTEXT else after
    return [before + after, " " * len(before) + "^"]


@contextmanager
def quoting(text: str | bytes, filename: str) -> Iterator[None]:
    """Add the source line to an error that is raised in the block and points into `text`."""
    try:
        yield
    except Diagnostic as error:
        file, line, column = error.place[:3]
        if file == filename and line and column:
            quote = excerpt(decoded(text), line, column)
            if error.notes[: len(quote)] != quote:
                error.notes[:0] = quote
        raise
