"""Pools, as reductions over a window."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np

from tf_translate.dialect.decompositions.values import finite_range
from tf_translate.dialect.ir.dtypes import DType
from tf_translate.dialect.ir.rules import decline_unless
from tf_translate.dialect.kernels.windows import Slide, slides_of
from tf_translate.dialect.stablehlo import arrays
from tf_translate.dialect.stablehlo.arrays import convert, extremes, reduce_window, widened
from tf_translate.dialect.stablehlo.builder import (
    Value,
    broadcast_to,
    constant,
    region,
    stablehlo_ops,
)
from tf_translate.dialect.stablehlo.op_table import Sizes, Type
from tf_translate.dialect.stablehlo.registry import stablehlo_rule


def _attributes(slides: Sequence[Slide]) -> dict[str, Any]:
    return {
        "window_dimensions": [slide.window for slide in slides],
        "window_strides": [slide.stride for slide in slides],
        "padding": [(slide.before, slide.after) for slide in slides],
    }


def _maximum(x: Value, slides: Sequence[Slide]) -> Value:
    """TensorFlow starts from the lowest finite number, so it never gives -inf."""
    return reduce_window(x, arrays.maximum, finite_range(x.dtype)[0], **_attributes(slides))


def _covered(slide: Slide) -> Any:
    """How many elements the window has at each position, without the padding."""
    starts = np.arange(slide.steps) * slide.stride - slide.before
    return np.minimum(starts + slide.window, slide.size) - np.maximum(starts, 0)


def _average(x: Value, slides: Sequence[Slide]) -> Value:
    sums = reduce_window(widened(x), Value.__add__, 0, **_attributes(slides))
    axes = [axis for axis, slide in enumerate(slides) if slide.window > 1]
    counts = constant(math.prod(np.ix_(*(_covered(slides[axis]) for axis in axes))), sums.dtype)
    return convert(sums / broadcast_to(counts, sums.shape, axes), x.dtype)


def _pool(
    pool: Callable[[Value, Sequence[Slide]], Value],
    x: Value,
    *,
    ksize: Sizes,
    strides: Sizes,
    padding: str,
    data_format: str,
    explicit_paddings: Sizes = (),
) -> Value:
    decline_unless(data_format != "NCHW_VECT_C", "its channels are split in two axes")
    return pool(x, slides_of(x.shape, ksize, strides, padding, (), explicit_paddings))


stablehlo_rule("MaxPool", "MaxPool3D")(partial(_pool, _maximum))
stablehlo_rule("AvgPool", "AvgPool3D")(partial(_pool, _average))


@stablehlo_rule("MaxPoolWithArgmax")
def max_pool_with_argmax(
    x: Value,
    *,
    ksize: Sizes,
    strides: Sizes,
    padding: str,
    include_batch_in_index: bool,
    Targmax: DType,
) -> list[Value]:
    counted = x.shape if include_batch_in_index else x.shape[1:]
    offsets = arrays.reshape(arrays.iota([math.prod(counted)], 0, Targmax), counted)
    starts = constant(extremes(x.dtype)[0], x.dtype), constant(extremes(Targmax)[1], Targmax)
    body = region([Type(x.dtype), Type(Targmax)] * 2, arrays.first_best(Value.__gt__))
    window = _attributes(slides_of(x.shape, ksize, strides, padding))
    operands = x, broadcast_to(offsets, x.shape), *starts
    return stablehlo_ops("reduce_window", *operands, regions=[body], **window)
