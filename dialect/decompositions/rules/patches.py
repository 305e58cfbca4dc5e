"""Ops on the patches under a sliding window: extraction, dilation, and the gradients of pools."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from tf_translate.dialect import ops
from tf_translate.dialect.builders import Operand
from tf_translate.dialect.decompositions.registry import decomposition
from tf_translate.dialect.decompositions.shaping import (
    broadcast_to,
    crop,
    fill,
    flatten,
    positions,
    reshape,
    sum_into,
    transpose,
)
from tf_translate.dialect.decompositions.sizes import (
    Size,
    larger,
    product,
    scalar,
    sizes_in,
    sizes_of,
)
from tf_translate.dialect.decompositions.values import (
    Value,
    cast,
    constant_of,
    dtype_of,
    finite_range,
)
from tf_translate.dialect.decompositions.windows import Window, patches
from tf_translate.dialect.ir.rules import decline_unless
from tf_translate.dialect.shapes.algebra import require
from tf_translate.dialect.shapes.windows import channel_axis, spatial_axes


def _spatial(values: Sequence[int], count: int) -> Sequence[int]:
    """From an attribute that has an entry for the batch and the channels too."""
    require(len(values) == count + 2, f"{list(values)} must have {count + 2} entries")
    decline_unless(values[0] == values[-1] == 1, "it slides along the batch or the channels")
    return values[1:-1]


def _windows(
    sizes: Sequence[Size], strides: Sequence[int], padding: str, rates: Sequence[int] = ()
) -> list[Window]:
    rates = _spatial(rates, len(sizes)) if rates else [1] * len(sizes)
    each = zip(sizes, _spatial(strides, len(sizes)), rates, strict=True)
    return [Window(size, stride, rate, padding) for size, stride, rate in each]


@decomposition("ExtractImagePatches")
def image_patches(
    x: Value, *, ksizes: Sequence[int], strides: Sequence[int], rates: Sequence[int], padding: str
) -> Value:
    return flatten(patches(x, _windows(_spatial(ksizes, 2), strides, padding, rates)), -2)


@decomposition("ExtractVolumePatches")
def volume_patches(
    x: Value, *, ksizes: Sequence[int], strides: Sequence[int], padding: str
) -> Value:
    windows = _windows(_spatial(ksizes, 3), strides, padding)
    if padding == "SAME":  # Unlike other ops, this one centres windows that skip elements.
        sizes, starts = sizes_of(x), []
        for window, size in zip(windows, sizes[1:], strict=False):
            starts.append(larger(-window.shortfall(size), 0) // 2)
        starts = [0, *starts, 0]
        x = crop(x, starts, [size - start for size, start in zip(sizes, starts, strict=True)])
    return flatten(patches(x, windows), -2)


@decomposition("Dilation2D")
def dilation(
    x: Value, filters: Value, *, strides: Sequence[int], rates: Sequence[int], padding: str
) -> Value:
    height, width, channels = sizes_of(filters)
    windows, lowest = (
        _windows([height, width], strides, padding, rates),
        finite_range(dtype_of(x))[0],
    )
    sums = ops.add_v2(patches(x, windows), reshape(filters, [height * width, channels]))
    is_inside = patches(fill([1, *sizes_of(x)[1:3], 1], True), windows)
    counts = ops.logical_and(is_inside, ops.greater(sums, lowest))  # NaN never wins.
    return ops.max_(ops.select_v2(counts, sums, lowest), 3)


class _Pool(NamedTuple):
    windows: list[Window]
    order: list[int]
    """The transpose that puts the channels last."""

    def patches(self, x: Value, filler: Operand) -> Value:
        return patches(transpose(x, self.order), self.windows, filler)

    def per_patch(self, pooled: Value) -> Value:
        """A tensor of the pool's output shape, made to broadcast along each patch."""
        return ops.expand_dims(transpose(pooled, self.order), -2)


