"""Resizing images, one axis at a time. Positions are computed in float32, as TensorFlow's are."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from tf_translate.dialect import ops
from tf_translate.dialect.decompositions.registry import decomposition
from tf_translate.dialect.decompositions.shaping import along, unpack
from tf_translate.dialect.decompositions.sizes import (
    Size,
    iota,
    larger,
    require_at_most,
    scalar,
    size_in,
    size_of,
    sizes_in,
    smaller,
)
from tf_translate.dialect.decompositions.values import (
    Value,
    cast,
    check,
    clamp,
    constant_of,
    find_constant,
    is_between,
    lerp,
    round_half_up,
)
from tf_translate.dialect.ir.dtypes import FLOAT32, INT32
from tf_translate.dialect.shapes.algebra import require

_CUBIC_STEPS = 1024
"""ResizeBicubic takes its weights from a table with this many steps from pixel to pixel."""


class _Axis(NamedTuple):
    """How the height or the width changes."""

    number: int
    old: Size
    new: Size
    align_corners: bool
    half_pixel_centers: bool

    @property
    def scale(self) -> Value:
        inset = smaller(self.new - 1, 1) if self.align_corners else 0
        return ops.real_div(scalar(self.old - inset, FLOAT32), scalar(self.new - inset, FLOAT32))

    def scaled(self, offset: float) -> Value:
        """Where a point at this offset in each new pixel lies in the old image."""
        points = iota(self.new, FLOAT32)
        return ops.mul(ops.add_v2(points, offset) if offset else points, self.scale)

    def sources(self) -> Value:
        """The fractional index of the old pixel that each new one shows."""
        return ops.sub(self.scaled(0.5), 0.5) if self.half_pixel_centers else self.scaled(0)

    def pixels(self, x: Value, places: Value) -> Value:
        """The pixels at whole `places`, with the nearest edge for one that is outside."""
        return ops.gather_v2(x, clamp(cast(places, INT32), 0, scalar(self.old - 1)), self.number)

    def blend(self, x: Value, places: Value, weights: Value, is_used: Value | None = None) -> Value:
        """Weighted sums. Each argument has a row for each new pixel, with its taps."""
        terms: Value = ops.mul(self.pixels(x, places), along(weights, self.number, 5))
        if is_used is not None:  # A weight of zero would let a NaN through.
            terms = ops.select_v2(along(is_used, self.number, 5), terms, 0)
        return ops.sum_(terms, self.number + 1)


def _axes(
    images: Value, size: Value, align_corners: bool = False, half_pixel_centers: bool = False
) -> list[_Axis]:
    require(not (align_corners and half_pixel_centers), "it cannot align both corners and centres")
    axes = [
        _Axis(index, size_of(images, index), new, align_corners, half_pixel_centers)
        for index, new in enumerate(sizes_in(size, 2), 1)
    ]
    for axis in axes:
        require_at_most(1, smaller(axis.old, axis.new), "an image's size must be positive")
    return axes


@decomposition("ResizeNearestNeighbor")
def resize_nearest(
    images: Value, size: Value, *, align_corners: bool, half_pixel_centers: bool
) -> Value:
    for axis in _axes(images, size, align_corners, half_pixel_centers):
        points = axis.scaled(0.5 if half_pixel_centers else 0)
        images = axis.pixels(images, round_half_up(points) if align_corners else ops.floor(points))
    return images


@decomposition("ResizeBilinear")
def resize_bilinear(
    images: Value, size: Value, *, align_corners: bool, half_pixel_centers: bool
) -> Value:
    axes, x = _axes(images, size, align_corners, half_pixel_centers), cast(images, FLOAT32)
    if all(axis.old == axis.new for axis in axes):
        return x
    for axis in reversed(axes):
        sources = axis.sources()
        below = ops.floor(sources)
        fractions = along(ops.sub(sources, below), axis.number, 4)
        x = lerp(axis.pixels(x, below), axis.pixels(x, ops.ceil(sources)), fractions)
    return x


def _polynomial(x: Value, coefficients: Sequence[float]) -> Value:
    """The highest power's coefficient is first."""
    total: Value = ops.const(coefficients[0], FLOAT32)
    for coefficient in coefficients[1:]:
        total = ops.add_v2(ops.mul(total, x), coefficient)
    return total


def _cubic(distance: Value, near: Sequence[float], far: Sequence[float]) -> Value:
    outer = ops.select_v2(ops.less(distance, 2), _polynomial(distance, far), 0)
    return ops.select_v2(ops.less(distance, 1), _polynomial(distance, near), outer)


def _keys_cubic(distance: Value, a: float = -0.5) -> Value:
    return _cubic(distance, near=[a + 2, -a - 3, 0, 1], far=[a, -5 * a, 8 * a, -4 * a])


def _mitchell_cubic(distance: Value) -> Value:
    return _cubic(distance, near=[7 / 6, -2, 0, 8 / 9], far=[-7 / 18, 2, -10 / 3, 16 / 9])


def _lanczos(radius: int, distance: Value) -> Value:
    angle = ops.mul(distance, math.pi)
    waves = ops.mul(ops.mul(ops.sin(angle), radius), ops.sin(ops.real_div(angle, radius)))
    weight = ops.select_v2(ops.greater(distance, 1e-3), ops.real_div(waves, ops.square(angle)), 1)
    return ops.select_v2(ops.greater(distance, radius), 0, weight)


