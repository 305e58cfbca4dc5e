"""Replace calls by copies of the callees' ops."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass

from xdsl.dialects.builtin import ArrayAttr, StringAttr, SymbolRefAttr
from xdsl.dialects.func import FuncOp
from xdsl.ir import Attribute, Operation, OpResult, SSAValue

from tf_translate.dialect.analysis.effects import Effects
from tf_translate.dialect.analysis.graph_view import (
    graphs_of,
    members_of,
    tf1_control_flow_in,
    values_used,
)
from tf_translate.dialect.analysis.pruning import idle_nodes
from tf_translate.dialect.ir.attributes import python_value
from tf_translate.dialect.ir.conventions import COLOCATION
from tf_translate.dialect.ir.editing import (
    copy_op,
    derived_location,
    erase_ops,
    identity,
    pin_shared_name,
    retype_results,
)
from tf_translate.dialect.ir.functions import ARGUMENT_CONTROLS, nested_ops, original_name
from tf_translate.dialect.ir.locations import node_name, set_node_name
from tf_translate.dialect.ir.tensors import find_spec, shape_admits
from tf_translate.dialect.ir.tf_executor import GraphOp, IslandOp, is_control
from tf_translate.dialect.ir.xdsl_compat import (
    UNKNOWN_LOCATION,
    body_of,
    operands_of,
    ops_of,
    replace_values,
    set_type,
    type_of,
)
from tf_translate.dialect.support.names import NameSupply
from tf_translate.dialect.transforms.executor.islands import split_islands

_CALLEE_ATTRIBUTES = {
    "tf.PartitionedCall": "f",
    "tf.StatefulPartitionedCall": "f",
    "tf.LegacyCall": "f",
    "func.call": "callee",
}


@dataclass
class _Body:
    """A function as a straight line. Its ops stay where they are."""

    function: FuncOp
    ops: list[Operation]
    results: Sequence[SSAValue]
    inner: dict[int, SSAValue]
    """For each result of an island or graph, the value that it gives."""


@dataclass
class _Expansion:
    """A call that is being replaced."""

    call: Operation
    body: _Body
    remaining: Iterator[Operation]
    values: dict[int, SSAValue]
    scope: str
    device: Attribute | None

    def value(self, original: SSAValue) -> SSAValue:
        return self.values[id(self.body.inner.get(id(original), original))]


def _forbids_inlining(op: Operation, *names: str) -> bool:
    return any(name in op.attributes and python_value(op.attributes[name]) for name in names)


class Inliner:
    def __init__(
        self, functions: Mapping[str, FuncOp], recursive: Collection[str], effects: Effects
    ) -> None:
        self._functions, self._recursive, self._effects = functions, recursive, effects
        self._bodies: dict[str, _Body | None] = {}

    def inline_into(self, function: FuncOp) -> None:
        """Replace the calls in a function, and the calls in what replaces them."""
        ops = list(nested_ops(function))
        calls = [(op, body) for op in ops if (body := self._callee(op))]
        if not calls:
            return
        names = NameSupply({name for op in ops if (name := node_name(op))})
        replaced: dict[SSAValue, SSAValue] = {}
        for call, body in calls:
            operands = [replaced.get(value, value) for value in operands_of(call)]
            copies, results = self._expand(call, body, operands, names)
            if type(call.parent_op()) is IslandOp:
                copies += _keep_waiting(call, operands, copies, results)
            assert call.parent is not None
            call.parent.insert_ops_before(copies, call)
            replaced.update(zip(call.results, results, strict=True))
        erase_ops(call for call, _ in calls)
        replace_values(replaced)
        retype_results(function)
        for graph in graphs_of(function):
            split_islands(graph, self._effects)
        self._bodies.pop(function.sym_name.data, None)

    def _callee(self, op: Operation) -> _Body | None:
        """The body that an op calls, if it is a call that may be inlined."""
        key = _CALLEE_ATTRIBUTES.get(op.name)
        symbol = key and op.get_attr_or_prop(key)
        if not isinstance(symbol, SymbolRefAttr) or _forbids_inlining(
            op, "_noinline", "f._noinline"
        ):
            return None
        name = symbol.root_reference.data
        if name not in self._bodies:
            function = None if name in self._recursive else self._functions.get(name)
            self._bodies[name] = self._straight_line(function) if function else None
        body = self._bodies[name]
        counts = len(operands_of(op)), len(op.results)
        return body if body and counts == (len(body.function.args), len(body.results)) else None

    def _straight_line(self, function: FuncOp) -> _Body | None:
        if len(function.body.blocks) != 1 or _forbids_inlining(function, "tf._noinline"):
            return None
        *outer, end = ops_of(body_of(function))
        body = _Body(function, [], operands_of(end), {})
        pending = outer[::-1]
        containers: list[GraphOp | IslandOp] = []
        while pending:
            op = pending.pop()
            if type(op) is GraphOp:
                if tf1_control_flow_in(op) is not None:
                    return None
                idle = set(map(id, idle_nodes(function, op, self._effects)))
                pending += (node for node in reversed(members_of(op)) if id(node) not in idle)
            elif type(op) is IslandOp:
                pending += ops_of(op.body)[-2::-1]
            else:
                body.ops.append(op)
                continue
            containers.append(op)
        for container in containers:
            given = (value for value in operands_of(container.terminator) if not is_control(value))
            body.inner.update(zip(map(id, container.results), given, strict=False))
        for key, value in body.inner.items():
            while id(value) in body.inner:
                value = body.inner[key] = body.inner[id(value)]
        return body

    def _expand(
        self, call: Operation, body: _Body, operands: list[SSAValue], names: NameSupply
    ) -> tuple[list[Operation], list[SSAValue]]:
        """The ops that replace a call, and the values that replace its results."""
        copies: list[Operation] = []
        stack = [_begin(call, body, operands, None, copies)]
        while True:
            current = stack[-1]
            for op in current.remaining:
                if callee := self._callee(op):
                    operands = [current.value(value) for value in operands_of(op)]
                    stack.append(_begin(op, callee, operands, current, copies))
                    break
                copies.append(_copy(op, current, names))
            else:
                stack.pop()
                results = [current.value(value) for value in current.body.results]
                for result, declared in zip(results, current.call.results, strict=True):
                    _keep_known_shape(result, declared)
                if not stack:
                    return copies, results
                stack[-1].values.update(zip(map(id, current.call.results), results, strict=True))


def _keep_waiting(
    call: Operation, operands: list[SSAValue], copies: list[Operation], results: list[SSAValue]
) -> list[Operation]:
    """Ops that use the operands which the callee ignores.

    In a graph such an edge still makes its source run, orders the call, and can make it dead.
    """
    used = {id(value) for op in copies for value in values_used(op)} | set(map(id, results))
    ignored = {id(value): value for value in operands if id(value) not in used}
    return [identity(value, UNKNOWN_LOCATION) for value in ignored.values()]


def _begin(
    call: Operation,
    body: _Body,
    operands: list[SSAValue],
    outer: _Expansion | None,
    copies: list[Operation],
) -> _Expansion:
    values = {}
    for argument, value in zip(body.function.args, operands, strict=True):
        given, wanted = find_spec(type_of(value)), find_spec(type_of(argument))
        if given and wanted and given.dtype.is_ref and not wanted.dtype.is_ref:
            copies.append(identity(value, derived_location(call, "read")))
            value = copies[-1].results[0]
        values[id(argument)] = value
    scope = (outer.scope if outer else "") + (node_name(call) or original_name(body.function))
    device = _device(call) or (outer.device if outer else None)
    return _Expansion(call, body, iter(body.ops), values, f"{scope}/", device)


def _device(op: Operation) -> Attribute | None:
    device = op.get_attr_or_prop("device")
    return device if type(device) is StringAttr and device.data else None


def _copy(op: Operation, expansion: _Expansion, names: NameSupply) -> Operation:
    if op.regions:
        inside = {id(inner) for inner in nested_ops(op)}
        captured = {
            value: expansion.value(value)
            for inner in nested_ops(op)
            for value in operands_of(inner)
            if id(expansion.body.inner.get(id(value), value)) in expansion.values
            and id(value.owner) not in inside
        }
        copy = op.clone(captured)
    else:
        copy = copy_op(op, [expansion.value(value) for value in operands_of(op)])
    expansion.values.update(zip(map(id, op.results), copy.results, strict=True))
    copy.attributes.pop(ARGUMENT_CONTROLS, None)
    pin_shared_name(copy)
    if name := node_name(op):
        set_node_name(copy, names.fresh(expansion.scope + name))
    if expansion.device and op.name.startswith("tf.") and _device(op) is None:
        copy.attributes["device"] = expansion.device
    if isinstance(groups := op.attributes.get("_class"), ArrayAttr):
        copy.attributes["_class"] = ArrayAttr(_rescoped(g, expansion.scope) for g in groups.data)
    return copy


def _rescoped(group: Attribute, scope: str) -> Attribute:
    if type(group) is StringAttr and group.data.startswith(COLOCATION):
        return StringAttr(COLOCATION + scope + group.data.removeprefix(COLOCATION))
    return group


def _keep_known_shape(result: SSAValue, declared: SSAValue) -> None:
    """A call often knows more of a result than its callee, which serves other calls too."""
    if type(result) is OpResult and result.op.parent is None and result.op.name != "tf.Const":
        have, known = find_spec(type_of(result)), find_spec(type_of(declared))
        fits = (
            have and known and have.dtype is known.dtype and have.subtypes in ((), known.subtypes)
        )
        if have and known and fits and shape_admits(have.shape, known.shape):
            set_type(result, type_of(declared))
