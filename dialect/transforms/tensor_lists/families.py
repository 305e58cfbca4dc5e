"""Find the values that stand for the same lists, and so must be lowered together."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import FuncOp
from xdsl.ir import Operation, SSAValue

from tf_translate.dialect.analysis.call_graph import CallGraph
from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.ir.tensors import find_spec
from tf_translate.dialect.ir.tf import TFOp
from tf_translate.dialect.ir.traits import (
    PLAIN_CALLS,
    CallKind,
    CallLike,
    ForwardsOperands,
    trait_of,
)
from tf_translate.dialect.support.reachability import components
from tf_translate.dialect.transforms.tensor_lists.rules import LIST_OPS

_LIST_NAMES = {"input_handle", "output_handle", "handle", "flow", "flow_in", "flow_out", "output"}
"""What the signatures of the `LIST_OPS` call a list, or the handle or flow of an array."""


class Family(NamedTuple):
    """Lists that nothing sees but the ops that have rules, and those that only pass them on."""

    values: list[SSAValue]
    ops: list[TFOp]
    """Those of the `LIST_OPS` that make or use the values."""
    carriers: list[TFOp]
    """The Identities, calls, branches and loops that the values go through."""
    calls: CallGraph


def list_operands(op: TFOp) -> list[SSAValue]:
    """A list, or the handle and then the flow of an array. None for an op that creates one."""
    if op.name == "tf.ZerosLike":
        return list(op.operands)
    return [value for name, value in op.named_operands().items() if name in _LIST_NAMES]


def _list_results(op: TFOp) -> list[SSAValue]:
    if op.name == "tf.ZerosLike":
        return list(op.results)
    return [value for name, value in op.named_results().items() if name in _LIST_NAMES]


def find_families(module: ModuleOp) -> Iterator[Family]:
    calls = CallGraph(module)
    functions = [f for f in calls.functions.values() if len(f.body.blocks) == 1]
    ops = [op for function in functions for op in function.body.ops if isinstance(op, TFOp)]
    list_ops = list(filter(_is_list_op, ops))
    if not list_ops:
        return
    links = _Links(calls)
    for op in list_ops:
        links.add_list_op(op)
    for op in ops:
        links.add_carrier(op)
    links.close_functions()
    lists = (value for op in list_ops for value in _list_results(op))
    for values in components(lists, links.neighbours.__getitem__):
        if all(map(links.is_accounted_for, values)):
            users = [use.operation for value in values for use in value.uses]
            touching = dict.fromkeys([*(value.owner for value in values), *users])
            own = [op for op in touching if isinstance(op, TFOp) and op in links.list_ops]
            others = [op for op in touching if isinstance(op, TFOp) and op not in links.list_ops]
            yield Family(values, own, others, calls)


def _is_list_op(op: TFOp) -> bool:
    if op.name in ("tf.ZerosLike", "tf.FakeParam"):
        spec = find_spec(op.results[0].type)
        return spec is not None and spec.dtype is dtypes.VARIANT
    return op.schema.name in LIST_OPS


class _Links:
    """Joins values that are the same list, and notes each definition and use that is understood."""

    def __init__(self, calls: CallGraph) -> None:
        self._calls = calls
        self.neighbours: dict[SSAValue, list[SSAValue]] = defaultdict(list)
        self.list_ops: set[Operation] = set()
        self._defined: set[SSAValue] = set()
        self._uses: Counter[SSAValue] = Counter()
        self._call_counts: Counter[FuncOp] = Counter()

    def is_accounted_for(self, value: SSAValue) -> bool:
        return value in self._defined and self._uses[value] == sum(1 for _ in value.uses)

    def _join(self, *sides: Sequence[SSAValue]) -> None:
        for first, *others in zip(*sides, strict=True):
            for other in others:
                self.neighbours[first].append(other)
                self.neighbours[other].append(first)

    def add_list_op(self, op: TFOp) -> None:
        operands, results = list_operands(op), _list_results(op)
        self.list_ops.add(op)
        self._uses.update(operands)
        self._defined.update(results)
        self._join(*([value] for value in (*operands, *results)))

    def add_carrier(self, op: TFOp) -> None:
        passed = op.operands if trait_of(op, ForwardsOperands) else self._add_call(op)
        if passed is not None:
            self._uses.update(passed)
            self._defined.update(op.results)
        if trait_of(op, ForwardsOperands):
            self._join(op.operands, op.results)

    def _add_call(self, op: TFOp) -> Sequence[SSAValue] | None:
        """Returns the operands that are passed to the callees, if the op is such a call."""
        call = trait_of(op, CallLike)
        if call is None or call.kind not in PLAIN_CALLS:
            return None
        callees = self._calls.callees(op) or []
        ends = [end for f in callees if len(f.body.blocks) == 1 and (end := f.get_return_op())]
        passed = op.operands[call.own_operands :]
        incoming = [passed, *(callee.args for callee in callees)]
        outgoing: list[Sequence[SSAValue]] = [op.results, *(end.operands for end in ends)]
        groups = [incoming, outgoing]
        if call.kind is CallKind.WHILE:  # What the condition gives goes nowhere.
            groups = [[*incoming, op.results, *outgoing[2:]]]
        if not callees or len(ends) < len(callees):
            return None
        if any(len(side) != len(sides[0]) for sides in groups for side in sides):
            return None
        for sides in groups:
            self._join(*sides)
        self._call_counts.update(callees)
        return passed

    def close_functions(self) -> None:
        """The arguments and results of a function are understood if all its callers are."""
        mentions = self._calls.use_counts()
        for function, count in self._call_counts.items():
            if mentions[function.sym_name.data] == count and (end := function.get_return_op()):
                self._defined.update(function.args)
                self._uses.update(end.operands)
