"""Ragged tensors: flat values, and the row splits of each ragged axis, outermost first."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from tf_translate.dialect.ir.dtypes import DType
from tf_translate.dialect.kernels.arrays import (
    Array,
    is_integer,
    merged_shape,
    objects,
    partial_shape,
    require,
    require_in_range,
    scalar,
    zeros,
)
from tf_translate.dialect.kernels.layouts import places_in_rows, row_ids, row_lengths, splits_of
from tf_translate.dialect.kernels.registry import kernel
from tf_translate.dialect.kernels.resources import boxed, unboxed
from tf_translate.dialect.kernels.variants import Ragged


def _nested_lengths(splits: Sequence[Array], values: Array) -> list[Array]:
    require(values.ndim, "the values must not be a scalar")
    counts = [*(each.size - 1 for each in splits[1:]), len(values)]
    return list(map(row_lengths, splits, counts))


def _coordinates(splits: Sequence[Array], values: Array) -> tuple[Array, list[int]]:
    """The index of each row of the values, and the least shape that holds them all."""
    nested = _nested_lengths(splits, values)
    indices = np.arange(len(nested[0]))[:, None]
    for lengths in nested:
        indices = np.column_stack([indices[row_ids(lengths)], places_in_rows(lengths)])
    return indices, [len(nested[0]), *(lengths.max(initial=0) for lengths in nested)]


def _even_splits(shape: Sequence[int]) -> list[Array]:
    """Those of all axes but the first, as if they were ragged."""
    return [np.arange(math.prod(shape[:at]) + 1) * shape[at] for at in range(1, len(shape))]


@kernel("RaggedTensorToSparse")
def to_sparse(splits: Sequence[Array], values: Array) -> list[Any]:
    indices, shape = _coordinates([*splits, *_even_splits(values.shape)], values.ravel())
    return [indices, values.ravel(), (*shape[: len(splits) + 1], *values.shape[1:])]


def _as_splits(partitions: Sequence[Array], kinds: Sequence[str]) -> list[Array]:
    splits, row_count = [], None
    for partition, kind in zip(partitions, kinds, strict=True):
        if kind == "FIRST_DIM_SIZE":
            row_count = scalar(partition, "the number of rows")
        elif kind == "ROW_SPLITS":
            splits.append(partition)
            row_count = partition[-1]
        else:
            require(kind == "VALUE_ROWIDS" and row_count is not None, f"{kind} cannot come here")
            require((np.diff(partition) >= 0).all(), "the row ids must not fall")
            splits.append(np.searchsorted(partition, np.arange((row_count or 0) + 1)))
            row_count = len(partition)
    return splits


@kernel("RaggedTensorToTensor")
def to_tensor(
    shape: Array,
    values: Array,
    default: Array,
    partitions: Sequence[Array],
    *,
    row_partition_types: Sequence[str],
) -> Array:
    """The shape cuts and pads the ragged axes."""
    indices, bounds = _coordinates(_as_splits(partitions, row_partition_types), values)
    wanted = merged_shape(partial_shape(shape), (*[None] * len(bounds), *values.shape[1:])) or ()
    sizes = [bound if size is None else size for size, bound in zip(wanted, bounds, strict=False)]
    blank = np.broadcast_to(default, values.shape[1:])
    result = np.broadcast_to(blank, (*sizes, *blank.shape)).copy()
    is_inside = (indices < sizes).all(axis=1)
    result[tuple(indices[is_inside].T)] = values[is_inside]
    return result


def _picked(splits: Sequence[Array], values: Array, rows: Array) -> Ragged:
    picked_splits = []
    for each in splits:
        lengths = each[rows + 1] - each[rows]
        picked_splits.append(splits_of(lengths))
        rows = np.repeat(each[rows], lengths) + places_in_rows(lengths)
    return Ragged(tuple(picked_splits), values[rows])


@kernel("RaggedGather")
def gather(splits: Sequence[Array], values: Array, indices: Array) -> list[Array]:
    require_in_range(indices, len(_nested_lengths(splits, values)[0]))
    picked = _picked(splits, values, indices.ravel())
    inner = picked.splits if indices.ndim else picked.splits[1:]
    return [*_even_splits(indices.shape), *inner, picked.values]


@kernel("RaggedRange")
def range_(*bounds: Array) -> list[Array]:
    fits = all(x.ndim <= 1 for x in bounds) and len({x.size for x in bounds if x.ndim}) <= 1
    require(fits, "starts, limits and deltas must be scalars, or vectors of one length")
    starts, limits, deltas = np.broadcast_arrays(*map(np.atleast_1d, bounds))
    require(deltas.all(), "a step is zero")
    if is_integer(starts):
        counts = -((starts.astype(object) - limits) // deltas)
    else:
        counts = np.ceil((limits - starts) / deltas)
        require(np.isfinite(counts).all(), "a range has no end")
    lengths = np.maximum(counts, 0).astype(np.int64)
    # Floats round as in TensorFlow if each value is the one before it plus the step.
    steps, splits = np.repeat(deltas, lengths), splits_of(lengths)
    steps[splits[:-1][lengths > 0]] = starts[lengths > 0]
    rows = np.split(steps, splits[1:-1])
    return [splits, np.concatenate([np.cumsum(row, dtype=row.dtype) for row in rows])]


@kernel("RaggedTensorToVariant")
def to_variant(splits: Sequence[Array], values: Array, *, batched_input: bool) -> Array:
    if not batched_input:
        return boxed(Ragged(tuple(splits), values))
    if not splits:
        require(values.ndim, "a scalar has no rows")
        return objects(Ragged((), values[row, ...]) for row in range(len(values)))
    count = len(_nested_lengths(splits, values)[0])
    rows = (_picked(splits, values, np.array([row])) for row in range(count))
    return objects(Ragged(row.splits[1:], row.values) for row in rows)


@kernel("RaggedTensorFromVariant")
def from_variant(encoded: Array, *, output_ragged_rank: int, Tvalues: DType) -> list[Array]:
    parts = [unboxed(boxed(part), Ragged) for part in encoded.flat]
    rank = max(output_ragged_rank - encoded.ndim, 0)
    require(all(len(part.splits) == rank for part in parts), f"each must have ragged rank {rank}")
    if encoded.ndim == 0:
        return [*parts[0].splits, parts[0].values]
    values = [part.values for part in parts]
    if output_ragged_rank == 0:
        return [np.stack(values) if values else zeros([0], Tvalues)]
    row_counts = [len(part.splits[0]) - 1 if rank else len(part.values) for part in parts]
    inner = [[n for part in parts for n in np.diff(part.splits[at])] for at in range(rank)]
    joined = np.concatenate([x for x in values if len(x)] or values[:1] or [zeros([0], Tvalues)])
    return [*_even_splits(encoded.shape), *map(splits_of, [row_counts, *inner]), joined]
