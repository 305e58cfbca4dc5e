"""Reductions and scans."""

import math
import operator
from collections.abc import Callable
from functools import partial

from tf_translate.dialect.ir.dtypes import INT32, INT64, UINT64, DType
from tf_translate.dialect.stablehlo import arrays
from tf_translate.dialect.stablehlo.arrays import (
    Combiner,
    convert,
    extremes,
    maximum,
    minimum,
    reshape,
    resized,
    where,
    widened,
)
from tf_translate.dialect.stablehlo.builder import Value, region, stablehlo_op
from tf_translate.dialect.stablehlo.op_table import Sizes
from tf_translate.dialect.stablehlo.registry import stablehlo_rule


def _axes(x: Value, axes: Value) -> list[int]:
    if axes.size in (0, x.rank):  # No axis may come twice, so their values need not be known.
        return list(range(axes.size))
    return sorted({x.axis(axis) for axis in axes.integers("axis")})


def _reduce(
    combine: Combiner, start: Callable[[DType], float], x: Value, axes: Value, *, keep_dims: bool
) -> Value:
    wide, chosen = widened(x), _axes(x, axes)
    reduced = convert(arrays.reduce(wide, chosen, combine, start(wide.dtype)), x.dtype)
    kept = [1 if axis in chosen else size for axis, size in enumerate(x.shape)]
    return reshape(reduced, kept) if keep_dims else reduced


_sum = partial(_reduce, Value.__add__, lambda _: 0)
stablehlo_rule("Sum")(_sum)
stablehlo_rule("Prod")(partial(_reduce, Value.__mul__, lambda _: 1))
stablehlo_rule("Max")(partial(_reduce, maximum, lambda dtype: extremes(dtype)[0]))
stablehlo_rule("Min")(partial(_reduce, minimum, lambda dtype: extremes(dtype)[1]))
stablehlo_rule("All")(partial(_reduce, Value.__and__, lambda _: True))
stablehlo_rule("Any")(partial(_reduce, operator.or_, lambda _: False))


@stablehlo_rule("Mean")
def mean(x: Value, axes: Value, *, keep_dims: bool) -> Value:
    count, wide = math.prod(x.shape[axis] for axis in _axes(x, axes)), widened(x)
    if x.dtype.is_integer:  # TensorFlow sums them in 64 bits.
        count, wide = max(count, 1), convert(x, INT64 if x.dtype.kind == "int" else UINT64)
    return convert(_sum(wide, axes, keep_dims=keep_dims) / count, x.dtype)


def _position(highest: bool, x: Value, dimension: Value, *, output_type: DType) -> Value:
    axis = x.axis(dimension.integer("dimension"))
    return convert(arrays.position_of_best(x, axis, highest=highest), output_type)


stablehlo_rule("ArgMax")(partial(_position, True))
stablehlo_rule("ArgMin")(partial(_position, False))


def _scan(
    combine: Combiner, start: float, x: Value, axis: Value, *, exclusive: bool, reverse: bool
) -> Value:
    """Compilers know a window as long as its axis for a scan, and run it in linear time."""

    def along(axis: int) -> Value:
        size = x.shape[axis]
        padding: list[Sizes] = [(0, 0)] * x.rank
        padding[axis] = (0, size - 1) if reverse else (size - 1, 0)
        lengths = resized([1] * x.rank, axis, size)
        running = arrays.reduce_window(
            widened(x), combine, start, window_dimensions=lengths, padding=padding
        )
        if exclusive:
            rest = arrays.take(running, axis, int(reverse), size - 1)
            low, high = (resized([0] * x.rank, axis, int(n)) for n in (not reverse, reverse))
            running = arrays.pad(rest, start, low, high)
        return convert(running, x.dtype)

    if not x.size:
        return x
    if axis.constant is not None:
        return along(x.axis(axis.integer("axis")))
    branches = [region([], partial(along, each)) for each in range(x.rank)]
    index = convert(where(axis < 0, axis + x.rank, axis), INT32)
    return stablehlo_op("case", index, regions=branches)


def _log_add_exp(x: Value, y: Value) -> Value:
    gap = where(x.equals(y), 0, abs(x - y))  # For two equal infinities.
    return maximum(x, y) + stablehlo_op("log_plus_one", stablehlo_op("exponential", -gap))


stablehlo_rule("Cumsum")(partial(_scan, Value.__add__, 0))
stablehlo_rule("Cumprod")(partial(_scan, Value.__mul__, 1))
stablehlo_rule("CumulativeLogsumexp")(partial(_scan, _log_add_exp, -math.inf))
