"""Reductions and scans."""

import math
from collections.abc import Callable
from functools import partial

from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.ir.dtypes import DType
from tf_translate.dialect.ir.tensors import TensorSpec
from tf_translate.translate.onnx.arrays import (
    LAST,
    concat,
    equal,
    expand,
    flip,
    move_axis,
    reduce,
    shape_of,
    take,
    unsqueeze,
    vector,
    where,
)
from tf_translate.translate.onnx.builder import (
    Value,
    append,
    cast,
    constant,
    in_float32,
    int64,
    new_value,
    node,
    subgraph,
)
from tf_translate.translate.onnx.registry import onnx_rule
from tf_translate.translate.onnx.rules.elementwise import log1p


def reduced(op_type: str, x: Value, axes: Value, *, keep_dims: bool) -> Value:
    if axes.constant is None:
        return node(op_type, x, vector(axes), keepdims=int(keep_dims), noop_with_empty_axes=1)
    return reduce(op_type, x, axes.integers("axis"), keep=keep_dims)


def _logical(op_type: str, x: Value, axes: Value, *, keep_dims: bool) -> Value:
    return cast(reduced(op_type, cast(x, dtypes.UINT8), axes, keep_dims=keep_dims), dtypes.BOOL)


def _extreme(op_type: str, x: Value, axes: Value, *, keep_dims: bool) -> Value:
    result = reduced(op_type, x, axes, keep_dims=keep_dims)
    if x.dtype.is_integer:
        return result
    has_nan = any_(node("IsNaN", x), axes, keep_dims=keep_dims)
    return where(has_nan, math.nan, result)  # The runtime may pass over a NaN.


@onnx_rule("Sum")
def sum_(x: Value, axes: Value, *, keep_dims: bool) -> Value:
    """The runtime adds integers as float64, and saturates where TensorFlow wraps around."""
    total = partial(reduced, "ReduceSum", axes=axes, keep_dims=keep_dims)
    if not x.dtype.is_integer:
        return total(x)
    wide = int64(x)
    if x.dtype.bits < 64:
        return cast(total(wide), x.dtype)
    high = wide / 2**32
    return cast(total(high) * 2**32 + total(wide - high * 2**32), x.dtype)


@onnx_rule("Prod")
def product(x: Value, axes: Value, *, keep_dims: bool) -> Value:
    wide = int64(x) if x.dtype.is_integer else x
    return cast(reduced("ReduceProd", wide, axes, keep_dims=keep_dims), x.dtype)


onnx_rule("Max")(partial(_extreme, "ReduceMax"))
onnx_rule("Min")(partial(_extreme, "ReduceMin"))
onnx_rule("All")(partial(_logical, "ReduceMin"))
any_ = onnx_rule("Any")(partial(_logical, "ReduceMax"))


@onnx_rule("Mean")
@in_float32
def mean(x: Value, axes: Value, *, keep_dims: bool) -> Value:
    is_known = axes.constant is not None and x.spec.shape is not None
    if is_known and not x.dtype.is_integer and all(x.shape[a] for a in axes.integers("axis")):
        return reduced("ReduceMean", x, axes, keep_dims=keep_dims)
    # The mean of nothing is NaN, where the runtime gives zero.
    count = node("ReduceProd", node("Gather", shape_of(x), vector(axes)), keepdims=0)
    if not x.dtype.is_integer:
        return reduced("ReduceSum", x, axes, keep_dims=keep_dims) / cast(count, x.dtype)
    total = sum_(int64(x), axes, keep_dims=keep_dims)
    return cast(total / node("Max", count, 1), x.dtype)


def _arg_reduced(op_type: str, x: Value, dimension: Value, *, output_type: DType) -> Value:
    axis = dimension.integer("dimension")
    return cast(
        node(op_type, x, axis=x.axis(axis) if x.spec.shape else axis, keepdims=0), output_type
    )


for _name in "ArgMax", "ArgMin":
    onnx_rule(_name)(partial(_arg_reduced, _name))


@onnx_rule("Cumsum")
def cumulative_sum(x: Value, axis: Value, *, exclusive: bool, reverse: bool) -> Value:
    return node("CumSum", x, axis, exclusive=int(exclusive), reverse=int(reverse))


def _scan(
    combine: Callable[[Value, Value], Value],
    start: float,
    x: Value,
    axis: Value,
    *,
    exclusive: bool,
    reverse: bool,
) -> Value:
    def step(total: Value, item: Value) -> list[Value]:
        return [combine(total, item)] * 2

    rows, row = move_axis(x, axis.integer("axis"), 0), TensorSpec(x.dtype)
    first = expand(constant(start, x.dtype), shape_of(rows, 1))
    # With the start as its first row, a scan is never empty, which would crash the runtime.
    items = concat([unsqueeze(first, 0), flip(rows, 0) if reverse else rows])
    totals, attrs = new_value(row), {"body": subgraph([row, row], step), "num_scan_inputs": 1}
    append("Scan", [first, items], [new_value(row), totals], attrs)
    totals = take(totals, 0, -1) if exclusive else take(totals, 1, LAST)
    totals = flip(totals, 0) if reverse else totals
    return move_axis(totals.with_shape(rows.shape), 0, axis.integer("axis"))


def _log_add_exp(x: Value, y: Value) -> Value:
    gap = where(equal(x, y), 0, abs(x - y))  # For two equal infinities.
    return node("Max", x, y) + log1p(node("Exp", -gap))


onnx_rule("Cumprod")(partial(_scan, Value.__mul__, 1))
onnx_rule("CumulativeLogsumexp")(partial(_scan, _log_add_exp, -math.inf))
