"""Convolutions and their gradients, in the layout that the graph has."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from tf_translate.dialect.ir.rules import decline_unless
from tf_translate.dialect.kernels.windows import Layout, Slide, slides_of
from tf_translate.dialect.shapes.windows import channels_first
from tf_translate.dialect.stablehlo.arrays import reshape, reverse, transpose
from tf_translate.dialect.stablehlo.attributes import ConvolutionAxes
from tf_translate.dialect.stablehlo.builder import Value, constant, stablehlo_op
from tf_translate.dialect.stablehlo.op_table import Sizes
from tf_translate.dialect.stablehlo.registry import stablehlo_rule


class _Geometry(NamedTuple):
    """That of the forward convolution, also for its gradients."""

    data: str
    """The axes of the input and the output, such as `b01f`."""
    kernel: str
    slides: Sequence[Slide]
    groups: int

    def listed(self, field: str) -> list[int]:
        return [getattr(slide, field) for slide in self.slides]


def _geometry(
    input_shape: Sizes,
    filter_shape: Sizes,
    *,
    strides: Sizes,
    padding: str,
    data_format: str,
    dilations: Sizes,
    explicit_paddings: Sizes,
) -> _Geometry:
    last = Layout(data_format, len(input_shape)).reordered
    (_, *sizes, channels), pads = last(input_shape), last(explicit_paddings, 2)
    strides, dilations = (tuple(last(each)) for each in (strides, dilations))
    outer = *strides[:1], *strides[-1:], *dilations[:1], *dilations[-1:]
    is_spatial = set(outer) <= {1} and not any(pads[:2] + pads[-2:])
    decline_unless(is_spatial, "the batch and the channels cannot be strided, dilated or padded")
    *window, depth, _ = filter_shape
    slides = slides_of(sizes, window, strides[1:-1], padding, dilations[1:-1], pads[2:-2])
    spatial = "012"[: len(sizes)]
    data = f"bf{spatial}" if channels_first(data_format) else f"b{spatial}f"
    return _Geometry(data, f"{spatial}io", slides, channels // max(depth, 1))


def _convolution(x: Value, y: Value, axes: Sequence[str], **attributes: Any) -> Value:
    counts: dict[str, Any] = {"feature_group_count": 1, "batch_group_count": 1}
    for name in "lhs_dilation", "rhs_dilation":
        if set(attributes.get(name, ())) <= {1}:
            attributes.pop(name, None)
    numbers = ConvolutionAxes(*axes)
    return stablehlo_op("convolution", x, y, dimension_numbers=numbers, **counts | attributes)


def _forward(measure: Callable[..., _Geometry], x: Value, filters: Value, _: Sizes) -> Value:
    geometry = measure(x.shape, filters.shape)
    return _convolution(
        x,
        filters,
        (geometry.data, geometry.kernel, geometry.data),
        window_strides=geometry.listed("stride"),
        padding=[(slide.before, slide.after) for slide in geometry.slides],
        rhs_dilation=geometry.listed("dilation"),
        feature_group_count=geometry.groups,
    )


def _grouped(shape: Sizes) -> Sizes:
    """The shape of a depthwise filter, as that of a filter with a group for each channel."""
    return (*shape[:-2], 1, math.prod(shape[-2:]))


def _depthwise(measure: Callable[..., _Geometry], x: Value, filters: Value, shape: Sizes) -> Value:
    return _forward(measure, x, reshape(filters, _grouped(filters.shape)), shape)


def _spread(slide: Slide) -> int:
    """The length of the gradient, with gaps as wide as the stride left them."""
    return (slide.steps - 1) * slide.stride + 1


def _input_gradient(
    measure: Callable[..., _Geometry], filters: Value, gradient: Value, shape: Sizes
) -> Value:
    """The gradient is spread out, and convolved with the mirrored filter from outputs to inputs."""
    geometry = measure(shape, filters.shape)
    *window, depth, outputs = filters.shape
    rank, groups = len(window), geometry.groups
    if groups > 1:  # The groups move from the filter's outputs to its inputs.
        split = reshape(filters, [*window, depth, groups, outputs // groups])
        moved = transpose(split, [*range(rank), rank + 1, rank, rank + 2])
        filters = reshape(moved, [*window, groups * depth, outputs // groups])
    return _convolution(
        gradient,
        reverse(filters, range(rank)),
        (geometry.data, geometry.kernel.replace("io", "oi"), geometry.data),
        window_strides=[1] * rank,
        padding=[
            (s.extent - 1 - s.before, s.size + s.before - _spread(s)) for s in geometry.slides
        ],
        lhs_dilation=geometry.listed("stride"),
        rhs_dilation=geometry.listed("dilation"),
        feature_group_count=groups,
    )


def _filter_gradient(
    measure: Callable[..., _Geometry], x: Value, gradient: Value, shape: Sizes
) -> Value:
    """The gradient slides over the input as a filter, and the batch is what is summed."""
    geometry = measure(x.shape, shape)

    def relabelled(axes: str, old: str, new: str) -> str:
        return axes.translate(str.maketrans(old, new))

    data, kernel = geometry.data, geometry.kernel
    return _convolution(
        x,
        gradient,
        (
            relabelled(data, "bf", "fb"),
            relabelled(data, "bf", "io"),
            relabelled(kernel, "io", "bf"),
        ),
        window_strides=geometry.listed("dilation"),
        padding=[
            (s.before, _spread(s) + s.extent - 1 - s.before - s.size) for s in geometry.slides
        ],
        rhs_dilation=geometry.listed("stride"),
        batch_group_count=geometry.groups,
    )


def _depthwise_filter_gradient(
    measure: Callable[..., _Geometry], x: Value, gradient: Value, shape: Sizes
) -> Value:
    return reshape(_filter_gradient(measure, x, gradient, _grouped(shape)), shape)


def _rule(
    convolve: Callable[..., Value],
    positions: Sequence[int],
    *operands: Value,
    result_shape: Sizes,
    strides: Sizes,
    padding: str,
    data_format: str,
    dilations: Sizes,
    explicit_paddings: Sizes = (),
) -> Value:
    """`positions` are those of the two tensors. A third operand only gives the result's shape."""
    x, y = (operands[position] for position in positions)
    if not (x.size and y.size):
        return constant(0, x.dtype, result_shape)
    measure = partial(
        _geometry,
        strides=strides,
        padding=padding,
        data_format=data_format,
        dilations=dilations,
        explicit_paddings=explicit_paddings,
    )
    return convolve(measure, x, y, result_shape)


for _names, _convolve, _positions in (
    ("Conv2D Conv3D", _forward, (0, 1)),
    ("DepthwiseConv2dNative", _depthwise, (0, 1)),
    ("Conv2DBackpropInput Conv3DBackpropInputV2", _input_gradient, (1, 2)),
    ("Conv2DBackpropFilter Conv3DBackpropFilterV2", _filter_gradient, (0, 2)),
    ("DepthwiseConv2dNativeBackpropFilter", _depthwise_filter_gradient, (0, 2)),
):
    stablehlo_rule(*_names.split())(partial(_rule, _convolve, _positions))
