"""What each op that writes to a variable makes of its value."""

from collections.abc import Callable

from xdsl.ir import Operation, SSAValue

from tf_translate.dialect import ops
from tf_translate.dialect.ir.tensors import spec_of
from tf_translate.dialect.ir.tf import TFOp

_SCATTERS: dict[str, Callable[..., Operation]] = {
    "Update": ops.tensor_scatter_update,
    "Add": ops.tensor_scatter_add,
    "Sub": ops.tensor_scatter_sub,
    "Min": ops.tensor_scatter_min,
    "Max": ops.tensor_scatter_max,
}
_MASKS = ("begin_mask", "end_mask", "ellipsis_mask", "new_axis_mask", "shrink_axis_mask")


def update_of_value(op: Operation, value: SSAValue) -> Operation | None:
    """An op that gives the variable's new value. None if `op` is no write that has such a form."""
    if not isinstance(op, TFOp):
        return None
    name, given = op.schema.name, op.operands[1:]
    if name == "AssignVariableOp":
        return ops.identity(given[0])
    if name == "AssignAddVariableOp":
        return ops.add_v2(value, given[0])
    if name == "AssignSubVariableOp":
        return ops.sub(value, given[0])
    if name == "ResourceStridedSliceAssign":
        begin, end, strides, part = given
        masks = {mask: op.attr(mask) for mask in _MASKS}
        return ops.tensor_strided_slice_update(value, begin, end, strides, part, **masks)
    if scatter := _SCATTERS.get(name.removeprefix("ResourceScatterNd")):
        return scatter(value, *given)
    if scatter := _SCATTERS.get(name.removeprefix("ResourceScatter")):
        indices, updates = given
        rows = ops.reshape(indices, [-1])
        shape = ops.shape(ops.gather_v2(value, rows, 0))
        fit = ops.broadcast_to if spec_of(updates.type).shape == () else ops.reshape
        return scatter(value, ops.expand_dims(rows, 1), fit(updates, shape))
    return None
