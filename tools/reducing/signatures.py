"""Add and drop the arguments and results of functions, with all that has to agree with them."""

from collections.abc import Collection, Iterable, Sequence
from typing import TypeVar

from xdsl.dialects.func import FuncOp
from xdsl.ir import Attribute, Operation, OpResult, SSAValue

from tf_translate.dialect.analysis.graph_view import CONTAINERS, graphs_of, inner_value, unwrapped
from tf_translate.dialect.ir import functions
from tf_translate.dialect.ir.conventions import INPUT_SHAPES
from tf_translate.dialect.ir.editing import erase_ops, update_signature
from tf_translate.dialect.ir.locations import node_name
from tf_translate.dialect.ir.tf_executor import FetchOp, IslandOp, is_control
from tf_translate.dialect.ir.tf_saved_model import (
    argument_attrs,
    result_attrs,
    set_argument_attrs,
    set_result_attrs,
)
from tf_translate.dialect.ir.xdsl_compat import replace_values
from tf_translate.dialect.support.names import NameSupply

Item = TypeVar("Item")

_RECORDS_OF_THE_SIGNATURE = (
    functions.INPUT_NAMES,
    functions.OUTPUT_NAMES,
    functions.CONTROL_OUTPUT_NAMES,
    f"tf.{INPUT_SHAPES}",
)


def _without(items: Iterable[Item], dropped: Collection[int]) -> list[Item]:
    return [item for index, item in enumerate(items) if index not in dropped]


def returning_op(function: FuncOp) -> Operation:
    last = function.body.block.last_op
    assert last is not None
    return last


def add_arguments(function: FuncOp, values: Sequence[OpResult]) -> list[SSAValue]:
    """New arguments, with the types and node names of these values."""
    block = function.body.block
    added: list[SSAValue] = [block.insert_arg(value.type, len(block.args)) for value in values]
    if names := functions.entry_names(function):
        supply = NameSupply(names.inputs)
        _edit_names(function, "inputs", added=[supply.fresh(_name(v, "_")) for v in values])
    _update_type(function)
    return added


def add_results(function: FuncOp, values: Sequence[OpResult]) -> None:
    """Return these values too. Those in a graph or an island are passed out of it first."""
    names = [_name(value, ":") for value in values]
    by_owner: dict[Operation | None, list[int]] = {}
    for index, value in enumerate(values):
        by_owner.setdefault(value.op.parent_op(), []).append(index)
    for owner, indices in by_owner.items():
        passed: Sequence[SSAValue] = [values[index] for index in indices]
        while isinstance(owner, CONTAINERS):
            terminator, count = owner.terminator, len(owner.data_results)
            terminator.operands = [*terminator.data_operands, *passed, *terminator.control_operands]
            rebuilt = _rebuild(owner, (), [value.type for value in passed])
            passed, owner = rebuilt.results[count : count + len(passed)], rebuilt.parent_op()
        if owner is function:
            returning_op(function).operands = [*returning_op(function).operands, *passed]
            _edit_names(function, "outputs", added=[names[index] for index in indices])
    _update_type(function)


def drop_arguments(function: FuncOp, dropped: Collection[int]) -> None:
    """They must be unused."""
    attrs = _without(argument_attrs(function), dropped)
    for index in sorted(dropped, reverse=True):
        function.body.block.erase_arg(function.args[index])
    set_argument_attrs(function, attrs)
    _edit_names(function, "inputs", dropped=dropped)
    _update_type(function)


def drop_results(function: FuncOp, dropped: Collection[int]) -> None:
    set_result_attrs(function, _without(result_attrs(function), dropped))
    drop_operands(returning_op(function), dropped)
    for graph in graphs_of(function):
        unused = {result.index for result in graph.results if not result.uses}
        drop_operands(graph.terminator, unused)
        _rebuild(graph, unused)
    _edit_names(function, "outputs", dropped=dropped)
    _update_type(function)


def drop_operands(op: Operation, dropped: Collection[int]) -> None:
    if isinstance(op, FetchOp) and (function := functions.enclosing_function(op)):
        first_target = len(op.data_operands)
        _edit_names(function, "control_outputs", dropped={i - first_target for i in dropped})
    op.operands = _without(op.operands, dropped)


def island_around(op: Operation) -> IslandOp | None:
    """The island that wraps this op and no other."""
    parent = op.parent_op()
    return parent if isinstance(parent, IslandOp) and parent.wrapped is op else None


def outer_results(op: Operation) -> Sequence[OpResult]:
    """The values by which other ops use an op's results."""
    island = island_around(op)
    return island.data_results if island else op.results


def drop_op_results(op: Operation, dropped: Collection[int]) -> None:
    """Their `outer_results` must be unused."""
    if island := island_around(op):
        drop_operands(island.terminator, dropped)
        _rebuild(island, dropped)
    _rebuild(op, dropped)


def _rebuild(op: Operation, dropped: Collection[int], added: Sequence[Attribute] = ()) -> Operation:
    """Replace an op by one with other results. New ones come before a control result."""
    kept = _without(op.results, dropped)
    data = [result for result in kept if not is_control(result)]
    controls = kept[len(data) :]
    new = type(op).create(
        operands=op.operands,
        result_types=[*(value.type for value in data), *added, *(value.type for value in controls)],
        properties=op.properties,
        attributes=op.attributes,
        regions=[op.detach_region(region) for region in op.regions],
    )
    new.location = op.location
    successors = _without(new.results, range(len(data), len(data) + len(added)))
    replace_values(dict(zip(kept, successors, strict=True)))
    assert op.parent is not None
    op.parent.insert_op_before(new, op)
    erase_ops([op])
    return new


def _name(value: OpResult, port_separator: str) -> str:
    inner = inner_value(value)
    source = inner if isinstance(inner, OpResult) else value
    name = node_name(unwrapped(source.op)) or node_name(value.op) or "value"
    return f"{name}{port_separator}{source.index}" if source.index else name


def _edit_names(
    function: FuncOp, field: str, dropped: Collection[int] = (), added: Sequence[str] = ()
) -> None:
    for key in _RECORDS_OF_THE_SIGNATURE:
        function.attributes.pop(key, None)
    if names := functions.entry_names(function):
        edited = [*_without(getattr(names, field), dropped), *added]
        functions.set_entry_names(function, names._replace(**{field: edited}))


def _update_type(function: FuncOp) -> None:
    """New arguments and results get empty attributes."""
    update_signature(function)
    set_argument_attrs(function, argument_attrs(function))
    set_result_attrs(function, result_attrs(function))
