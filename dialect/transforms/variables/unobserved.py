"""State that a function updates, but on which none of its results or other effects depends."""

from collections import defaultdict
from collections.abc import Iterator

from xdsl.dialects.func import FuncOp
from xdsl.ir import Operation, OpResult, SSAValue

from tf_translate.dialect.analysis.effects import Effects
from tf_translate.dialect.analysis.graph_view import values_used
from tf_translate.dialect.ir.tf_saved_model import bound_arguments
from tf_translate.dialect.support.reachability import reach

_ASSIGNMENTS = "tf.AssignVariableOp", "tf.AssignAddVariableOp", "tf.AssignSubVariableOp"


def unobserved_writes(function: FuncOp, effects: Effects) -> dict[str, list[Operation]]:
    """The assignments to each such variable, directly in the body of an entry function."""
    symbols: dict[SSAValue, str] = dict(bound_arguments(function))
    writes: dict[str, list[Operation]] = defaultdict(list)
    roots: list[Operation] = []
    for op in function.body.ops:
        if op.name in _ASSIGNMENTS and op.operands[0] in symbols:
            writes[symbols[op.operands[0]]].append(op)
        elif not effects.is_removable(op):
            roots.append(op)

    def sources(op: Operation) -> Iterator[Operation]:
        for value in values_used(op):
            if isinstance(value, OpResult):
                yield value.op
            elif value in symbols:
                yield from writes.get(symbols[value], ())

    needed = set(reach(roots, sources))
    return {symbol: found for symbol, found in writes.items() if needed.isdisjoint(found)}