def _gaussian(distance: Value) -> Value:
    return ops.select_v2(ops.less(distance, 1.5), ops.exp(ops.mul(ops.square(distance), -2)), 0)


def _box(distance: Value) -> Value:
    """One within half a pixel, and a half at that distance."""
    return ops.mul(ops.add_v2(ops.sign(ops.sub(0.5, distance)), 1), 0.5)


def _triangle(distance: Value) -> Value:
    return ops.maximum(ops.sub(1, distance), 0)


_FILTERS: dict[str, tuple[float, Callable[[Value], Value]]] = {
    **{f"lanczos{radius}": (radius, partial(_lanczos, radius)) for radius in (1, 3, 5)},
    "gaussian": (1.5, _gaussian),
    "box": (1, _box),
    "triangle": (1, _triangle),
    "keyscubic": (2, _keys_cubic),
    "mitchellcubic": (2, _mitchell_cubic),
}
"""The radius of each filter, and its weight at a distance."""


def _normalized(weights: Value, is_used: Value) -> Value:
    weights = ops.select_v2(is_used, weights, 0)
    return ops.div_no_nan(weights, ops.sum_(weights, 1, keep_dims=True))


@decomposition("ResizeBicubic")
def resize_bicubic(
    images: Value, size: Value, *, align_corners: bool, half_pixel_centers: bool
) -> Value:
    x, taps = cast(images, FLOAT32), [-1, 0, 1, 2]
    for axis in _axes(images, size, align_corners, half_pixel_centers):
        sources = along(axis.sources(), 0, 2)
        below = ops.floor(sources)
        steps = ops.round_(ops.mul(ops.sub(sources, below), _CUBIC_STEPS))
        distances = ops.abs_(ops.sub(ops.real_div(steps, _CUBIC_STEPS), taps))
        places = ops.add_v2(below, taps)
        if half_pixel_centers:
            is_inside = is_between(places, 0, scalar(axis.old - 1, FLOAT32))
            x = axis.blend(x, places, _normalized(_keys_cubic(distances), is_inside))
        else:
            x = axis.blend(x, places, _keys_cubic(distances, a=-0.75))
    return x


@decomposition("ResizeArea")
def resize_area(images: Value, size: Value, *, align_corners: bool) -> Value:
    x = cast(images, FLOAT32)
    for axis in reversed(_axes(images, size, align_corners)):
        starts, stops = along(axis.scaled(0), 0, 2), along(axis.scaled(1), 0, 2)
        tap_count = axis.old // larger(axis.new - 1, 1) + 2
        places = ops.add_v2(ops.floor(starts), iota(tap_count, FLOAT32))
        overlaps = ops.sub(ops.minimum(ops.add_v2(places, 1), stops), ops.maximum(places, starts))
        x = ops.real_div(axis.blend(x, places, overlaps, ops.greater(overlaps, 0)), axis.scale)
    return x


def _tap_count(radius: float, scale: Value, axis: _Axis, antialias: bool) -> Size:
    """How many old pixels a filter may span. To antialias, it widens as the image shrinks."""
    if not antialias:
        return smaller(2 * math.ceil(radius) + 1, axis.old)
    if find_constant(scale) is not None:
        factor = constant_of(scale, "scale")[axis.number - 1]
        require(factor > 0, "a scale must be positive")
        return smaller(2 * math.ceil(radius / min(factor, 1)) + 2, axis.old)
    reach = ops.real_div(radius, ops.minimum(ops.gather_v2(scale, axis.number - 1, 0), 1))
    count = ops.minimum(ops.add_v2(ops.mul(ops.ceil(reach), 2), 2), scalar(axis.old, FLOAT32))
    return size_in(cast(count, INT32))


@decomposition("ScaleAndTranslate")
def scale_and_translate(
    images: Value,
    size: Value,
    scale: Value,
    translation: Value,
    *,
    kernel_type: str,
    antialias: bool,
) -> Value:
    require(kernel_type.lower() in _FILTERS, f"there is no filter '{kernel_type}'")
    check(ops.greater(scale, 0), "a scale must be positive")
    x, (radius, weight_at) = cast(images, FLOAT32), _FILTERS[kernel_type.lower()]
    inverses, shifts = unpack(ops.reciprocal(scale), 2), unpack(translation, 2)
    for axis, inverse, shift in zip(_axes(images, size), inverses, shifts, strict=True):
        centres = ops.mul(ops.add_v2(iota(axis.new, FLOAT32), 0.5), inverse)
        samples = along(ops.sub(centres, ops.mul(inverse, shift)), 0, 2)
        stretch = ops.maximum(inverse, 1) if antialias else scalar(1, FLOAT32)
        reach, edge = ops.mul(stretch, radius), scalar(axis.old - 1, FLOAT32)
        first = clamp(ops.ceil(ops.sub(ops.sub(samples, reach), 0.5)), 0, edge)
        last = clamp(ops.floor(ops.sub(ops.add_v2(samples, reach), 0.5)), 0, edge)
        places = ops.add_v2(first, iota(_tap_count(radius, scale, axis, antialias), FLOAT32))
        distances = ops.mul(ops.sub(ops.add_v2(places, 0.5), samples), ops.reciprocal(stretch))
        is_inside = is_between(samples, 0, scalar(axis.old, FLOAT32))
        is_used = ops.logical_and(is_inside, ops.less_equal(places, last))
        x = axis.blend(x, places, _normalized(weight_at(ops.abs_(distances)), is_used), is_used)
    return x
