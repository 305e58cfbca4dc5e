"""The ways to write `x * scale + offset`, with a constant scale and offset for each channel."""

from typing import NamedTuple, TypeAlias

import numpy as np
from xdsl.ir import SSAValue

from tf_translate.dialect import ops
from tf_translate.dialect.kernels import Array
from tf_translate.dialect.rewriting.queries import computed_constant
from tf_translate.dialect.rewriting.rewriter import GraphRewriter
from tf_translate.dialect.transforms.fold_batch_norm.layers import Channels, format_axis

_Fused: TypeAlias = ops.FusedBatchNormOp | ops.FusedBatchNormV2Op | ops.FusedBatchNormV3Op
Symmetric: TypeAlias = ops.AddOp | ops.AddV2Op | ops.MulOp | ops.SubOp
"""The constant may be either operand of these."""
Affine: TypeAlias = (
    Symmetric
    | ops.RealDivOp
    | ops.DivOp
    | ops.BiasAddOp
    | _Fused
    | ops.BatchNormWithGlobalNormalizationOp
)


class Terms(NamedTuple):
    """Vectors of float64. None stands for a scale of 1 or an offset of 0."""

    scale: Array | None = None
    offset: Array | None = None

    def then(self, later: "Terms") -> "Terms":
        scale, offset = self
        if later.scale is not None:
            scale = later.scale if scale is None else scale * later.scale
            offset = None if offset is None else offset * later.scale
        if later.offset is not None:
            offset = later.offset if offset is None else offset + later.offset
        return Terms(scale, offset)


def terms_of(
    op: Affine, position: int, channels: Channels, rewriter: GraphRewriter
) -> Terms | None:
    """What an op does to its operand at `position`."""
    if isinstance(op, Symmetric | ops.RealDivOp | ops.DivOp):
        constant = _per_channel(op.operands[1 - position], channels, rewriter)
        return None if constant is None else _arithmetic(op, position, constant)
    vectors = [_vector(value, channels, rewriter) for value in op.operands[1:]]
    known = [vector for vector in vectors if vector is not None]
    if len(known) < len(vectors) or format_axis(op, channels.rank) != channels.axis:
        return None
    if isinstance(op, ops.BiasAddOp):
        return Terms(offset=known[0])
    if isinstance(op, ops.BatchNormWithGlobalNormalizationOp):
        mean, variance, beta, gamma = known
        scale = (gamma if op.scale_after_normalization else 1) / np.sqrt(
            variance + op.variance_epsilon
        )
    elif op.is_training or any(result.first_use for result in op.results[1:]):
        return None
    else:
        gamma, beta, mean, variance = known
        scale = gamma / np.sqrt(variance + op.epsilon)
    return Terms(scale, beta - mean * scale)


def _arithmetic(op: Affine, position: int, constant: Array) -> Terms:
    if isinstance(op, ops.MulOp):
        return Terms(scale=constant)
    if isinstance(op, ops.RealDivOp | ops.DivOp):
        return Terms(scale=1 / constant)
    if isinstance(op, ops.SubOp):
        return (
            Terms(offset=-constant) if position == 0 else Terms(-np.ones_like(constant), constant)
        )
    return Terms(offset=constant)


def _vector(value: SSAValue, channels: Channels, rewriter: GraphRewriter) -> Array | None:
    constant = computed_constant(value, rewriter)
    if constant is None or constant.data.shape != (channels.size,):
        return None
    return constant.numpy().astype(np.float64)


def _per_channel(value: SSAValue, channels: Channels, rewriter: GraphRewriter) -> Array | None:
    """The value for each channel, of a constant that varies along no other axis."""
    constant = computed_constant(value, rewriter)
    if constant is None or len(constant.data.shape) > channels.rank:
        return None
    sizes = [1] * (channels.rank - len(constant.data.shape)) + list(constant.data.shape)
    if sizes.pop(channels.axis) not in (1, channels.size) or any(size != 1 for size in sizes):
        return None
    return np.broadcast_to(constant.numpy().reshape(-1).astype(np.float64), channels.size)
