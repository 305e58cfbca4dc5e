"""Ops that combine elements along axes.

Sums of 16-bit floats are left alone: their rounding depends too much on the order of the terms.
"""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from tf_translate.dialect.ir import dtypes as d
from tf_translate.dialect.ir.dtypes import DType
from tf_translate.dialect.kernels.arithmetic import divide
from tf_translate.dialect.kernels.registry import (
    BOOL,
    INDEX,
    INTEGER,
    REAL,
    WIDE_FLOAT,
    Array,
    axis_of,
    kernel,
    require,
    reserve,
    scalar,
    vector,
)

_SUMMABLE = INTEGER | WIDE_FLOAT
_MAX_MULTIPLICATIONS = 1 << 30


def _axes(x: Array, axes: Array) -> tuple[int, ...]:
    require(axes.ndim <= 1)
    chosen = tuple(axis_of(axis, x.ndim) for axis in vector(axes.reshape(-1)))
    reserve([size for axis, size in enumerate(x.shape) if axis not in chosen])
    return chosen


def _reduction(operation: np.ufunc) -> Callable[..., Any]:
    def reduce(x: Array, axes: Array, *, keep_dims: bool) -> Any:
        return operation.reduce(x, _axes(x, axes), x.dtype, keepdims=keep_dims)

    return reduce


total = kernel("Sum", "compute", _SUMMABLE)(_reduction(np.add))
kernel("Prod", "compute", _SUMMABLE)(_reduction(np.multiply))
kernel("Max", "compute", REAL)(_reduction(np.maximum))
kernel("Min", "compute", REAL)(_reduction(np.minimum))
kernel("All", "compute", BOOL)(_reduction(np.logical_and))
kernel("Any", "compute", BOOL)(_reduction(np.logical_or))


@kernel("Mean", "compute", INDEX | WIDE_FLOAT)
def mean(x: Array, axes: Array, *, keep_dims: bool) -> Any:
    require(x.size)
    wide = x if x.dtype.kind == "f" else x.astype(np.int64)
    sums = np.asarray(total(wide, axes, keep_dims=keep_dims))
    return divide(sums, np.array(x.size // sums.size, sums.dtype))


def _position_of(find: Callable[..., Any]) -> Callable[..., Any]:
    def position(x: Array, axis: Array, *, out: DType) -> Any:
        require(out in INDEX and x.ndim <= 7 and np.isfinite(x).all())
        return find(x, axis_of(scalar(axis), x.ndim))

    return position


kernel("ArgMax", "compute", REAL)(_position_of(np.argmax))
kernel("ArgMin", "compute", REAL)(_position_of(np.argmin))


def _scan(operation: np.ufunc) -> Callable[..., Any]:
    def scan(x: Array, axis: Array, *, exclusive: bool, reverse: bool) -> Any:
        along = axis_of(scalar(axis), x.ndim)
        rows = np.moveaxis(x, along, 0)[:: -1 if reverse else 1]
        start = np.full_like(rows[:1], operation.identity)
        running = operation.accumulate(np.concatenate([start, rows]), 0, x.dtype)
        running = running[:-1] if exclusive else running[1:]
        return np.moveaxis(running[:: -1 if reverse else 1], 0, along)

    return scan


kernel("Cumsum", "compute", _SUMMABLE)(_scan(np.add))
kernel("Cumprod", "compute", _SUMMABLE)(_scan(np.multiply))

_MULTIPLIABLE = WIDE_FLOAT | {d.INT32, d.INT64}


@kernel("MatMul", "compute", _MULTIPLIABLE)
def mat_mul(a: Array, b: Array, *, transpose_a: bool, transpose_b: bool) -> Any:
    require(a.ndim == b.ndim == 2)
    return batch_mat_mul(a, b, adj_x=transpose_a, adj_y=transpose_b)


@kernel("BatchMatMulV2", "compute", _MULTIPLIABLE)
def batch_mat_mul(a: Array, b: Array, *, adj_x: bool, adj_y: bool) -> Any:
    require(a.ndim >= 2 and b.ndim >= 2)
    a, b = a.swapaxes(-1, -2) if adj_x else a, b.swapaxes(-1, -2) if adj_y else b
    shape = [*np.broadcast_shapes(a.shape[:-2], b.shape[:-2]), a.shape[-2], b.shape[-1]]
    reserve(shape)
    require(math.prod(shape) * a.shape[-1] <= _MAX_MULTIPLICATIONS)
    return a @ b
