"""Ops that read a ref variable through a tensor that shares its memory, such as `v/read`.

Assign changes a ref variable in place, so they must keep their order with writes, pure as they are.
"""

from xdsl.dialects.func import FuncOp
from xdsl.ir import Operation, SSAValue

from tf_translate.dialect.analysis.effects import Effects
from tf_translate.dialect.ir.editing import is_ref
from tf_translate.dialect.ir.functions import is_public, nested_ops
from tf_translate.dialect.ir.tf_executor import ExecutorOp, FetchOp, YieldOp
from tf_translate.dialect.ir.traits import CallLike, Effect, MayAlias, trait_of


def readers_of_views(function: FuncOp, effects: Effects) -> set[Operation]:
    """The ops that use such a tensor, if the function also writes.

    A view may also come in as an argument, or out of a callee that has the variable.
    """
    readers: set[Operation] = set()
    if effects.of_function(function.sym_name.data) is not Effect.WRITES:
        return readers
    views = set[SSAValue]()
    if effects.has_ref_variables and not is_public(function):
        views.update(function.args)
    for op in nested_ops(function):
        if isinstance(op, YieldOp | FetchOp) and (owner := op.parent_op()):
            passed = zip(owner.results, op.operands, strict=False)
            views.update([result for result, value in passed if value in views])
        elif op.regions:
            continue
        elif not views.isdisjoint(op.operands):
            readers.add(op)
            if trait_of(op, MayAlias) or trait_of(op, CallLike) or isinstance(op, ExecutorOp):
                views.update(op.results)
        elif trait_of(op, CallLike) and not effects.is_pure(op) and effects.has_ref_variables:
            views.update(op.results)
        if op.results and is_ref(op.results[0].type):
            views.add(op.results[0])
    return readers
