"""Layer normalization. The bare normalization is found first, and then takes in gamma and beta."""

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from xdsl.ir import OpResult, SSAValue

from tf_translate.dialect import ops
from tf_translate.dialect.builders import build
from tf_translate.dialect.decompositions.registry import decomposition
from tf_translate.dialect.decompositions.values import Value, cast, dtype_of, rank_of, widened
from tf_translate.dialect.ir.tf import TFOp
from tf_translate.dialect.kernels import Array
from tf_translate.dialect.rewriting.declarative import rewrite
from tf_translate.dialect.rewriting.driver import pattern
from tf_translate.dialect.rewriting.queries import shape_of, splat_of
from tf_translate.dialect.rewriting.rewriter import GraphRewriter
from tf_translate.dialect.rewriting.sources import trace
from tf_translate.dialect.rewriting.values import static_shape
from tf_translate.translate.onnx.passes.matching import captures, filler_of, is_float
from tf_translate.translate.onnx.passes.private_ops import Operands, private_op, rebuilt


@private_op
class OnnxLayerNormalization(TFOp):
    """It normalizes over the last axes, as many as `scale` has."""

    x: SSAValue
    scale: SSAValue
    bias: Operands
    epsilon: float
    y: OpResult


@decomposition("OnnxLayerNormalization")
def _layer_norm(x: Value, scale: Value, bias: Sequence[Value], *, epsilon: float) -> Value:
    axes, wide = list(range(-rank_of(scale), 0)), widened(x)
    centered = ops.sub(wide, ops.mean(wide, axes, keep_dims=True))
    variance = ops.mean(ops.square(centered), axes, keep_dims=True)
    normalized = ops.mul(centered, ops.rsqrt(ops.add_v2(variance, epsilon)))
    scaled = ops.mul(cast(normalized, dtype_of(x)), scale)
    return ops.add_v2(scaled, bias[0]) if bias else scaled


def _mean(x: Any, axes: Any) -> Any:
    return ops.mean(x, ops.const(axes), keep_dims=True)


def _centered(x: Any, axes: Any) -> Any:
    return ops.sub(x, _mean(x, axes))


def _difference_of_squares(x: Any, axes: Any) -> Any:
    return ops.sub(_mean(ops.square(x), axes), ops.square(_mean(x, axes)))


_VARIANCES = [
    trace(source)
    for source in (
        lambda x, axes: ops.maximum(_difference_of_squares(_centered(x, axes), axes), 0),
        lambda x, axes: ops.maximum(_difference_of_squares(x, axes), 0),
        _difference_of_squares,
        lambda x, axes: _mean(ops.squared_difference(x, _mean(x, axes)), axes),
        lambda x, axes: _mean(ops.square(_centered(x, axes)), axes),
        lambda x, axes: _mean(ops.pow_(_centered(x, axes), 2), axes),
        lambda x, axes: _mean(ops.mul(_centered(x, axes), _centered(x, axes)), axes),
    )
]


def _inverse(variance: Any, epsilon: Any) -> Any:
    return ops.rsqrt(ops.add_v2(variance, ops.const(epsilon)))


def _scale(variance: Any, epsilon: Any, gamma: Any) -> Any:
    return ops.mul(_inverse(variance, epsilon), ops.const(gamma))


def _shifted(x: Any, axes: Any, scale: Any, beta: Any) -> Any:
    """As tf.nn.batch_normalization writes it."""
    return ops.add_v2(ops.mul(x, scale), ops.sub(ops.const(beta), ops.mul(_mean(x, axes), scale)))


def _unshifted(x: Any, axes: Any, scale: Any) -> Any:
    return ops.add_v2(ops.mul(x, scale), ops.mul(ops.neg(_mean(x, axes)), scale))


def _shifted_by_sum(x: Any, axes: Any, scale: Any, beta: Any) -> Any:
    shift = ops.add_v2(ops.mul(ops.neg(_mean(x, axes)), scale), ops.const(beta))
    return ops.add_v2(ops.mul(x, scale), shift)


