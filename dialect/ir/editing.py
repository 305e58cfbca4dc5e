"""Make, copy, move and erase ops, for passes that need no rewrite driver."""

from collections.abc import Iterable, Sequence

from xdsl.dialects.builtin import FunctionType, LocationAttr
from xdsl.dialects.func import FuncOp, ReturnOp
from xdsl.ir import Block, Operation, SSAValue

from tf_translate.dialect.ir.attributes import string_attr
from tf_translate.dialect.ir.conventions import REF_VARIABLE_OPS
from tf_translate.dialect.ir.locations import node_name
from tf_translate.dialect.ir.tensors import spec_of, tensor_type
from tf_translate.dialect.ir.tf import TFOp, op_class
from tf_translate.dialect.ir.tf_executor import FetchOp, GraphOp, IslandOp, YieldOp
from tf_translate.dialect.ir.xdsl_compat import (
    body_of,
    name_location,
    new_op,
    ops_of,
    set_type,
    type_of,
)


def copy_op(op: Operation, operands: Sequence[SSAValue]) -> Operation:
    """An op without regions, on other operands."""
    types = list(map(type_of, op.results))
    return new_op(type(op), operands, types, dict(op.properties), dict(op.attributes), op.location)


def derived_location(op: Operation, suffix: str) -> LocationAttr:
    """The location for a new op that serves `op`, named after it."""
    name = node_name(op)
    return op.location if name is None else name_location(f"{name}/{suffix}")


def no_op(location: LocationAttr) -> Operation:
    return new_op(op_class("NoOp"), (), (), {}, {}, location)


def identity(value: SSAValue, location: LocationAttr) -> Operation:
    """An Identity, which also reads a ref."""
    spec = spec_of(type_of(value))
    result = tensor_type(spec.dtype.base, spec.shape, spec.subtypes)
    return new_op(op_class("Identity"), (value,), (result,), {}, {}, location)


def pin_shared_name(op: Operation) -> None:
    """Spell out the name of state that is known by its node's name, so that the node may move."""
    if isinstance(op, TFOp) and "shared_name" in op.schema.attr and not op.attr("shared_name", ""):
        name = node_name(op)
        is_variable = op.schema.name in REF_VARIABLE_OPS
        if name and (is_variable or op.attr("use_node_name_sharing", False)):
            op.set_attr("shared_name", string_attr(name))


def take_ops(block: Block) -> list[Operation]:
    """Empty a block. The ops keep their operands."""
    return [block.detach_op(op) for op in ops_of(block)]


def erase_ops(ops: Iterable[Operation]) -> None:
    """Erase ops that only each other use."""
    for op in ops:
        if op.parent is not None:
            op.parent.detach_op(op)
        op.drop_all_references()


def retype_results(function: FuncOp) -> None:
    """Make the islands, graphs and signature of a function agree with the values that they give."""
    pending: list[Operation] = [op for block in function.body.blocks for op in ops_of(block)][::-1]
    while pending:
        op = pending.pop()
        if type(op) is GraphOp or type(op) is IslandOp:
            inner = ops_of(body_of(op))
            pending += reversed(inner)
        elif type(op) is YieldOp or type(op) is FetchOp:
            owner = op.parent_op()
            assert owner is not None
            for result, value in zip(owner.results, op.data_operands, strict=False):
                set_type(result, type_of(value))
        elif type(op) is ReturnOp:
            inputs = [type_of(argument) for argument in function.args]
            function.function_type = FunctionType.from_lists(inputs, list(op.operand_types))
