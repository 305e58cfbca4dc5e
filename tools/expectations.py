"""The comments that tf-opt acts on: `expected-error` and its like, and the marker between parts."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tf_translate.dialect.support.diagnostics import Diagnostic, Place, TranslateError

PART_MARKER = "// -----"
"""With -split-input-file, the line between two parts."""
PART_SEPARATOR = re.compile(rf"{PART_MARKER}[ \t\r]*$", re.MULTILINE)
_MENTION = re.compile(r"//.*?\b(expected-(error|warning|note|remark)\b)")
_EXPECTATION = re.compile(r"(-re)?\s*(?:@([-+]\d{1,9}|above|below|unknown))?\s*\{\{(.*)\}\}\s*")


class Expectation(NamedTuple):
    comment: Place
    severity: str
    line: int | None
    """None for a diagnostic without a position."""
    text: str
    pattern: re.Pattern[str]

    def is_met_by(self, diagnostic: Diagnostic) -> bool:
        place = diagnostic.place
        line = place.line if place.file == self.comment.file else None
        is_same_kind = (diagnostic.severity, line) == (self.severity, self.line)
        return is_same_kind and bool(self.pattern.search(diagnostic.message))


def read_expectations(text: str, filename: str) -> Iterator[Expectation]:
    lines = text.split("\n")
    mentions = {
        number: found
        for number, line in enumerate(lines, 1)
        if "expected-" in line and (found := _MENTION.search(line))
    }
    for number, mention in mentions.items():
        place = Place(filename, number, mention.start(1) + 1)
        rest = _EXPECTATION.fullmatch(lines[number - 1], mention.end())
        if rest is None:
            raise TranslateError(f"this should read {mention[1]} @+1 {{{{text}}}}", place)
        is_regex, where, wanted = rest.groups()
        line: int | None = number
        if where in ("above", "below"):
            while line in mentions:  # Several comments may be about the same line.
                line += 1 if where == "below" else -1
        elif where:
            line = None if where == "unknown" else number + int(where)
        yield Expectation(place, mention[2], line, wanted, _pattern(wanted, bool(is_regex), place))


def _pattern(text: str, is_regex: bool, place: Place) -> re.Pattern[str]:
    parts = re.split(r"\{\{(.*?)\}\}", text) if is_regex else [text]
    parts[::2] = map(re.escape, parts[::2])  # Plain text and regular expressions alternate.
    parts[1::2] = (f"(?:{part})" for part in parts[1::2])
    try:
        return re.compile("".join(parts))
    except re.error as error:
        raise TranslateError(f"this is not a regular expression: {error.msg}", place) from None


def mismatches(
    expectations: Sequence[Expectation], diagnostics: Sequence[Diagnostic]
) -> Iterator[TranslateError]:
    """An error for each diagnostic that was not expected, and for each one that did not come."""
    for found in diagnostics:
        if not any(expected.is_met_by(found) for expected in expectations):
            cause = f"unexpected {found.severity}: {found.message}"
            yield TranslateError(cause, Place(*found.place[:3]), hint=found.hint, notes=found.notes)
    for expected in expectations:
        if not any(map(expected.is_met_by, diagnostics)):
            cause = f'expected {expected.severity} "{expected.text}" was not produced'
            yield TranslateError(cause, expected.comment)
