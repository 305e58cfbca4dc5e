"""Gathering, scattering, segments, sorting and searching."""

from collections.abc import Sequence
from functools import partial

import ml_dtypes
import numpy as np

from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.ir.dtypes import DType
from tf_translate.dialect.ir.rules import Declined, decline_unless
from tf_translate.translate.onnx.arrays import (
    concat,
    equal,
    expand,
    move_axis,
    reduce,
    reshape,
    shape_of,
    take,
    transpose,
    unsqueeze,
    vector,
    where,
)
from tf_translate.translate.onnx.builder import (
    Value,
    cast,
    constant,
    in_float32,
    int64,
    node,
    nodes,
)
from tf_translate.translate.onnx.registry import onnx_rule


@onnx_rule("GatherV2")
def gather(params: Value, indices: Value, axis: Value, *, batch_dims: int) -> Value:
    along = axis.integer("axis")
    batch = batch_dims + indices.rank if batch_dims < 0 else batch_dims
    if batch == 0:
        return node("Gather", params, indices, axis=along)
    # GatherND indexes the axis right after the batch, and puts the indices' own axes there.
    along, own = params.axis(along), indices.rank - batch
    points = unsqueeze(int64(indices), -1)
    gathered = node("GatherND", move_axis(params, along, batch), points, batch_dims=batch)
    order = list(range(params.rank - 1 + own))
    order[batch : along + own] = [*order[batch + own : along + own], *order[batch : batch + own]]
    return transpose(gathered, order)


@onnx_rule("GatherNd")
def gather_points(params: Value, indices: Value, *, bad_indices_policy: str) -> Value:
    decline_unless(bad_indices_policy != "IGNORE", "it ignores indices that are out of range")
    if indices.spec.shape is not None and indices.shape[-1] == 0:
        return expand(params, vector(shape_of(indices, 0, -1), shape_of(params)))
    return node("GatherND", params, int64(indices))


def _as_rows(x: Value, leading: int) -> Value:
    """The first axes as one. Unlike with a size of -1, the tensor may be empty."""
    count = node("ReduceProd", shape_of(x, 0, leading)) if leading else 1
    return x if leading == 1 else reshape(x, vector(count, shape_of(x, leading)))


def _scatter_rows(base: Value, rows: Value, updates: Value, rank: int, reduction: str) -> Value:
    """The runtime's ScatterND may take equal indices in any order, or at once. This does not."""
    positions = expand(unsqueeze(rows, *range(1, rank)), shape_of(updates))
    return node("ScatterElements", base, positions, updates, reduction=reduction)


def _scatter(
    reduction: str, tensor: Value, indices: Value, updates: Value, *, bad_indices_policy: str
) -> Value:
    decline_unless(bad_indices_policy != "IGNORE", "it ignores indices that are out of range")
    points = int64(
        indices if indices.rank > 1 else unsqueeze(indices, 1).with_shape([*indices.shape, 1])
    )
    outer, depth = points.rank - 1, points.shape[-1]
    depth = tensor.rank - (updates.rank - outer) if depth is None else depth
    if reduction == "none" and depth:
        return node("ScatterND", tensor, points, updates)
    rows = expand(constant(0), shape_of(points, 0, outer))
    for axis in range(depth):
        rows = rows * take(shape_of(tensor), axis, axis + 1) + node("Gather", points, axis, axis=-1)
    flat = _as_rows(tensor, depth), reshape(rows, [-1]), _as_rows(updates, outer)
    return reshape(_scatter_rows(*flat, tensor.rank - depth + 1, reduction), shape_of(tensor))


for _name, _reduction in {"Update": "none", "Add": "add", "Max": "max", "Min": "min"}.items():
    onnx_rule(f"TensorScatter{_name}")(in_float32(partial(_scatter, _reduction)))


def _empty_segment(reduction: str, dtype: DType) -> Value:
    if reduction in ("add", "mul"):
        return constant(int(reduction == "mul"), dtype)
    limits = np.iinfo(dtype.numpy) if dtype.is_integer else ml_dtypes.finfo(dtype.numpy)  # type: ignore[no-untyped-call]
    return constant(np.array(limits.min if reduction == "max" else limits.max, dtype.numpy))


