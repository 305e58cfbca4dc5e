"""The two ways to hold rows of different lengths: as ragged tensors, and as sparse ones."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain, pairwise
from typing import Any

import numpy as np

from tf_translate.dialect.kernels.arrays import Array, KernelError, objects, require, require_rank


def splits_of(lengths: Sequence[int] | Array) -> Array:
    """Where each row starts, and where the last one ends."""
    return np.concatenate([[0], np.cumsum(lengths, dtype=np.int64)])


def row_lengths(splits: Array, value_count: int) -> Array:
    require_rank(1, row_splits=splits)
    fits = splits.size and splits[0] == 0 and splits[-1] == value_count
    require(fits and (np.diff(splits) >= 0).all(), f"row splits must rise from 0 to {value_count}")
    return np.diff(splits)


def row_ids(lengths: Array) -> Array:
    """The row of each value."""
    return np.repeat(np.arange(len(lengths)), lengths)


def places_in_rows(lengths: Array) -> Array:
    """The column of each value."""
    return np.asarray(np.arange(lengths.sum()) - np.repeat(splits_of(lengths)[:-1], lengths))


def ragged_rows(splits: Array, values: Array) -> list[list[Any]]:
    require_rank(1, values=values)
    row_lengths(splits, len(values))
    return [values[start:stop].tolist() for start, stop in pairwise(splits.tolist())]


def ragged_from_rows(rows: Sequence[Sequence[Any]]) -> list[Array]:
    """The values and the row splits."""
    return [objects(chain.from_iterable(rows)), splits_of(list(map(len, rows)))]


def sparse_from_rows(rows: Sequence[Sequence[Any]]) -> list[Any]:
    """The indices, values and shape of a matrix whose rows begin with these values."""
    values, splits = ragged_from_rows(rows)
    lengths = np.diff(splits)
    indices = np.stack([row_ids(lengths), places_in_rows(lengths)], axis=1)
    return [indices, values, (len(rows), lengths.max(initial=0))]


def require_sparse(indices: Array, values: Array | None, shape: Array) -> None:
    """The three parts fit each other."""
    require_rank(2, indices=indices)
    require(shape.shape == indices.shape[1:], f"the shape must have {indices.shape[1]} sizes")
    require(values is None or values.shape == indices.shape[:1], "each index must have one value")


def require_inside(indices: Array, shape: Iterable[int]) -> None:
    sizes = np.fromiter(shape, np.int64)
    is_outside = ((indices < 0) | (indices >= sizes)).any(axis=1)
    if is_outside.any():
        first = indices[is_outside][0].tolist()
        raise KernelError(f"index {first} is not in shape {sizes.tolist()}")


def sparse_rows(indices: Array, values: Array, shape: Array) -> dict[tuple[int, ...], list[Any]]:
    """The values by all of their index but the last coordinate. Any other row reads as empty."""
    require_sparse(indices, values, shape)
    require_inside(indices, shape)
    rows = defaultdict(list)
    for index, value in zip(indices[:, :-1].tolist(), values.tolist(), strict=True):
        rows[tuple(index)].append(value)
    return rows


def row_major_order(indices: Array) -> Array:
    return np.lexsort(indices.T[::-1]) if indices.shape[1] else np.arange(len(indices))


def distinct_indices(indices: Array) -> tuple[Array, Array]:
    """Each index once, in row-major order, and the place among those of each given one."""
    order = row_major_order(indices)
    is_new = np.ones(len(indices), bool)
    is_new[1:] = np.diff(indices[order], axis=0).any(axis=1)
    places = np.empty_like(order)
    places[order] = np.cumsum(is_new) - 1
    return indices[order][is_new], places


def by_part(tensors: Iterable[Sequence[Any]]) -> list[Any]:
    """An op that gives several such tensors gives all their first parts first, and so on."""
    return [part for parts in zip(*tensors, strict=True) for part in parts]
