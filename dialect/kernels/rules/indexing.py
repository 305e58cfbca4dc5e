"""Ops that gather and scatter."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from tf_translate.dialect.kernels.arrays import (
    Array,
    KernelError,
    axis_index,
    require,
    require_in_range,
    scalar,
    vector,
    zero_like,
)
from tf_translate.dialect.kernels.registry import kernel


@kernel("Gather")
def gather(x: Array, indices: Array) -> Any:
    return gather_v2(x, indices, np.array(0), batch_dims=0)


@kernel("GatherV2")
def gather_v2(x: Array, indices: Array, axis: Array, *, batch_dims: int) -> Any:
    along = axis_index(scalar(axis, "axis"), x.ndim)
    batch_rank = batch_dims + indices.ndim if batch_dims < 0 else batch_dims
    require(0 <= batch_rank <= min(along, indices.ndim), f"batch_dims cannot be {batch_dims}")
    batch = x.shape[:batch_rank]
    require(indices.shape[:batch_rank] == batch, f"the indices must have the batch {list(batch)}")
    shape = (*x.shape[:along], *indices.shape[batch_rank:], *x.shape[along + 1 :])
    if 0 in shape:  # TensorFlow does not look at the indices then.
        return np.empty(shape, x.dtype)
    require_in_range(indices, x.shape[along])
    # Indexing reads only what it needs, where `np.take` may first copy all of a weight.
    if not batch_rank:
        return x[(slice(None),) * along + (indices, ...)]
    outer: Sequence[Array] = np.indices(x.shape[:along], sparse=True)
    picks = indices.reshape(*batch, *[1] * (along - batch_rank), -1)
    return x[*(each[..., None] for each in outer), picks].reshape(shape)


def _in_range(x: Array, indices: Array, policy: str) -> Array:
    """Which of the points that the last axis of `indices` spells are in x."""
    require(indices.ndim and indices.shape[-1] <= x.ndim, f"an index has over {x.ndim} coordinates")
    inside = np.asarray(((indices >= 0) & (indices < x.shape[: indices.shape[-1]])).all(axis=-1))
    if policy != "IGNORE" and not inside.all():
        raise KernelError(f"index {indices[~inside][0].tolist()} is not in shape {list(x.shape)}")
    return inside


def _index(points: Array) -> tuple[Any, ...]:
    """For `x[None]`, whose extra axis lets a point have no coordinates."""
    return np.zeros(points.shape[:-1], np.intp), *np.moveaxis(points, -1, 0)


@kernel("GatherNd")
def gather_nd(x: Array, indices: Array, *, bad_indices_policy: str) -> Any:
    require(x.ndim, "cannot gather from a scalar")
    inside = _in_range(x, indices, bad_indices_policy)
    require(x.size or not inside.size, "cannot gather from an empty tensor")
    if inside.all():
        return x[None][*_index(indices), ...]
    result = np.full(inside.shape + x.shape[indices.shape[-1] :], zero_like(x))
    result[inside] = x[None][_index(indices[inside])]
    return result


def scattered(
    operation: np.ufunc | None, x: Array, indices: Array, updates: Array, *, bad_indices_policy: str
) -> Any:
    """Without an operation, the last update of an element wins."""
    inside = _in_range(x, indices, bad_indices_policy)
    wanted = inside.shape + x.shape[indices.shape[-1] :]
    require(updates.shape == wanted, f"the updates must have shape {list(wanted)}")
    result = x.copy()
    if operation is None:
        result[None][_index(indices[inside])] = updates[inside]
    else:
        operation.at(result[None], _index(indices[inside]), updates[inside])
    return result


kernel("TensorScatterUpdate")(partial(scattered, None))
kernel("TensorScatterAdd")(partial(scattered, np.add))
kernel("TensorScatterMax")(partial(scattered, np.maximum))
kernel("TensorScatterMin")(partial(scattered, np.minimum))


@kernel("ScatterNd")
def scatter(indices: Array, updates: Array, shape: Array, *, bad_indices_policy: str) -> Any:
    zeros = np.broadcast_to(zero_like(updates), vector(shape, "shape"))
    return scattered(np.add, zeros, indices, updates, bad_indices_policy=bad_indices_policy)


def rows_of(data: Array, indices: Array) -> Array:
    """The part of the data that belongs to each index, along one axis."""
    leading = list(indices.shape)
    require(list(data.shape[: indices.ndim]) == leading, f"the data must begin with {leading}")
    return data.reshape(indices.size, *data.shape[indices.ndim :])


@kernel("DynamicPartition")
def dynamic_partition(data: Array, partitions: Array, *, num_partitions: int) -> Any:
    require_in_range(partitions, num_partitions)
    rows = rows_of(data, partitions)[np.argsort(partitions.ravel(), kind="stable")]
    counts = np.bincount(partitions.ravel(), minlength=num_partitions)
    return list(np.split(rows, np.cumsum(counts[:-1])))


@kernel("DynamicStitch", "ParallelDynamicStitch")
def dynamic_stitch(indices: Sequence[Array], data: Sequence[Array]) -> Any:
    """The last of equal indices wins. A row that none names is zero."""
    rows = np.concatenate(list(map(rows_of, data, indices)))
    positions = np.concatenate([each.ravel() for each in indices])
    result = np.full((int(positions.max(initial=-1)) + 1, *rows.shape[1:]), zero_like(rows))
    require_in_range(positions, len(result))
    result[positions] = rows
    return result
