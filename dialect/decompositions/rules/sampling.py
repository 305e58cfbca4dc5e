"""Ops that read images at computed points: crops of boxes, and projective transforms."""

from collections.abc import Callable
from functools import partial

from tf_translate.dialect import ops
from tf_translate.dialect.builders import Operand
from tf_translate.dialect.decompositions.registry import decomposition
from tf_translate.dialect.decompositions.shaping import along, reshape, unpack
from tf_translate.dialect.decompositions.sizes import (
    Size,
    iota,
    larger,
    require_at_most,
    scalar,
    sizes_in,
    sizes_of,
    smaller,
)
from tf_translate.dialect.decompositions.values import (
    Value,
    cast,
    check,
    clamp,
    is_between,
    lerp,
    round_half_away,
    round_half_up,
    zero_of,
)
from tf_translate.dialect.ir.dtypes import FLOAT32, INT32, DType
from tf_translate.dialect.shapes.algebra import require


def _pixels(images: Value, batch: Value, y: Value, x: Value) -> Value:
    """The channels at whole points. The three coordinates broadcast to rank 3."""
    count, height, width, channels = sizes_of(images)
    rows = ops.add_v2(ops.mul(along(batch, 0, 3), scalar(height)), cast(y, INT32))
    places = ops.add_v2(ops.mul(rows, scalar(width)), cast(x, INT32))
    return ops.gather_v2(reshape(images, [count * height * width, channels]), places, 0)


def _crop_points(start: Value, stop: Value, length: Size, count: Size) -> Value:
    """A row of points for each box. A single point is in the middle."""
    require_at_most(1, smaller(length, count), "the sizes of images and crops must be positive")
    edge, start, stop = scalar(length - 1, FLOAT32), along(start, 0, 2), along(stop, 0, 2)
    step = ops.real_div(ops.mul(ops.sub(stop, start), edge), scalar(larger(count - 1, 1), FLOAT32))
    spread = ops.add_v2(ops.mul(start, edge), ops.mul(iota(count, FLOAT32), step))
    middle = ops.mul(ops.mul(ops.add_v2(start, stop), 0.5), edge)
    return ops.select_v2(ops.equal(scalar(count), 1), middle, spread)


def _moved_inside(points: Value, length: Size) -> tuple[Value, Value]:
    """The points, with zero for each that is outside the axis, and which ones are inside."""
    is_inside = is_between(points, 0, scalar(length - 1, FLOAT32))
    return ops.select_v2(is_inside, points, 0), is_inside


def _fraction(points: Value) -> Value:
    return ops.expand_dims(ops.sub(points, ops.floor(points)), -1)


@decomposition("CropAndResize")
def crop_and_resize(
    images: Value,
    boxes: Value,
    batch: Value,
    crop_size: Value,
    *,
    method: str,
    extrapolation_value: float,
) -> Value:
    check(ops.is_finite(boxes), "a box is not finite")
    count, height, width, _ = sizes_of(images)
    check(is_between(batch, 0, scalar(count - 1)), "a box's image index is out of range")
    (top, left, bottom, right), (rows, columns) = unpack(boxes, 4, axis=1), sizes_in(crop_size, 2)
    y, has_row = _moved_inside(ops.expand_dims(_crop_points(top, bottom, height, rows), 2), height)
    x, has_column = _moved_inside(
        ops.expand_dims(_crop_points(left, right, width, columns), 1), width
    )

    def read(row: Value, column: Value) -> Value:
        return cast(_pixels(images, batch, row, column), FLOAT32)

    def across(row: Value) -> Value:
        return lerp(read(row, ops.floor(x)), read(row, ops.ceil(x)), _fraction(x))

    if method == "nearest":
        crops = read(round_half_up(y), round_half_up(x))
    else:
        crops = lerp(across(ops.floor(y)), across(ops.ceil(y)), _fraction(y))
    is_inside = ops.expand_dims(ops.logical_and(has_row, has_column), -1)
    return ops.select_v2(is_inside, crops, extrapolation_value)


