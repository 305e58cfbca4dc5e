"""Ops that gather and scatter.

Where TensorFlow would stop at an index that is out of range, StableHLO clamps it or skips the
update. Where TensorFlow gives such an index a meaning, these rules keep it.
"""

import math
from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from tf_translate.dialect.decompositions.values import finite_range
from tf_translate.dialect.ir.dtypes import INT32, INT64, DType
from tf_translate.dialect.ir.rules import Declined, decline_unless
from tf_translate.dialect.stablehlo import arrays
from tf_translate.dialect.stablehlo.arrays import (
    Combiner,
    convert,
    elements,
    gather_along,
    maximum,
    minimum,
    reshape,
    take,
    where,
    widened,
)
from tf_translate.dialect.stablehlo.attributes import ScatterAxes
from tf_translate.dialect.stablehlo.builder import (
    Value,
    broadcast_to,
    constant,
    region,
    stablehlo_op,
)
from tf_translate.dialect.stablehlo.op_table import Sizes, Type
from tf_translate.dialect.stablehlo.registry import DEPENDS_ON_DATA, stablehlo_rule


@stablehlo_rule("GatherV2")
def gather(x: Value, indices: Value, axis: Value, *, batch_dims: int, result_shape: Sizes) -> Value:
    along = x.axis(axis.integer("axis"))
    if not indices.rank:
        return reshape(take(x, along, elements(indices)[0], 1), result_shape)
    batch_rank = batch_dims + indices.rank if batch_dims < 0 else batch_dims
    return gather_along(x, indices, along, batch_rank)


def _points(indices: Value) -> Value:
    return convert(indices, INT32) if indices.dtype.bits < 32 else indices


@stablehlo_rule("GatherNd")
def gather_nd(x: Value, indices: Value, *, bad_indices_policy: str, result_shape: Sizes) -> Value:
    points, depth = _points(indices), indices.shape[-1]
    if not depth:
        return broadcast_to(x, result_shape)
    found = arrays.gather(x, points, range(depth), 0)
    if bad_indices_policy != "IGNORE":
        return found
    fits = (points >= 0) & (points < constant(x.shape[:depth], points.dtype))
    inside = arrays.reduce(fits, [points.rank - 1], Value.__and__, True)
    return where(broadcast_to(inside, result_shape, range(inside.rank)), found, 0)


def scatter(combine: Combiner, x: Value, indices: Value, updates: Value) -> Value:
    """The last axis of `indices` has coordinates along the first axes of x."""
    if not (updates.size and x.size):
        return x
    *batch, depth = indices.shape
    if not depth:  # Each update is of the whole tensor.
        zeros = constant(0, INT32, [*batch, 1])
        return reshape(scatter(combine, reshape(x, [1, *x.shape]), zeros, updates), x.shape)
    axes = ScatterAxes(
        update_window_dims=range(len(batch), updates.rank),
        inserted_window_dims=range(depth),
        scatter_dims_to_operand_dims=range(depth),
        index_vector_dim=len(batch),
    )
    body, points = region([Type(x.dtype)] * 2, combine), _points(indices)
    return stablehlo_op(
        "scatter", x, points, updates, regions=[body], scatter_dimension_numbers=axes
    )


@stablehlo_rule("TensorScatterUpdate")
def scatter_update(x: Value, indices: Value, updates: Value, *, bad_indices_policy: str) -> Value:
    *batch, depth = indices.shape
    if math.prod(batch) == 1 and bad_indices_policy != "IGNORE":  # As a loop writes to its list.
        starts = [*elements(_points(indices)), *[0] * (x.rank - depth)]
        return arrays.with_window(x, starts, reshape(updates, [*[1] * depth, *x.shape[depth:]]))
    return scatter(lambda _, new: new, x, indices, updates)


stablehlo_rule("TensorScatterAdd")(partial(scatter, Value.__add__))
stablehlo_rule("TensorScatterMax")(partial(scatter, maximum))
stablehlo_rule("TensorScatterMin")(partial(scatter, minimum))


def _by_segment(
    combine: Combiner,
    start: Callable[[DType], float],
    data: Value,
    ids: Value,
    *,
    result_shape: Sizes,
) -> Value:
    """Rows with a negative id go to a spare segment, since IREE's scatter checks no bounds."""
    count, *row = result_shape
    rows, ids = widened(data), _points(ids)
    spare = ids.constant is None or bool((ids.array("segment_ids") < 0).any())
    ids = where(ids < 0, count, ids) if spare else ids
    empty = constant(start(data.dtype), rows.dtype, [count + spare, *row])
    flat = reshape(ids, [ids.size, 1]), reshape(rows, [ids.size, *row])
    return convert(take(scatter(combine, empty, *flat), 0, 0, count), data.dtype)


stablehlo_rule("UnsortedSegmentSum")(partial(_by_segment, Value.__add__, lambda _: 0))
stablehlo_rule("UnsortedSegmentProd")(partial(_by_segment, Value.__mul__, lambda _: 1))
stablehlo_rule("UnsortedSegmentMax")(partial(_by_segment, maximum, lambda t: finite_range(t)[0]))
stablehlo_rule("UnsortedSegmentMin")(partial(_by_segment, minimum, lambda t: finite_range(t)[1]))


def _rows(data: Value, indices: Value) -> Value:
    return reshape(data, [indices.size, *data.shape[indices.rank :]])


@stablehlo_rule("DynamicPartition")
def partition(data: Value, partitions: Value, *, num_partitions: int) -> list[Value]:
    decline_unless(partitions.constant is not None, DEPENDS_ON_DATA)
    rows, owners = _rows(data, partitions), partitions.array("partitions")
    picks = (constant(np.flatnonzero(owners == part), INT64) for part in range(num_partitions))
    return [gather_along(rows, each, 0) for each in picks]


@stablehlo_rule("DynamicStitch", "ParallelDynamicStitch")
def stitch(indices: Sequence[Value], data: Sequence[Value], *, result_shape: Sizes) -> Value:
    """The last of equal indices wins. A row that none names is zero."""
    rows = arrays.concatenate(list(map(_rows, data, indices)), 0)
    positions = np.concatenate([each.array("indices").ravel() for each in indices])
    sources = np.full(result_shape[0], len(positions))
    sources[positions] = np.arange(len(positions))
    spare = constant(0, rows.dtype, [int(len(positions) in sources), *rows.shape[1:]])
    return gather_along(arrays.concatenate([rows, spare], 0), constant(sources, INT64), 0)


@stablehlo_rule("Where", "ListDiff", "Unique", "UniqueV2", "UniqueWithCounts", "UniqueWithCountsV2")
@stablehlo_rule("NonMaxSuppression", "NonMaxSuppressionV2", "NonMaxSuppressionV3")
def selection() -> None:
    raise Declined(DEPENDS_ON_DATA)
