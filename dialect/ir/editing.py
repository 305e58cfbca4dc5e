"""Make, copy, move and erase ops, for passes that need no rewrite driver."""

from collections.abc import Iterable, Sequence

from xdsl.dialects.builtin import FunctionType, LocationAttr
from xdsl.dialects.func import FuncOp, ReturnOp
from xdsl.ir import Attribute, Block, Operation, SSAValue

from tf_translate.dialect.ir.attributes import string_attr
from tf_translate.dialect.ir.constants import TensorAttr
from tf_translate.dialect.ir.functions import nested_ops
from tf_translate.dialect.ir.locations import node_name
from tf_translate.dialect.ir.tensors import spec_of, tensor_type
from tf_translate.dialect.ir.tf import TFOp, create_op, op_class
from tf_translate.dialect.ir.tf_executor import FetchOp, GraphOp, IslandOp, YieldOp
from tf_translate.dialect.ir.traits import Variable, trait_of
from tf_translate.dialect.ir.xdsl_compat import (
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


def identity_of(values: Sequence[SSAValue], types: Sequence[Attribute]) -> Operation:
    """An Identity of one value, or an IdentityN of several."""
    return create_op("Identity" if len(values) == 1 else "IdentityN", values, types)


def constant_op(value: TensorAttr, result_type: Attribute | None = None) -> Operation:
    result_type = result_type or tensor_type(*value.spec)
    return new_op(op_class("Const"), (), (result_type,), {"value": value}, {})


def pin_shared_name(op: Operation) -> None:
    """Spell out the name of state that is known by its node's name, so that the node may move."""
    if isinstance(op, TFOp) and "shared_name" in op.schema.attr and not op.attr("shared_name", ""):
        name = node_name(op)
        is_variable = trait_of(op, Variable) == Variable(is_ref=True)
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
    for op in nested_ops(function):
        if isinstance(op, YieldOp | FetchOp):
            if isinstance(owner := op.parent_op(), GraphOp | IslandOp):
                for result, value in zip(owner.data_results, op.data_operands, strict=False):
                    set_type(result, value.type)
        elif isinstance(op, ReturnOp) and op.parent_op() is function:
            inputs = [argument.type for argument in function.args]
            function.function_type = FunctionType.from_lists(inputs, op.operand_types)
