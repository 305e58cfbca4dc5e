"""Ragged tensors. A row is known by the splits between rows, or by each value's row id."""

from collections.abc import Sequence

from tf_translate.dialect.ir.dtypes import DType
from tf_translate.dialect.ir.rules import decline_unless
from tf_translate.translate.onnx.arrays import (
    LAST,
    arange,
    concat,
    counts_of,
    expand,
    largest,
    reshape,
    shape_of,
    size_of,
    take,
    unsqueeze,
    vector,
    where,
)
from tf_translate.translate.onnx.builder import Value, cast, int64, node
from tf_translate.translate.onnx.registry import onnx_rule


def _splits_of(lengths: Value) -> Value:
    return vector(0, node("CumSum", lengths, 0))


def _row_ids(splits: Value) -> Value:
    total = node("Gather", splits, -1)
    rows_ending_at = counts_of(take(splits, 1, LAST), total + 1)
    return take(node("CumSum", rows_ending_at, 0), 0, -1)


def _positions_in_rows(splits: Value, row_ids: Value) -> Value:
    return arange(size_of(row_ids, 0)) - node("Gather", splits, row_ids)


def _ranges(starts: Value, lengths: Value, deltas: Value | None = None) -> tuple[Value, Value]:
    splits = _splits_of(lengths)
    row_ids = _row_ids(splits)
    offsets = cast(_positions_in_rows(splits, row_ids), starts.dtype)
    if deltas is not None:
        offsets = offsets * node("Gather", deltas, row_ids)
    return splits, node("Gather", starts, row_ids) + offsets


@onnx_rule("RaggedRange")
def ragged_range(starts: Value, limits: Value, deltas: Value, *, Tsplits: DType) -> list[Value]:
    span = reshape(limits - starts, [-1])
    if starts.dtype.is_integer:
        lengths = (span + deltas - node("Sign", deltas)) / deltas
    else:
        lengths = node("Ceil", span / deltas)
    lengths = node("Max", int64(lengths), 0)
    starts, deltas = (expand(x, shape_of(lengths)) for x in (starts, deltas))
    splits, values = _ranges(starts, lengths, deltas)
    return [cast(splits, Tsplits), values]


@onnx_rule("RaggedGather")
def gather(nested_splits: Sequence[Value], values: Value, indices: Value) -> list[Value]:
    results = [
        arange(node("ReduceProd", shape_of(indices, 0, axis), keepdims=0) + 1)
        * size_of(indices, axis)
        for axis in range(1, indices.rank)
    ]
    rows = reshape(int64(indices), [-1])
    for splits in map(int64, nested_splits):
        starts = node("Gather", splits, rows)
        new_splits, rows = _ranges(starts, node("Gather", splits, rows + 1) - starts)
        results.append(new_splits)
    kept = results if indices.rank else results[1:]
    return [*(cast(x, nested_splits[0].dtype) for x in kept), node("Gather", values, rows)]


def _coordinates(kinds: Sequence[str], partitions: Sequence[Value]) -> tuple[Value, Value]:
    """The index of each value in a dense tensor, and the least shape of that tensor."""
    parts = list(zip(kinds, map(int64, partitions), strict=True))
    count = parts.pop(0)[1] if kinds[0] == "FIRST_DIM_SIZE" else size_of(parts[0][1], 0) - 1
    columns, sizes = [arange(count)], [count]
    for kind, part in parts:
        decline_unless(kind in ("ROW_SPLITS", "VALUE_ROWIDS"), f"it has a partition by {kind}")
        splits = part if kind == "ROW_SPLITS" else _splits_of(counts_of(part, count))
        row_ids = _row_ids(part) if kind == "ROW_SPLITS" else part
        columns = [node("Gather", column, row_ids) for column in columns]
        columns.append(_positions_in_rows(splits, row_ids))
        sizes.append(largest(take(splits, 1, LAST) - take(splits, 0, -1)))
        count = size_of(row_ids, 0)
    return concat([unsqueeze(column, 1) for column in columns], 1), vector(*sizes)


@onnx_rule("RaggedTensorToTensor")
def to_tensor(
    shape: Value,
    values: Value,
    default_value: Value,
    partitions: Sequence[Value],
    *,
    row_partition_types: Sequence[str],
) -> Value:
    points, least = _coordinates(row_partition_types, partitions)
    wanted, depth = least, sum(kind != "FIRST_DIM_SIZE" for kind in row_partition_types) + 1
    if shape.rank:
        if values.rank > 1:
            inner = zip(shape.integers("shape")[depth:], values.shape[1:], strict=True)
            decline_unless(all(a in (-1, b) for a, b in inner), "it resizes its values")
        outer = take(int64(shape), 0, depth)
        wanted = where(outer < 0, least, outer)
    blank = expand(default_value, vector(node("Max", wanted, least), shape_of(values, 1)))
    return node("Slice", node("ScatterND", blank, points, values), vector([0] * depth), wanted)


@onnx_rule("RaggedTensorToSparse")
def to_sparse(nested_splits: Sequence[Value], values: Value) -> list[Value]:
    decline_unless(values.rank == 1, "its values are not scalars")
    points, shape = _coordinates(["ROW_SPLITS"] * len(nested_splits), nested_splits)
    return [points, values, shape]
