"""Ops that make a tensor from a description, and arithmetic on shapes."""

import math
from typing import Any

import numpy as np

from tf_translate.dialect.ir.dtypes import DType
from tf_translate.dialect.kernels.arrays import (
    Array,
    axis_index,
    is_integer,
    require,
    require_rank,
    scalar,
    vector,
    zeros,
)
from tf_translate.dialect.kernels.registry import kernel
from tf_translate.dialect.kernels.variants import zeros_like


@kernel("Fill")
def fill(dims: Array, value: Array) -> Any:
    require_rank(0, value=value)
    return np.broadcast_to(value, vector(np.atleast_1d(dims), "dims"))


@kernel("Empty")
def empty(shape: Array, *, dtype: DType) -> Any:
    return zeros(vector(shape, "shape"), dtype)


kernel("ZerosLike")(zeros_like)


@kernel("OnesLike")
def ones_like(x: Array) -> Any:
    return np.broadcast_to(np.ones((), x.dtype), x.shape)


@kernel("Range")
def range_(start: Array, limit: Array, delta: Array) -> Any:
    require_rank(0, start=start, limit=limit, delta=delta)
    arrives = (delta > 0 and start <= limit) or (delta < 0 and start >= limit)
    require(arrives, f"a step of {delta} never gets from {start} to {limit}")
    if is_integer(start):
        return np.arange(int(start), int(limit), int(delta), dtype=start.dtype)
    count = math.ceil(abs((limit - start) / delta))
    return start + np.arange(count).astype(start.dtype) * delta


@kernel("OneHot")
def one_hot(indices: Array, depth: Array, on: Array, off: Array, *, axis: int) -> Any:
    require_rank(0, on_value=on, off_value=off)
    require(scalar(depth, "depth") >= 0 and axis >= -1, "the depth or the axis is negative")
    is_on = indices[..., None] == np.arange(int(depth))
    return np.moveaxis(np.where(is_on, on, off), -1, axis_index(axis, is_on.ndim))


@kernel("BroadcastArgs")
def broadcast_args(first: Array, second: Array) -> Any:
    return np.broadcast_shapes(vector(first, "s0"), vector(second, "s1"))


@kernel("InvertPermutation")
def invert_permutation(order: Array) -> Any:
    require(sorted(vector(order, "x")) == list(range(order.size)), "it is not a permutation")
    return np.argsort(order)
