"""Resizes, as ops that Transposes can sink through."""

import math

from xdsl.ir import OpResult, SSAValue

from tf_translate.dialect import ops
from tf_translate.dialect.builders import build
from tf_translate.dialect.decompositions import shaping
from tf_translate.dialect.decompositions.registry import decomposition
from tf_translate.dialect.decompositions.sizes import sizes_of
from tf_translate.dialect.decompositions.values import Value, dtype_of
from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.ir.tf import TFOp
from tf_translate.dialect.rewriting.driver import pattern
from tf_translate.dialect.rewriting.queries import splat_of, vector_of
from tf_translate.dialect.rewriting.rewriter import GraphRewriter
from tf_translate.dialect.shapes.algebra import Shape, Tensor
from tf_translate.dialect.shapes.registry import shape_rule
from tf_translate.dialect.transforms.sink_transposes.rules import (
    Order,
    Sinking,
    sinking_rule,
    stored,
)
from tf_translate.translate.onnx.passes.layers import to_first, to_last
from tf_translate.translate.onnx.passes.matching import is_float
from tf_translate.translate.onnx.passes.private_ops import Int32Operand, Ints, private_op
from tf_translate.translate.onnx.passes.sizes import Sizes


@private_op
class OnnxRepeat(TFOp):
    """Each element is repeated, along each axis as often as `counts` says."""

    x: SSAValue
    counts: Ints
    y: OpResult


@private_op
class OnnxResizeBilinear(TFOp):
    """ResizeBilinear, in either layout."""

    x: SSAValue
    size: Int32Operand
    align_corners: bool
    half_pixel_centers: bool
    data_format: str = "NHWC"
    y: OpResult


@shape_rule("OnnxRepeat")
def _repeat_shape(x: Tensor, *, counts: Ints) -> Shape:
    return tuple((size := x.dim(axis)) and size * count for axis, count in enumerate(counts))


@shape_rule("OnnxResizeBilinear")
def _resize_shape(x: Tensor, size: Tensor, *, data_format: str) -> Shape:
    sizes = size.as_shape() or (None, None)
    return (x.dim(0), *sizes, x.dim(3)) if data_format == "NHWC" else (x.dim(0), x.dim(1), *sizes)


@decomposition("OnnxRepeat")
def _repeat(x: Value, *, counts: Ints) -> Value:
    for axis, count in enumerate(counts):
        if count > 1:
            sizes, multiples = sizes_of(x), [1] * (len(counts) + 1)
            sizes[axis] *= count
            multiples[axis + 1] = count
            x = shaping.reshape(ops.tile(ops.expand_dims(x, axis + 1), multiples), sizes)
    return x


@decomposition("OnnxResizeBilinear")
def _resize(
    x: Value, size: Value, *, align_corners: bool, half_pixel_centers: bool, data_format: str
) -> Value:
    attrs = {"align_corners": align_corners, "half_pixel_centers": half_pixel_centers}
    if data_format == "NHWC":
        return build(ops.ResizeBilinearOp, [x, size], attrs)
    return to_first(build(ops.ResizeBilinearOp, [to_last(x, 4), size], attrs), 4)


@sinking_rule("OnnxRepeat")
def _sink_repeat(op: OnnxRepeat, order: Order, rewriter: GraphRewriter) -> Sinking:
    return Sinking(order, attrs={"counts": stored(op.counts, order)})


@sinking_rule("OnnxResizeBilinear")
def _sink_resize(op: OnnxResizeBilinear, order: Order, rewriter: GraphRewriter) -> Sinking | None:
    data_format = "".join(stored(op.data_format, order))
    is_usual = data_format in ("NHWC", "NCHW")
    return Sinking(order, attrs={"data_format": data_format}) if is_usual else None


@pattern
def free_bilinear_layout(op: ops.ResizeBilinearOp, rewriter: GraphRewriter) -> None:
    if dtype_of(op.images) is dtypes.FLOAT32:
        attrs = {name: op.attr(name) for name in ("align_corners", "half_pixel_centers")}
        rewriter.replace(op, build(OnnxResizeBilinear, [op.images, op.size], attrs))


def fuse_nearest(op: ops.ResizeNearestNeighborOp, rewriter: GraphRewriter, sizes: Sizes) -> None:
    """Only where no rounding can pick another pixel. The decomposition does the rest."""
    old, new = sizes.of(op.images)[1:3], sizes.elements(op.size)
    if op.align_corners or len(old) != 2 or len(new) != 2:
        return
    counts = []
    for before, after in zip(old, new, strict=True):
        if after is None or not (before.factor or before.offset):
            return
        count = (after.factor or after.offset) // (before.factor or before.offset)
        is_exact = op.half_pixel_centers or count.bit_count() == 1
        if count < 1 or before.scaled(count) != after or not is_exact:
            return
        counts.append(count)
    rewriter.replace(op, build(OnnxRepeat, [op.images], {"counts": [1, *counts, 1]}))


def fuse_tiling(op: ops.ReshapeOp, rewriter: GraphRewriter, sizes: Sizes) -> None:
    """tf.repeat, with which Keras 3 upsamples, tiles a new axis and merges it into the last."""
    tile = op.tensor.owner
    expanded = tile.input.owner if isinstance(tile, ops.TileOp) else None
    if not isinstance(tile, ops.TileOp) or not isinstance(expanded, ops.ExpandDimsOp):
        return
    x, multiples = expanded.input, vector_of(tile.multiples, rewriter)
    added, old = splat_of(expanded.dim, rewriter), sizes.of(x)
    if added is None or not multiples or len(old) < 3 or not is_float(x):
        return
    added %= len(multiples)
    if not added or not 1 < multiples[added] == math.prod(multiples):
        return
    counts = [multiples[added] if axis == added - 1 else 1 for axis in range(len(old))]
    new = [size.scaled(count) for size, count in zip(old, counts, strict=True)]
    if new != sizes.of(op.output) or any(size.scaled(0) == size for size in old):
        return
    if isinstance(x.owner, OnnxRepeat):
        counts = [a * b for a, b in zip(counts, x.owner.counts, strict=True)]
        x = x.owner.x
    rewriter.replace(op, build(OnnxRepeat, [x], {"counts": counts}))
