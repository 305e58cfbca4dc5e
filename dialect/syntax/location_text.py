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
    return _spell(location, inline_location)


class LocationAliases:
    """An alias for each distinct location, numbered by depth and then by first use."""

    def __init__(self, root: Operation) -> None:
        self._keys: dict[int, str] = {}
        self._found: dict[str, tuple[int, Attribute]] = {}
        self._early: set[str] = set()
        for op in root.walk():
            self._visit(op.location)
            for region in op.regions:
                for block in region.blocks:
                    for argument in block.args:
                        if not self._visit(argument.location):
                            self._early.add(self._keys[id(argument.location)])
        ordered = sorted(self._found, key=lambda key: self._found[key][0])
        self._aliases = {key: f"#loc{index or ''}" for index, key in enumerate(ordered)}

    def _visit(self, location: Attribute) -> int:
        key = self._keys.get(id(location))
        if key is None:
            key = self._keys[id(location)] = inline_location(location)
            depth = max((self._visit(part) + 1 for part in _shown_parts(location)), default=0)
            self._found.setdefault(key, (depth, location))
        return self._found[key][0]

    def alias(self, location: Attribute) -> str:
        return self._aliases[self._keys[id(location)]]

    def definitions(self, *, early: bool) -> list[str]:
        """The lines that go before the module, or those that go after it."""
        return [
            f"{alias} = loc({_spell(self._found[key][1], self.alias)})\n"
            for key, alias in self._aliases.items()
            if (key in self._early) == early
        ]