@rewrite(
    lambda x, axes, variance, epsilon, gamma, beta: _shifted(
        x, axes, _scale(variance, epsilon, gamma), beta
    ),
    lambda x, axes, variance, epsilon, beta: _shifted(x, axes, _inverse(variance, epsilon), beta),
    lambda x, axes, variance, epsilon, gamma, beta: _shifted_by_sum(
        x, axes, _scale(variance, epsilon, gamma), beta
    ),
    lambda x, axes, variance, epsilon, gamma: _unshifted(x, axes, _scale(variance, epsilon, gamma)),
    lambda x, axes, variance, epsilon: _unshifted(x, axes, _inverse(variance, epsilon)),
    lambda x, axes, variance, epsilon, gamma: ops.mul(
        _centered(x, axes), _scale(variance, epsilon, gamma)
    ),
    lambda x, axes, variance, epsilon: ops.mul(_centered(x, axes), _inverse(variance, epsilon)),
    lambda x, axes, variance, epsilon: ops.real_div(
        _centered(x, axes), ops.sqrt(ops.add_v2(variance, ops.const(epsilon)))
    ),
    allow_shared=True,  # The mean is used by the variance too.
)
def fuse_layer_norm(
    x: SSAValue,
    axes: Array,
    variance: SSAValue,
    epsilon: Array,
    rewriter: GraphRewriter,
    gamma: Array | None = None,
    beta: Array | None = None,
) -> TFOp | None:
    shape = shape_of(x)
    if not shape or not is_float(x) or epsilon.size != 1 or epsilon.ndim > len(shape):
        return None
    first = len(shape) - axes.size
    if not axes.size or sorted(axes.ravel() % len(shape)) != list(range(first, len(shape))):
        return None
    found = (each for source in _VARIANCES for each in captures(source, variance, rewriter))
    if not any(each["x"] is x and np.array_equal(each["axes"], axes) for each in found):
        return None
    given = [np.ones(()) if gamma is None else gamma, *([] if beta is None else [beta])]
    scale, *bias = spread = [_spread(each, x, axes.size) for each in given]
    if any(each is None for each in spread):
        return None
    return build(OnnxLayerNormalization, [x, scale, bias], {"epsilon": float(epsilon.item())})


def _spread(parameter: Array, x: SSAValue, count: int) -> Array | None:
    """A constant in the shape of the last axes of `x`, if it varies along no others."""
    shape = shape_of(x) or ()
    sizes = tuple(size for size in shape[-count:] if size)
    if (
        len(sizes) < count
        or parameter.ndim > len(shape)
        or math.prod(parameter.shape[:-count]) != 1
    ):
        return None
    own = parameter.shape[-count:]
    if any(a not in (1, b) for a, b in zip(own[::-1], sizes[::-1], strict=False)):
        return None
    return np.broadcast_to(parameter.reshape(own), sizes)


def _through_batch_norm(batch_norm: Callable[..., Any]) -> Callable[..., Any]:
    """Keras 2 makes a channel of each row, and takes the statistics of that batch of one."""

    def source(rows: Any, ones: Any, zeros: Any, epsilon: Any) -> Any:
        attrs = {"epsilon": epsilon, "data_format": "NCHW", "is_training": True}
        return batch_norm(rows, ones, zeros, ..., ..., **attrs).y

    return source


@rewrite(*map(_through_batch_norm, (ops.fused_batch_norm, ops.fused_batch_norm_v3)))
def fuse_batch_norm_of_rows(
    rows: SSAValue, ones: SSAValue, zeros: SSAValue, epsilon: float, rewriter: GraphRewriter
) -> TFOp | None:
    shape, reshape = shape_of(rows) or (), rows.owner
    if len(shape) != 4 or (shape[0], shape[3]) != (1, 1) or not (length := shape[2]):
        return None
    is_bare = filler_of(ones, rewriter) == 1 and filler_of(zeros, rewriter) == 0
    if not is_bare or not is_float(rows) or not isinstance(reshape, ops.ReshapeOp):
        return None
    sizes = [size or 0 for size in shape_of(reshape.tensor) or ()]
    endings = (sizes[start:] for start in reversed(range(len(sizes))))
    ending = next((each for each in endings if math.prod(each) == length), None)
    x = reshape.tensor if ending else ops.reshape(reshape.tensor, [-1, length])
    inputs: list[Any] = [x, np.ones(ending or length), []]
    return ops.reshape(build(OnnxLayerNormalization, inputs, {"epsilon": epsilon}), reshape.shape)


@pattern
def absorb_gamma_and_beta(
    op: ops.MulOp | ops.AddOp | ops.AddV2Op | ops.BiasAddOp, rewriter: GraphRewriter
) -> None:
    for value, other in op.operands, op.operands[::-1]:
        norm, constant = value.owner, rewriter.constant(other)
        if not isinstance(norm, OnnxLayerNormalization) or constant is None:
            continue
        if norm.bias or not value.has_one_use() or op.attr("data_format", "NHWC") != "NHWC":
            return
        parameter = _spread(constant.numpy(), value, len(static_shape(norm.scale) or ()))
        if parameter is None:
            return
        if not isinstance(op, ops.MulOp):
            rewriter.replace(op, rebuilt(norm, [norm.x, norm.scale, [parameter]]))
        elif splat_of(norm.scale, rewriter) == 1:
            rewriter.replace(op, rebuilt(norm, [norm.x, parameter, []]))
        return
