"""Split an output into blocks of checks, each with the line of the test that it goes above."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tf_translate.tools.checks.patterns import PatternWriter
from tf_translate.tools.expectations import PART_SEPARATOR

_FUNCTION = re.compile(r'(\s*)(func(?:\.func)? (?:\w+ )?@([\w$.-]+|"(?:[^"\\]|\\.)*")\()(.*)')


class Check(NamedTuple):
    suffix: str
    """What follows the prefix: `-NEXT`, `-LABEL`, or nothing."""
    pattern: str


class _Function(NamedTuple):
    part: int
    name: str
    line: int


def blocks_for(output: str, test: Sequence[str], writer: PatternWriter) -> dict[int, list[Check]]:
    """The checks of an output, by the index of the line in `test` that they go above.

    Those of a function go above the function of the same name. FileCheck takes checks in the order
    of the output, so what is new or out of order joins the block before it in its part, or else
    the next one.
    """
    lines = output.replace("\r\n", "\n").split("\n")
    waiting = list(_functions(test))
    parts_agree = _count_parts(lines) == _count_parts(test)
    blocks: dict[int, list[Check]] = {}
    anchor, part = None, 0
    unplaced: list[Check] = []
    for section in _sections(_without_bare_modules(lines)):
        if PART_SEPARATOR.fullmatch(section[0]):
            anchor, part = None, part + 1
            continue
        if header := _FUNCTION.match(section[0]):
            in_part = (f for f in waiting if f.part == part or not parts_agree)
            if found := next((f for f in in_part if f.name == header[3]), None):
                anchor, waiting = found.line, waiting[waiting.index(found) + 1 :]
        unplaced += _checks(section, writer)
        if anchor is not None:
            blocks.setdefault(anchor, []).extend(unplaced)
            unplaced = []
    if unplaced:
        blocks[len(test)] = unplaced
    if any(line.startswith("module") for line in lines):
        blocks |= _checks_of_absence(test, lines, writer)
    return blocks


def _checks_of_absence(
    test: Sequence[str], output: Sequence[str], writer: PatternWriter
) -> dict[int, list[Check]]:
    """A function that was removed must stay so."""
    kept = {function.name for function in _functions(output)}
    return {
        function.line: [Check("-NOT", writer.pattern(f"@{function.name}("))]
        for function in _functions(test)
        if function.name not in kept
    }


def _count_parts(lines: Sequence[str]) -> int:
    return 1 + sum(1 for line in lines if PART_SEPARATOR.search(line))


def _functions(lines: Sequence[str]) -> Iterator[_Function]:
    part = 0
    for index, line in enumerate(lines):
        if PART_SEPARATOR.search(line):
            part += 1
        elif header := _FUNCTION.match(line):
            yield _Function(part, header[3], index)


def _without_bare_modules(lines: list[str]) -> list[str]:
    """Blank out `module {` and its brace, which say nothing unless the module is empty."""
    kept, is_inside = [], False
    for line, following in zip(lines, [*lines[1:], ""], strict=True):
        opens, closes = line == "module {" and following != "}", is_inside and line == "}"
        is_inside = opens or (is_inside and not closes)
        kept.append("" if opens or closes else line)
    return kept


def _sections(lines: Sequence[str]) -> Iterator[list[str]]:
    """Runs of lines. A function starts one, a blank line ends one, and a separator is one."""
    section: list[str] = []
    for line in (*lines, ""):
        is_separator = PART_SEPARATOR.fullmatch(line)
        if section and (is_separator or not line.strip() or _FUNCTION.match(line)):
            yield section
            section = []
        if is_separator:
            yield [line]
        elif line.strip():
            section.append(line)


def _checks(section: list[str], writer: PatternWriter) -> list[Check]:
    first, *others = section
    if header := _FUNCTION.match(first):
        writer.start_function()
        indent, label, _, signature = header.groups()
        checks = [
            Check("-LABEL", writer.pattern(label)),
            Check("-SAME", f"    {writer.pattern(signature)}"),
        ]
        others = [line.removeprefix(indent) for line in others]
    else:
        checks = [Check("", writer.pattern(first))]
    return checks + [Check("-NEXT", writer.pattern(line.rstrip())) for line in others]
