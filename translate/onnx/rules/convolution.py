"""Convolutions of every kind."""

from collections.abc import Sequence
from typing import Any

from tf_translate.dialect.ir.tensors import TensorSpec
from tf_translate.dialect.kernels.windows import slides_of
from tf_translate.translate.onnx.arrays import (
    arange,
    equal,
    reshape,
    shape_of,
    size_of,
    take,
    transpose,
    unsqueeze,
    vector,
    where,
)
from tf_translate.translate.onnx.builder import Value, int64, node
from tf_translate.translate.onnx.registry import onnx_rule
from tf_translate.translate.onnx.windows import Layout, Window


def onnx_weights(filter: Value, layout: Layout) -> Value:
    """TensorFlow has the window's axes first and then in and out; ONNX has out and in first."""
    count = len(layout.axes)
    return transpose(layout.ranked(filter), [count + 1, count, *range(count)])


def _ungrouped(weights: Value, channels: Value) -> Value:
    """ONNX fixes the number of groups. Where only a run can tell it, zeros keep them apart."""
    outputs, per_group = size_of(weights, 0), size_of(weights, 1)
    group_of_output = unsqueeze(arange(outputs) / (outputs * per_group / channels), 1)
    is_linked = equal(group_of_output, arange(channels) / per_group)
    repeated = node("Gather", weights, arange(channels) % per_group, axis=1)
    return where(unsqueeze(is_linked, *range(2, weights.rank)), repeated, 0)


@onnx_rule("Conv2D", "Conv3D")
def convolution(
    x: Value,
    filter: Value,
    bias: Value | None = None,
    *,
    strides: Sequence[int],
    padding: str,
    data_format: str,
    dilations: Sequence[int],
    explicit_paddings: Sequence[int] = (),
    groups: int | None = None,
) -> Value:
    layout = Layout(data_format)
    x, weights = layout.to_onnx(x), onnx_weights(filter, layout)
    window = Window(weights.shape[2:], layout.spatial(strides), layout.spatial(dilations))
    if groups is None:
        channels, per_group = x.shape[1], weights.shape[1]
        if channels and per_group:
            groups = channels // per_group
        else:
            weights, groups = _ungrouped(weights, size_of(x, 1)), 1
    attrs: dict[str, Any] | None = {}
    if padding == "EXPLICIT":
        attrs = {"pads": layout.pads(explicit_paddings)}
    elif padding == "SAME" and (attrs := window.same_attrs(x)) is None:
        x = window.pad_same(x, shape_of(weights, 2))
    result = node(
        "Conv",
        *(x, weights, bias),
        kernel_shape=None if None in window.sizes else window.sizes,
        strides=window.strides,
        dilations=window.dilations,
        group=groups,
        **attrs or {},
    )
    return layout.from_onnx(result)


@onnx_rule("DepthwiseConv2dNative")
def depthwise_convolution(
    x: Value,
    filter: Value,
    *,
    strides: Sequence[int],
    padding: str,
    data_format: str,
    dilations: Sequence[int],
    explicit_paddings: Sequence[int],
) -> Value:
    layout = Layout(data_format)
    height, width, channels, _ = layout.ranked(filter).shape
    channels = channels or layout.ranked(x).shape[data_format.index("C")]
    grouped = reshape(filter, vector(shape_of(filter, 0, 2), 1, -1))
    if grouped.constant is None:
        grouped = grouped.with_shape([height, width, 1, None])
    return convolution(
        *(x, grouped),
        strides=strides,
        padding=padding,
        data_format=data_format,
        dilations=dilations,
        explicit_paddings=explicit_paddings,
        groups=channels,
    )


@onnx_rule("Conv2DBackpropInput", "Conv3DBackpropInputV2")
def transposed_convolution(
    input_sizes: Value,
    filter: Value,
    x: Value,
    *,
    strides: Sequence[int],
    padding: str,
    data_format: str,
    dilations: Sequence[int],
    explicit_paddings: Sequence[int] = (),
    result_specs: Sequence[TensorSpec],
) -> Value:
    layout, shape = Layout(data_format), result_specs[0].shape
    x, weights, count = layout.to_onnx(x), onnx_weights(filter, layout), len(layout.axes)
    window = Window(weights.shape[2:], layout.spatial(strides), layout.spatial(dilations))
    channels, per_group = shape and shape[data_format.index("C")], weights.shape[1]
    if not (channels and per_group) and input_sizes.shape != (count,):
        weights = _ungrouped(weights, node("Gather", int64(input_sizes), data_format.index("C")))
    attrs = {
        "strides": window.strides,
        "dilations": window.dilations,
        "group": channels // per_group if channels and per_group else 1,
    }
    explicit = explicit_paddings[2 * layout.axes.start : 2 * layout.axes.stop]
    sizes, windows = ([n for n in each if n] for each in (layout.sizes(shape), window.sizes))
    if len(sizes) == len(windows) == count:
        slides = slides_of(sizes, windows, window.strides, padding, window.dilations, explicit)
        attrs["pads"] = [*(slide.before for slide in slides), *(slide.after for slide in slides)]
        # The last elements may lie beyond every window.
        attrs["output_padding"] = [
            max(s.before + s.size - (s.steps - 1) * s.stride - s.extent, 0) for s in slides
        ]
        return layout.from_onnx(node("ConvTranspose", x, weights, **attrs))
    # Make the largest result that these strides allow, and crop it when the model runs.
    spare = [stride - 1 for stride in window.strides]
    whole = node("ConvTranspose", x, weights, output_padding=spare, **attrs)
    wanted = int64(input_sizes)
    if input_sizes.shape != (count,):
        wanted = take(wanted, layout.axes.start, layout.axes.stop)
    before = vector(explicit[::2] if padding == "EXPLICIT" else [0] * count)
    if padding == "SAME":
        before = node("Max", shape_of(whole, 2) - spare - wanted, 0) / 2
    return layout.from_onnx(node("Slice", whole, before, before + wanted, [*range(2, count + 2)]))
