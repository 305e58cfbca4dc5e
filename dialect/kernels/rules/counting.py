"""How often each value occurs in each row, for inputs or results that are not dense."""

from typing import Any

import numpy as np

from tf_translate.dialect.kernels.arrays import Array, require, require_rank, scalar
from tf_translate.dialect.kernels.layouts import (
    distinct_indices,
    require_inside,
    require_sparse,
    row_ids,
    row_lengths,
)
from tf_translate.dialect.kernels.registry import kernel
from tf_translate.dialect.kernels.rules.sparse import dense_add

Rows = tuple[Array, tuple[int, ...]]
"""The row of each value, as a matrix of one column, and their number; or neither, for a vector."""


def _ragged(splits: Array, values: Array) -> Rows:
    require_rank(1, values=values)
    return row_ids(row_lengths(splits, len(values)))[:, None], (len(splits) - 1,)


def _sparse(indices: Array, values: Array, shape: Array) -> Rows:
    require_sparse(indices, values, shape)
    require_inside(indices, shape)
    rank = min(shape.size - 1, 1)
    return indices[:, :rank], tuple(shape[:rank])


def _counted(
    rows: Rows, values: Array, weights: Array, is_binary: bool, least: int, most: int
) -> list[Any]:
    """The sparse counts, in `most` bins, or if that is negative in as many as it takes."""
    require((values >= 0).all(), "a value is negative")
    require(not weights.size or weights.shape == values.shape, "each value must have one weight")
    size = most if most >= 0 else max(int(values.max(initial=0)) + 1, least)
    is_counted = values.ravel() < size
    indices, bins = distinct_indices(np.column_stack([rows[0], values.ravel()])[is_counted])
    counts = np.full(len(indices), is_binary, weights.dtype)
    if not is_binary:
        np.add.at(counts, bins, weights.ravel()[is_counted] if weights.size else 1)
    return [indices, counts, np.array([*rows[1], size])]


def _bincount(rows: Rows, values: Array, size: Array, weights: Array, is_binary: bool) -> Array:
    require(scalar(size, "size") >= 0, "the size is negative")
    indices, counts, shape = _counted(rows, values, weights, is_binary, 0, int(size))
    return dense_add(indices, counts, shape, np.zeros(shape, counts.dtype))


@kernel("RaggedBincount")
def ragged_bincount(
    splits: Array, values: Array, size: Array, weights: Array, *, binary_output: bool
) -> Array:
    return _bincount(_ragged(splits, values), values, size, weights, binary_output)


@kernel("SparseBincount")
def sparse_bincount(
    indices: Array, values: Array, shape: Array, size: Array, weights: Array, *, binary_output: bool
) -> Array:
    return _bincount(_sparse(indices, values, shape), values, size, weights, binary_output)


@kernel("DenseCountSparseOutput")
def count_dense(
    values: Array, weights: Array, *, binary_output: bool, minlength: int, maxlength: int
) -> list[Any]:
    require(values.ndim in (1, 2), "the values must be a vector or a matrix")
    indices = np.indices(values.shape).reshape(values.ndim, values.size).T
    rows = indices[:, :-1], values.shape[:-1]
    return _counted(rows, values, weights, binary_output, minlength, maxlength)


@kernel("RaggedCountSparseOutput")
def count_ragged(
    splits: Array,
    values: Array,
    weights: Array,
    *,
    binary_output: bool,
    minlength: int,
    maxlength: int,
) -> list[Any]:
    return _counted(_ragged(splits, values), values, weights, binary_output, minlength, maxlength)


@kernel("SparseCountSparseOutput")
def count_sparse(
    indices: Array,
    values: Array,
    shape: Array,
    weights: Array,
    *,
    binary_output: bool,
    minlength: int,
    maxlength: int,
) -> list[Any]:
    rows = _sparse(indices, values, shape)
    return _counted(rows, values, weights, binary_output, minlength, maxlength)
