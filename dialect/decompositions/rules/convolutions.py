"""Other spellings of the core convolutions."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from tf_translate.dialect import ops
from tf_translate.dialect.decompositions.registry import decomposition
from tf_translate.dialect.decompositions.shaping import pad, reshape
from tf_translate.dialect.decompositions.sizes import product, sizes_of, vector
from tf_translate.dialect.decompositions.values import Value, build_like, cast, dtype_of, rank_of
from tf_translate.dialect.ir.rules import decline_unless
from tf_translate.dialect.shapes.windows import channels_first


@decomposition("Conv")
def conv(
    x: Value,
    filters: Value,
    *,
    strides: Sequence[int],
    padding: str,
    explicit_paddings: Sequence[int],
    data_format: str,
    dilations: Sequence[int],
    batch_dims: int,
) -> Value:
    """The number of groups follows from the shapes."""
    count, sizes = rank_of(filters) - 2, sizes_of(x)
    decline_unless(count in (2, 3), f"it has {count} spatial axes")
    x = reshape(x, [product(sizes[:batch_dims]), *sizes[batch_dims:]])
    spatial = "DHW"[-count:]
    layout = f"NC{spatial}" if channels_first(data_format) else f"N{spatial}C"
    if padding == "EXPLICIT":
        widths = zip(explicit_paddings[::2], explicit_paddings[1::2], strict=True)
        x, padding = pad(x, dict(enumerate(widths))), "VALID"
    convolve = ops.conv2d if count == 2 else ops.conv3d
    dilations = dilations or [1] * (count + 2)
    y = convolve(x, filters, strides, padding, data_format=layout, dilations=dilations)
    return reshape(y, [*sizes[:batch_dims], *sizes_of(y)[1:]])


def _with_sizes(core: str, index: int, *operands: Value, attributes: dict[str, Any]) -> Value:
    """The op takes a tensor where the core op takes only its sizes."""
    inputs = list(operands)
    inputs[index] = vector(sizes_of(inputs[index]))
    return build_like(core, inputs, attributes)


decomposition("Conv2DBackpropInputV2")(partial(_with_sizes, "Conv2DBackpropInput", 0))
decomposition("Conv2DBackpropFilterV2")(partial(_with_sizes, "Conv2DBackpropFilter", 1))
decomposition("Conv3DBackpropInput")(partial(_with_sizes, "Conv3DBackpropInputV2", 0))
decomposition("Conv3DBackpropFilter")(partial(_with_sizes, "Conv3DBackpropFilterV2", 1))


@decomposition("DepthwiseConv2dNativeBackpropInput")
def depthwise_backprop_input(
    sizes: Value, filters: Value, dy: Value, *, attributes: dict[str, Any]
) -> Value:
    """A depthwise convolution is one with a group for each channel."""
    height, width, channels, multiplier = sizes_of(filters)
    grouped = reshape(filters, [height, width, 1, channels * multiplier])
    return build_like("Conv2DBackpropInput", [sizes, grouped, dy], attributes)


@decomposition("FusedPadConv2D")
def pad_and_convolve(
    x: Value, paddings: Value, filters: Value, *, mode: str, strides: Sequence[int], padding: str
) -> Value:
    return ops.conv2d(ops.mirror_pad(x, paddings, mode), filters, strides, padding)


@decomposition("FusedResizeAndPadConv2D")
def resize_pad_and_convolve(
    x: Value,
    size: Value,
    paddings: Value,
    filters: Value,
    *,
    resize_align_corners: bool,
    mode: str,
    strides: Sequence[int],
    padding: str,
) -> Value:
    resized = cast(ops.resize_bilinear(x, size, resize_align_corners), dtype_of(x))
    return ops.fused_pad_conv2d(resized, paddings, filters, mode, strides, padding)
