"""Reductions and scans."""

import math
from collections.abc import Callable
from functools import partial

from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.ir.dtypes import DType
from tf_translate.dialect.ir.tensors import TensorSpec
from tf_translate.translate.onnx.arrays import (
    LAST,
    equal,
    expand,
    reduce,
    shape_of,
    take,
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
    # The runtime misreads a negative axis of an empty tensor.
    listed = [axis if x.spec.shape is None else x.axis(axis) for axis in axes.integers("axis")]
    return reduce(op_type, x, listed, keep=keep_dims)


def _logical(op_type: str, x: Value, axes: Value, *, keep_dims: bool) -> Value:
    return cast(reduced(op_type, cast(x, dtypes.UINT8), axes, keep_dims=keep_dims), dtypes.BOOL)


for _name in "Sum", "Prod", "Max", "Min":
    onnx_rule(_name)(partial(reduced, f"Reduce{_name}"))
onnx_rule("All")(partial(_logical, "ReduceMin"))
onnx_rule("Any")(partial(_logical, "ReduceMax"))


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
    total = reduced("ReduceSum", int64(x), axes, keep_dims=keep_dims)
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
        combined = combine(total, item)
        return [combined, total if exclusive else combined]

    along, row = x.axis(axis.integer("axis")), TensorSpec(x.dtype)
    sizes = shape_of(x)
    first = expand(
        constant(start, x.dtype), vector(take(sizes, 0, along), take(sizes, along + 1, LAST))
    )
    attrs = {
        "body": subgraph([row, row], step),
        "num_scan_inputs": 1,
        **dict.fromkeys(("scan_input_axes", "scan_output_axes"), (along,)),
        **dict.fromkeys(("scan_input_directions", "scan_output_directions"), (int(reverse),)),
    }
    result = new_value(x.spec)
    append("Scan", [first, x], [new_value(row), result], attrs)
    return result


def _log_add_exp(x: Value, y: Value) -> Value:
    gap = where(equal(x, y), 0, abs(x - y))  # For two equal infinities.
    return node("Max", x, y) + log1p(node("Exp", -gap))


onnx_rule("Cumprod")(partial(_scan, Value.__mul__, 1))
onnx_rule("CumulativeLogsumexp")(partial(_scan, _log_add_exp, -math.inf))
