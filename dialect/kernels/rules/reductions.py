"""Ops that combine elements along axes."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from tf_translate.dialect.ir.rules import decline_unless
from tf_translate.dialect.kernels.arrays import (
    Array,
    axis_index,
    is_integer,
    require,
    require_rank,
    scalar,
    widened,
)
from tf_translate.dialect.kernels.registry import kernel
from tf_translate.dialect.kernels.rules.elementwise import divide


def _reduce(operation: np.ufunc, x: Array, axes: Array, *, keep_dims: bool) -> Any:
    x, chosen = widened(x), tuple(axis_index(axis, x.ndim) for axis in axes.ravel().tolist())
    decline_unless(x.size or operation.identity is not None, "it finds the extreme of nothing")
    return operation.reduce(x, chosen, x.dtype, keepdims=keep_dims)


kernel("Sum")(partial(_reduce, np.add))
kernel("Prod")(partial(_reduce, np.multiply))
kernel("Max")(partial(_reduce, np.maximum))
kernel("Min")(partial(_reduce, np.minimum))
kernel("All")(partial(_reduce, np.logical_and))
kernel("Any")(partial(_reduce, np.logical_or))


@kernel("Mean")
def mean(x: Array, axes: Array, *, keep_dims: bool) -> Any:
    decline_unless(x.size, "it takes the mean of nothing")
    wide = x.astype(f"{x.dtype.kind}8") if is_integer(x) else x
    sums = np.asarray(_reduce(np.add, wide, axes, keep_dims=keep_dims))
    return divide(sums, np.array(x.size // sums.size, sums.dtype))


def _position(find: Callable[..., Any], x: Array, axis: Array) -> Any:
    return find(x, axis_index(scalar(axis, "dimension"), x.ndim))


kernel("ArgMax")(partial(_position, np.argmax))
kernel("ArgMin")(partial(_position, np.argmin))


def _scan(operation: np.ufunc, x: Array, axis: Array, *, exclusive: bool, reverse: bool) -> Any:
    along, step = axis_index(scalar(axis, "axis"), x.ndim), -1 if reverse else 1
    rows = np.moveaxis(widened(x), along, 0)[::step]
    start = np.full_like(rows[:1], operation.identity)
    running = operation.accumulate(np.concatenate([start, rows]), 0, rows.dtype)
    return np.moveaxis((running[:-1] if exclusive else running[1:])[::step], 0, along)


kernel("Cumsum")(partial(_scan, np.add))
kernel("Cumprod")(partial(_scan, np.multiply))


@kernel("MatMul")
def mat_mul(a: Array, b: Array, *, transpose_a: bool, transpose_b: bool) -> Any:
    require_rank(2, a=a, b=b)
    return widened(a.T if transpose_a else a) @ widened(b.T if transpose_b else b)


@kernel("BatchMatMulV2")
def batch_mat_mul(a: Array, b: Array, *, adj_x: bool, adj_y: bool) -> Any:
    require(a.ndim >= 2 and b.ndim >= 2, "both operands must have at least rank 2")
    a, b = widened(a), widened(b)
    return (a.swapaxes(-1, -2).conj() if adj_x else a) @ (b.swapaxes(-1, -2).conj() if adj_y else b)
