"""Ops that read a ref variable through a tensor that shares its memory, such as `v/read`.

Assign changes a ref variable in place, so they must keep their order with writes, pure as they are.
"""

from xdsl.dialects.func import FuncOp
from xdsl.ir import Operation

from tf_translate.dialect.analysis.effects import Effects
from tf_translate.dialect.ir.functions import is_public
from tf_translate.dialect.ir.tensors import find_spec
from tf_translate.dialect.ir.tf_executor import ExecutorOp, FetchOp, YieldOp
from tf_translate.dialect.ir.traits import CallLike, Effect, MayAlias, trait_of
from tf_translate.dialect.ir.xdsl_compat import operands_of, ops_of, type_of


def readers_of_views(function: FuncOp, effects: Effects) -> set[int]:
    """The ids of the ops that use such a tensor, if the function also writes.

    A view may also come in as an argument, or out of a callee that has the variable.
    """
    readers: set[int] = set()
    if effects.of_function(function.sym_name.data) is not Effect.WRITES:
        return readers
    views: set[int] = set()
    if not is_public(function) and effects.has_ref_variables:
        views.update(map(id, function.args))
    pending: list[Operation] = [function]
    while pending:
        op = pending.pop()
        if op.regions:
            pending += [o for r in op.regions for block in r.blocks for o in ops_of(block)][::-1]
        elif type(op) is YieldOp or type(op) is FetchOp:
            owner = op.parent_op()
            given = zip(owner.results if owner and views else (), operands_of(op), strict=False)
            views.update([id(result) for result, value in given if id(value) in views])
        elif views and not views.isdisjoint(map(id, operands_of(op))):
            readers.add(id(op))
            if trait_of(op, MayAlias) or trait_of(op, CallLike) or isinstance(op, ExecutorOp):
                views.update(map(id, op.results))
        elif trait_of(op, CallLike) and not effects.is_pure(op) and effects.has_ref_variables:
            views.update(map(id, op.results))
        if op.results and (spec := find_spec(type_of(op.results[0]))) and spec.dtype.is_ref:
            views.add(id(op.results[0]))
    return readers
