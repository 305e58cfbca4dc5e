"""Ops that reduce a tensor along some axes."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from tf_translate.dialect.shapes.algebra import Shape, Tensor, axis_index, product, unknown
from tf_translate.dialect.shapes.registry import shape_rule
from tf_translate.dialect.shapes.values import stored


def reduced_shape(
    shape: Shape, axes: Tensor, keep_dims: bool, *, may_repeat: bool = False
) -> Shape:
    """Most kernels refuse an axis that is named twice, so the number of axes tells the rank."""
    if shape is None or shape == ():
        return shape
    if axes.constant is None:
        if keep_dims:
            return tuple(1 if size == 1 else None for size in shape)
        is_counted = axes.size == 1 or (axes.size is not None and not may_repeat)
        return unknown(max(len(shape) - (axes.size or 0), 0)) if is_counted else None
    gone = {axis_index(axis, len(shape)) for axis in axes.constant}
    if keep_dims:
        return tuple(1 if axis in gone else size for axis, size in enumerate(shape))
    return tuple(size for axis, size in enumerate(shape) if axis not in gone)


def _reduction(
    function: Callable[[Sequence[Any]], Any] | None, x: Tensor, axes: Tensor, *, keep_dims: bool
) -> Tensor:
    result = Tensor(reduced_shape(x.shape, axes, keep_dims))
    elements = x.constant
    if function is None or elements is None or result.size != 1 or x.dtype.kind == "float":
        return result
    try:
        return result._replace(values=(stored(function(elements), x.dtype),))
    except ValueError:  # The extremes of nothing.
        return result


shape_rule("Sum")(partial(_reduction, sum))
shape_rule("Prod")(partial(_reduction, product))
shape_rule("Max")(partial(_reduction, max))
shape_rule("Min")(partial(_reduction, min))
shape_rule("All")(partial(_reduction, all))
shape_rule("Any")(partial(_reduction, any))
shape_rule("Mean", "EuclideanNorm")(partial(_reduction, None))


@shape_rule("ArgMax", "ArgMin")
def arg_extreme(x: Tensor, axis: Tensor) -> Shape:
    return reduced_shape(x.shape, Tensor((), axis.values), keep_dims=False)
