"""Ops that sort, search and select by value."""

import math
from collections.abc import Hashable, Iterable
from functools import partial
from typing import Any, Literal

import numpy as np

from tf_translate.dialect.kernels.arrays import (
    Array,
    axis_index,
    is_integer,
    require,
    require_rank,
    scalar,
    vector,
    widened,
)
from tf_translate.dialect.kernels.registry import kernel


@kernel("TopKV2")
def top_k(x: Array, k: Array) -> Any:
    """The results are sorted even where the op does not ask for it. Of equals, the first wins."""
    require(x.ndim and 0 <= scalar(k, "k") <= x.shape[-1], f"cannot take {k} of {list(x.shape)}")
    # Unlike negation, inversion cannot overflow.
    positions = np.argsort(~x if is_integer(x) else -widened(x), kind="stable")[..., : int(k)]
    return [np.take_along_axis(x, positions, -1), positions]


def _search(side: Literal["left", "right"], rows: Array, values: Array) -> Any:
    require_rank(2, sorted_inputs=rows, values=values)
    require(len(rows) == len(values), "there must be as many rows of values as sorted rows")
    found = np.empty(values.shape, np.int64)
    for index, (row, wanted) in enumerate(zip(widened(rows), widened(values), strict=True)):
        found[index] = np.searchsorted(row, wanted, side)
    # No element is less than NaN, which NumPy would sort last.
    return np.where(np.isnan(values), 0, found) if side == "left" else found


kernel("LowerBound")(partial(_search, "left"))
kernel("UpperBound")(partial(_search, "right"))


@kernel("Where")
def where(condition: Array) -> Any:
    require(condition.ndim, "the condition cannot be a scalar")
    return np.argwhere(widened(condition))


@kernel("ListDiff")
def list_diff(x: Array, y: Array) -> Any:
    require_rank(1, x=x, y=y)
    gone = set(y.tolist())
    positions = np.flatnonzero([value not in gone for value in x.tolist()])
    return [x[positions], positions]


def _numbered(items: Iterable[Hashable]) -> Array:
    """Equal items get one number, in the order in which they first appear."""
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(item, len(numbers)) for item in items], np.int64)


@kernel("Unique", "UniqueWithCounts", "UniqueV2", "UniqueWithCountsV2")
def unique(x: Array, axis: Array | None = None, *, result_count: int) -> Any:
    axes = [] if axis is None else vector(axis, "axis")
    require(len(axes) == 1 or (not axes and x.ndim == 1), "it needs a vector, or one axis")
    along = axis_index(axes[0], x.ndim) if axes else 0
    slices = np.moveaxis(x, along, 0)
    numbers = _numbered(
        map(tuple, slices.reshape(len(slices), math.prod(slices.shape[1:])).tolist())
    )
    _, firsts, counts = np.unique(numbers, return_index=True, return_counts=True)
    return [np.take(x, firsts, along), numbers, counts][:result_count]
