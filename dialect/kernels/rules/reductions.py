"""Ops that combine elements along axes, or by segment."""

from functools import partial
from typing import Any

import numpy as np

from tf_translate.dialect.kernels.arrays import (
    Array,
    axis_index,
    finite_range,
    is_integer,
    require,
    require_in_range,
    scalar,
    widened,
)
from tf_translate.dialect.kernels.registry import kernel
from tf_translate.dialect.kernels.rules.elementwise import divide
from tf_translate.dialect.kernels.rules.indexing import rows_of


def _identity(operation: np.ufunc, x: Array, *, is_finite: bool = False) -> Any:
    """What an operation makes of no elements."""
    if operation.identity is not None:
        return operation.identity
    lowest, highest = finite_range(x) if is_finite or is_integer(x) else (-np.inf, np.inf)
    return lowest if operation is np.maximum else highest


def _reduce(operation: np.ufunc, x: Array, axes: Array, *, keep_dims: bool) -> Any:
    x, chosen = widened(x), tuple(axis_index(axis, x.ndim) for axis in axes.ravel().tolist())
    start = {} if x.size else {"initial": _identity(operation, x)}
    return operation.reduce(x, chosen, x.dtype, keepdims=keep_dims, **start)


kernel("Sum")(partial(_reduce, np.add))
kernel("Prod")(partial(_reduce, np.multiply))
kernel("Max")(partial(_reduce, np.maximum))
kernel("Min")(partial(_reduce, np.minimum))
kernel("All")(partial(_reduce, np.logical_and))
kernel("Any")(partial(_reduce, np.logical_or))


@kernel("Mean")
def mean(x: Array, axes: Array, *, keep_dims: bool) -> Any:
    wide = x.astype(f"{x.dtype.kind}8") if is_integer(x) else x
    sums = np.asarray(_reduce(np.add, wide, axes, keep_dims=keep_dims))
    if not x.size:
        return np.full_like(sums, np.nan) if sums.dtype.kind == "f" else sums
    return divide(sums, np.array(x.size // sums.size, sums.dtype))


def _position(operation: np.ufunc, x: Array, axis: Array) -> Any:
    """The first of equal extremes wins, and NaN never does."""
    along, x = axis_index(scalar(axis, "dimension"), x.ndim), widened(x)
    if x.dtype.kind == "f" and np.isnan(x).any():
        x = np.where(np.isnan(x), _identity(operation, x), x)
    return x.argmax(along) if operation is np.maximum else x.argmin(along)


kernel("ArgMax")(partial(_position, np.maximum))
kernel("ArgMin")(partial(_position, np.minimum))


def _scan(operation: np.ufunc, x: Array, axis: Array, *, exclusive: bool, reverse: bool) -> Any:
    along, step = axis_index(scalar(axis, "axis"), x.ndim), -1 if reverse else 1
    rows = np.moveaxis(widened(x), along, 0)[::step]
    start = np.full_like(rows[:1], operation.identity)
    running = operation.accumulate(np.concatenate([start, rows]), 0, rows.dtype)
    return np.moveaxis((running[:-1] if exclusive else running[1:])[::step], 0, along)


kernel("Cumsum")(partial(_scan, np.add))
kernel("Cumprod")(partial(_scan, np.multiply))
kernel("CumulativeLogsumexp")(partial(_scan, np.logaddexp))


def _by_segment(operation: np.ufunc, data: Array, ids: Array, count: Array) -> Any:
    """Rows with a negative id are dropped."""
    rows, ids = rows_of(data, ids), ids.ravel()
    require(scalar(count, "num_segments") >= 0, "the number of segments cannot be negative")
    start = _identity(operation, data, is_finite=True)
    result = widened(np.full((int(count), *rows.shape[1:]), start, data.dtype))
    order = np.argsort(ids, kind="stable")[np.count_nonzero(ids < 0) :]
    segments, starts = np.unique(ids[order], return_index=True)
    require_in_range(segments, len(result))
    if segments.size:
        combined = operation.reduceat(widened(rows[order]), starts, 0, result.dtype)
        result[segments] = operation(result[segments], combined)
    return result


kernel("UnsortedSegmentSum")(partial(_by_segment, np.add))
kernel("UnsortedSegmentProd")(partial(_by_segment, np.multiply))
kernel("UnsortedSegmentMax")(partial(_by_segment, np.maximum))
kernel("UnsortedSegmentMin")(partial(_by_segment, np.minimum))
