"""Locations as text: inline, or through `#loc` aliases as MLIR numbers them."""

from collections.abc import Callable

from xdsl.dialects.builtin import (
    CallSiteLoc,
    FileLineColLoc,
    FusedLoc,
    NameLoc,
    NoneAttr,
    UnknownLoc,
)
from xdsl.ir import Attribute, Operation

from tf_translate.dialect.ir.locations import parts_of
from tf_translate.dialect.ir.strings import quoted


def _shown_parts(location: Attribute) -> list[Attribute]:
    is_name = type(location) is NameLoc
    hidden = (NoneAttr, UnknownLoc) if is_name else ()
    return [part for part in parts_of(location) if type(part) not in hidden]


def _spell(location: Attribute, spell_part: Callable[[Attribute], str]) -> str:
    if type(location) is NameLoc:
        name, child = quoted(location.desc.data), location.location
        return name if type(child) in (NoneAttr, UnknownLoc) else f"{name}({spell_part(child)})"
    if type(location) is FusedLoc:
        metadata = "" if type(location.metadata) is NoneAttr else f"<{location.metadata}>"
        return f"fused{metadata}[{', '.join(map(spell_part, parts_of(location)))}]"
    if type(location) is CallSiteLoc:
        return f"callsite({spell_part(location.callee)} at {spell_part(location.caller)})"
    if type(location) is FileLineColLoc:
        return f"{quoted(location.filename.data)}:{location.line.data}:{location.column.data}"
    return "unknown"


def inline_location(location: Attribute) -> str:
    """The text inside `loc(...)`."""
    callees = []  # A stack trace is a long chain, so it is spelled without recursion.
    while type(location) is CallSiteLoc:
        callees.append(f"callsite({inline_location(location.callee)} at ")
        location = location.caller
    return f"{''.join(callees)}{_spell(location, inline_location)}{')' * len(callees)}"


class LocationAliases:
    """An alias for each distinct location, numbered by depth and then by first use."""

    def __init__(self, root: Operation) -> None:
        self._found: list[tuple[int, Attribute]] = []
        """Each distinct location with its depth. Its place in this list is its number."""
        self._numbers: dict[int, int] = {}  # By id, since hashing a location recurses.
        self._by_key: dict[str, int] = {}
        self._early: set[int] = set()
        for op in root.walk():
            self._visit(op.location)
            for region in op.regions:
                for block in region.blocks:
                    for argument in block.args:
                        if not self._visit(argument.location):
                            self._early.add(self._numbers[id(argument.location)])
        ordered = sorted(range(len(self._found)), key=lambda number: self._found[number][0])
        self._aliases = {number: f"#loc{index or ''}" for index, number in enumerate(ordered)}

    def _visit(self, root: Attribute) -> int:
        """Find a location and its parts, the parts first. Returns its depth."""
        pending = [root]
        while pending:
            location = pending[-1]
            parts = _shown_parts(location)
            if unseen := [part for part in parts if id(part) not in self._numbers]:
                pending += reversed(unseen)
                continue
            key = _spell(pending.pop(), lambda part: str(self._numbers[id(part)]))
            number = self._numbers[id(location)] = self._by_key.setdefault(key, len(self._found))
            if number == len(self._found):
                depths = (self._found[self._numbers[id(part)]][0] + 1 for part in parts)
                self._found.append((max(depths, default=0), location))
        return self._found[self._numbers[id(root)]][0]

    def alias(self, location: Attribute) -> str:
        return self._aliases[self._numbers[id(location)]]

    def definitions(self, *, early: bool) -> list[str]:
        """The lines that go before the module, or those that go after it."""
        return [
            f"{alias} = loc({_spell(self._found[number][1], self.alias)})\n"
            for number, alias in self._aliases.items()
            if (number in self._early) == early
        ]
