"""Mend what an ordinary rewrite leaves behind, so that its author need not know about islands."""

from xdsl.dialects.builtin import FunctionType, ModuleOp
from xdsl.dialects.func import CallOp, FuncOp, ReturnOp
from xdsl.ir import Attribute, Operation, OpResult, SSAValue

from tf_translate.dialect.ir.functions import functions_of
from tf_translate.dialect.ir.locations import node_name
from tf_translate.dialect.ir.tensors import find_spec, shapes_agree
from tf_translate.dialect.ir.tf import create_op
from tf_translate.dialect.ir.tf_executor import GraphOp, IslandOp
from tf_translate.dialect.ir.xdsl_compat import operands_of, ops_of, set_type, type_of


def pending_producers(user: Operation) -> list[Operation]:
    """The ops that were built for the operands of `user` but never inserted, producers first."""
    found: dict[int, Operation] = {}
    stack = [(user, iter(operands_of(user)))]
    while stack:
        op, operands = stack[-1]
        value = next(operands, None)
        if value is None:
            found[id(op)] = stack.pop()[0]
        elif type(value) is OpResult and value.op.parent is None and id(value.op) not in found:
            stack.append((value.op, iter(operands_of(value.op))))
    return list(found.values())[:-1]


def repair(module: ModuleOp) -> None:
    """Insert pending ops, and let islands, graphs and functions give what their bodies give."""
    ops = list(module.walk(region_first=True))
    functions = functions_of(module)
    called = {op.callee.root_reference.data for op in ops if isinstance(op, CallOp)}
    for op in ops:
        if op.parent is not None:
            op.parent.insert_ops_before(pending_producers(op), op)
        if isinstance(op, IslandOp | GraphOp):
            _follow_body(op)
        elif isinstance(op, CallOp) and (callee := functions.get(op.callee.root_reference.data)):
            _fit_operands(op, callee.function_type.inputs.data)
        elif isinstance(op, ReturnOp) and isinstance(function := op.parent_op(), FuncOp):
            signature = function.function_type
            if function.sym_name.data in called:  # Only func.call needs the very same types.
                _fit_operands(op, signature.outputs.data)
            elif len(op.operands) == len(signature.outputs):
                function.function_type = FunctionType.from_lists(
                    signature.inputs.data, op.operand_types
                )


def _follow_body(op: IslandOp | GraphOp) -> None:
    if (
        not op.regions
        or not op.regions[0].blocks
        or type(op.body.last_op) is not op.terminator_class
    ):
        return  # The verifier will say what is wrong.
    if isinstance(op, IslandOp):
        _keep_name(op)
    for result, value in zip(op.data_results, op.terminator.data_operands, strict=False):
        set_type(result, type_of(value))


def _keep_name(island: IslandOp) -> None:
    """If the op that was the node is gone, the op that gives the island's value becomes it."""
    name, (*inner, terminator) = node_name(island), ops_of(island.body)
    if name is None or any(node_name(op) == name for op in inner):
        return
    yielded = operands_of(terminator)
    if not inner and len(yielded) == 1:
        inner.append(create_op("Identity", yielded, [type_of(yielded[0])]))
        island.body.insert_op_before(inner[0], terminator)
        terminator.operands = inner[0].results
    heir = operands_of(terminator)[0].owner if yielded else next(reversed(inner), None)
    if isinstance(heir, Operation) and heir.parent is island.body and node_name(heir) is None:
        heir.location = island.location


def _fit_operands(op: Operation, wanted: tuple[Attribute, ...]) -> None:
    def fitted(value: SSAValue, target: Attribute) -> SSAValue:
        have, want = find_spec(type_of(value)), find_spec(target)
        if have == want or not have or not want or op.parent is None:
            return value
        if have.dtype is not want.dtype or not shapes_agree(have.shape, want.shape):
            return value
        identity = create_op("Identity", [value], [target])
        op.parent.insert_op_before(identity, op)
        return identity.results[0]

    if len(wanted) == len(op.operands):
        op.operands = list(map(fitted, operands_of(op), wanted))
