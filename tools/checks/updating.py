"""Replace the check lines in the text of a test."""

import re
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from tf_translate.dialect.support.diagnostics import Place, TranslateError
from tf_translate.tools.checks.blocks import Check, blocks_for
from tf_translate.tools.checks.patterns import DIRECTIVE_SUFFIX, PatternWriter
from tf_translate.tools.checks.recorder import Call

_RUN_LINE = re.compile(r"^\ufeff?[ \t]*(//|#|)[ \t]*RUN:", re.MULTILINE)
_EXPECTATION_AHEAD = re.compile(r"\s*//\s*expected-\S+?\s*@(\+|below)")


def with_new_checks(text: str, test: Path, calls: Sequence[Call]) -> str:
    """Only the lines with the prefixes of these calls are replaced."""
    run_line = _RUN_LINE.search(text)
    comment = run_line[1] if run_line else "//"
    prefixes = {prefix for call in calls for prefix in call.prefixes}
    lines = list(_without_checks(text.removesuffix("\n").split("\n"), prefixes))
    wanted = [blocks_for(call.text, lines, PatternWriter(test, prefixes)) for call in calls]
    for anchor in sorted({anchor for blocks in wanted for anchor in blocks}, reverse=True):
        indent = re.split(r"\S", lines[anchor])[0] if anchor < len(lines) else ""
        leader = f"{indent}{comment} " if comment else indent
        block = [
            leader + f"{prefix}{suffix}:".ljust(len(f"{prefix}-LABEL: ")) + pattern
            for prefix, checks in _share(calls, [b.get(anchor, []) for b in wanted], test)
            for suffix, pattern in checks
        ]
        # `expected-error @+1` must stay next to its line.
        while anchor and _EXPECTATION_AHEAD.match(lines[anchor - 1]):
            anchor -= 1
        lines[anchor:anchor] = block
    return "\n".join(lines) + "\n"


def _without_checks(lines: Sequence[str], prefixes: Collection[str]) -> Iterator[str]:
    directive = rf"\s*(?:{'|'.join(map(re.escape, prefixes))}){DIRECTIVE_SUFFIX}:"
    whole_line = re.compile(rf"\s*(?://|#)?{directive}")
    after_code = re.compile(rf'((?:[^"]|"(?:[^"\\]|\\.)*+")*?\S)\s+(?://|#){directive}')
    for line in lines:
        if not whole_line.match(line):
            code = after_code.match(line)
            yield code[1] if code else line


def _share(
    calls: Sequence[Call], blocks: Sequence[list[Check]], test: Path
) -> Iterator[tuple[str, list[Check]]]:
    """Give each call its block under one prefix. Calls that agree use one that they share."""
    users: dict[str, set[int]] = {}
    for index, call in enumerate(calls):
        for prefix in call.prefixes:
            users.setdefault(prefix, set()).add(index)
    unserved = {index for index, block in enumerate(blocks) if block}
    for prefix, indices in sorted(users.items(), key=lambda item: -len(item[1])):
        block = blocks[min(indices)]
        if indices <= unserved and all(blocks[index] == block for index in indices):
            unserved -= indices
            yield prefix, block
    if unserved:
        prefix = calls[min(unserved)].prefixes[0]
        raise TranslateError(
            f"RUN lines that share the prefix {prefix} print different text",
            Place(str(test)),
            hint="give each a prefix of its own, as in --check-prefixes=CHECK,FOLDED",
        )
