"""Make values that were handles carry the variable's contents instead."""

from collections.abc import Mapping, Sequence
from typing import Any

from xdsl.dialects.builtin import FunctionType
from xdsl.dialects.func import FuncOp, ReturnOp
from xdsl.ir import Attribute, Operation, SSAValue

from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.ir.constants import TensorAttr
from tf_translate.dialect.ir.conventions import (
    INPUT_SHAPES,
    RESOURCE_ID,
    TYPE_HINTS,
)
from tf_translate.dialect.ir.functions import FULL_TYPE, enclosing_function
from tf_translate.dialect.ir.tensors import element_type, spec_of, tensor_type
from tf_translate.dialect.ir.tf import TFOp, create_op
from tf_translate.dialect.ir.tf_executor import ExecutorOp, IslandOp
from tf_translate.dialect.ir.tf_saved_model import argument_attrs, set_argument_attrs
from tf_translate.dialect.ir.xdsl_compat import (
    operands_of,
    replace_values,
    set_type,
    type_of,
)

READERS = {
    "tf.ReadVariableOp": "Identity",
    "tf._ReadVariablesOp": "IdentityN",
    "tf.ResourceGather": "GatherV2",
    "tf.ResourceGatherNd": "GatherNd",
    "tf.VariableShape": "Shape",
    "tf.VarIsInitializedOp": "Const",
    "tf.DisableCopyOnRead": "NoOp",
}
"""The ops that leave a variable as it is, each with the op that does the same to a tensor."""

_ABOUT_HANDLES = (FULL_TYPE, *TYPE_HINTS, "_read_only_resource_inputs")


def replace_op(old: Operation, name: str, operands: Sequence[SSAValue] = (), **attrs: Any) -> None:
    """Put another op with the same results, name and device in the place of one."""
    if "device" in old.attributes:
        attrs["device"] = old.attributes["device"]
    new = create_op(name, operands, old.result_types, attrs, old.location)
    assert old.parent is not None
    old.parent.insert_op_before(new, old)
    replace_values(dict(zip(old.results, new.results, strict=True)))
    old.parent.erase_op(old)


def replace_reader(op: Operation) -> None:
    """For an op in READERS whose operands have been retyped."""
    assert isinstance(op, TFOp)
    name, operands = READERS[op.name], operands_of(op)
    if name == "GatherV2":
        batch_dims = op.attr("batch_dims")
        axis = _axis_constant(op, batch_dims)
        replace_op(op, name, [*operands, axis], batch_dims=batch_dims)
    elif name in ("Const", "NoOp"):
        _wait_for(op.parent_op(), operands[0])
        attrs = {"value": TensorAttr.of(dtypes.BOOL, (), b"\1")} if op.results else {}
        replace_op(op, name, (), **attrs)
    else:
        replace_op(op, name, operands)


def _wait_for(island: Operation | None, value: SSAValue) -> None:
    """Keep an island without data operands in the loop frame that a value is in."""
    owner = value.owner
    if isinstance(island, IslandOp) and isinstance(owner, ExecutorOp):
        island.operands = list(dict.fromkeys([*operands_of(island), owner.control]))


def _axis_constant(gather: Operation, axis: int) -> SSAValue:
    value = TensorAttr.of(dtypes.INT32, (), axis.to_bytes(4, "little", signed=True))
    made: Operation = create_op("Const", (), [tensor_type(*value.spec)], {"value": value})
    place = gather
    if isinstance(island := gather.parent_op(), IslandOp) and island.wrapped is gather:
        made, place = IslandOp.wrapping(made), island
        _wait_for(made, operands_of(gather)[0])
    assert place.parent is not None
    place.parent.insert_op_before(made, place)
    return made.results[0]


def retype(types: Mapping[SSAValue, Attribute]) -> None:
    """Change the types of values, and whatever repeats those types."""
    ops: dict[Operation, None] = {}
    functions: dict[FuncOp, None] = {}
    for value, new_type in types.items():
        set_type(value, new_type)
        ops |= dict.fromkeys(use.operation for use in value.uses)
        if isinstance(value.owner, Operation):
            ops[value.owner] = None
        elif function := enclosing_function(value.owner.parent_op()):
            functions[function] = None
    for op in ops:
        if isinstance(op, ReturnOp) and (function := enclosing_function(op)):
            functions[function] = None
        elif op.name not in READERS:
            _refresh_attrs(op, types)
    for function in functions:
        _refresh_signature(function, types)


def _refresh_attrs(op: Operation, changed: Mapping[SSAValue, Attribute]) -> None:
    for name in _ABOUT_HANDLES:
        op.attributes.pop(name, None)
    if isinstance(op, ExecutorOp) and "T" in op.attributes:
        carried = next(value for value in (*op.operands, *op.results) if value in changed)
        op.attributes["T"] = element_type(spec_of(type_of(carried)).dtype)
    if isinstance(op, TFOp):
        stale = [name for name in op.schema.typing_attrs if name in op.attributes]
        for name in stale:
            del op.attributes[name]
        derived = op.derived_attrs() if stale else {}
        for name in stale:
            op.set_attr(name, derived[name])
        if "output_shapes" in op.attributes and (shapes := op.attr("output_shapes")):
            pairs = zip(op.results, shapes, strict=False)
            shapes = [spec_of(changed[r]).shape if r in changed else old for r, old in pairs]
            op.set_attr("output_shapes", shapes)


def _refresh_signature(function: FuncOp, changed: Mapping[SSAValue, Attribute]) -> None:
    returned = function.get_return_op()
    assert returned is not None
    outputs = [
        changed.get(value, declared)
        for value, declared in zip(returned.operands, function.function_type.outputs, strict=True)
    ]
    function.function_type = FunctionType.from_lists(function.function_type.inputs.data, outputs)
    attrs = [
        {k: v for k, v in written.items() if k != f"tf.{RESOURCE_ID}"}
        if argument in changed
        else written
        for argument, written in zip(function.args, argument_attrs(function), strict=True)
    ]
    set_argument_attrs(function, attrs)
    function.attributes.pop(f"tf.{INPUT_SHAPES}", None)
