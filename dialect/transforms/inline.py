"""tf-inline: takes any form, and keeps it. A callee must be free of TF1 control flow."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from xdsl.context import Context
from xdsl.dialects.builtin import ArrayAttr, BoolAttr, ModuleOp, StringAttr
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
from tf_translate.dialect.ir.attributes import python_value, string_attr
from tf_translate.dialect.ir.conventions import COLOCATION
from tf_translate.dialect.ir.editing import (
    cloned,
    copy_op,
    derived_location,
    erase_ops,
    identity,
    is_ref,
    pin_shared_name,
    retype_results,
)
from tf_translate.dialect.ir.functions import (
    ARGUMENT_CONTROLS,
    NEEDED_BY,
    nested_ops,
    original_name,
)
from tf_translate.dialect.ir.locations import error_at, node_name, set_node_name
from tf_translate.dialect.ir.tensors import type_admits
from tf_translate.dialect.ir.tf import TFOp, device_of
from tf_translate.dialect.ir.tf_executor import IslandOp
from tf_translate.dialect.ir.tf_regions import RegionOp
from tf_translate.dialect.ir.traits import CallKind, CallLike, Variable, trait_of
from tf_translate.dialect.ir.xdsl_compat import UNKNOWN_LOCATION, replace_values, set_type
from tf_translate.dialect.support.graph_order import sources_first
from tf_translate.dialect.support.limits import INLINED_OPS, LimitError, fresh_budgets, spend
from tf_translate.dialect.support.names import NameSupply
from tf_translate.dialect.support.reachability import reach
from tf_translate.dialect.transforms.executor_break_up_islands import break_up
from tf_translate.dialect.transforms.remove_unused_functions import remove_functions

_LONGEST_NAME = 400
_DEEPEST_NESTING = 32


@dataclass(frozen=True)
class InlinePass(ModulePass):
    """Replace calls by the ops of their callees, unless those are recursive or `_noinline`."""

    name = "tf-inline"

    force: bool = False
    """Inline in spite of `_noinline`, which `jit_compile` also sets."""

    @fresh_budgets()
    def apply(self, ctx: Context, op: ModuleOp) -> None:
        calls = CallGraph(op)
        if len(calls.functions) == 1 and not calls.unused():  # It could only call itself.
            return
        inliner = _Inliner(calls, Ordering(op), self.force)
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
    device: str

    def values(self, originals: Sequence[SSAValue]) -> list[SSAValue]:
        return [self.copies[self.callee.view.value(value)] for value in originals]


class _Inliner:
    def __init__(self, calls: CallGraph, ordering: Ordering, force: bool) -> None:
        self._calls, self._ordering, self._force = calls, ordering, force
        sharing = _sharing_state(calls)
        for name in sharing:  # Or TensorFlow's own optimizer would make the copies.
            calls.functions[name].attributes["tf._noinline"] = BoolAttr.from_bool(True)
        self._kept = calls.recursive() | sharing
        self._sizes: dict[FuncOp, int] = {}
        self._callees: dict[FuncOp, _Callee | None] = {}

    def inline_into(self, function: FuncOp) -> None:
        """Replace the calls in a function, and the calls in what replaces them."""
        ops = list(nested_ops(function))
        calls = [(op, callee) for op in ops if (callee := self._callee(op)) and not _is_deep(op)]
        if not calls:
            return
        for call, callee in calls:
            self._pay_for(call, callee)
        names = NameSupply({name for op in ops if (name := node_name(op))})
        replaced: dict[SSAValue, SSAValue] = {}
        has_regions = False
        for call, callee in calls:
            operands = [replaced.get(value, value) for value in call.operands]
            copies, results = self._expand(call, callee, operands, names)
            has_regions = has_regions or any(copy.regions for copy in copies)
            if NEEDED_BY in call.attributes:
                for copy in filter(self._ordering.effects.is_ordered, copies):
                    copy.attributes[NEEDED_BY] = call.attributes[NEEDED_BY]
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
        self._sizes.pop(function, None)
        if has_regions:  # The calls inside them were only copied.
            self.inline_into(function)

    def _callee(self, op: Operation) -> _Callee | None:
        """What an op calls, if it is a call that may be inlined."""
        functions = self._calls.callees(op) if _is_call(op) else None
        if functions is None or self._forbids(op, "_noinline", "f._noinline"):
            return None
        if functions[0] not in self._callees:
            self._callees[functions[0]] = self._read(functions[0])
        callee = self._callees[functions[0]]
        if callee is None or len(op.operands) != len(callee.function.args):
            return None
        return callee if len(op.results) == len(callee.view.results) else None

    def _forbids(self, op: Operation, *marks: str) -> bool:
        written = (op.attributes[name] for name in marks if name in op.attributes)
        return not self._force and any(map(python_value, written))

    def _pay_for(self, call: Operation, root: _Callee) -> None:
        """Count the ops that a call expands to, before any is made. A first copy is free."""
        inner: dict[FuncOp, list[FuncOp]] = {}
        first_copies = 0

        def unmeasured(function: FuncOp) -> list[FuncOp]:
            callee = self._callees.get(function)
            if callee is None or function in self._sizes:
                return []
            inner[function] = [found.function for found in map(self._callee, callee.ops) if found]
            return inner[function]

        list(reach([root.function], unmeasured))
        for function in sources_first(inner, inner.__getitem__):
            own = sum(1 for _ in nested_ops(function))
            self._sizes[function] = own + sum(self._sizes[callee] for callee in inner[function])
            first_copies += own
        try:
            spend(INLINED_OPS, self._sizes[root.function] - first_copies)
        except LimitError as error:
            hint = "keep the calls: mark a function `_noinline`, or leave out tf-inline"
            raise error_at(call, str(error), hint=hint) from None

    def _read(self, function: FuncOp) -> _Callee | None:
        if (
            function.sym_name.data in self._kept
            or len(function.body.blocks) != 1
            or self._forbids(function, "tf._noinline")
        ):
            return None
        graphs = graphs_of(function)
        regions = (op for op in nested_ops(function) if isinstance(op, RegionOp))
        if any(map(tf1_control_flow_in, graphs)) or any(map(_is_deep, regions)):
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


def _sharing_state(calls: CallGraph) -> set[str]:
    """The functions whose calls share state that copies would not, such as a random stream."""
    ops = {name: list(nested_ops(function)) for name, function in calls.functions.items()}
    holders = {name for name in ops if any(map(_holds_state, ops[name]))}
    if not holders:
        return holders
    callees = {name: list(calls.named_by(filter(_is_call, ops[name]))) for name in ops}
    called = {callee for names in callees.values() for callee in names}
    repeated = {name for name, count in calls.use_counts().items() if count > 1}
    copied = reach(repeated & called, lambda name: callees.get(name, ()))
    return holders.intersection(copied)


def _holds_state(op: Operation) -> bool:
    """Whether the op's kernel has state of its own: a seeded generator, or an unnamed table."""
    if not isinstance(op, TFOp) or not op.schema.is_stateful:
        return False
    if "shared_name" in op.schema.attr and not trait_of(op, Variable):
        return not (op.attr("shared_name", "") or op.attr("use_node_name_sharing", False))
    return any(op.attr(name, 0) for name in ("seed", "seed2") if name in op.schema.attr)


