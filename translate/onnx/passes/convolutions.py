"""Make a layer of each convolution and pool, which takes in its bias and padding.

Each layer then has its channels second, between two Transposes, which tf-sink-transposes cancels.
"""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from xdsl.ir import SSAValue

from tf_translate.dialect import ops
from tf_translate.dialect.builders import build
from tf_translate.dialect.ir.constants import TensorAttr
from tf_translate.dialect.ir.editing import constant_op
from tf_translate.dialect.ir.tensors import spec_of
from tf_translate.dialect.ir.tf import TFOp
from tf_translate.dialect.kernels.windows import slides_of
from tf_translate.dialect.rewriting.driver import pattern
from tf_translate.dialect.rewriting.queries import keeps_shape, rank_of, shape_of, splat_of
from tf_translate.dialect.rewriting.rewriter import GraphRewriter
from tf_translate.dialect.rewriting.values import static_shape
from tf_translate.dialect.rewriting.variants import replace_by_variant, variant_of
from tf_translate.dialect.shapes.windows import channels_first
from tf_translate.dialect.transforms.fold_batch_norm.layers import format_axis
from tf_translate.dialect.transforms.sink_transposes import permuted, transposed
from tf_translate.translate.onnx.passes.layers import (
    PER_AXIS,
    TENSORFLOW_OPS,
    Layer,
    OnnxConv,
    OnnxConvTranspose,
    OnnxGlobalAveragePool,
    OnnxLRN,
    OnnxMaxPool,
    to_first,
)
from tf_translate.translate.onnx.passes.matching import is_float, nearby_sources
from tf_translate.translate.onnx.passes.private_ops import rebuilt
from tf_translate.translate.onnx.passes.sizes import Sizes
from tf_translate.translate.onnx.windows import Layout

_Convolution: TypeAlias = ops.Conv2DOp | ops.Conv3DOp | ops.DepthwiseConv2dNativeOp
_Transposed: TypeAlias = ops.Conv2DBackpropInputOp | ops.Conv3DBackpropInputV2Op
_Pool: TypeAlias = ops.MaxPoolOp | ops.MaxPool3DOp | ops.AvgPoolOp | ops.AvgPool3DOp
_BatchNorm: TypeAlias = ops.FusedBatchNormOp | ops.FusedBatchNormV2Op | ops.FusedBatchNormV3Op
_Blocks: TypeAlias = ops.DepthToSpaceOp | ops.SpaceToDepthOp


def _layer_attrs(op: TFOp, x: SSAValue, window: Sequence[int]) -> dict[str, Any] | None:
    """None for an op that is left to its own rule, which may refuse it."""
    layout = Layout(op.attr("data_format"))
    rank, shape = len(layout.data_format), shape_of(x) or ()
    explicit = op.attr("explicit_paddings", ()) or [0] * 2 * rank
    lists = {
        "strides": op.attr("strides"),
        "dilations": op.attr("dilations", [1] * rank),
        "before": explicit[::2],
        "after": explicit[1::2],
    }
    if not is_float(x) or rank > 5 or 0 in (*shape, *window) or len(window) != rank - 2:
        return None
    others = [axis for axis in range(rank) if axis not in layout.axes]
    if any(len(v) != rank or {v[a] for a in others} != {PER_AXIS[k]} for k, v in lists.items()):
        return None
    return {name: [values[axis] for axis in layout.axes] for name, values in lists.items()} | {
        "window": window,
        "is_same": op.attr("padding") == "SAME",
        "groups": 1,
        "channels_last": not channels_first(layout.data_format),
    }


def _channels(value: SSAValue, op: TFOp) -> int | None:
    shape = shape_of(value)
    return shape[format_axis(op, len(shape))] if shape else None


@pattern
def make_convolution(op: _Convolution, rewriter: GraphRewriter) -> None:
    shape = static_shape(op.filter)
    if not shape or 0 in shape or not (attrs := _layer_attrs(op, op.input, shape[:-2])):
        return
    filter, channels = op.filter, _channels(op.input, op)
    if isinstance(op, ops.DepthwiseConv2dNativeOp):
        attrs["groups"] = shape[-2]
        filter = _reshaped(filter, [*shape[:2], 1, shape[2] * shape[3]], rewriter)
    elif channels:
        attrs["groups"] = channels // shape[-2]
    else:
        return
    rewriter.replace(op, build(OnnxConv, [op.input, [filter]], attrs))


def _reshaped(weights: SSAValue, shape: Sequence[int], rewriter: GraphRewriter) -> SSAValue:
    """A constant stays one, under its name."""
    constant = rewriter.constant(weights)
    if constant is None or not isinstance(weights.owner, ops.ConstOp):
        return ops.reshape(weights, shape).output
    reshaped = constant_op(TensorAttr.of(constant.spec.dtype, tuple(shape), constant.data.content))
    reshaped.location = weights.owner.location
    return reshaped.results[0]


