"""The one form that errors and warnings take."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import ClassVar, NamedTuple


class Place(NamedTuple):
    """Where a problem is. Parts that do not apply are left out."""

    file: str | None = None
    line: int | None = None
    column: int | None = None
    node: str | None = None
    op: str | None = None
    function: str | None = None


NOWHERE = Place()
TRACEBACK_VARIABLE = "TF_TRANSLATE_TRACEBACK"
_locator: ContextVar[Callable[[Place], Place] | None] = ContextVar("locator", default=None)


class Diagnostic(Exception):
    """Reads `file:line:col: error: node 'x' (Op) in function 'f': cause`."""

    severity: ClassVar[str]

    def __init__(
        self,
        cause: str,
        place: Place = NOWHERE,
        *,
        hint: str | None = None,
        notes: Iterable[str] = (),
    ) -> None:
        super().__init__(cause)
        locate = _locator.get()
        self.cause = cause
        self.place = locate(place) if locate else place
        self.hint = hint
        self.notes = list(notes)

    @property
    def message(self) -> str:
        """The first line, without the position and the severity."""
        place = self.place
        subject = []
        if place.node is not None:
            subject.append(f"node '{place.node}'" + (f" ({place.op})" if place.op else ""))
        elif place.op:
            subject.append(f"op {place.op}")
        if place.function is not None:
            subject.append(f"function '{place.function}'")
        return f"{' in '.join(subject)}: {self.cause}" if subject else self.cause

    def __str__(self) -> str:
        position = ":".join(str(part) for part in self.place[:3] if part is not None)
        lines = [f"{position}{': ' if position else ''}{self.severity}: {self.message}"]
        lines += [f"  {note}" for note in self.notes]
        if self.hint:
            lines.append(f"  hint: {self.hint}")
        return "\n".join(map(printable, lines))


class TranslateError(Diagnostic):
    """The input cannot be translated."""

    severity = "error"


class TranslateWarning(Diagnostic, UserWarning):
    """The input was translated, but something in it deserves a look."""

    severity = "warning"


def warn(cause: str, place: Place = NOWHERE, *, hint: str | None = None) -> None:
    warnings.warn(TranslateWarning(cause, place, hint=hint), stacklevel=2)


@contextmanager
def locating(locate: Callable[[Place], Place]) -> Iterator[None]:
    """Have `locate` add the file and line to each diagnostic made inside the block."""
    token = _locator.set(locate)
    try:
        yield
    finally:
        _locator.reset(token)


def printable(text: str) -> str:
    """Escape control characters, so that a name cannot drive the terminal."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def did_you_mean(name: str, candidates: Iterable[str]) -> str | None:
    """A hint that offers the candidates nearest to a mistyped name."""
    import difflib

    known = list(candidates)
    wanted = name.lower()
    nearest = [c for c in known if wanted in (c.lower(), c.lower().rpartition("/")[2])][:3]
    nearest = nearest or difflib.get_close_matches(name, known)
    return f"did you mean {' or '.join(map(repr, nearest))}?" if nearest else None


def with_hint(cause: str, hint: str | None) -> str:
    """For an exception that has only a message."""
    return f"{cause}; {hint}" if hint else cause


def plural(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def abridged(items: Sequence[str], most: int) -> list[str]:
    """The first items and then `and 7 more`, unless that would stand for just one."""
    if len(items) <= most + 1:
        return list(items)
    return [*items[:most], f"and {len(items) - most:,} more"]
