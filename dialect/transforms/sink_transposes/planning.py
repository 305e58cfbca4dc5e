"""Choose the ops to sink Transposes through: groups of them, after which fewer are left."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from xdsl.ir import Operation, SSAValue

from tf_translate.dialect import ops
from tf_translate.dialect.ir.functions import nested_ops
from tf_translate.dialect.ir.tf import TFOp
from tf_translate.dialect.rewriting.queries import permutation_of, shape_of
from tf_translate.dialect.rewriting.rewriter import GraphRewriter
from tf_translate.dialect.support.reachability import components, reach
from tf_translate.dialect.transforms.sink_transposes.rules import (
    Order,
    Sinking,
    data_positions,
    sinking,
)

_COPY = 10
_RESHAPE = 1
"""The cost of a Transpose that moves only axes of size 1, beside that of a real one."""


class Step(NamedTuple):
    order: Order
    """That of the op's data operands."""
    sinking: Sinking


def order_of(op: object, rewriter: GraphRewriter) -> Order | None:
    """The permutation of a Transpose that may be skipped."""
    if not isinstance(op, ops.TransposeOp) or not _may_move(op, rewriter):
        return None
    permutation = permutation_of(op, rewriter)
    return None if permutation is None else tuple(permutation)


def is_identity(order: Order) -> bool:
    return list(order) == sorted(order)


def _may_move(op: TFOp, rewriter: GraphRewriter) -> bool:
    return rewriter.is_pure(op) and not rewriter.editor.dependencies.reads_view(op)


class Planner:
    def __init__(self, rewriter: GraphRewriter) -> None:
        self._rewriter = rewriter
        self._orders: dict[SSAValue, Order] = {}
        """The values that are, or could be made, the result of a Transpose."""
        self._steps: dict[TFOp, Step] = {}
        self._claimed: set[object] = set()
        """The ops next to the chosen groups. A Transpose between two groups is saved only once."""

    def plan(self) -> dict[TFOp, Step]:
        for op in nested_ops(self._rewriter.editor.function):
            if isinstance(op, TFOp):
                self._follow(op)
        # Past the last place where a Transpose is saved, sinking can only cost.
        useful = set(reach(filter(self._saves, self._steps), self._upstream))
        self._steps = {op: step for op, step in self._steps.items() if op in useful}
        chosen: set[TFOp] = set()
        for group in self._groups():
            if self._cost(group) < 0:
                chosen |= group
                self._claimed.update(value.owner for op in group for value in self._in_order(op))
                self._claimed.update(
                    use.operation for op in group for r in op.results for use in r.uses
                )
        return {op: step for op, step in self._steps.items() if op in chosen}

    def _follow(self, op: TFOp) -> None:
        order = order_of(op, self._rewriter)
        if order is None:
            known = (self._orders.get(op.operands[position]) for position in data_positions(op))
            order = max(filter(None, known), key=len, default=None)
            found = order and _may_move(op, self._rewriter) and sinking(op, order, self._rewriter)
            if not order or not found:
                return
            self._steps[op] = Step(order, found)
            order = found.result_order
        if not is_identity(order):
            self._orders.update(dict.fromkeys(op.results, order))

    def _data(self, op: TFOp) -> list[SSAValue]:
        return [op.operands[position] for position in data_positions(op)]

    def _in_order(self, op: TFOp) -> list[SSAValue]:
        """The operands that are laid out as the op would like them."""
        return [
            value for value in self._data(op) if self._orders.get(value) == self._steps[op].order
        ]

    def _saves(self, op: TFOp) -> bool:
        """Whether Transposes meet or vanish here."""
        users = (use.operation for result in op.results for use in result.uses)
        return (
            is_identity(self._steps[op].sinking.result_order)
            or len(set(self._in_order(op))) > 1
            or any(order_of(user, self._rewriter) for user in users)
        )

    def _upstream(self, op: TFOp) -> Iterator[TFOp]:
        owners = (value.owner for value in self._in_order(op))
        return (owner for owner in owners if isinstance(owner, TFOp) and owner in self._steps)

    def _groups(self) -> Iterator[set[TFOp]]:
        """Ops are in one group if a laid-out value joins them."""
        takers: dict[SSAValue, list[TFOp]] = {}
        for op in self._steps:
            for value in self._in_order(op):
                takers.setdefault(value, []).append(op)

        def neighbours(op: TFOp) -> Iterable[TFOp]:
            joined = (
                other for v in (*self._in_order(op), *op.results) for other in takers.pop(v, ())
            )
            return [*self._upstream(op), *joined]

        return map(set, components(self._steps, neighbours))

    def _cost(self, group: set[TFOp]) -> int:
        """How much transposing there is after sinking through a group, less that before."""
        cost = 0
        inside: dict[SSAValue, Order] = {}
        outside: set[tuple[SSAValue, Order]] = set()
        for op in group:
            order, found = self._steps[op]
            inside |= dict.fromkeys(op.results, found.result_order)
            for value in self._data(op):
                is_claimed = value.owner in self._claimed and value.owner not in group
                if self._orders.get(value) == order and not is_claimed:
                    inside[value] = order
                elif self._rewriter.constant(value) is None:
                    outside.add((value, order))
        for value, order in inside.items():
            cost += self._cost_of_users(value, order, group)
        return cost + sum(_weight(value, inverse(order)) for value, order in outside)

    def _cost_of_users(self, value: SSAValue, order: Order, group: set[TFOp]) -> int:
        cost = 0
        owner = value.owner
        is_still_wanted = isinstance(owner, Operation) and self._rewriter.is_output(owner)
        for use in value.uses:
            user = use.operation
            second = order_of(user, self._rewriter) if use.index == 0 else None
            if second is not None and len(second) == len(order) and user not in self._claimed:
                cost -= _weight(value, second) if second == inverse(order) else 0
            elif isinstance(user, TFOp) and user in group and use.index in data_positions(user):
                is_still_wanted |= self._steps[user].order != order
            else:
                is_still_wanted = True
        weight = _weight(value, inverse(order))
        return cost + (weight if is_still_wanted else 0) - (0 if owner in group else weight)


def inverse(order: Order) -> Order:
    return tuple(order.index(axis) for axis in range(len(order)))


def _weight(value: SSAValue, permutation: Order) -> int:
    """The cost of transposing a value, once it is broadcast to the rank."""
    shape = shape_of(value)
    sizes = None if shape is None else (1,) * (len(permutation) - len(shape)) + shape
    long_axes = [axis for axis in permutation if sizes is None or sizes[axis] != 1]
    if is_identity(permutation) or not long_axes:
        return 0
    return _RESHAPE if long_axes == sorted(long_axes) else _COPY
