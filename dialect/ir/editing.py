"""Make, copy, move and erase ops, for passes that need no rewrite driver."""

from collections.abc import Iterable, Mapping, Sequence

from xdsl.dialects.builtin import FunctionType, LocationAttr
from xdsl.dialects.func import FuncOp, ReturnOp
from xdsl.ir import Attribute, Block, Operation, SSAValue

from tf_translate.dialect.ir.attributes import string_attr
from tf_translate.dialect.ir.constants import TensorAttr
from tf_translate.dialect.ir.functions import nested_ops, returned_values
from tf_translate.dialect.ir.locations import copy_position, node_name
from tf_translate.dialect.ir.tensors import find_spec, spec_of, tensor_type
from tf_translate.dialect.ir.tf import TFOp, create_op, op_class
from tf_translate.dialect.ir.tf_executor import FetchOp, GraphOp, IslandOp, YieldOp
from tf_translate.dialect.ir.traits import is_ref_variable
from tf_translate.dialect.ir.xdsl_compat import (
    OpT,
    name_location,
    new_op,
    operands_of,
    ops_of,
    replace_values,
    set_type,
)


def copy_op(op: Operation, operands: Sequence[SSAValue]) -> Operation:
    """An op without regions, on other operands."""
    types = op.result_types
    copy = new_op(type(op), operands, types, dict(op.properties), dict(op.attributes), op.location)
    copy_position(op, copy)
    return copy


def cloned(root: OpT, replaced: dict[SSAValue, SSAValue] | None = None) -> OpT:
    """A deep copy, whose errors point at the same lines of text. It uses the `replaced` values."""
    clone = root.clone(replaced)
    for original, copy in zip(nested_ops(root), nested_ops(clone), strict=True):
        copy_position(original, copy)
    return clone


def derived_location(op: Operation, suffix: str) -> LocationAttr:
    """The location for a new op that serves `op`, named after it."""
    name = node_name(op)
    return op.location if name is None else name_location(f"{name}/{suffix}")


def no_op(location: LocationAttr) -> Operation:
    return new_op(op_class("NoOp"), (), (), {}, {}, location)


def is_ref(value_type: Attribute) -> bool:
    spec = find_spec(value_type)
    return spec is not None and spec.dtype.is_ref


def identity(value: SSAValue, location: LocationAttr) -> Operation:
    """An Identity, which also reads a ref."""
    spec = spec_of(value.type)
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
        if name and (is_ref_variable(op) or op.attr("use_node_name_sharing", False)):
            op.set_attr("shared_name", string_attr(name))


def detached(op: Operation) -> Operation:
    """The op, out of its block if it was in one. It keeps its operands and users."""
    return op if op.parent is None else op.parent.detach_op(op)


def take_ops(block: Block) -> list[Operation]:
    """Empty a block. The ops keep their operands."""
    return [block.detach_op(op) for op in ops_of(block)]


def erase_ops(ops: Iterable[Operation]) -> None:
    """Erase ops that only each other use."""
    for op in ops:
        detached(op).drop_all_references()


def replace_operands(ops: Iterable[Operation], replaced: Mapping[SSAValue, SSAValue]) -> None:
    """Replace values in some ops and in all that they hold, but not in their other users."""
    for user in (inner for op in ops for inner in nested_ops(op)):
        if operands := operands_of(user):
            user.operands = [replaced.get(value, value) for value in operands]


def replace_graph(old: GraphOp, new: GraphOp) -> None:
    assert old.parent is not None
    old.parent.insert_op_before(new, old)
    replace_values(dict(zip(old.results, new.results, strict=True)))
    erase_ops([old])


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


def update_signature(function: FuncOp) -> None:
    """Make the type of a function agree with its arguments and with what it returns."""
    inputs = [argument.type for argument in function.args]
    outputs = [value.type for value in returned_values(function)]
    function.function_type = FunctionType.from_lists(inputs, outputs)


def restate_typing_attrs(op: TFOp) -> None:
    """Some ops spell out `T` or `Tin`, which must follow when their operands change type."""
    stale = [name for name in op.schema.typing_attrs if op.attributes.pop(name, None) is not None]
    for name, value in op.derived_attrs().items() if stale else ():
        if name in stale:
            op.set_attr(name, value)