@pattern
def make_pool(op: _Pool, rewriter: GraphRewriter) -> None:
    x, layout = op.operands[0], Layout(op.attr("data_format"))
    window = list(op.ksize[layout.axes.start : layout.axes.stop])
    if np.prod(window) == np.prod(op.ksize) and (attrs := _layer_attrs(op, x, window)):
        (kind,) = (kind for kind, names in TENSORFLOW_OPS.items() if op.schema.name in names)
        rewriter.replace(op, build(kind, [x, []], attrs))


def make_transposed_convolution(op: _Transposed, rewriter: GraphRewriter, sizes: Sizes) -> None:
    """It takes a result that is the stride times the input, give or take a constant."""
    x, shape = op.out_backprop, static_shape(op.filter)
    if not shape or 0 in shape or not (attrs := _layer_attrs(op, x, shape[:-2])):
        return
    axes = Layout(op.attr("data_format")).axes
    given, asked = sizes.of(x), sizes.elements(op.input_sizes)
    channels = _channels(op.output, op)
    if not channels or len(asked) != len(given) or len(given) != len(shape):
        return
    for index, axis in enumerate(axes):
        stride, wanted = attrs["strides"][index], asked[axis]
        surplus = wanted and wanted.plus(given[axis].scaled(-stride))
        if surplus is None or surplus.factor:
            return
        window, dilation = shape[index], attrs["dilations"][index]
        explicit = attrs["before"][index], attrs["after"][index]
        # The padding is the same at every size of the input, so any that is large enough does.
        steps = window * dilation + sum(explicit) + 1
        size = steps * stride + surplus.offset
        (slide,) = slides_of([size], [window], [stride], op.attr("padding"), [dilation], explicit)
        if slide.steps != steps:
            return
        attrs["before"][index] = slide.before
        attrs["after"][index] = (steps - 1) * stride + slide.extent - slide.before - size
    attrs |= {"is_same": False, "groups": channels // shape[-2]}
    rewriter.replace(op, build(OnnxConvTranspose, [x, [op.filter]], attrs))


def _first_spatial(layer: Layer) -> int:
    return 1 if layer.channels_last else 2


@pattern
def absorb_bias(op: ops.BiasAddOp | ops.AddOp | ops.AddV2Op, rewriter: GraphRewriter) -> None:
    for value, bias in op.operands, op.operands[::-1]:
        layer = value.owner
        if not isinstance(layer, OnnxConv | OnnxConvTranspose) or len(layer.parameters) > 1:
            continue
        rank, shape = len(layer.window) + 2, static_shape(bias)
        axis = rank - 1 if layer.channels_last else 1
        if not shape or not _is_only_reader(op, value):
            return
        if isinstance(op, ops.BiasAddOp):
            is_per_channel = format_axis(op, rank) == axis
        else:
            along = ((1,) * rank + shape)[axis - rank]
            is_whole = along == np.prod(shape) == (shape_of(value) or [None] * rank)[axis]
            is_per_channel = is_whole and keeps_shape(value, bias)
        if is_per_channel and isinstance(bias.owner, ops.ConstOp):
            flat = _reshaped(bias, [max(shape)], rewriter)  # The old one may come after the layer.
            fused = variant_of(layer, [*layer.operands, flat], [spec_of(value.type)], N=2)
            _absorb(op, layer, fused, rewriter)
        return


def _is_only_reader(op: TFOp, value: SSAValue) -> bool:
    """But for Shapes, which do not mind a change of the elements."""
    others = [use.operation for use in value.uses if use.operation is not op]
    return all(isinstance(other, ops.ShapeOp) for other in others)


def _absorb(op: TFOp, layer: Layer, fused: TFOp, rewriter: GraphRewriter) -> None:
    """The fused layer has the place of the old one, where a Shape may need it, and `op`'s name."""
    fused.location = op.location
    rewriter.replace(layer, fused)
    rewriter.replace(op, [], fused.results)


@pattern
def absorb_padding(op: OnnxConv | OnnxMaxPool, rewriter: GraphRewriter) -> None:
    pad = op.x.owner
    if op.is_same or not isinstance(pad, ops.PadOp | ops.PadV2Op):
        return
    constant = rewriter.constant(pad.paddings)
    if constant is None or (pad.operands[2:] and splat_of(pad.operands[2], rewriter) != 0):
        return
    widths, first = constant.numpy(), _first_spatial(op)
    spatial = widths[first : first + len(op.window)]
    if widths.min() < 0 or widths.sum() != spatial.sum() or 0 in (shape_of(pad.input) or ()):
        return
    before, after = spatial[:, 0] + op.before, spatial[:, 1] + op.after
    if isinstance(op, OnnxMaxPool):
        # A pool skips its padding, which is as good as zeros where no element is negative.
        is_rectified = isinstance(pad.input.owner, ops.ReluOp | ops.Relu6Op)
        if not is_rectified or (np.maximum(before, after) >= op.window).any():
            return
    changes = {"before": before.tolist(), "after": after.tolist()}
    rewriter.replace(op, rebuilt(op, [pad.input, op.parameters], **changes))


@pattern
def drop_unit_axis(op: ops.SqueezeOp, rewriter: GraphRewriter) -> None:
    """TensorFlow has no 1-D layers, and runs 2-D ones between an ExpandDims and a Squeeze."""
    source, rank = op.input.owner, rank_of(op.input)
    if len(op.squeeze_dims) != 1 or not rank:
        return
    axis = op.squeeze_dims[0] % rank
    if isinstance(source, ops.ExpandDimsOp) and splat_of(source.dim, rewriter) in (
        axis,
        axis - rank,
    ):
        rewriter.replace(op, [], [source.input])
    if not isinstance(source, Layer) or not op.input.has_one_use() or len(source.window) != 2:
        return
    index, lists = axis - _first_spatial(source), {name: source.attr(name) for name in PER_AXIS}
    if index not in (0, 1) or (shape_of(source.x) or [None] * rank)[axis] != 1:
        return
    if any(lists[name][index] != PER_AXIS[name] for name in ("window", "before", "after")):
        return
    parameters = list(source.parameters)
    if parameters:
        shape = [source.window[1 - index], *(static_shape(parameters[0]) or ())[2:]]
        parameters[0] = _reshaped(parameters[0], shape, rewriter)
    changes = {name: [values[1 - index]] for name, values in lists.items()}
    layer = rebuilt(source, [ops.squeeze(source.x, squeeze_dims=[axis]), parameters], **changes)
    layer.location = source.location
    rewriter.replace(op, layer)


def _replace_transposed(op: TFOp, variant: TFOp, rank: int, rewriter: GraphRewriter) -> None:
    results = [transposed(variant.results[0], (0, *range(2, rank), 1)), *variant.results[1:]]
    replace_by_variant(op, variant, results, "/channels_first", rewriter)


@pattern
def put_layer_channels_first(op: Layer, rewriter: GraphRewriter) -> None:
    if op.channels_last:
        rank = len(op.window) + 2
        order = (0, rank - 1, *range(1, rank - 1))
        operands, result = [transposed(op.x, order), *op.parameters], permuted(op.y, order)
        variant = variant_of(op, operands, [result], channels_last=False)
        _replace_transposed(op, variant, rank, rewriter)


@pattern
def put_lrn_channels_first(op: ops.LRNOp, rewriter: GraphRewriter) -> None:
    """ONNX Runtime refuses the other ones, and then the decomposition has the channels last."""
    channels = _channels(op.input, op) or 0
    if is_float(op.input) and op.alpha > 0 and op.beta > 0 and 2 * op.depth_radius < channels:
        attrs = {name: op.attr(name) for name in ("depth_radius", "bias", "alpha", "beta")}
        _replace_transposed(op, build(OnnxLRN, [to_first(op.input, 4)], attrs), 4, rewriter)


@pattern
def put_channels_first(op: _BatchNorm | _Blocks | _Transposed, rewriter: GraphRewriter) -> None:
    """For the ops that TensorFlow has in both layouts."""
    data_format = op.attr("data_format")
    position, rank = 2 if isinstance(op, _Transposed) else 0, len(data_format)
    operands, order = list(op.operands), [0, rank - 1, *range(1, rank - 1)]
    if channels_first(data_format) or not is_float(operands[position]):
        return
    if op.attr("is_training", False) or op.attr("explicit_paddings", ()):
        return
    attrs: dict[str, Any] = {"data_format": "".join(data_format[axis] for axis in order)}
    if isinstance(op, _Transposed):
        if shape_of(op.input_sizes) != (rank,) or {len(op.strides), len(op.dilations)} != {rank}:
            return
        operands[0] = ops.gather_v2(op.input_sizes, order, 0).output
        attrs |= {
            name: [op.attr(name)[axis] for axis in order] for name in ("strides", "dilations")
        }
    operands[position] = to_first(operands[position], rank)
    first, *others = (spec_of(result.type) for result in op.results)
    first = first._replace(shape=first.shape and tuple(first.shape[axis] for axis in order))
    _replace_transposed(op, variant_of(op, operands, [first, *others], **attrs), rank, rewriter)


@pattern
def fuse_global_pool(op: ops.MeanOp, rewriter: GraphRewriter) -> None:
    rank, axes = rank_of(op.input) or 0, rewriter.constant(op.reduction_indices)
    spatial = list(range(2, rank))
    if axes is None or not spatial or sorted(axes.numpy().ravel() % rank) != spatial:
        return
    # A Mean that follows no layer may be of nothing, which ONNX Runtime's pool refuses.
    if is_float(op.input) and any(isinstance(each, Layer) for each in nearby_sources(op.input)):
        pooled = build(OnnxGlobalAveragePool, [op.input], {})
        rewriter.replace(op, pooled if op.keep_dims else ops.squeeze(pooled, squeeze_dims=spatial))
