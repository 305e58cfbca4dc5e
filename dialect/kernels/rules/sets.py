"""Ops that take the last axis of a tensor for a set, or for a sequence."""

import math
import operator
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import numpy as np

from tf_translate.dialect.kernels.arrays import Array, objects, require
from tf_translate.dialect.kernels.layouts import distinct_indices, sparse_rows
from tf_translate.dialect.kernels.registry import kernel

Sets: TypeAlias = tuple[dict[tuple[int, ...], list[Any]], tuple[int, ...]]
"""The members of the sets by their index, and the shape that they are arranged in."""

_OPERATIONS: dict[str, Callable[[set[Any], set[Any]], set[Any]]] = {
    "a-b": operator.sub,
    "b-a": lambda a, b: b - a,
    "intersection": operator.and_,
    "union": operator.or_,
}


def _dense_sets(x: Array) -> Sets:
    require(x.ndim >= 2, "a tensor of sets must have at least rank 2")
    return {index: x[index].tolist() for index in np.ndindex(x.shape[:-1])}, x.shape[:-1]


def _sparse_sets(parts: Sequence[Array], must_be_ordered: bool) -> Sets:
    indices, values, shape = parts
    require(shape.size >= 2, "a tensor of sets must have at least rank 2")
    rows = sparse_rows(indices, values, shape)
    is_ordered = not must_be_ordered or np.array_equal(distinct_indices(indices)[0], indices)
    require(is_ordered, "the indices must be in row-major order, without repeats")
    return rows, tuple(shape[:-1].tolist())


@kernel("SetSize")
def set_size(indices: Array, values: Array, shape: Array, *, validate_indices: bool) -> Array:
    rows, outer = _sparse_sets([indices, values, shape], validate_indices)
    sizes = np.zeros(outer, np.int32)
    for index, members in rows.items():
        sizes[index] = len(set(members))
    return sizes


def _combined(name: str, first: Sets, second: Sets) -> list[Any]:
    require(name.lower() in _OPERATIONS, f"'{name}' is not an operation on sets")
    (a, shape), (b, other_shape) = first, second
    require(shape == other_shape, f"the shapes {list(shape)} and {list(other_shape)} differ")
    entries = [
        ((*row, place), member)
        for row in sorted(a.keys() | b.keys())
        for place, member in enumerate(sorted(_OPERATIONS[name.lower()](set(a[row]), set(b[row]))))
    ]
    indices = np.array([index for index, _ in entries], np.int64).reshape(-1, len(shape) + 1)
    width = indices[:, -1].max(initial=-1) + 1
    return [indices, objects(member for _, member in entries), (*shape, width)]


@kernel("DenseToDenseSetOperation")
def dense_with_dense(first: Array, second: Array, *, set_operation: str) -> list[Any]:
    return _combined(set_operation, _dense_sets(first), _dense_sets(second))


@kernel("DenseToSparseSetOperation")
def dense_with_sparse(
    first: Array, *second: Any, set_operation: str, validate_indices: bool
) -> Any:
    sets = _sparse_sets(second, validate_indices)
    return _combined(set_operation, _dense_sets(first), sets)


@kernel("SparseToSparseSetOperation")
def sparse_with_sparse(*parts: Any, set_operation: str, validate_indices: bool) -> list[Any]:
    sets = (_sparse_sets(each, validate_indices) for each in (parts[:3], parts[3:]))
    return _combined(set_operation, *sets)


def _levenshtein(first: Sequence[Any], second: Sequence[Any]) -> int:
    others, columns = objects(second), np.arange(len(second) + 1)
    costs = columns
    for row, item in enumerate(objects(first)[:, None], 1):
        without_insertions = [row, *np.minimum(costs[1:] + 1, costs[:-1] + (others != item))]
        costs = np.minimum.accumulate(without_insertions - columns) + columns
    return int(costs[-1])


@kernel("EditDistance")
def edit_distance(*parts: Any, normalize: bool) -> Array:
    (guesses, shape), (truths, truth_shape) = (
        _sparse_sets(x, False) for x in (parts[:3], parts[3:])
    )
    require(len(shape) == len(truth_shape), "the hypothesis and the truth must have one rank")
    distances = np.zeros(np.maximum(shape, truth_shape), np.float32)
    for row in guesses.keys() | truths.keys():
        distance, length = _levenshtein(guesses[row], truths[row]), len(truths[row])
        distances[row] = (distance / length if length else math.inf) if normalize else distance
    return distances
