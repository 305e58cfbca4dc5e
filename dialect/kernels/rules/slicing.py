"""Ops that take part of a tensor."""

from collections.abc import Callable
from functools import partial
from itertools import accumulate
from operator import getitem
from typing import Any

import numpy as np

from tf_translate.dialect.kernels.arrays import Array, axis_index, require, scalar, vector
from tf_translate.dialect.kernels.registry import kernel


@kernel("Slice")
def slice_(x: Array, begin: Array, size: Array) -> Any:
    index: list[Any] = []
    starts, counts = vector(begin, "begin"), vector(size, "size")
    require(len(starts) == len(counts) == x.ndim, f"begin and size must have {x.ndim} elements")
    for whole, start, count in zip(x.shape, starts, counts, strict=True):
        stop = whole if count == -1 else start + count
        require(0 <= start <= stop <= whole, f"cannot slice {count} of {whole} from {start}")
        index.append(slice(start, stop))
    return x[(*index, ...)]


def with_index(
    function: Callable[..., Any],
    x: Array,
    begin: Array,
    end: Array,
    strides: Array,
    *others: Array,
    begin_mask: int,
    end_mask: int,
    ellipsis_mask: int,
    new_axis_mask: int,
    shrink_axis_mask: int,
) -> Any:
    """Call a function with NumPy's index for a strided slice."""
    require(begin.shape == end.shape == strides.shape, "begin, end and strides must be as long")
    index: list[Any] = []
    steps = zip(vector(begin, "begin"), end.tolist(), strides.tolist(), strict=True)
    for position, (start, stop, step) in enumerate(steps):
        bit = 1 << position
        if ellipsis_mask & bit:
            index.append(...)
        elif new_axis_mask & bit:
            index.append(None)
        elif shrink_axis_mask & bit:
            require(step > 0, "an index must have a positive stride")
            index.append(start)
        else:
            index.append(
                slice(None if begin_mask & bit else start, None if end_mask & bit else stop, step)
            )
    return function(x, (*index,) if ... in index else (*index, ...), *others)


def updated(x: Array, index: tuple[Any, ...], value: Array) -> Array:
    result = x.copy()
    result[index] = value
    return result


kernel("StridedSlice")(partial(with_index, getitem))
kernel("TensorStridedSliceUpdate")(partial(with_index, updated))


@kernel("Unpack")
def unpack(x: Array, *, num: int, axis: int) -> Any:
    parts = np.moveaxis(x, axis_index(axis, x.ndim), 0)
    require(len(parts) == num, f"cannot unpack a size of {len(parts)} into {num}")
    return [parts[index, ...] for index in range(num)]


@kernel("Split")
def split(axis: Array, x: Array, *, num_split: int) -> Any:
    return list(np.split(x, num_split, axis_index(scalar(axis, "axis"), x.ndim)))


@kernel("SplitV")
def split_v(x: Array, size_splits: Array, axis: Array, *, num_split: int) -> Any:
    along, sizes = axis_index(axis.item(), x.ndim), vector(size_splits, "size_splits")
    if sizes.count(-1) == 1 and num_split > 1:
        sizes[sizes.index(-1)] = x.shape[along] - sum(sizes) - 1
    fits = len(sizes) == num_split and min(sizes) >= 0 and sum(sizes) == x.shape[along]
    require(fits, f"cannot split a size of {x.shape[along]} into {size_splits.tolist()}")
    return list(np.split(x, list(accumulate(sizes[:-1])), along))
