"""tf-lower-tensor-lists: takes plain functions whose shapes have been inferred.

A TensorList becomes one tensor with a row for each element, and so does the flow of a TensorArray:

    list = TensorListReserve([2], n)               rows = Fill([n, 2], 0)
    list = TensorListSetItem(list, i, x)     ->    rows = TensorScatterUpdate(rows, [[i]], [x])
    y = TensorListStack(list)                      y = rows

`families` finds the values that stand for the same lists, through calls, branches and loops.
`layouts` decides whether one tensor can hold their elements, and `rules` has the new ops.
"""

from dataclasses import dataclass

from xdsl.builder import ImplicitBuilder
from xdsl.context import Context
from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import FuncOp
from xdsl.ir import Block, SSAValue
from xdsl.passes import ModulePass

from tf_translate.dialect import ops
from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.ir.attributes import UNIT
from tf_translate.dialect.ir.conventions import CALL_SHAPES, INPUT_SHAPES, TYPE_HINTS
from tf_translate.dialect.ir.editing import (
    erase_ops,
    restate_typing_attrs,
    retype_results,
    take_ops,
)
from tf_translate.dialect.ir.functions import FULL_TYPE
from tf_translate.dialect.ir.rules import Declined
from tf_translate.dialect.ir.tensors import spec_of, tensor_type
from tf_translate.dialect.ir.tf import TFOp
from tf_translate.dialect.ir.tf_saved_model import argument_attrs, set_argument_attrs
from tf_translate.dialect.ir.xdsl_compat import replace_values, set_type
from tf_translate.dialect.shapes import infer_module
from tf_translate.dialect.transforms.dce import DCEPass
from tf_translate.dialect.transforms.tensor_lists.families import Family, find_families
from tf_translate.dialect.transforms.tensor_lists.layouts import layout_of
from tf_translate.dialect.transforms.tensor_lists.rules import LIST_OPS, Access, Layout

_UNUSED = tensor_type(dtypes.INT32, ())
"""The type of what stands for the handle of a TensorArray, and for a list that is never read."""
_STALE = (*TYPE_HINTS, FULL_TYPE, CALL_SHAPES)


@dataclass(frozen=True)
class LowerTensorListsPass(ModulePass):
    """Turn TensorLists and TensorArrays into plain tensors, where that keeps every value."""

    name = "tf-lower-tensor-lists"

    def apply(self, ctx: Context, op: ModuleOp) -> None:
        # A list may be free to go only once another has, such as a list of lists that is not read.
        while layouts := _lowerable(op):
            for family, layout in layouts:
                _lower(family, layout)
            DCEPass().apply(ctx, op)
            infer_module(op, refine_arguments=True)


def _lowerable(module: ModuleOp) -> list[tuple[Family, Layout | None]]:
    """The layout is None for a family that is never read."""
    found: list[tuple[Family, Layout | None]] = []
    for family in find_families(module):
        accesses = {LIST_OPS[op.schema.name].access for op in family.ops}
        try:
            found.append((family, None if accesses <= {Access.NONE} else layout_of(family)))
        except Declined:
            continue
    return found


def _lower(family: Family, layout: Layout | None) -> None:
    members = set(family.values)
    for value in family.values:
        if layout is None or spec_of(value.type).dtype is dtypes.RESOURCE:
            set_type(value, _UNUSED)
        else:
            set_type(value, tensor_type(layout.dtype, (None, *layout.element)))
    for carrier in family.carriers:
        for key in _STALE:
            carrier.attributes.pop(key, None)
        restate_typing_attrs(carrier)
        if layout and layout.changes_shape and "shape_invariant" in carrier.schema.properties:
            carrier.properties["shape_invariant"] = UNIT
    functions = {value.owner.parent_op() for value in members}
    for op in family.ops:
        _replace(op, layout)
    for function in (each for each in functions if isinstance(each, FuncOp)):
        _restate_signature(function, members)


def _restate_signature(function: FuncOp, members: set[SSAValue]) -> None:
    retype_results(function)
    if not members.isdisjoint(function.args):
        function.attributes.pop(f"tf.{INPUT_SHAPES}", None)
        pairs = zip(function.args, argument_attrs(function), strict=True)
        set_argument_attrs(function, [{} if arg in members else attrs for arg, attrs in pairs])


def _replace(op: TFOp, layout: Layout | None) -> None:
    block = Block()
    with ImplicitBuilder(block):
        if layout is None:
            built = [ops.const(0, dtypes.INT32) for _ in op.results]
        else:
            built = LIST_OPS[op.schema.name].rule.apply(op, op.operands, layout=layout)
    values = [SSAValue.get(each) for each in built]
    made = take_ops(block)
    for new in made:
        if "device" in op.attributes:
            new.attributes["device"] = op.attributes["device"]
        if values and values[0].owner is new:
            new.location = op.location
    assert op.parent is not None
    op.parent.insert_ops_before(made, op)
    replace_values(dict(zip(op.results, values, strict=True)))
    erase_ops([op])
