"""The linear ops that a batch norm can fold into, and where their channels go on the way to it."""

import math
from typing import NamedTuple, TypeAlias

from tf_translate.dialect import ops
from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.ir.constants import TensorAttr
from tf_translate.dialect.ir.tf import TFOp
from tf_translate.dialect.rewriting.queries import (
    computed_constant,
    permutation_of,
    rank_of,
    shape_of,
    splat_of,
)
from tf_translate.dialect.rewriting.rewriter import GraphRewriter

_Transposed: TypeAlias = ops.Conv2DBackpropInputOp | ops.Conv3DBackpropInputV2Op
_Convolution: TypeAlias = ops.Conv2DOp | ops.Conv3DOp | ops.DepthwiseConv2dNativeOp | _Transposed
_BatchMatMul: TypeAlias = ops.BatchMatMulOp | ops.BatchMatMulV2Op | ops.BatchMatMulV3Op
Linear: TypeAlias = _Convolution | ops.MatMulOp | _BatchMatMul | ops.EinsumOp
"""Each has its weights as its second operand."""
Movement: TypeAlias = (
    ops.IdentityOp
    | ops.ReshapeOp
    | ops.SqueezeOp
    | ops.ExpandDimsOp
    | ops.TransposeOp
    | ops.BatchToSpaceNDOp
)
_FLOATS = dtypes.FLOAT16, dtypes.BFLOAT16, dtypes.FLOAT32, dtypes.FLOAT64


class Channels(NamedTuple):
    """Where a tensor has its channels."""

    rank: int
    axis: int
    size: int

    @property
    def are_last(self) -> bool:
        return self.axis == self.rank - 1


class Layer(NamedTuple):
    weights: TensorAttr
    scale_shape: tuple[int, ...]
    """The shape in which a value per channel broadcasts against the weights."""
    channels: Channels


def format_axis(op: TFOp, rank: int) -> int:
    """The channel axis that an op's `data_format` means."""
    return 1 if op.attr("data_format", "").startswith("NC") else rank - 1


def layer_of(op: Linear, rewriter: GraphRewriter) -> Layer | None:
    weights = computed_constant(op.operands[1], rewriter) if len(op.operands) > 1 else None
    if weights is None or weights.data.dtype not in _FLOATS or len(weights.data.shape) < 2:
        return None
    shape = weights.data.shape
    rank = len(shape) if isinstance(op, _Convolution | ops.MatMulOp) else rank_of(op.results[0])
    axes = _output_axes(op, len(shape))
    if rank is None or not axes:
        return None
    scale_shape = tuple(size if axis in axes else 1 for axis, size in enumerate(shape))
    channels = Channels(rank, format_axis(op, rank), math.prod(scale_shape))
    # A transposed convolution in groups has more channels than its filter says.
    result = shape_of(op.results[0])
    is_consistent = result is None or result[channels.axis : channels.axis + 1] in (
        (None,),
        (channels.size,),
    )
    return Layer(weights, scale_shape, channels) if is_consistent else None


def _output_axes(op: Linear, rank: int) -> list[int]:
    """The axes of the weights that become the result's channels."""
    if isinstance(op, ops.DepthwiseConv2dNativeOp):
        return [rank - 2, rank - 1]
    if isinstance(op, ops.EinsumOp):
        terms, _, result = str(op.equation).replace(" ", "").partition("->")
        labels = terms.partition(",")[2]
        is_plain = len(labels) == rank and "." not in labels and labels.count(result[-1:]) == 1
        return [labels.index(result[-1])] if result and is_plain else []
    is_swapped = (
        isinstance(op, _Transposed) or op.attr("transpose_b", False) or op.attr("adj_y", False)
    )
    return [rank - 2 if is_swapped else rank - 1]


def channels_after(op: Movement, channels: Channels, rewriter: GraphRewriter) -> Channels | None:
    """None if the op mixes the channels with another axis, or may."""
    rank, axis, size = channels
    if isinstance(op, ops.ReshapeOp):
        shape = shape_of(op.output)
        is_kept = channels.are_last and shape is not None and shape[-1:] == (size,)
        return Channels(len(shape), len(shape) - 1, size) if shape and is_kept else None
    if isinstance(op, ops.SqueezeOp):
        dropped = {each % rank for each in op.squeeze_dims}
        earlier = sum(each < axis for each in dropped)
        is_kept = bool(dropped) and axis not in dropped
        return Channels(rank - len(dropped), axis - earlier, size) if is_kept else None
    if isinstance(op, ops.ExpandDimsOp):
        added = splat_of(op.dim, rewriter)
        if added is None:
            return None
        return Channels(rank + 1, axis + 1 if added % (rank + 1) <= axis else axis, size)
    if isinstance(op, ops.TransposeOp):
        order = permutation_of(op, rewriter)
        return Channels(rank, order.index(axis), size) if order and len(order) == rank else None
    if isinstance(op, ops.BatchToSpaceNDOp):
        blocked = shape_of(op.block_shape)
        return channels if blocked and blocked[0] is not None and axis > blocked[0] else None
    return channels
