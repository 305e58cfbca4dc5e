"""Convolutions and their gradients, as products of matrices.

Inside, channels come last. A filter is `[*window, inputs of one group, outputs]`.
"""

import math
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from tf_translate.dialect.kernels.arrays import Array, require, require_rank, vector, widened
from tf_translate.dialect.kernels.registry import kernel
from tf_translate.dialect.kernels.rules.matmul import product
from tf_translate.dialect.kernels.windows import Layout, Slide, all_taps, slides_of

_PATCH_ELEMENTS = 1 << 20
"""The patches under the window are copied into a matrix this many at a time."""


class _Geometry(NamedTuple):
    layout: Layout
    strides: Sequence[int]
    padding: str
    dilations: Sequence[int]
    explicit_paddings: Sequence[int]

    def slides(self, input_shape: Sequence[int], filter_shape: Sequence[int]) -> list[Slide]:
        strides, dilations = map(self.layout.reordered, (self.strides, self.dilations))
        pads = self.layout.reordered(self.explicit_paddings, per_axis=2)
        outer = *strides[:1], *strides[-1:], *dilations[:1], *dilations[-1:]
        is_spatial = set(outer) <= {1} and not any(pads[:2] + pads[-2:])
        require(is_spatial, "the batch and the channels cannot be strided, dilated or padded")
        sizes, window = input_shape[1:-1], filter_shape[:-2]
        return slides_of(sizes, window, strides[1:-1], self.padding, dilations[1:-1], pads[2:-2])


def _with_geometry(
    function: Any,
    rank: int,
    *operands: Array,
    strides: Sequence[int],
    padding: str,
    data_format: str = "NHWC",
    dilations: Sequence[int] = (),
    explicit_paddings: Sequence[int] = (),
) -> Any:
    geometry = _Geometry(Layout(data_format, rank), strides, padding, dilations, explicit_paddings)
    return function(geometry, *map(widened, operands))


def _groups(channels: int, filter_shape: Sequence[int]) -> list[tuple[slice, slice]]:
    """The input channels and the output channels of each group."""
    depth, outputs = filter_shape[-2:]
    cause = f"the input has {channels} channels, but the filter is for a multiple of {depth}"
    require(channels and depth and channels % depth == 0, cause)
    count = channels // depth
    require(outputs % count == 0, f"{outputs} filters do not make {count} groups")
    width = outputs // count
    return [
        (slice(n * depth, (n + 1) * depth), slice(n * width, (n + 1) * width)) for n in range(count)
    ]


def _patches(x: Array, slides: Sequence[Slide]) -> Array:
    """A view `[batch, *positions, *window, channels]` of the padded input."""
    if any(slide.before or slide.after for slide in slides):
        x = np.pad(x, [(0, 0), *((slide.before, slide.after) for slide in slides), (0, 0)])
    axes = range(1, x.ndim - 1)
    view: Array = sliding_window_view(x, [slide.extent for slide in slides], axes)  # type: ignore[call-overload]
    positions = [slice(0, slide.steps * slide.stride, slide.stride) for slide in slides]
    places = [slice(None, None, slide.dilation) for slide in slides]
    return np.moveaxis(view[:, *positions, :, *places], x.ndim - 1, -1)


