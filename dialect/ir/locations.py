"""Node names live in locations: `loc("name")`, or TensorFlow's `fused["Op:", "name@function"]`."""

from collections.abc import Iterator
from typing import Any

from xdsl.dialects.builtin import CallSiteLoc, FileLineColLoc, FusedLoc, NameLoc, StringAttr
from xdsl.ir import Attribute, Operation

from tf_translate.dialect.ir.functions import MAIN, enclosing_function, original_name
from tf_translate.dialect.ir.xdsl_compat import name_location
from tf_translate.dialect.support.diagnostics import Place, TranslateError


def parts_of(location: Attribute) -> tuple[Attribute, ...]:
    """The locations directly inside another."""
    if type(location) is FusedLoc:
        parts: Any = location.locations
        return tuple(parts.data)
    if type(location) is CallSiteLoc:
        return location.callee, location.caller
    return (location.location,) if type(location) is NameLoc else ()


def qualified_name(node: str, function: str | None) -> str:
    """How a fused location names a node. The text after the last `@` is always the function."""
    return f"{node}@{function or ''}" if function or "@" in node else node


def location_name(location: Attribute) -> str | None:
    """The node name in a location."""
    if type(location) is NameLoc:
        return location.desc.data
    pending = [location]
    while pending:
        part = pending.pop()
        if type(part) is NameLoc:
            name = part.desc.data
            if not name.endswith(":"):
                return name.rpartition("@")[0] if "@" in name else name
        else:
            pending += parts_of(part)[:1] if type(part) is CallSiteLoc else parts_of(part)
    return None


def node_name(op: Operation) -> str | None:
    """The name of the node that an op came from, or None for an op without one."""
    return location_name(op.location)


def node_kind(op: Operation) -> str:
    """The op's name without its dialect, if that is TensorFlow's: `MatMul`, `Switch`."""
    return op.name.removeprefix("tf.").removeprefix("tf_executor.")


def set_node_name(op: Operation, name: str) -> None:
    op.location = name_location(name)


def source_positions(location: Attribute) -> Iterator[tuple[str, int, int]]:
    """Each file, line and column in a location, innermost call first."""
    pending = [location]
    while pending:
        part = pending.pop()
        if type(part) is FileLineColLoc:
            yield part.filename.data, part.line.data, part.column.data
        pending += reversed(parts_of(part))


def remember_position(op: Operation, file: str, line: int, column: int) -> None:
    """Note where an op stood in parsed text, which its location does not say if it is a name."""
    vars(op)["text_position"] = file, line, column


def copy_position(source: Operation, target: Operation) -> None:
    """Have diagnostics about a new op point at the line of the op that it came from."""
    if position := getattr(source, "text_position", None):
        remember_position(target, *position)


def place_of(op: Operation) -> Place:
    position = getattr(op, "text_position", None)
    if position is None and type(op.location) is FileLineColLoc:
        position = next(source_positions(op.location))
    function = enclosing_function(op)
    name = None
    if function is not None and isinstance(function.properties.get("sym_name"), StringAttr):
        name = original_name(function)
    file, line, column = position or (None, None, None)
    if op is function:
        return Place(file, line, column, function=name)
    return Place(file, line, column, node_name(op), node_kind(op), None if name == MAIN else name)


def error_at(op: Operation, cause: str, *, hint: str | None = None) -> TranslateError:
    """An error about an op, with the Python stack that made its node if the graph has it."""
    stack = () if type(op.location) is FileLineColLoc else source_positions(op.location)
    notes = [f"created at {file}:{line}" for file, line, _ in stack]
    return TranslateError(cause, place_of(op), hint=hint, notes=notes)