def _pool(
    ksize: Sequence[int],
    strides: Sequence[int],
    padding: str,
    data_format: str,
    explicit: Sequence[int] = (),
) -> _Pool:
    axes = spatial_axes(data_format, len(data_format) - 2)
    order = [0, *axes, channel_axis(data_format) % len(data_format)]
    require(len(ksize) == len(strides) == len(order), "each axis needs a window and a stride")
    sizes = _spatial([ksize[axis] for axis in order], len(axes))
    windows = _windows(sizes, [strides[axis] for axis in order], padding)
    if padding == "EXPLICIT":
        require(len(explicit) == 2 * len(order), "each axis needs two paddings")
        widths = [(explicit[2 * axis], explicit[2 * axis + 1]) for axis in axes]
        windows = [w._replace(padding=pair) for w, pair in zip(windows, widths, strict=True)]
    return _Pool(windows, order)


@decomposition("AvgPoolGrad", "AvgPool3DGrad")
def avg_pool_grad(
    shape: Value,
    dy: Value,
    *,
    ksize: Sequence[int],
    strides: Sequence[int],
    padding: str,
    data_format: str,
) -> Value:
    pool, sizes = _pool(ksize, strides, padding, data_format), sizes_in(shape)
    sources = pool.patches(positions(sizes), -1)
    counts = ops.sum_(cast(ops.greater_equal(sources, 0), dtype_of(dy)), -2, keep_dims=True)
    shares = ops.real_div(pool.per_patch(dy), counts)
    return sum_into(sizes, sources, broadcast_to(shares, sizes_of(sources)))


@decomposition("MaxPool3DGrad")
def max_pool_3d_grad(
    x: Value,
    y: Value,
    dy: Value,
    *,
    ksize: Sequence[int],
    strides: Sequence[int],
    padding: str,
    data_format: str,
) -> Value:
    """Unlike in two dimensions, each element that is close to the maximum gets the gradient."""
    pool, sizes = _pool(ksize, strides, padding, data_format), sizes_of(x)
    wins = ops.less(ops.abs_(ops.sub(pool.patches(x, 0), pool.per_patch(y))), 1e-5)
    shares = ops.select_v2(wins, pool.per_patch(dy), 0)
    return sum_into(sizes, pool.patches(positions(sizes), -1), shares)


@decomposition("MaxPoolGrad")
def max_pool_grad(
    x: Value,
    _y: Value,
    dy: Value,
    *,
    ksize: Sequence[int],
    strides: Sequence[int],
    padding: str,
    data_format: str,
    explicit_paddings: Sequence[int] = (),
) -> Value:
    """The first of equal maxima gets the gradient."""
    pool, sizes = _pool(ksize, strides, padding, data_format, explicit_paddings), sizes_of(x)
    values = pool.patches(x, finite_range(dtype_of(x))[0] if dtype_of(x).is_integer else -math.inf)
    loses, nowhere = ops.less(values, ops.max_(values, -2, keep_dims=True)), scalar(product(sizes))
    sources = ops.select_v2(loses, nowhere, pool.patches(positions(sizes), nowhere))
    return sum_into(sizes, ops.min_(sources, -2), transpose(dy, pool.order))


@decomposition("MaxPoolGradV2")
def max_pool_grad_v2(
    x: Value, y: Value, dy: Value, ksize: Value, strides: Value, *, padding: str, data_format: str
) -> Value:
    window, steps = constant_of(ksize, "ksize"), constant_of(strides, "strides")
    return ops.max_pool_grad(x, y, dy, window, steps, padding, data_format=data_format)


@decomposition("MaxPoolV2")
def max_pool_v2(x: Value, ksize: Value, strides: Value, *, padding: str, data_format: str) -> Value:
    window, steps = constant_of(ksize, "ksize"), constant_of(strides, "strides")
    return ops.max_pool(x, window, steps, padding, data_format=data_format)