def _reflected(points: Value, length: Value) -> Value:
    period = ops.mul(length, 2)
    phase = ops.sub(ops.abs_(points), ops.mul(period, _whole_times(ops.abs_(points), period)))
    is_mirrored = ops.greater_equal(phase, length)
    forward = ops.select_v2(is_mirrored, ops.sub(ops.sub(period, phase), 1), phase)
    backward = ops.select_v2(ops.greater(phase, length), ops.sub(period, phase), ops.sub(phase, 1))
    return ops.select_v2(ops.less(points, 0), backward, forward)


def _wrapped(points: Value, length: Value) -> Value:
    """TensorFlow counts the turns in units of one pixel less than it then moves by."""
    edge = ops.sub(length, 1)
    turns = _whole_times(ops.abs_(points), ops.maximum(edge, 1))
    forward = ops.select_v2(
        ops.greater(points, edge), ops.sub(points, ops.mul(length, turns)), points
    )
    backward = ops.add_v2(points, ops.mul(length, ops.add_v2(turns, 1)))
    return ops.select_v2(ops.less(points, 0), backward, forward)


def _whole_times(distance: Value, unit: Value) -> Value:
    return ops.floor(ops.real_div(distance, unit))


def _folded_inside(points: Value, length: Size, fill_mode: str) -> Value:
    require(fill_mode in ("CONSTANT", "NEAREST", "REFLECT", "WRAP"), f"no fill mode is {fill_mode}")
    if fill_mode == "CONSTANT":
        return points
    if fill_mode != "NEAREST":
        points = (_reflected if fill_mode == "REFLECT" else _wrapped)(
            points, scalar(length, FLOAT32)
        )
    return clamp(points, 0, scalar(length - 1, FLOAT32))


@decomposition("ImageProjectiveTransformV2", "ImageProjectiveTransformV3")
def projective_transform(
    images: Value,
    transforms: Value,
    size: Value,
    fill_value: Value | None = None,
    *,
    interpolation: str,
    fill_mode: str,
    dtype: DType,
) -> Value:
    require(interpolation in ("NEAREST", "BILINEAR"), f"no interpolation is {interpolation}")
    (count, height, width, _), (rows, columns) = sizes_of(images), sizes_in(size, 2)
    filler = zero_of(images) if fill_value is None else cast(fill_value, dtype)
    entries = [along(entry, 0, 3) for entry in unpack(transforms, 8, axis=1)]

    def affine(per_x: Value, per_y: Value, offset: Operand) -> Value:
        across = ops.mul(per_x, iota(columns, FLOAT32))
        down = ops.mul(per_y, along(iota(rows, FLOAT32), 0, 2))
        return ops.add_v2(ops.add_v2(across, down), offset)

    depth = affine(entries[6], entries[7], 1)
    x = _folded_inside(ops.real_div(affine(*entries[:3]), depth), width, fill_mode)
    y = _folded_inside(ops.real_div(affine(*entries[3:6]), depth), height, fill_mode)

    def read(row: Value, column: Value) -> Value:
        (row, has_row), (column, has_column) = (
            _moved_inside(row, height),
            _moved_inside(column, width),
        )
        is_inside = ops.expand_dims(ops.logical_and(has_row, has_column), -1)
        return ops.select_v2(is_inside, _pixels(images, iota(count), row, column), filler)

    def blend(points: Value, value_at: Callable[[Value], Value]) -> Value:
        below = ops.floor(points)
        above = ops.add_v2(below, 1)
        low = ops.mul(ops.expand_dims(ops.sub(above, points), -1), cast(value_at(below), FLOAT32))
        return ops.add_v2(low, ops.mul(_fraction(points), cast(value_at(above), FLOAT32)))

    if interpolation == "NEAREST":
        result = read(round_half_away(y), round_half_away(x))
    else:
        result = cast(blend(y, lambda row: blend(x, partial(read, row))), dtype)
    return ops.select_v2(ops.expand_dims(ops.equal(depth, 0), -1), filler, result)
