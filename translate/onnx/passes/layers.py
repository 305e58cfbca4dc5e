"""The private ops for convolutions and pools, at any rank and in either layout."""

import math
from collections.abc import Sequence
from functools import partial
from typing import Any, TypeAlias

from xdsl.ir import OpResult, SSAValue

from tf_translate.dialect import ops
from tf_translate.dialect.decompositions import shaping
from tf_translate.dialect.decompositions.registry import decomposition
from tf_translate.dialect.decompositions.sizes import known, sizes_of, vector
from tf_translate.dialect.decompositions.values import Value, build_like, rank_of
from tf_translate.dialect.ir.tf import TFOp
from tf_translate.dialect.shapes.algebra import Dim, Shape, Tensor
from tf_translate.dialect.shapes.registry import shape_rule
from tf_translate.translate.onnx.passes.private_ops import Ints, Operands, private_op


class _Windowed(TFOp):
    """Each list has an entry for each spatial axis."""

    x: SSAValue
    parameters: Operands
    """A convolution's filter, laid out as TensorFlow has it, and then any bias."""
    window: Ints
    strides: Ints
    dilations: Ints
    before: Ints
    after: Ints
    """The padding on either side. A transposed convolution crops this much instead."""
    is_same: bool
    """Whether the padding is SAME, in place of `before` and `after`."""
    groups: int
    channels_last: bool
    y: OpResult


@private_op
class OnnxConv(_Windowed):
    pass


@private_op
class OnnxConvTranspose(_Windowed):
    """Its padding is never SAME. A negative `after` adds elements that no window reaches."""


@private_op
class OnnxMaxPool(_Windowed):
    pass


@private_op
class OnnxAveragePool(_Windowed):
    """Its padding is SAME or nothing."""


@private_op
class OnnxGlobalAveragePool(TFOp):
    """The mean over every axis from the third on, which each keep a size of 1."""

    x: SSAValue
    y: OpResult


@private_op
class OnnxLRN(TFOp):
    """LRN with the channels second."""

    x: SSAValue
    depth_radius: int
    bias: float
    alpha: float
    beta: float
    y: OpResult


Layer: TypeAlias = OnnxConv | OnnxConvTranspose | OnnxMaxPool | OnnxAveragePool
PER_AXIS = {"window": 1, "strides": 1, "dilations": 1, "before": 0, "after": 0}
"""The attributes that are lists, each with its entry for an axis that the op leaves alone."""


def to_first(x: Value, rank: int) -> SSAValue:
    """Move the channels from the last axis to the second."""
    return ops.transpose(x, [0, rank - 1, *range(1, rank - 1)]).y


def to_last(x: Value, rank: int) -> SSAValue:
    return ops.transpose(x, [0, *range(2, rank), 1]).y


def _layer_shape(
    is_transposed: bool,
    x: Tensor,
    parameters: Sequence[Tensor],
    *,
    window: Ints,
    strides: Ints,
    dilations: Ints,
    before: Ints,
    after: Ints,
    is_same: bool,
    groups: int,
    channels_last: bool,
) -> Shape:
    sizes: list[Dim] = []
    for axis, stride in enumerate(strides):
        size, padding = x.dim(axis + (1 if channels_last else 2)), before[axis] + after[axis]
        extent = (window[axis] - 1) * dilations[axis] + 1
        if not size:
            sizes.append(None)
        elif is_transposed:
            sizes.append((size - 1) * stride + extent - padding)
        else:
            sizes.append((size - 1 if is_same else size + padding - extent) // stride + 1)
    channels = parameters[0].dim(-1) if parameters else x.dim(-1 if channels_last else 1)
    if is_transposed:
        channels = (per_group := parameters[0].dim(-2)) and per_group * groups
    return (x.dim(0), *sizes, channels) if channels_last else (x.dim(0), channels, *sizes)


shape_rule("OnnxConv", "OnnxMaxPool", "OnnxAveragePool")(partial(_layer_shape, False))
shape_rule("OnnxConvTranspose")(partial(_layer_shape, True))


@shape_rule("OnnxGlobalAveragePool")
def _global_pool_shape(x: Tensor) -> Shape:
    return x.shape and (*x.shape[:2], *[1] * (len(x.shape) - 2))


@decomposition("OnnxGlobalAveragePool")
def _global_pool(x: Value) -> Value:
    return ops.mean(x, list(range(2, rank_of(x))), keep_dims=True)


@decomposition("OnnxLRN")
def _lrn(x: Value, *, attributes: dict[str, Any]) -> Value:
    return to_first(build_like("LRN", [to_last(x, 4)], attributes), 4)


def _layer(
    names: tuple[str, str], x: Value, parameters: Sequence[Value], *, attributes: dict[str, Any]
) -> Value:
    """`names` are TensorFlow's ops for two and for three spatial axes."""
    count = len(attributes["strides"])
    x = x if attributes["channels_last"] else to_last(x, count + 2)
    weights = list(parameters[:1])
    if count == 1:
        x, weights = ops.expand_dims(x, 1), [ops.expand_dims(each, 0) for each in weights]
    # For each axis of `x` as it is now.
    window, strides, dilations, before, after = (
        [idle] * (2 if count == 1 else 1) + [*attributes[name], idle]
        for name, idle in PER_AXIS.items()
    )
    name, padding = names[count == 3], "SAME" if attributes["is_same"] else "VALID"
    attrs = {"ksize": window, "strides": strides, "dilations": dilations, "padding": padding}
    y: Value
    if "Backprop" in name:
        spans = zip(sizes_of(x), strides, window, dilations, strict=True)
        whole = [(size - 1) * stride + (n - 1) * gap + 1 for size, stride, n, gap in spans]
        whole[-1] = sizes_of(weights[0])[-2] * attributes["groups"]
        y = build_like(name, [vector(whole), *weights, x], attrs)
        y = shaping.pad(y, {axis: (0, -end) for axis, end in enumerate(after) if end < 0})
        kept = [size - a - b for size, a, b in zip(whole, before, after, strict=True)]
        y = shaping.crop(y, before, kept)
    else:
        if weights:  # TensorFlow's op would make groups of any number of channels.
            channels = known(sizes_of(weights[0])[-2]) * attributes["groups"]
            x = ops.ensure_shape(x, shape=[None] * (len(window) - 1) + [channels])
        widths = list(zip(before, after, strict=True))
        x = ops.pad_v2(x, widths, 0 if weights else -math.inf) if any(before + after) else x
        y = build_like(name, [x, *weights], attrs)
    y = ops.squeeze(y, squeeze_dims=[1]) if count == 1 else y
    y = ops.bias_add(y, parameters[1]) if parameters[1:] else y
    return y if attributes["channels_last"] else to_first(y, count + 2)


TENSORFLOW_OPS: dict[type[Layer], tuple[str, str]] = {
    OnnxConv: ("Conv2D", "Conv3D"),
    OnnxConvTranspose: ("Conv2DBackpropInput", "Conv3DBackpropInputV2"),
    OnnxMaxPool: ("MaxPool", "MaxPool3D"),
    OnnxAveragePool: ("AvgPool", "AvgPool3D"),
}
for _kind, _names in TENSORFLOW_OPS.items():
    decomposition(_kind.schema.name)(partial(_layer, _names))
