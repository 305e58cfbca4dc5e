"""Sparse tensors: a matrix of indices, a value for each, and the shape of the whole."""

import math
from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np

from tf_translate.dialect.kernels.arrays import (
    Array,
    axis_index,
    is_integer,
    require,
    require_in_range,
    require_rank,
    scalar,
    vector,
    widened,
)
from tf_translate.dialect.kernels.layouts import (
    by_part,
    distinct_indices,
    require_inside,
    require_sparse,
    row_major_order,
    splits_of,
)
from tf_translate.dialect.kernels.registry import kernel
from tf_translate.dialect.kernels.rules.elementwise import truncate_divide


@kernel("SparseReorder")
def reorder(indices: Array, values: Array, shape: Array) -> list[Array]:
    require_sparse(indices, values, shape)
    order = row_major_order(indices)
    return [indices[order], values[order]]


def _strides(sizes: Sequence[int]) -> Array:
    return np.array([math.prod(sizes[axis + 1 :]) for axis in range(len(sizes))], np.int64)


@kernel("SparseReshape")
def reshape(indices: Array, shape: Array, new_shape: Array) -> list[Any]:
    require_sparse(indices, None, shape)
    sizes, count = vector(new_shape, "new_shape"), math.prod(shape.tolist())
    if sizes.count(-1) == 1 and 0 not in sizes:
        sizes[sizes.index(-1)] = count // -math.prod(sizes)
    fits = min(sizes, default=0) >= 0 and math.prod(sizes) == count
    require(fits, f"cannot reshape {shape.tolist()} to {new_shape.tolist()}")
    places = indices @ _strides(shape.tolist())
    return [places[:, None] // _strides(sizes) % np.array(sizes, np.int64), tuple(sizes)]


def _filled(rows: Array, values: Array, row_count: int, default: Array) -> list[Array]:
    """The rows and values once each empty row has one, which those are, and where the old went."""
    require_rank(0, default_value=default)
    require_in_range(rows, row_count)
    is_empty = np.bincount(rows, minlength=row_count) == 0
    rows = np.concatenate([rows, np.flatnonzero(is_empty)])
    order = np.argsort(rows, kind="stable")
    filled = np.concatenate([values, np.broadcast_to(default, is_empty.sum())])
    return [rows[order], filled[order], is_empty, np.argsort(order)[: len(values)]]


@kernel("RaggedFillEmptyRows")
def fill_ragged_rows(rows: Array, values: Array, row_count: Array, default: Array) -> list[Array]:
    require(rows.ndim == 1 and rows.shape == values.shape, "each value must have one row id")
    return _filled(rows, values, scalar(row_count, "nrows"), default)


@kernel("SparseFillEmptyRows")
def fill_empty_rows(indices: Array, values: Array, shape: Array, default: Array) -> list[Array]:
    require_sparse(indices, values, shape)
    rows, filled, is_empty, places = _filled(indices[:, 0], values, shape[0], default)
    new_indices = np.zeros((len(rows), shape.size), np.int64)
    new_indices[:, 0], new_indices[places] = rows, indices
    return [new_indices, filled, is_empty, places]


@kernel("SparseConcat")
def concat(
    indices: Sequence[Array], values: Sequence[Array], shapes: Sequence[Array], *, concat_dim: int
) -> list[Array]:
    for parts in zip(indices, values, shapes, strict=True):
        require_sparse(*parts)
    axis, sizes = axis_index(concat_dim, shapes[0].size), np.stack(shapes)
    is_joined = np.arange(sizes.shape[1]) == axis
    require(((sizes == sizes[0]) | is_joined).all(), f"the shapes may differ only on axis {axis}")
    starts = splits_of(sizes[:, axis])
    moved = [each + is_joined * start for each, start in zip(indices, starts, strict=False)]
    shape = np.where(is_joined, starts[-1], sizes[0])
    return [*reorder(np.concatenate(moved), np.concatenate(values), shape), shape]


@kernel("SparseSlice")
def slice_(indices: Array, values: Array, shape: Array, start: Array, size: Array) -> list[Array]:
    require_sparse(indices, values, shape)
    require(start.shape == size.shape == shape.shape, "each axis must have one start and one size")
    is_inside = ((indices >= start) & (indices - start < size)).all(axis=1)
    new_shape = np.maximum(np.minimum(size, shape - start), 0)
    return [indices[is_inside] - start, values[is_inside], new_shape]


@kernel("SparseSplit")
def split(axis: Array, indices: Array, values: Array, shape: Array, *, num_split: int) -> Any:
    """The first parts are one longer if the size does not divide."""
    along = axis_index(scalar(axis, "split_dim"), shape.size)
    require(num_split <= shape[along], f"cannot split a size of {shape[along]} into {num_split}")
    is_cut, (least, extra) = np.arange(shape.size) == along, divmod(shape[along], num_split)
    parts = [
        slice_(indices, values, shape, is_cut * start, np.where(is_cut, stop - start, shape))
        for start, stop in pairwise(splits_of(least + (np.arange(num_split) < extra)))
    ]
    return by_part(parts)


def _by_group(operation: np.ufunc, groups: Array, count: int, values: Array) -> Array:
    """The sum or the maximum of each group."""
    values = widened(values)
    result = np.zeros(count, values.dtype)
    if operation is np.maximum:  # It starts from any member.
        result[groups] = values
    operation.at(result, groups, values)
    return result


def _reduce_to_sparse(
    operation: np.ufunc,
    indices: Array,
    values: Array,
    shape: Array,
    axes: Array,
    *,
    keep_dims: bool,
) -> list[Array]:
    require_sparse(indices, values, shape)
    require_inside(indices, shape)
    is_kept = np.ones(shape.size, bool)
    is_kept[[axis_index(axis, shape.size) for axis in axes.ravel().tolist()]] = False
    kept, groups = distinct_indices(indices * is_kept if keep_dims else indices[:, is_kept])
    new_shape = np.where(is_kept, shape, 1) if keep_dims else shape[is_kept]
    return [kept, _by_group(operation, groups, len(kept), values), new_shape]


def _reduce_to_dense(operation: np.ufunc, *operands: Array, keep_dims: bool) -> Array:
    indices, values, shape = _reduce_to_sparse(operation, *operands, keep_dims=keep_dims)
    return dense_add(indices, values, shape, np.zeros(shape, values.dtype))


for _name, _operation in {"Sum": np.add, "Max": np.maximum}.items():
    kernel(f"SparseReduce{_name}")(partial(_reduce_to_dense, _operation))
    kernel(f"SparseReduce{_name}Sparse")(partial(_reduce_to_sparse, _operation))


@kernel("SparseSoftmax")
def softmax(indices: Array, values: Array, shape: Array) -> Array:
    """The results are in row-major order, whatever that of the indices."""
    require(shape.size >= 2, "it must have at least rank 2")
    indices, values = reorder(indices, widened(values), shape)
    rows, groups = distinct_indices(indices[:, :-1])
    powers = np.exp(values - _by_group(np.maximum, groups, len(rows), values)[groups])
    return np.asarray(powers / _by_group(np.add, groups, len(rows), powers)[groups])


@kernel("SparseTensorDenseAdd")
def dense_add(indices: Array, values: Array, shape: Array, dense: Array) -> Array:
    require_sparse(indices, values, shape)
    require(shape.tolist() == list(dense.shape), f"the dense shape must be {shape.tolist()}")
    require_inside(indices, shape)
    result = dense.flatten()
    np.add.at(result, indices @ _strides(dense.shape), values)
    return result.reshape(dense.shape)


@kernel("SparseTensorDenseMatMul")
def dense_matmul(
    indices: Array, values: Array, shape: Array, dense: Array, *, adjoint_a: bool, adjoint_b: bool
) -> Array:
    require_sparse(indices, values, shape)
    require(shape.size == dense.ndim == 2, "both operands must be matrices")
    require_inside(indices, shape)
    values, dense = widened(values), widened(dense)
    if adjoint_a:
        indices, values, shape = indices[:, ::-1], values.conj(), shape[::-1]
    dense = dense.conj().T if adjoint_b else dense
    require(shape[1] == len(dense), f"the inner sizes {shape[1]} and {len(dense)} differ")
    result = np.zeros((shape[0], dense.shape[1]), values.dtype)
    np.add.at(result, indices[:, 0], values[:, None] * dense[indices[:, 1]])
    return result


def _dense_at(indices: Array, values: Array, shape: Array, dense: Array) -> Array:
    require_sparse(indices, values, shape)
    require_inside(indices, shape)
    return np.asarray(np.broadcast_to(dense, shape.tolist())[tuple(indices.T)])


def _with_dense(operation: np.ufunc, indices: Array, values: Array, *others: Array) -> Any:
    return operation(values, _dense_at(indices, values, *others))


kernel("SparseDenseCwiseAdd")(partial(_with_dense, np.add))
kernel("SparseDenseCwiseMul")(partial(_with_dense, np.multiply))


@kernel("SparseDenseCwiseDiv")
def dense_divide(indices: Array, values: Array, shape: Array, dense: Array) -> Any:
    divisors = _dense_at(indices, values, shape, dense)
    return truncate_divide(values, divisors) if is_integer(values) else values / divisors


def _aligned(*operands: Array) -> tuple[Array, Array, Array]:
    """The indices of either of two tensors, both of their values at each, and which have both."""
    first, second = operands[:3], operands[3:]
    require_sparse(*first)
    require_sparse(*second)
    require(np.array_equal(first[2], second[2]), "the two shapes differ")
    indices, places = distinct_indices(np.concatenate([first[0], second[0]]))
    pairs = np.zeros((2, len(indices)), first[1].dtype)
    pairs[0, places[: len(first[1])]], pairs[1, places[len(first[1]) :]] = first[1], second[1]
    return indices, pairs, np.bincount(places, minlength=len(indices)) > 1


@kernel("SparseAdd")
def add(*operands: Array) -> list[Array]:
    """A sum of two values is left out if it is smaller than the threshold."""
    *parts, threshold = operands
    require_rank(0, thresh=threshold)
    indices, (first, second), is_shared = _aligned(*parts)
    is_kept = ~is_shared | (np.abs(first + second) >= threshold)
    return [indices[is_kept], (first + second)[is_kept], parts[2]]


def _pairwise(operation: np.ufunc, *operands: Array) -> list[Array]:
    indices, pairs, _ = _aligned(*operands)
    return [indices, operation(*pairs)]


kernel("SparseSparseMaximum")(partial(_pairwise, np.maximum))
kernel("SparseSparseMinimum")(partial(_pairwise, np.minimum))
