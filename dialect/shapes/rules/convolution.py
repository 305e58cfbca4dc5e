"""Convolutions in every layout and padding, and their gradients."""

from collections.abc import Sequence

from tf_translate.dialect.shapes.algebra import (
    Dim,
    Dims,
    Shape,
    Tensor,
    add,
    divide,
    merge_dims,
    multiply,
    product,
    require,
    with_dim,
    with_rank,
)
from tf_translate.dialect.shapes.notation import pattern_rules
from tf_translate.dialect.shapes.registry import shape_rule
from tf_translate.dialect.shapes.windows import channel_axis, laid_out, slide, spatial_axes

Ints = Sequence[int]


@shape_rule("Conv2D", "Conv3D", "_FusedConv2D", "_FusedConv3D")
def convolution(
    x: Tensor,
    filters: Tensor,
    *,
    strides: Ints,
    padding: str,
    data_format: str = "NHWC",
    dilations: Ints = (),
    explicit_paddings: Ints = (),
    filter_format: str = "HWIO",
) -> Dims:
    shape = laid_out(x.shape, data_format)
    channels = channel_axis(data_format)
    if filter_format == "HWIO":
        *window, inputs, outputs = with_rank(filters.shape, len(shape))
    else:
        outputs, inputs, *window = with_rank(filters.shape, len(shape))[:4]
    if data_format == "NCHW_VECT_C":
        outputs = divide(outputs, shape[4])
    elif inputs and (depth := shape[channels]):  # Each group of channels has filters of its own.
        cause = f"the input has {depth} channels, but the filter is for a multiple of {inputs}"
        require(depth % inputs == 0, cause)
    axes = spatial_axes(data_format, len(window))
    sizes = slide(shape, axes, window, strides, padding, dilations, explicit_paddings)
    sizes[channels] = outputs
    return tuple(sizes)


@shape_rule("DepthwiseConv2dNative", "_FusedDepthwiseConv2dNative")
def depthwise_convolution(
    x: Tensor,
    filters: Tensor,
    *,
    strides: Ints,
    padding: str,
    data_format: str = "NHWC",
    dilations: Ints = (),
    explicit_paddings: Ints = (),
) -> Dims:
    *window, inputs, multiplier = with_rank(filters.shape, 4)
    axes, channels = spatial_axes(data_format, 2), channel_axis(data_format)
    shape = with_rank(x.shape, 4)
    sizes = slide(shape, axes, window, strides, padding, dilations, explicit_paddings)
    sizes[channels] = multiply(merge_dims(sizes[channels], inputs), multiplier)
    return tuple(sizes)


@shape_rule("Conv")
def batched_convolution(
    x: Tensor,
    filters: Tensor,
    *,
    strides: Ints,
    padding: str,
    data_format: str,
    dilations: Ints,
    explicit_paddings: Ints,
    batch_dims: int,
) -> Shape:
    require(len(strides) in (4, 5) and batch_dims >= 0, "it must have 2 or 3 spatial axes")
    shape = with_rank(x.shape, batch_dims + len(strides) - 1)
    *window, _, outputs = with_rank(filters.shape, len(strides))
    one_batch = (product(shape[:batch_dims]), *shape[batch_dims:])
    axes = spatial_axes(data_format, len(window))
    sizes = slide(one_batch, axes, window, strides, padding, dilations, explicit_paddings)
    sizes[channel_axis(data_format)] = outputs
    return (*shape[:batch_dims], *sizes[1:])


@shape_rule("FusedPadConv2D")
def pad_convolution(
    x: Tensor, paddings: Tensor, filters: Tensor, *, strides: Ints, padding: str
) -> Shape:
    amounts = with_rank(paddings.elements, 8)
    padded = (add(n, *amounts[2 * i : 2 * i + 2]) for i, n in enumerate(with_rank(x.shape, 4)))
    return convolution(Tensor(tuple(padded)), filters, strides=strides, padding=padding)


@shape_rule("FusedResizeAndPadConv2D")
def resize_pad_convolution(
    x: Tensor, size: Tensor, paddings: Tensor, filters: Tensor, *, strides: Ints, padding: str
) -> Shape:
    batch, _, _, channels = with_rank(x.shape, 4)
    resized = Tensor((batch, *with_rank(size.as_shape(), 2), channels))
    return pad_convolution(resized, paddings, filters, strides=strides, padding=padding)


@shape_rule("Dilation2D")
def dilation(x: Tensor, filters: Tensor, *, strides: Ints, rates: Ints, padding: str) -> Shape:
    *window, channels = with_rank(filters.shape, 3)
    *sizes, depth = slide(with_rank(x.shape, 4), range(1, 3), window, strides, padding, rates)
    return (*sizes, merge_dims(depth, channels))


def _input_gradient(shape: Shape, gradient: Tensor, data_format: str) -> Dims:
    batch, *rest = laid_out(shape, data_format)
    return (merge_dims(batch, laid_out(gradient.shape, data_format)[0]), *rest)


@shape_rule("Conv2DBackpropInput")
def convolution_input_gradient(
    sizes: Tensor, filters: Tensor, gradient: Tensor, *, data_format: str
) -> Shape:
    shape = sizes.as_shape()
    if shape is not None and len(shape) == 2:  # Only the height and width are given.
        depth: Dim = with_rank(filters.shape, 4)[2]
        shape = (None, depth, *shape) if data_format == "NCHW" else (None, *shape, depth)
    return _input_gradient(shape, gradient, data_format)


@shape_rule("Conv3DBackpropInputV2")
def volume_input_gradient(
    sizes: Tensor, filters: Tensor, gradient: Tensor, *, data_format: str
) -> Shape:
    return _input_gradient(sizes.as_shape(), gradient, data_format)


@shape_rule("DepthwiseConv2dNativeBackpropInput")
def depthwise_input_gradient(
    sizes: Tensor, filters: Tensor, gradient: Tensor, *, data_format: str
) -> Shape:
    shape = _input_gradient(sizes.as_shape(), gradient, data_format)
    channels = channel_axis(data_format)
    return with_dim(shape, channels, merge_dims(shape[channels], with_rank(filters.shape, 4)[2]))


pattern_rules(
    {
        "Conv2DBackpropFilter DepthwiseConv2dNativeBackpropFilter": "_ $[h,w,i,o] -> [h,w,i,o]",
        "Conv3DBackpropFilterV2": "_ $[d,h,w,i,o] -> [d,h,w,i,o]",
        "Conv2DBackpropInputV2 Dilation2DBackpropInput": "[a,b,c,d] -> [a,b,c,d]",
        "Conv3DBackpropInput": "[b,d,h,w,c] -> [b,d,h,w,c]",
        "Conv2DBackpropFilterV2": "_ [h,w,i,o] -> [h,w,i,o]",
        "Conv3DBackpropFilter": "_ [d,h,w,i,o] -> [d,h,w,i,o]",
        "Dilation2DBackpropFilter": "_ [h,w,c] -> [h,w,c]",
    }
)
