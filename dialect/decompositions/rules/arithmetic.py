"""Elementwise arithmetic, small reductions, and tensors made from a description."""

from collections.abc import Sequence
from functools import reduce

from tf_translate.dialect import ops
from tf_translate.dialect.decompositions.registry import decomposition
from tf_translate.dialect.decompositions.shaping import along, fill_like
from tf_translate.dialect.decompositions.sizes import iota, larger, require_at_most, scalar, size_in
from tf_translate.dialect.decompositions.values import (
    Value,
    cast,
    clamp,
    conjugate,
    dtype_of,
    rank_of,
    widened,
    zero_of,
)
from tf_translate.dialect.ir.dtypes import FLOAT64, VARIANT, DType
from tf_translate.dialect.ir.rules import decline_unless
from tf_translate.dialect.shapes.windows import channels_first


@decomposition("Square")
def square(x: Value) -> Value:
    return ops.mul(x, x)


@decomposition("SquaredDifference")
def squared_difference(x: Value, y: Value) -> Value:
    difference = ops.sub(x, y)
    return ops.mul(difference, conjugate(difference))


@decomposition("Reciprocal", "Inv")
def reciprocal(x: Value) -> Value:
    return ops.div(1, x) if dtype_of(x).is_integer else ops.real_div(1, x)


def _zero_with(guard: Value, result: Value) -> Value:
    """Zero wherever `guard` is, even if the result is NaN there."""
    return ops.select_v2(ops.equal(guard, 0), 0, result)


@decomposition("DivNoNan")
def div_no_nan(x: Value, y: Value) -> Value:
    return _zero_with(y, ops.real_div(x, y))


@decomposition("MulNoNan")
def mul_no_nan(x: Value, y: Value) -> Value:
    return _zero_with(y, ops.mul(x, y))


@decomposition("Xdivy")
def xdivy(x: Value, y: Value) -> Value:
    return _zero_with(x, ops.real_div(x, y))


@decomposition("Xlogy")
def xlogy(x: Value, y: Value) -> Value:
    return _zero_with(x, ops.mul(x, ops.log(y)))


@decomposition("Xlog1py")
def xlog1py(x: Value, y: Value) -> Value:
    return _zero_with(x, ops.mul(x, ops.log1p(y)))


@decomposition("ClipByValue")
def clip_by_value(x: Value, low: Value, high: Value) -> Value:
    decline_unless(dtype_of(x).kind not in ("complex", "quantized"), f"it works on {dtype_of(x)}")
    return clamp(x, low, high)


@decomposition("ApproximateEqual")
def approximate_equal(x: Value, y: Value, *, tolerance: float) -> Value:
    decline_unless(dtype_of(x).kind == "float", f"it works on {dtype_of(x)}")
    return ops.less(ops.abs_(ops.sub(x, y)), tolerance)


@decomposition("AddN", "AccumulateNV2")
def add_n(terms: Sequence[Value], *, T: DType) -> Value:
    decline_unless(T is not VARIANT, "it adds variants")
    return cast(reduce(ops.add_v2, map(widened, terms)), T)


@decomposition("BiasAdd", "BiasAddV1")
def bias_add(x: Value, bias: Value, *, data_format: str = "NHWC") -> Value:
    return ops.add_v2(x, along(bias, 1, rank_of(x)) if channels_first(data_format) else bias)


@decomposition("Select")
def select(condition: Value, then: Value, otherwise: Value) -> Value:
    if rank_of(condition) == 1:  # It picks whole rows.
        condition = along(condition, 0, rank_of(then))
    return ops.select_v2(condition, then, otherwise)


@decomposition("ZerosLike")
def zeros_like(x: Value) -> Value:
    return fill_like(x, zero_of(x))


@decomposition("OnesLike")
def ones_like(x: Value) -> Value:
    return fill_like(x, ops.const(1, dtype_of(x)))


@decomposition("LinSpace")
def lin_space(start: Value, stop: Value, num: Value, *, T: DType) -> Value:
    count = size_in(num)
    require_at_most(1, count, "num must be positive")
    last = larger(count - 1, 1)
    step = ops.real_div(ops.sub(stop, start), scalar(last, T))
    points: Value = ops.add_v2(start, ops.mul(step, iota(count, T)))
    points = ops.select_v2(ops.equal(iota(count), 0), start, points)
    return ops.select_v2(ops.equal(iota(count), scalar(last)), stop, points)


@decomposition("L2Loss")
def l2_loss(x: Value) -> Value:
    return ops.sum_(ops.mul(ops.mul(x, x), 0.5), list(range(rank_of(x))))


@decomposition("EuclideanNorm")
def euclidean_norm(x: Value, axes: Value, *, keep_dims: bool, T: DType) -> Value:
    x = widened(x)
    total = ops.sum_(ops.mul(x, conjugate(x)), axes, keep_dims)
    return cast(ops.sqrt(cast(total, FLOAT64) if T.is_integer else total), T)


@decomposition("Cross")
def cross(a: Value, b: Value) -> Value:
    def rotated(x: Value, by: int) -> Value:
        return ops.gather_v2(x, [(index + by) % 3 for index in range(3)], -1)

    return ops.sub(ops.mul(rotated(a, 1), rotated(b, 2)), ops.mul(rotated(a, 2), rotated(b, 1)))
