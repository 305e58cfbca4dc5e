"""Ops that make a tensor from a description, and arithmetic on shapes."""

import math
from typing import Any

import numpy as np

from tf_translate.dialect.ir import dtypes as d
from tf_translate.dialect.kernels.registry import (
    ANY,
    INDEX,
    WIDE_FLOAT,
    Array,
    axis_of,
    kernel,
    require,
    reserve,
    scalar,
    vector,
)


@kernel("Fill", "view", typed_operand=1)
def fill(dims: Array, value: Array) -> Any:
    require(value.ndim == 0)
    return np.broadcast_to(value, vector(dims))


@kernel("ZerosLike", "view", ANY - {d.STRING})
def zeros_like(x: Array) -> Any:
    return np.broadcast_to(np.zeros((), x.dtype), x.shape)


@kernel("OnesLike", "view", ANY - {d.STRING})
def ones_like(x: Array) -> Any:
    return np.broadcast_to(np.ones((), x.dtype), x.shape)


@kernel("Range", "compute", INDEX | WIDE_FLOAT)
def range_(start: Array, limit: Array, delta: Array) -> Any:
    require(start.ndim == limit.ndim == delta.ndim == 0)
    require((delta > 0 and start <= limit) or (delta < 0 and start >= limit))
    if start.dtype.kind == "f":
        count = math.ceil(abs((limit - start) / delta))
    else:
        require(abs(int(limit) - int(start)) + abs(int(delta)) <= np.iinfo(start.dtype).max)
        count = len(range(int(start), int(limit), int(delta)))
    reserve([count])
    return start + np.arange(count).astype(start.dtype) * delta


@kernel("OneHot", "copy", typed_operand=2)
def one_hot(indices: Array, depth: Array, on: Array, off: Array, *, axis: int) -> Any:
    require(on.ndim == off.ndim == 0 and scalar(depth) >= 0 and axis >= -1)
    reserve([max(indices.size, 1), scalar(depth)])
    is_on = indices[..., None] == np.arange(scalar(depth))
    return np.moveaxis(np.where(is_on, on, off), -1, axis_of(axis, is_on.ndim))


@kernel("BroadcastArgs", "copy", INDEX)
def broadcast_args(first: Array, second: Array) -> Any:
    return np.array(np.broadcast_shapes(vector(first), vector(second)), first.dtype)


@kernel("InvertPermutation", "copy", INDEX)
def invert_permutation(order: Array) -> Any:
    require(sorted(vector(order)) == list(range(order.size)))
    return np.argsort(order)


@kernel("ListDiff", "copy", INDEX)
def list_diff(x: Array, y: Array) -> Any:
    require(x.ndim == y.ndim == 1)
    (positions,) = np.nonzero(~np.isin(x, y))
    return [x[positions], positions]


@kernel("Where", "compute", INDEX | WIDE_FLOAT | {d.BOOL})
def where(condition: Array) -> Any:
    require(1 <= condition.ndim <= 5)
    reserve([int(np.count_nonzero(condition)), condition.ndim])
    return np.argwhere(condition)
