"""Ops that gather, scatter and sort."""

from typing import Any

import numpy as np

from tf_translate.dialect.ir.rules import decline_unless
from tf_translate.dialect.kernels.arrays import (
    Array,
    axis_index,
    is_integer,
    require,
    require_in_range,
    scalar,
    vector,
)
from tf_translate.dialect.kernels.registry import kernel


@kernel("Gather")
def gather(x: Array, indices: Array) -> Any:
    return gather_v2(x, indices, np.array(0), batch_dims=0)


@kernel("GatherV2")
def gather_v2(x: Array, indices: Array, axis: Array, *, batch_dims: int) -> Any:
    along = axis_index(scalar(axis, "axis"), x.ndim)
    decline_unless(batch_dims == 0, "it has batch axes")
    require_in_range(indices, x.shape[along])
    return np.take(x, indices, along)


def _points(x: Array, indices: Array) -> tuple[Any, ...]:
    """NumPy's index for the points that the last axis of `indices` spells."""
    columns = tuple(np.moveaxis(indices, -1, 0))
    decline_unless(columns, "its indices have no coordinates")
    for column, size in zip(columns, x.shape, strict=False):
        require_in_range(column, size)
    return *columns, ...


@kernel("GatherNd")
def gather_nd(x: Array, indices: Array) -> Any:
    require(x.size or not indices.size, "cannot gather from an empty tensor")
    return x[_points(x, indices)]


def _scatter_points(x: Array, indices: Array, updates: Array) -> tuple[Any, ...]:
    decline_unless(indices.ndim >= 2, "its indices are a vector")
    wanted = indices.shape[:-1] + x.shape[indices.shape[-1] :]
    require(updates.shape == wanted, f"the updates must have shape {list(wanted)}")
    return _points(x, indices)


@kernel("TensorScatterUpdate")
def scatter_update(x: Array, indices: Array, updates: Array) -> Any:
    result = x.copy()
    result[_scatter_points(x, indices, updates)] = updates
    return result


@kernel("TensorScatterAdd")
def scatter_add(x: Array, indices: Array, updates: Array) -> Any:
    result = x.copy()
    np.add.at(result, _scatter_points(x, indices, updates), updates)
    return result


@kernel("ScatterNd")
def scatter(indices: Array, updates: Array, shape: Array) -> Any:
    return scatter_add(np.zeros(vector(shape, "shape"), updates.dtype), indices, updates)


@kernel("TopKV2")
def top_k(x: Array, k: Array, *, sorted: bool) -> Any:
    decline_unless(sorted, "its order is not specified")
    require(x.ndim and 0 <= scalar(k, "k") <= x.shape[-1], f"cannot take {k} of {list(x.shape)}")
    # Unlike negation, inversion cannot overflow.
    positions = np.argsort(~x if is_integer(x) else -x, kind="stable")[..., : int(k)]
    return [np.take_along_axis(x, positions, -1), positions]
