"""Batch normalization and local response normalization, with their gradients."""

from typing import NamedTuple

from tf_translate.dialect import ops
from tf_translate.dialect.decompositions.registry import decomposition
from tf_translate.dialect.decompositions.shaping import along
from tf_translate.dialect.decompositions.sizes import larger, product, scalar, size_of, vector
from tf_translate.dialect.decompositions.values import (
    Value,
    cast,
    dtype_of,
    rank_of,
    shape_of,
    widened,
    zero_of,
)
from tf_translate.dialect.decompositions.windows import Window, frames
from tf_translate.dialect.ir.dtypes import FLOAT32, DType
from tf_translate.dialect.shapes.algebra import require
from tf_translate.dialect.shapes.windows import channel_axis


class _Channels(NamedTuple):
    axis: int
    rank: int

    @staticmethod
    def of(x: Value, data_format: str) -> "_Channels":
        return _Channels(channel_axis(data_format) % rank_of(x), rank_of(x))

    @property
    def other_axes(self) -> list[int]:
        return [axis for axis in range(self.rank) if axis != self.axis]

    def spread(self, per_channel: Value) -> Value:
        return along(per_channel, self.axis, self.rank)


def _inverse_deviation(variance: Value, epsilon: float) -> Value:
    return ops.rsqrt(ops.add_v2(variance, epsilon))


@decomposition("FusedBatchNorm", "FusedBatchNormV2", "FusedBatchNormV3")
def fused_batch_norm(
    x: Value,
    scale: Value,
    offset: Value,
    running_mean: Value,
    running_variance: Value,
    *,
    epsilon: float,
    exponential_avg_factor: float,
    data_format: str,
    is_training: bool,
    result_count: int,
) -> list[Value]:
    channels, precise = _Channels.of(x, data_format), dtype_of(scale)
    mean, variance = running_mean, running_variance
    if is_training:
        mean = ops.mean(cast(x, precise), channels.other_axes)
    centered = ops.sub(cast(x, precise), channels.spread(mean))
    if is_training:
        variance = ops.mean(ops.mul(centered, centered), channels.other_axes)
        count = product(size_of(x, axis) for axis in channels.other_axes)
        correction = ops.real_div(scalar(count, precise), scalar(larger(count - 1, 1), precise))
        unbiased = ops.mul(variance, correction)
        running_mean = _moved(running_mean, mean, exponential_avg_factor)
        running_variance = _moved(running_variance, unbiased, exponential_avg_factor)
    factor = ops.mul(_inverse_deviation(variance, epsilon), scale)
    y = ops.add_v2(ops.mul(centered, channels.spread(factor)), channels.spread(offset))
    reserved = [mean, variance, zero_of(scale)]  # For the gradient, which ignores the last.
    return [cast(y, dtype_of(x)), running_mean, running_variance, *reserved][:result_count]


def _moved(average: Value, latest: Value, rate: float) -> Value:
    """At a rate of 1, the old average may be empty."""
    return latest if rate == 1 else ops.add_v2(ops.mul(average, 1 - rate), ops.mul(latest, rate))


@decomposition("FusedBatchNormGrad", "FusedBatchNormGradV2", "FusedBatchNormGradV3")
def fused_batch_norm_grad(
    dy: Value,
    x: Value,
    scale: Value,
    mean: Value,
    variance: Value,
    *,
    epsilon: float,
    data_format: str,
    is_training: bool,
) -> list[Value]:
    channels, dy = _Channels.of(x, data_format), widened(dy)
    inverse, others = _inverse_deviation(variance, epsilon), channels.other_axes
    normalized = ops.mul(ops.sub(widened(x), channels.spread(mean)), channels.spread(inverse))
    weighted = ops.mul(dy, normalized)
    d_scale, d_offset = ops.sum_(weighted, others), ops.sum_(dy, others)
    if is_training:  # The mean and the variance depend on x too.
        through_variance = ops.mul(normalized, ops.mean(weighted, others, keep_dims=True))
        dy = ops.sub(ops.sub(dy, ops.mean(dy, others, keep_dims=True)), through_variance)
    dx = ops.mul(dy, channels.spread(ops.mul(scale, inverse)))
    unused = vector([], FLOAT32)
    return [cast(dx, dtype_of(x)), d_scale, d_offset, unused, unused]


@decomposition("BatchNormWithGlobalNormalization")
def global_batch_norm(
    x: Value,
    mean: Value,
    variance: Value,
    offset: Value,
    scale: Value,
    *,
    variance_epsilon: float,
    scale_after_normalization: bool,
) -> Value:
    factor = _inverse_deviation(variance, variance_epsilon)
    if scale_after_normalization:
        factor = ops.mul(factor, scale)
    return ops.add_v2(ops.mul(ops.sub(x, mean), factor), offset)


def _sum_of_neighbours(x: Value, radius: int) -> Value:
    require(radius >= 0, "the radius cannot be negative")
    reach = min(radius, shape_of(x)[3] or radius)
    return ops.sum_(frames(x, 3, Window(2 * reach + 1, padding="SAME")), -1)


def _local_norm(x: Value, radius: int, bias: float, alpha: float) -> Value:
    return ops.add_v2(ops.mul(_sum_of_neighbours(ops.mul(x, x), radius), alpha), bias)


@decomposition("LRN")
def lrn(x: Value, *, depth_radius: int, bias: float, alpha: float, beta: float, T: DType) -> Value:
    x = widened(x)
    return cast(ops.mul(x, ops.pow_(_local_norm(x, depth_radius, bias, alpha), -beta)), T)


@decomposition("LRNGrad")
def lrn_grad(
    dy: Value, x: Value, y: Value, *, depth_radius: int, bias: float, alpha: float, beta: float
) -> Value:
    norm = _local_norm(x, depth_radius, bias, alpha)
    shared = _sum_of_neighbours(ops.real_div(ops.mul(dy, y), norm), depth_radius)
    direct = ops.mul(dy, ops.pow_(norm, -beta))
    return ops.sub(direct, ops.mul(ops.mul(x, shared), 2 * alpha * beta))
