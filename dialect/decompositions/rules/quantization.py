"""Quantization, real and simulated.

The order of the arithmetic is TensorFlow's, since the last bit can decide a whole step.
"""

from typing import NamedTuple

from tf_translate.dialect import ops
from tf_translate.dialect.decompositions.registry import decomposition
from tf_translate.dialect.decompositions.shaping import along, flatten, reshape
from tf_translate.dialect.decompositions.sizes import scalar
from tf_translate.dialect.decompositions.values import (
    Value,
    cast,
    check,
    clamp,
    constant_of,
    dtype_of,
    finite_range,
    is_between,
    rank_of,
    round_half_away,
    round_half_up,
)
from tf_translate.dialect.ir.dtypes import FLOAT32, DType, as_dtype
from tf_translate.dialect.ir.rules import decline_unless
from tf_translate.dialect.shapes.algebra import axis_index, require


class _Grid(NamedTuple):
    """A range that is nudged so that zero is one of its steps."""

    low: Value
    high: Value
    step: Value
    steps_per_unit: Value
    is_empty: Value
    """Both bounds were zero."""


def _nudged(low: Value, high: Value, num_bits: int, narrow_range: bool) -> _Grid:
    require(2 <= num_bits <= 16, "num_bits must be from 2 to 16")
    first, last, width = int(narrow_range), 2**num_bits - 1, ops.sub(high, low)
    step = ops.real_div(width, last - first)
    zero = round_half_up(clamp(ops.sub(first, ops.real_div(low, step)), first, last))
    is_empty = ops.logical_and(ops.equal(low, 0), ops.equal(high, 0))
    low, high = ops.mul(ops.sub(first, zero), step), ops.mul(ops.sub(last, zero), step)
    return _Grid(low, high, step, ops.real_div(last - first, width), is_empty)


def _fixed_grid(low: float, high: float, num_bits: int, narrow_range: bool) -> _Grid:
    require(low < high, "min must be less than max")
    return _nudged(ops.const(low, FLOAT32), ops.const(high, FLOAT32), num_bits, narrow_range)


def _snapped(x: Value, grid: _Grid, *, divides: bool = False) -> Value:
    zero = ops.floor(ops.add_v2(ops.mul(ops.neg(grid.low), grid.steps_per_unit), 0.5))
    shifted = ops.sub(clamp(x, grid.low, grid.high), grid.low)
    steps = ops.real_div(shifted, grid.step) if divides else ops.mul(shifted, grid.steps_per_unit)
    return ops.mul(ops.floor(ops.add_v2(ops.sub(steps, zero), 0.5)), grid.step)


@decomposition("FakeQuantWithMinMaxArgs")
def fake_quant_args(
    x: Value, *, min: float, max: float, num_bits: int, narrow_range: bool
) -> Value:
    return _snapped(x, _fixed_grid(min, max, num_bits, narrow_range))


@decomposition("FakeQuantWithMinMaxVars", "FakeQuantWithMinMaxVarsPerChannel")
def fake_quant_vars(
    x: Value, low: Value, high: Value, *, num_bits: int, narrow_range: bool
) -> Value:
    grid = _nudged(low, high, num_bits, narrow_range)
    return ops.select_v2(grid.is_empty, 0, _snapped(x, grid, divides=rank_of(low) == 0))


def _masked(dy: Value, mask: Value) -> Value:
    return ops.mul(dy, cast(mask, dtype_of(dy)))


@decomposition("FakeQuantWithMinMaxArgsGradient")
def fake_quant_args_grad(
    dy: Value, x: Value, *, min: float, max: float, num_bits: int, narrow_range: bool
) -> Value:
    grid = _fixed_grid(min, max, num_bits, narrow_range)
    return _masked(dy, is_between(x, grid.low, grid.high))


@decomposition("FakeQuantWithMinMaxVarsGradient", "FakeQuantWithMinMaxVarsPerChannelGradient")
def fake_quant_vars_grad(
    dy: Value, x: Value, low: Value, high: Value, *, num_bits: int, narrow_range: bool
) -> list[Value]:
    grid, axes = _nudged(low, high, num_bits, narrow_range), list(range(rank_of(x) - rank_of(low)))
    dx = _masked(dy, ops.logical_or(grid.is_empty, is_between(x, grid.low, grid.high)))
    clipped = ops.less(x, grid.low), ops.greater(x, grid.high)
    return [dx, *(ops.sum_(_masked(dy, mask), axes) for mask in clipped)]


def _per_channel(x: Value, axis: int, *bounds: Value) -> list[Value]:
    """Bounds that broadcast along an axis of x. An axis of -1 means one bound for all of x."""
    if axis == -1:
        return [reshape(bound, []) for bound in bounds]
    return [along(bound, axis_index(axis, rank_of(x)), rank_of(x)) for bound in bounds]


def _scale_to(level: Value, bound: Value) -> Value:
    """The scale that takes a bound to a level. If their signs differ, any scale will do."""
    largest = finite_range(dtype_of(bound))[1]
    return ops.select_v2(ops.greater(ops.mul(level, bound), 0), ops.real_div(level, bound), largest)