def _blocks(patches: Array) -> Iterator[tuple[slice, slice]]:
    """Ranges of examples and of their rows, whose patches are few enough to be copied at once."""
    batch, rows = patches.shape[:2]
    row_count = max(_PATCH_ELEMENTS // patches[0, 0].size, 1)
    example_count = max(row_count // rows, 1)
    for example in range(0, batch, example_count):
        for row in range(0, rows, row_count):
            yield slice(example, example + example_count), slice(row, row + row_count)


def _convolve(geometry: _Geometry, x: Array, filters: Array) -> Array:
    x = geometry.layout.channels_last(x)
    require_rank(x.ndim, filter=filters)
    slides, groups = geometry.slides(x.shape, filters.shape), _groups(x.shape[-1], filters.shape)
    result = np.empty((len(x), *(slide.steps for slide in slides), filters.shape[-1]), x.dtype)
    if not result.size:
        return geometry.layout.restored(result)
    patches = _patches(x, slides)
    if filters.shape[-2] == 1 and len(groups) > 1:
        _convolve_each_channel(patches, filters, result)
        return geometry.layout.restored(result)
    matrix = filters.reshape(-1, filters.shape[-1])
    for inputs, outputs in groups:
        for block in _blocks(patches[..., inputs]):
            target = result[block][..., outputs]
            rows = patches[block][..., inputs].reshape(-1, len(matrix))
            target[...] = product(rows, matrix[:, outputs]).reshape(target.shape)
    return geometry.layout.restored(result)


def _convolve_each_channel(patches: Array, filters: Array, result: Array) -> None:
    window = "xyz"[: filters.ndim - 2]
    multiplier = filters.shape[-1] // patches.shape[-1]
    for copy in range(multiplier):
        weights, target = filters[..., 0, copy::multiplier], result[..., copy::multiplier]
        np.einsum(f"...{window}c,{window}c->...c", patches, weights, out=target)


def _grouped(filters: Sequence[int]) -> tuple[int, ...]:
    """The shape of a depthwise filter, as that of a filter with a group for each channel."""
    return (*filters[:-2], 1, math.prod(filters[-2:]))


def _convolve_depthwise(geometry: _Geometry, x: Array, filters: Array) -> Array:
    require_rank(4, filter=filters)
    channels = geometry.layout.channels_last(x).shape[-1]
    require(channels == filters.shape[2], f"the filter must be for {channels} channels")
    return _convolve(geometry, x, filters.reshape(_grouped(filters.shape)))


def _gradient_slides(
    geometry: _Geometry, input_shape: Sequence[int], filter_shape: Sequence[int], gradient: Array
) -> list[Slide]:
    ranks = len(input_shape), len(filter_shape)
    require(set(ranks) == {gradient.ndim}, f"the input and filter must have rank {gradient.ndim}")
    slides = geometry.slides(input_shape, filter_shape)
    wanted = (input_shape[0], *(slide.steps for slide in slides), filter_shape[-1])
    cause = f"the gradient has shape {list(gradient.shape)}, but the convolution {list(wanted)}"
    require(gradient.shape == wanted, cause)
    return slides


def _input_gradient(geometry: _Geometry, sizes: Array, filters: Array, gradient: Array) -> Array:
    """Also known as a transposed convolution."""
    gradient, shape = geometry.layout.channels_last(gradient), vector(sizes, "input_sizes")
    if len(shape) == 2 and gradient.ndim == filters.ndim == 4:  # Only the height and the width.
        shape = [len(gradient), *shape, filters.shape[2]]
    else:
        shape = geometry.layout.reordered(shape)
    slides = _gradient_slides(geometry, shape, filters.shape, gradient)
    result = np.zeros(shape, gradient.dtype)
    for inputs, outputs in _groups(shape[-1], filters.shape) if result.size else ():
        for place, positions, covered in all_taps(slides):
            weights = filters[place][:, outputs]
            result[:, *covered, inputs] += product(gradient[:, *positions, outputs], weights.T)
    return geometry.layout.restored(result)


def _filter_gradient(geometry: _Geometry, x: Array, sizes: Array, gradient: Array) -> Array:
    x, gradient = map(geometry.layout.channels_last, (x, gradient))
    result = np.zeros(vector(sizes, "filter_sizes"), x.dtype)
    slides = _gradient_slides(geometry, x.shape, result.shape, gradient)
    summed = list(range(x.ndim - 1))
    for inputs, outputs in _groups(x.shape[-1], result.shape) if result.size else ():
        for place, positions, covered in all_taps(slides):
            pair = x[:, *covered, inputs], gradient[:, *positions, outputs]
            result[place][:, outputs] = np.tensordot(*pair, axes=(summed, summed))
    return result


def _depthwise_filter_gradient(
    geometry: _Geometry, x: Array, sizes: Array, gradient: Array
) -> Array:
    shape = vector(sizes, "filter_sizes")
    return _filter_gradient(geometry, x, np.array(_grouped(shape)), gradient).reshape(shape)


kernel("Conv2D")(partial(_with_geometry, _convolve, 4))
kernel("Conv3D")(partial(_with_geometry, _convolve, 5))
kernel("DepthwiseConv2dNative")(partial(_with_geometry, _convolve_depthwise, 4))
kernel("Conv2DBackpropInput")(partial(_with_geometry, _input_gradient, 4))
kernel("Conv3DBackpropInputV2")(partial(_with_geometry, _input_gradient, 5))
kernel("Conv2DBackpropFilter")(partial(_with_geometry, _filter_gradient, 4))
kernel("Conv3DBackpropFilterV2")(partial(_with_geometry, _filter_gradient, 5))
kernel("DepthwiseConv2dNativeBackpropFilter")(
    partial(_with_geometry, _depthwise_filter_gradient, 4)
)
