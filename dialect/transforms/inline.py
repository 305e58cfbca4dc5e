"""tf-inline: takes any form, and keeps it. A callee must be free of TF1 control flow."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from xdsl.context import Context
from xdsl.dialects.builtin import ArrayAttr, ModuleOp, StringAttr
from xdsl.dialects.func import FuncOp
from xdsl.ir import Attribute, Operation, OpResult, SSAValue
from xdsl.passes import ModulePass
from xdsl.traits import ConstantLike

from tf_translate.dialect.analysis.call_graph import CallGraph
from tf_translate.dialect.analysis.graph_view import (
    GraphView,
    captured_values,
    graphs_of,
    tf1_control_flow_in,
    values_used,
)
from tf_translate.dialect.analysis.ordering import Ordering
from tf_translate.dialect.analysis.pruning import idle_nodes
from tf_translate.dialect.ir.attributes import python_value
from tf_translate.dialect.ir.conventions import COLOCATION
from tf_translate.dialect.ir.editing import (
    copy_op,
    derived_location,
    erase_ops,
    identity,
    is_ref,
    pin_shared_name,
    retype_results,
)
from tf_translate.dialect.ir.functions import ARGUMENT_CONTROLS, nested_ops, original_name
from tf_translate.dialect.ir.locations import node_name, set_node_name
from tf_translate.dialect.ir.tensors import find_spec, shape_admits
from tf_translate.dialect.ir.tf import TFOp
from tf_translate.dialect.ir.tf_executor import IslandOp
from tf_translate.dialect.ir.traits import CallKind, CallLike, trait_of
from tf_translate.dialect.ir.xdsl_compat import UNKNOWN_LOCATION, replace_values, set_type
from tf_translate.dialect.support.names import NameSupply
from tf_translate.dialect.transforms.executor_break_up_islands import break_up
from tf_translate.dialect.transforms.remove_unused_functions import remove_functions


@dataclass(frozen=True)
class InlinePass(ModulePass):
    """Replace calls by the ops of their callees, unless those are recursive or `_noinline`."""

    name = "tf-inline"

    def apply(self, ctx: Context, op: ModuleOp) -> None:
        calls = CallGraph(op)
        inliner = _Inliner(calls, Ordering(op))
        differentiated = calls.differentiated()  # A call there may have its own gradient.
        unreached = set(calls.functions)
        # From the callers down, so that a long chain of calls is copied once, not at every link.
        for name in calls.reachable([*calls.entry_points(), *sorted(calls.unused() & unreached)]):
            unreached.discard(name)
            if name in calls.functions and name not in differentiated:
                inliner.inline_into(calls.functions[name])
        remove_functions(op, unreached)


class _Callee(NamedTuple):
    function: FuncOp
    view: GraphView
    ops: list[Operation]
    """Those that run, in order."""


@dataclass
class _Expansion:
    """A call that is being replaced."""

    call: Operation
    callee: _Callee
    remaining: Iterator[Operation]
    copies: dict[SSAValue, SSAValue]
    """What stands in the caller for each value of the callee so far."""
    scope: str
    device: Attribute | None

    def values(self, originals: Sequence[SSAValue]) -> list[SSAValue]:
        return [self.copies[self.callee.view.value(value)] for value in originals]


class _Inliner:
    def __init__(self, calls: CallGraph, ordering: Ordering) -> None:
        self._calls, self._ordering = calls, ordering
        self._recursive = calls.recursive()
        self._callees: dict[FuncOp, _Callee | None] = {}

    def inline_into(self, function: FuncOp) -> None:
        """Replace the calls in a function, and the calls in what replaces them."""
        ops = list(nested_ops(function))
        calls = [(op, callee) for op in ops if (callee := self._callee(op))]
        if not calls:
            return
        names = NameSupply({name for op in ops if (name := node_name(op))})
        replaced: dict[SSAValue, SSAValue] = {}
        for call, callee in calls:
            operands = [replaced.get(value, value) for value in call.operands]
            copies, results = self._expand(call, callee, operands, names)
            if isinstance(call.parent_op(), IslandOp):
                copies += _keep_waiting(operands, copies, results)
            assert call.parent is not None
            call.parent.insert_ops_before(copies, call)
            replaced.update(zip(call.results, results, strict=True))
        erase_ops(call for call, _ in calls)
        replace_values(replaced)
        retype_results(function)
        if graphs_of(function):
            break_up(function, self._ordering)
        self._callees.pop(function, None)

    def _callee(self, op: Operation) -> _Callee | None:
        """What an op calls, if it is a call that may be inlined."""
        call = trait_of(op, CallLike)
        if call is None or call.kind is not CallKind.CALL or _is_marked(op, "_noinline"):
            return None
        functions = self._calls.callees(op)
        if functions is None or _is_marked(op, "f._noinline"):
            return None
        if functions[0] not in self._callees:
            self._callees[functions[0]] = self._read(functions[0])
        callee = self._callees[functions[0]]
        if callee is None or len(op.operands) != len(callee.function.args):
            return None
        return callee if len(op.results) == len(callee.view.results) else None

    def _read(self, function: FuncOp) -> _Callee | None:
        if (
            function.sym_name.data in self._recursive
            or len(function.body.blocks) != 1
            or _is_marked(function, "tf._noinline")
        ):
            return None
        graphs = graphs_of(function)
        if any(map(tf1_control_flow_in, graphs)):
            return None
        effects = self._ordering.effects
        islands = (island for graph in graphs for island in idle_nodes(function, graph, effects))
        idle = {op for island in islands for op in nested_ops(island)}
        view = GraphView(function)
        return _Callee(function, view, [op for op in view.nodes if op not in idle])

    def _expand(
        self, call: Operation, callee: _Callee, operands: list[SSAValue], names: NameSupply
    ) -> tuple[list[Operation], list[SSAValue]]:
        """The ops that replace a call, and the values that replace its results."""
        copies: list[Operation] = []
        stack = [_begin(call, callee, operands, None, copies)]
        while True:
            current = stack[-1]
            for op in current.remaining:
                if inner := self._callee(op):
                    stack.append(_begin(op, inner, current.values(op.operands), current, copies))
                    break
                copies.append(_copy(op, current, names))
            else:
                stack.pop()
                results = current.values(current.callee.view.results)
                for result, declared in zip(results, current.call.results, strict=True):
                    _keep_known_shape(result, declared)
                if not stack:
                    return copies, results
                stack[-1].copies.update(zip(current.call.results, results, strict=True))


def _is_marked(op: Operation, name: str) -> bool:
    return name in op.attributes and bool(python_value(op.attributes[name]))


def _keep_waiting(
    operands: list[SSAValue], copies: list[Operation], results: list[SSAValue]
) -> list[Operation]:
    """Ops that use the operands which the callee ignores.

    In a graph such an edge still makes its source run, orders the call, and can make it dead.
    """
    used = {*results, *(value for op in copies for value in values_used(op))}
    return [identity(v, UNKNOWN_LOCATION) for v in dict.fromkeys(operands) if v not in used]


def _begin(
    call: Operation,
    callee: _Callee,
    operands: list[SSAValue],
    outer: _Expansion | None,
    copies: list[Operation],
) -> _Expansion:
    arguments: dict[SSAValue, SSAValue] = {}
    for argument, value in zip(callee.function.args, operands, strict=True):
        if is_ref(value.type) and not is_ref(argument.type):
            copies.append(identity(value, derived_location(call, "read")))
            value = copies[-1].results[0]
        arguments[argument] = value
    scope = (outer.scope if outer else "") + (node_name(call) or original_name(callee.function))
    device = _device(call) or (outer.device if outer else None)
    return _Expansion(call, callee, iter(callee.ops), arguments, f"{scope}/", device)


def _device(op: Operation) -> Attribute | None:
    device = op.get_attr_or_prop("device")
    return device if isinstance(device, StringAttr) and device.data else None


def _copy(op: Operation, expansion: _Expansion, names: NameSupply) -> Operation:
    if op.regions:
        outer = [*op.operands, *captured_values(op)]
        copy = op.clone(dict(zip(outer, expansion.values(outer), strict=True)))
    else:
        copy = copy_op(op, expansion.values(op.operands))
    expansion.copies.update(zip(op.results, copy.results, strict=True))
    copy.attributes.pop(ARGUMENT_CONTROLS, None)
    pin_shared_name(copy)
    if name := node_name(op):
        set_node_name(copy, names.fresh(expansion.scope + name))
    if expansion.device and isinstance(op, TFOp) and _device(op) is None:
        copy.attributes["device"] = expansion.device
    if isinstance(groups := op.attributes.get("_class"), ArrayAttr):
        copy.attributes["_class"] = ArrayAttr(_rescoped(g, expansion.scope) for g in groups.data)
    return copy


def _rescoped(group: Attribute, scope: str) -> Attribute:
    if isinstance(group, StringAttr) and group.data.startswith(COLOCATION):
        return StringAttr(COLOCATION + scope + group.data.removeprefix(COLOCATION))
    return group


def _keep_known_shape(result: SSAValue, declared: SSAValue) -> None:
    """A call often knows more of a result than its callee, which serves other calls too."""
    if not isinstance(result, OpResult) or result.op.parent or trait_of(result.op, ConstantLike):
        return  # It is a value of the caller, or its type is exact already.
    have, known = find_spec(result.type), find_spec(declared.type)
    if (
        have is not None
        and known is not None
        and have.dtype is known.dtype
        and have.subtypes in ((), known.subtypes)
        and shape_admits(have.shape, known.shape)
    ):
        set_type(result, declared.type)
