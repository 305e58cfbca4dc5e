"""Make values that were handles carry the variable's contents instead."""

import struct
from collections.abc import Collection, Iterable, Mapping

from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import FuncOp, ReturnOp
from xdsl.ir import Attribute, Operation, SSAValue

from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.ir.constants import TensorAttr
from tf_translate.dialect.ir.conventions import CALL_SHAPES, INPUT_SHAPES, RESOURCE_ID, TYPE_HINTS
from tf_translate.dialect.ir.editing import (
    constant_op,
    erase_ops,
    restate_typing_attrs,
    retype_results,
)
from tf_translate.dialect.ir.functions import ARGUMENT_CONTROLS, FULL_TYPE, enclosing_function
from tf_translate.dialect.ir.locations import copy_position
from tf_translate.dialect.ir.tensors import element_type, spec_of
from tf_translate.dialect.ir.tf import TFOp, create_op
from tf_translate.dialect.ir.tf_executor import ExecutorOp
from tf_translate.dialect.ir.tf_saved_model import argument_attrs, set_argument_attrs
from tf_translate.dialect.ir.xdsl_compat import replace_values, set_type
from tf_translate.dialect.transforms.variables.handles import HandleFlow, functions_in_use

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

_ABOUT_NODES = ("device", ARGUMENT_CONTROLS)
_ABOUT_HANDLES = (FULL_TYPE, *TYPE_HINTS, "_read_only_resource_inputs")


def reader_of_value(op: Operation) -> Operation:
    """The replacement for an op in READERS whose operands have been retyped."""
    assert isinstance(op, TFOp)
    name = READERS[op.name]
    if name == "Const":
        return constant_op(TensorAttr.of(dtypes.BOOL, (), b"\1"), op.results[0].type)
    if name == "GatherV2":
        batch_dims = op.attr("batch_dims")
        axis = constant_op(TensorAttr.of(dtypes.INT32, (), struct.pack("<i", batch_dims)))
        operands = [*op.operands, *axis.results]
        return create_op(name, operands, op.result_types, {"batch_dims": batch_dims})
    return create_op(name, op.operands if op.results else (), op.result_types)


def replace_by_identities(reads: Collection[Operation]) -> None:
    """For ReadVariableOps whose operands have been retyped. Islands keep their control edges."""
    replaced: dict[SSAValue, SSAValue] = {}
    for read in reads:
        kept = {key: read.attributes[key] for key in _ABOUT_NODES if key in read.attributes}
        new = create_op("Identity", read.operands, read.result_types, kept, read.location)
        copy_position(read, new)
        assert read.parent is not None
        read.parent.insert_op_before(new, read)
        replaced[read.results[0]] = new.results[0]
    replace_values(replaced)
    erase_ops(reads)


def retype(types: Mapping[SSAValue, Attribute]) -> None:
    """Change the types of values, and whatever repeats those types."""
    touched: dict[Operation | None, None] = {}
    for value, new_type in types.items():
        set_type(value, new_type)
        owner = value.owner
        touched[owner if isinstance(owner, Operation) else owner.parent_op()] = None
        touched |= dict.fromkeys(use.operation for use in value.uses)
    for op in touched:
        if isinstance(op, TFOp | ExecutorOp) and op.name not in READERS:
            _refresh_attrs(op, types)
    signatures = (enclosing_function(op) for op in touched if isinstance(op, FuncOp | ReturnOp))
    for function in filter(None, dict.fromkeys(signatures)):
        _refresh_signature(function, types)


def _refresh_attrs(op: TFOp | ExecutorOp, changed: Mapping[SSAValue, Attribute]) -> None:
    for name in _ABOUT_HANDLES:
        op.attributes.pop(name, None)
    if isinstance(op, ExecutorOp):
        if "T" in op.attributes:
            carried = next(value for value in (*op.operands, *op.results) if value in changed)
            op.attributes["T"] = element_type(spec_of(carried.type).dtype)
        return
    restate_typing_attrs(op)
    if CALL_SHAPES in op.attributes and (shapes := op.attr(CALL_SHAPES)):
        pairs = zip(op.results, shapes, strict=False)
        shapes = [spec_of(changed[r]).shape if r in changed else old for r, old in pairs]
        op.set_attr(CALL_SHAPES, shapes)


def _refresh_signature(function: FuncOp, changed: Mapping[SSAValue, Attribute]) -> None:
    attrs = [dict(written) for written in argument_attrs(function)]
    for argument in filter(changed.__contains__, function.args):
        attrs[argument.index].pop(f"tf.{RESOURCE_ID}", None)
    set_argument_attrs(function, attrs)
    function.attributes.pop(f"tf.{INPUT_SHAPES}", None)
    retype_results(function)


def written_variables(module: ModuleOp, roots: Iterable[str]) -> set[str]:
    """The global tensors with which these functions, or their callees, do more than read."""
    in_use = functions_in_use(module, roots)
    return {
        symbol
        for group in HandleFlow(in_use).groups()
        if any(use.operation.name not in READERS for use in group.uses)
        for symbol in group.bound.values()
    }
