"""Pools. A maximum or a sum over a box is one over each of its axes in turn."""

import math
from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from tf_translate.dialect.kernels.arrays import Array, finite_range, require, widened
from tf_translate.dialect.kernels.registry import kernel
from tf_translate.dialect.kernels.windows import Layout, Slide, all_taps, slides_of

Ints = Sequence[int]


def _along_each_axis(operation: np.ufunc, start: Any, x: Array, slides: Sequence[Slide]) -> Array:
    for axis, slide in enumerate(slides):
        if slide.window == slide.stride == 1 and slide.steps == slide.size:
            continue
        result = np.full((*x.shape[:axis], slide.steps, *x.shape[axis + 1 :]), start, x.dtype)
        source, target = x.swapaxes(0, axis), result.swapaxes(0, axis)
        for _, positions, covered in slide.taps():
            operation(target[positions], source[covered], out=target[positions])
        x = result
    return x


def _maximum(x: Array, slides: Sequence[Slide]) -> Array:
    return _along_each_axis(np.maximum, finite_range(x)[0], widened(x), slides)


def _average(x: Array, slides: Sequence[Slide]) -> Any:
    """The padding does not count."""
    sums = _along_each_axis(np.add, 0, widened(x), slides)
    counts = [_along_each_axis(np.add, 0, np.ones(s.size, sums.dtype), [s]) for s in slides[1:-1]]
    return sums / math.prod(np.ix_(*counts))[..., None]  # type: ignore[index]


def _pool(
    function: Any,
    rank: int,
    x: Array,
    *,
    ksize: Ints,
    strides: Ints,
    padding: str,
    data_format: str,
    explicit_paddings: Ints = (),
) -> Array:
    layout = Layout(data_format, rank)
    x, window, steps = layout.channels_last(x), layout.reordered(ksize), layout.reordered(strides)
    slides = slides_of(x.shape, window, steps, padding, (), layout.reordered(explicit_paddings, 2))
    require(window[0] == steps[0] == 1, "a window cannot span the batch")
    require(function is _maximum or window[-1] == 1, "a window cannot span the channels")
    return layout.restored(function(x, slides))


kernel("MaxPool")(partial(_pool, _maximum, 4))
kernel("MaxPool3D")(partial(_pool, _maximum, 5))
kernel("AvgPool")(partial(_pool, _average, 4))
kernel("AvgPool3D")(partial(_pool, _average, 5))


@kernel("MaxPoolWithArgmax")
def max_pool_with_argmax(
    x: Array, *, ksize: Ints, strides: Ints, padding: str, include_batch_in_index: bool
) -> Any:
    """The first of equal maxima wins."""
    x = widened(Layout("NHWC", 4).channels_last(x))
    slides = slides_of(x.shape, ksize, strides, padding)
    counted = x.shape if include_batch_in_index else x.shape[1:]
    offsets = np.broadcast_to(np.arange(math.prod(counted)).reshape(counted), x.shape)
    best = np.zeros([slide.steps for slide in slides], x.dtype)
    found_at = np.full(best.shape, -1)
    for _, positions, covered in all_taps(slides):
        wins = (found_at[positions] < 0) | (x[covered] > best[positions])
        np.copyto(best[positions], x[covered], where=wins)
        np.copyto(found_at[positions], offsets[covered], where=wins)
    return [best, found_at]