@decomposition("QuantizeAndDequantizeV2", "QuantizeAndDequantizeV3", "QuantizeAndDequantizeV4")
def quantize_and_dequantize(
    x: Value,
    low: Value,
    high: Value,
    bits: Value | None = None,
    *,
    signed_input: bool,
    range_given: bool,
    num_bits: int = 0,
    round_mode: str = "HALF_TO_EVEN",
    narrow_range: bool = False,
    axis: int = -1,
) -> Value:
    num_bits = num_bits if bits is None else constant_of(bits, "num_bits")
    require(0 < num_bits < 63 - signed_input, f"num_bits cannot be {num_bits}")
    if range_given:
        low, high = _per_channel(x, axis, low, high)
        check(ops.less_equal(low, high), "the minimum is above the maximum")
    else:
        axes = [each for each in range(rank_of(x)) if each != axis]
        low, high = ops.min_(x, axes, keep_dims=True), ops.max_(x, axes, keep_dims=True)
    count = 2 ** (num_bits - signed_input)
    first = scalar(narrow_range - count if signed_input else 0, dtype_of(x))
    last = scalar(count - 1, dtype_of(x))
    from_low, from_high = _scale_to(first, low), _scale_to(last, high)
    low_decides = ops.less(from_low, from_high)
    step = ops.select_v2(low_decides, ops.real_div(low, first), ops.real_div(high, last))
    if range_given:
        low = ops.select_v2(low_decides, low, ops.mul(first, step))
        x = clamp(x, low, ops.select_v2(low_decides, ops.mul(last, step), high))
    scaled = ops.mul(x, ops.minimum(from_low, from_high))
    return ops.mul(round_half_up(scaled) if round_mode == "HALF_UP" else ops.round_(scaled), step)


@decomposition("QuantizeAndDequantize")
def quantize_and_dequantize_v1(
    x: Value,
    *,
    signed_input: bool,
    num_bits: int,
    range_given: bool,
    input_min: float,
    input_max: float,
) -> Value:
    low, high = ops.const(input_min, dtype_of(x)), ops.const(input_max, dtype_of(x))
    return ops.quantize_and_dequantize_v2(x, low, high, signed_input, num_bits, range_given)


def _storage(quantized: DType) -> DType:
    return as_dtype(quantized.name.removeprefix("q"))


def _levels(quantized: DType) -> tuple[int, int]:
    first, last = finite_range(quantized)
    return int(first), int(last)


@decomposition("Dequantize")
def dequantize(
    quantized: Value,
    low: Value,
    high: Value,
    *,
    T: DType,
    mode: str,
    narrow_range: bool,
    axis: int,
    dtype: DType,
) -> Value:
    x, (first, last) = cast(ops.bitcast(quantized, _storage(T)), FLOAT32), _levels(T)
    low, high = _per_channel(x, axis, low, high)
    step: Value = ops.real_div(ops.sub(high, low), float(last - first))
    if mode == "SCALED":
        step = ops.real_div(high, float(last))
        if first:
            step = ops.maximum(step, ops.real_div(low, float(first + narrow_range)))
        return cast(ops.mul(x, step), dtype)
    if mode == "MIN_FIRST":
        rounded = ops.mul(round_half_away(ops.real_div(low, step)), step)
        low = ops.select_v2(ops.equal(low, high), low, rounded)
    return cast(ops.add_v2(ops.mul(ops.sub(x, float(first)), step), low), dtype)


@decomposition("QuantizeV2")
def quantize(
    x: Value,
    low: Value,
    high: Value,
    *,
    T: DType,
    mode: str,
    round_mode: str,
    narrow_range: bool,
    axis: int,
    ensure_minimum_range: float,
) -> list[Value]:
    require(mode == "SCALED" or round_mode != "HALF_TO_EVEN", "only SCALED rounds half to even")
    decline_unless(T.bits < 32, "float32 does not hold every level of 32 bits")
    check(ops.less_equal(low, high), "the minimum is above the maximum")
    (first, last), (low, high) = _levels(T), _per_channel(x, axis, low, high)
    magnitude = ops.maximum(ops.maximum(ops.abs_(low), ops.abs_(high)), 1)
    low = ops.minimum(low, 0)
    high = ops.maximum(high, ops.add_v2(low, ops.mul(magnitude, ensure_minimum_range)))
    high = ops.maximum(high, 0)
    scale: Value = ops.real_div(last - first, ops.sub(high, low))
    if mode == "SCALED":
        bottom, top = scalar(first + narrow_range, FLOAT32), scalar(last, FLOAT32)
        scale = ops.minimum(_scale_to(bottom, low), _scale_to(top, high))
        low, high = ops.real_div(bottom, scale), ops.real_div(top, scale)
        scaled = ops.mul(clamp(x, low, high), scale)
        levels = ops.round_(scaled) if round_mode == "HALF_TO_EVEN" else round_half_away(scaled)
    elif mode == "MIN_FIRST":
        offset = ops.sub(round_half_away(ops.mul(low, scale)), first)
        levels = clamp(ops.sub(round_half_away(ops.mul(x, scale)), offset), first, last)
    else:
        levels = round_half_away(
            ops.add_v2(ops.mul(ops.sub(clamp(x, low, high), low), scale), first)
        )
    bounds = (bound if axis == -1 else flatten(bound) for bound in (low, high))
    return [ops.bitcast(cast(levels, _storage(T)), T), *bounds]