def _is_call(op: Operation) -> bool:
    call = trait_of(op, CallLike)
    return call is not None and call.kind is CallKind.CALL


def _is_deep(op: Operation) -> bool:
    """IR text nests only so deep, which regions that are inlined into regions must respect."""
    depth = 0
    while (outer := op.parent_op()) is not None:
        op, depth = outer, depth + 1
    return depth > _DEEPEST_NESTING


def _shortened(name: str) -> str:
    """Each level of calls adds to a name, so the middle of a very long one is left out."""
    half = _LONGEST_NAME // 2
    return name if len(name) <= _LONGEST_NAME else f"{name[:half]}...{name[3 - half :]}"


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
    device = device_of(call) or (outer.device if outer else "")
    return _Expansion(call, callee, iter(callee.ops), arguments, _shortened(f"{scope}/"), device)


def _copy(op: Operation, expansion: _Expansion, names: NameSupply) -> Operation:
    if op.regions:
        outer = [*op.operands, *captured_values(op)]
        copy = cloned(op, dict(zip(outer, expansion.values(outer), strict=True)))
    else:
        copy = copy_op(op, expansion.values(op.operands))
    expansion.copies.update(zip(op.results, copy.results, strict=True))
    for key in (ARGUMENT_CONTROLS, NEEDED_BY):  # They name things of the callee.
        copy.attributes.pop(key, None)
    pin_shared_name(copy)
    if name := node_name(op):
        set_node_name(copy, names.fresh(_shortened(expansion.scope + name)))
    if expansion.device and isinstance(op, TFOp) and not device_of(op):
        copy.attributes["device"] = string_attr(expansion.device)
    if isinstance(groups := op.attributes.get("_class"), ArrayAttr):
        copy.attributes["_class"] = ArrayAttr(_rescoped(g, expansion.scope) for g in groups.data)
    return copy


def _rescoped(group: Attribute, scope: str) -> Attribute:
    if isinstance(group, StringAttr) and group.data.startswith(COLOCATION):
        return StringAttr(COLOCATION + _shortened(scope + group.data.removeprefix(COLOCATION)))
    return group


def _keep_known_shape(result: SSAValue, declared: SSAValue) -> None:
    """A call often knows more of a result than its callee, which serves other calls too."""
    if not isinstance(result, OpResult) or result.op.parent or trait_of(result.op, ConstantLike):
        return  # It is a value of the caller, or its type is exact already.
    if type_admits(result.type, declared.type):
        set_type(result, declared.type)