def _segments(reduction: str, data: Value, segment_ids: Value, num_segments: Value) -> Value:
    count, ids = vector(num_segments), reshape(int64(segment_ids), [-1])
    shape = vector(count + 1, shape_of(data, segment_ids.rank))
    base = expand(_empty_segment(reduction, data.dtype), shape)
    rows = where(ids < 0, count, ids)  # Negative ids go to a spare row.
    scatter = in_float32(_scatter_rows)
    rank = data.rank - segment_ids.rank + 1
    return take(scatter(base, rows, _as_rows(data, segment_ids.rank), rank, reduction), 0, count)


for _name, _reduction in {"Sum": "add", "Prod": "mul", "Max": "max", "Min": "min"}.items():
    onnx_rule(f"UnsortedSegment{_name}")(partial(_segments, _reduction))


@onnx_rule("DynamicPartition")
def partition(data: Value, partitions: Value, *, num_partitions: int) -> list[Value]:
    rows, choices = _as_rows(data, partitions.rank), reshape(partitions, [-1])
    return [node("Compress", rows, equal(choices, n), axis=0) for n in range(num_partitions)]


@onnx_rule("DynamicStitch", "ParallelDynamicStitch")
def stitch(indices: Sequence[Value], data: Sequence[Value]) -> Value:
    rows = concat([reshape(int64(each), [-1]) for each in indices])
    updates = concat([_as_rows(x, each.rank) for x, each in zip(data, indices, strict=True)])
    count = node("ReduceMax", concat([rows, constant([-1])])) + 1
    zero = constant(b"" if updates.dtype is dtypes.STRING else 0, updates.dtype)
    base = expand(zero, vector(count, shape_of(data[0], indices[0].rank)))
    return _scatter_rows(base, rows, updates, data[0].rank - indices[0].rank + 1, "none")


@onnx_rule("Where")
def where_true(condition: Value) -> Value:
    is_true = cast(condition, dtypes.BOOL)
    if condition.rank == 0:
        return take(where_true(reshape(is_true, [1]).with_shape([1])), 0, 0, axis=1)
    return transpose(node("NonZero", is_true), [1, 0])


@onnx_rule("TopKV2")
def top_k(x: Value, k: Value, *, index_type: DType) -> list[Value]:
    if k.constant is not None and k.integer("k") == 0:  # ONNX's checker refuses that.
        nothing = take(x, 0, 0, -1)
        return [nothing, cast(nothing, index_type)]
    values, indices = nodes("TopK", x, vector(k), count=2)
    return [values, cast(indices, index_type)]


@onnx_rule("Unique", "UniqueWithCounts")
def unique(x: Value, *, out_idx: DType, result_count: int) -> list[Value]:
    values, _, inverse, counts = nodes("Unique", x, count=4, sorted=0)
    return [values, cast(inverse, out_idx), cast(counts, out_idx)][:result_count]


@onnx_rule("UniqueV2", "UniqueWithCountsV2")
def unique_along(x: Value, axis: Value, *, out_idx: DType, result_count: int) -> list[Value]:
    if x.rank != 1:
        raise Declined("it compares whole slices")
    return unique(x, out_idx=out_idx, result_count=result_count)


def _bound(is_upper: bool, sorted_inputs: Value, values: Value, *, out_type: DType) -> Value:
    listed, sought = unsqueeze(sorted_inputs, 1), unsqueeze(values, 2)
    is_before = ~(sought < listed) if is_upper else listed < sought
    return reduce("ReduceSum", cast(is_before, out_type), [2])


onnx_rule("LowerBound")(partial(_bound, False))
onnx_rule("UpperBound")(partial(_bound, True))


@onnx_rule("ListDiff")
def list_difference(x: Value, y: Value, *, out_idx: DType) -> list[Value]:
    matches = reduce("ReduceSum", cast(equal(unsqueeze(x, 1), y), dtypes.INT32), [1])
    positions = reshape(node("NonZero", equal(matches, 0)), [-1])
    return [node("Gather", x, positions), cast(positions, out_idx)]
