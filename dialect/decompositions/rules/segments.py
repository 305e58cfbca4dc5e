"""Reductions over sorted segments, and histograms, by the unsorted segment ops."""

import math
from collections.abc import Callable
from functools import partial

from tf_translate.dialect import ops
from tf_translate.dialect.decompositions.registry import decomposition
from tf_translate.dialect.decompositions.shaping import (
    along,
    fill,
    fill_like,
    flatten,
    pad,
    previous,
    reshape,
    unpack,
)
from tf_translate.dialect.decompositions.sizes import (
    Size,
    iota,
    product,
    require_equal,
    scalar,
    size_in,
    size_of,
    sizes_of,
    vector,
)
from tf_translate.dialect.decompositions.values import (
    Value,
    cast,
    check,
    constant_of,
    dtype_of,
    find_constant,
    rank_of,
    widened,
)
from tf_translate.dialect.ir.dtypes import FLOAT64, INT32, DType

_Reduction = Callable[[Value, Value, Size], Value]


def _sum(data: Value, ids: Value, count: Size) -> Value:
    return cast(ops.unsorted_segment_sum(widened(data), ids, scalar(count)), dtype_of(data))


def _product(data: Value, ids: Value, count: Size) -> Value:
    return ops.unsorted_segment_prod(data, ids, scalar(count))


def _lengths(like: Value, ids: Value, count: Size) -> Value:
    """How many rows each segment has, in a shape that broadcasts along the rows of `like`."""
    return along(_sum(fill_like(ids, 1), ids, count), 0, rank_of(like))


def _divisors(like: Value, ids: Value, count: Size) -> Value:
    return cast(ops.maximum(_lengths(like, ids, count), 1), dtype_of(like))


def _mean(data: Value, ids: Value, count: Size) -> Value:
    total = _sum(widened(data), ids, count)
    divide = ops.div if dtype_of(data).is_integer else ops.real_div
    return cast(divide(total, _divisors(total, ids, count)), dtype_of(data))


def _sqrt_n(data: Value, ids: Value, count: Size) -> Value:
    total = _sum(widened(data), ids, count)
    return cast(ops.real_div(total, ops.sqrt(_divisors(total, ids, count))), dtype_of(data))


def _extreme(
    unsorted: Callable[..., Value], infinity: float, data: Value, ids: Value, count: Size
) -> Value:
    """An empty segment gives zero."""
    result = unsorted(data, ids, scalar(count))
    if dtype_of(data).kind == "float":  # The unsorted ops start from a finite number.
        others = _sum(cast(ops.not_equal(data, infinity), INT32), ids, count)
        result = ops.select_v2(ops.equal(others, 0), infinity, result)
    return ops.select_v2(ops.equal(_lengths(data, ids, count), 0), 0, result)


def _segment_count(ids: Value) -> Size:
    if find_constant(ids) is not None:
        return max([-1, *constant_of(ids, "segment_ids")]) + 1
    return size_in(ops.max_(pad(ids, {0: (1, 0)}, -1), 0)) + 1


def _sorted(reduction: _Reduction, data: Value, ids: Value, count: Value | None = None) -> Value:
    check(ops.less_equal(previous(ids, 0), ids), "the segment ids are negative or not sorted")
    return reduction(data, ids, _segment_count(ids) if count is None else size_in(count))


def _sparse(
    reduction: _Reduction, data: Value, indices: Value, ids: Value, count: Value | None = None
) -> Value:
    return _sorted(reduction, ops.gather_v2(data, indices, 0), ids, count)


def _sparse_grad(power: float, dy: Value, indices: Value, ids: Value, rows: Value) -> Value:
    """Each segment was divided by this power of its length."""
    shares = widened(dy)
    if power:
        shares = ops.real_div(shares, ops.pow_(_divisors(shares, ids, size_of(dy, 0)), power))
    check(ops.greater_equal(indices, 0), "an index is negative")
    return cast(_sum(ops.gather_v2(shares, ids, 0), indices, size_in(rows)), dtype_of(dy))


decomposition("SegmentSum", "SegmentSumV2")(partial(_sorted, _sum))
decomposition("SegmentProd", "SegmentProdV2")(partial(_sorted, _product))
decomposition("SegmentMean")(partial(_sorted, _mean))
decomposition("SegmentMax")(
    partial(_sorted, partial(_extreme, ops.unsorted_segment_max, -math.inf))
)
decomposition("SegmentMin")(partial(_sorted, partial(_extreme, ops.unsorted_segment_min, math.inf)))

for _name, _reduction, _power in ("Sum", _sum, 0), ("Mean", _mean, 1), ("SqrtN", _sqrt_n, 0.5):
    _op = f"SparseSegment{_name}"
    decomposition(_op, f"{_op}WithNumSegments")(partial(_sparse, _reduction))
    decomposition(f"{_op}Grad")(partial(_sparse_grad, _power))


@decomposition("SegmentMaxV2")
def segment_max_v2(data: Value, ids: Value, count: Value) -> Value:
    return ops.unsorted_segment_max(data, ids, count)


@decomposition("SegmentMinV2")
def segment_min_v2(data: Value, ids: Value, count: Value) -> Value:
    return ops.unsorted_segment_min(data, ids, count)


def _weights_or_ones(weights: Value, count: Size) -> Value:
    """Empty weights mean ones, and only a run may tell whether they are empty."""
    weights = flatten(weights)
    given = size_of(weights, 0)
    if given == 0:
        return fill([count], ops.const(1, dtype_of(weights)))
    require_equal(given, count, "the weights must be empty, or one for each value")
    return pad(weights, {0: (0, count - given)}, 1)


def _binned(values: Value, size: Size, weights: Value, rows: Size = 1) -> Value:
    """The bins of each row of a matrix, in one vector. A value past the last bin is dropped."""
    check(ops.greater_equal(values, 0), "a value is negative")
    dtype = dtype_of(values)
    starts = along(ops.mul(iota(rows, dtype), scalar(size, dtype)), 0, 2)
    is_kept = ops.less(values, scalar(size, dtype))
    ids = flatten(ops.select_v2(is_kept, values if rows == 1 else ops.add_v2(values, starts), -1))
    return _sum(_weights_or_ones(weights, size_of(ids, 0)), ids, rows * size)


@decomposition("Bincount")
def bincount(values: Value, size: Value, weights: Value) -> Value:
    return _binned(values, size_in(size), weights)


@decomposition("DenseBincount")
def dense_bincount(
    values: Value, size: Value, weights: Value, *, binary_output: bool, T: DType
) -> Value:
    batch, bins = sizes_of(values)[:-1], size_in(size)
    counts = _binned(values, bins, vector([], T) if binary_output else weights, product(batch))
    return reshape(ops.minimum(counts, 1) if binary_output else counts, [*batch, bins])


@decomposition("HistogramFixedWidth")
def histogram(values: Value, value_range: Value, nbins: Value, *, dtype: DType) -> Value:
    (low, high), bins = unpack(value_range, 2), size_in(nbins)
    check(ops.less(low, high), "the range is empty")
    check(ops.equal(values, values), "a value is NaN")
    width = ops.real_div(cast(ops.sub(high, low), FLOAT64), scalar(bins, FLOAT64))
    places = ops.real_div(cast(ops.sub(ops.maximum(flatten(values), low), low), FLOAT64), width)
    ids = cast(ops.minimum(places, scalar(bins - 1, FLOAT64)), INT32)
    return _sum(fill_like(ids, ops.const(1, dtype)), ids, bins)
