"""The text of --help: the flags in their groups, each group with its examples."""

import re
import textwrap
from collections.abc import Sequence

from tf_translate.tools.flags import GENERAL, Flag

_WIDTH = 100
_MARGIN = " " * 34


def help_text(usage: str, flags: Sequence[Flag], examples: Sequence[str]) -> str:
    """An example that ends in a backslash goes on in the next."""
    entries: dict[str, list[str]] = {}
    for flag in flags:
        entries.setdefault(flag.group, []).append(_entry(flag))
    shown = _examples_by_group(flags, examples)
    groups = ("\n".join([f"{g}:", *lines, *shown.get(g, ())]) for g, lines in entries.items())
    return "\n\n".join([usage, *groups])


def _entry(flag: Flag) -> str:
    head = f"  -{flag.name}" + (f"={flag.value}" if flag.value else "")
    aliases = f" Also {', '.join(f'-{name}' for name in flag.aliases)}." if flag.aliases else ""
    lines = textwrap.wrap(flag.help + aliases, _WIDTH - len(_MARGIN), break_on_hyphens=False)
    body = "\n".join(_MARGIN + line for line in lines)
    return head + body[len(head) :] if len(head) < len(_MARGIN) - 1 else f"{head}\n{body}"


def _examples_by_group(flags: Sequence[Flag], examples: Sequence[str]) -> dict[str, list[str]]:
    """Of the groups whose flags an example uses, it goes to the one with the fewest so far."""
    group_of = {name: flag.group for flag in flags for name in (flag.name, *flag.aliases)}
    shown: dict[str, list[str]] = {group: [] for group in group_of.values()}
    for example in re.split(r"(?<!\\)\n", "\n".join(examples)):
        used = (group_of.get(name, GENERAL) for name in re.findall(r"\s--?([\w-]+)", example))
        specific = [group for group in used if group != GENERAL] or [GENERAL]
        group = min(specific, key=lambda group: len(shown[group]))
        shown[group].append("  $ " + example.replace("\n", "\n    "))
    return shown
