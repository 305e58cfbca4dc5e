"""Finish what a pass may leave undone, so that its author need not know about islands."""

from collections.abc import Iterable, Sequence
from typing import TypeGuard

from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import CallOp
from xdsl.ir import Attribute, Operation, OpResult, SSAValue

from tf_translate.dialect.ir.editing import identity_of, retype_results
from tf_translate.dialect.ir.functions import functions_of, nested_ops
from tf_translate.dialect.ir.locations import node_name
from tf_translate.dialect.ir.tensors import find_spec, shapes_agree
from tf_translate.dialect.ir.tf_executor import IslandOp, YieldOp, is_control
from tf_translate.dialect.ir.xdsl_compat import operands_of, ops_of
from tf_translate.dialect.support.graph_order import sources_first
from tf_translate.dialect.support.reachability import reach


def pending_producers(values: Iterable[SSAValue]) -> list[Operation]:
    """The ops that were built for these values but never inserted, producers first."""
    roots: list[Operation] = [value.op for value in values if _is_pending(value)]
    return sources_first(reach(roots, _pending_sources), _pending_sources) if roots else []


def _pending_sources(op: Operation) -> list[Operation]:
    return [value.op for value in operands_of(op) if _is_pending(value)]


def _is_pending(value: SSAValue) -> TypeGuard[OpResult]:
    return type(value) is OpResult and value.op.parent is None and not is_control(value)


def apply_fixups(module: ModuleOp) -> None:
    """Insert pending ops, and let islands, graphs and functions give what their bodies give."""
    calls = []
    for op in list(nested_ops(module)):
        if op.parent is not None and (pending := pending_producers(operands_of(op))):
            op.parent.insert_ops_before(pending, op)
        if type(op) is YieldOp and isinstance(island := op.parent_op(), IslandOp):
            _keep_name(island, op)
        elif type(op) is CallOp:
            calls.append(op)
    functions = functions_of(module)
    # Only func.call needs the very same types, so its callee keeps its signature.
    called = {call.callee.root_reference.data for call in calls}
    for name, function in functions.items():
        signature = function.function_type
        retype_results(function)
        if name in called and (returned := function.get_return_op()):
            function.function_type = signature
            _fit_operands(returned, signature.outputs.data)
    for call in calls:
        if callee := functions.get(call.callee.root_reference.data):
            _fit_operands(call, callee.function_type.inputs.data)


def _keep_name(island: IslandOp, terminator: YieldOp) -> None:
    """If the op that was the node is gone, the op that gives the island's value becomes it."""
    name, inner = node_name(island), ops_of(island.body)[:-1]
    if name is None or any(node_name(op) == name for op in inner):
        return
    yielded = list(terminator.operands)
    if not inner and len(yielded) == 1:
        inner.append(identity_of(yielded, terminator.operand_types))
        island.body.insert_op_before(inner[0], terminator)
        terminator.operands = inner[0].results
    heir = terminator.operands[0].owner if yielded else next(reversed(inner), None)
    if isinstance(heir, Operation) and heir.parent is island.body and node_name(heir) is None:
        heir.location = island.location


def _fit_operands(op: Operation, wanted: Sequence[Attribute]) -> None:
    """Put an Identity before each operand whose type differs only in what it says of the shape."""
    assert op.parent is not None
    for index, (value, target) in enumerate(zip(op.operands, wanted, strict=False)):
        have, want = find_spec(value.type), find_spec(target)
        if have is None or want is None or have == want:
            continue
        if have.dtype is want.dtype and shapes_agree(have.shape, want.shape):
            fitted = identity_of([value], [target])
            op.parent.insert_op_before(fitted, op)
            op.operands[index] = fitted.results[0]
