"""Ops that make, rearrange and pick elements."""

import math
from collections.abc import Sequence
from typing import Any

from tf_translate.dialect.ir.constants import ConstantAttr
from tf_translate.dialect.ir.dtypes import INT32
from tf_translate.dialect.stablehlo.attributes import (
    FLAG,
    GATHER_AXES,
    INTEGER,
    INTEGERS,
    TENSOR,
    Axes,
    GatherAxes,
)
from tf_translate.dialect.stablehlo.op_table import (
    Sizes,
    Type,
    define,
    one_dtype,
    require,
    require_axes,
    require_lengths,
    without,
)
from tf_translate.dialect.stablehlo.ops.elementwise import of_kind


@define("constant", value=TENSOR)
def constant(*, value: ConstantAttr[Any]) -> Type:
    return Type(value.spec.dtype, tuple(size or 0 for size in value.spec.shape or ()))


@define("iota", iota_dimension=INTEGER)
def iota(*, iota_dimension: int, result: Type) -> Type:
    require_axes("iota_dimension", [iota_dimension], result.rank)
    return of_kind("int uint float complex", result)


@define("reshape")
def reshape(x: Type, *, result: Type) -> Type:
    require(math.prod(x.shape) == math.prod(result.shape), f"cannot make {result} of {x}")
    return x.shaped(result.shape)


@define("broadcast_in_dim", broadcast_dimensions=INTEGERS)
def broadcast_in_dim(x: Type, *, broadcast_dimensions: Axes, result: Type) -> Type:
    require_lengths(x.rank, broadcast_dimensions=broadcast_dimensions)
    require_axes("broadcast_dimensions", broadcast_dimensions, result.rank)
    for size, axis in zip(x.shape, broadcast_dimensions, strict=True):
        require(size in (1, result.shape[axis]), f"cannot broadcast {x} to {result}")
    return x.shaped(result.shape)


@define("transpose", permutation=INTEGERS)
def transpose(x: Type, *, permutation: Axes) -> Type:
    require_lengths(x.rank, permutation=permutation)
    require_axes("permutation", permutation, x.rank)
    return x.shaped([x.shape[axis] for axis in permutation])


@define("reverse", dimensions=INTEGERS)
def reverse(x: Type, *, dimensions: Axes) -> Type:
    require_axes("dimensions", dimensions, x.rank)
    return x


@define("concatenate", dimension=INTEGER)
def concatenate(*parts: Type, dimension: int) -> Type:
    require(parts, "needs an operand")
    for part in parts:
        require_axes("dimension", [dimension], part.rank)
        fits = without(part.shape, [dimension]) == without(parts[0].shape, [dimension])
        require(fits, f"cannot join {parts[0]} and {part} along axis {dimension}")
    shape = list(parts[0].shape)
    shape[dimension] = sum(part.shape[dimension] for part in parts)
    return Type(one_dtype(*parts), tuple(shape))


@define("pad", edge_padding_low=INTEGERS, edge_padding_high=INTEGERS, interior_padding=INTEGERS)
def pad(
    x: Type,
    filler: Type,
    *,
    edge_padding_low: Sizes,
    edge_padding_high: Sizes,
    interior_padding: Sizes,
) -> Type:
    require(filler == Type(x.dtype), f"the padding value must be {Type(x.dtype)}")
    low, high, interior = edge_padding_low, edge_padding_high, interior_padding
    require_lengths(x.rank, edge_padding_low=low, edge_padding_high=high, interior_padding=interior)
    shape = [
        before + size + max(size - 1, 0) * between + after
        for size, before, after, between in zip(x.shape, low, high, interior, strict=True)
    ]
    require(min([0, *shape, *interior]) == 0, "a size or an interior padding is negative")
    return x.shaped(shape)


@define("slice", start_indices=INTEGERS, limit_indices=INTEGERS, strides=INTEGERS)
def slice_(x: Type, *, start_indices: Sizes, limit_indices: Sizes, strides: Sizes) -> Type:
    starts, limits = start_indices, limit_indices
    require_lengths(x.rank, start_indices=starts, limit_indices=limits, strides=strides)
    shape = []
    for size, start, limit, stride in zip(x.shape, starts, limits, strides, strict=True):
        fits = 0 <= start <= limit <= size and stride > 0
        require(fits, f"cannot take {start}:{limit}:{stride} of a size of {size}")
        shape.append(len(range(start, limit, stride)))
    return x.shaped(shape)


def _require_window(x: Type, sizes: Sequence[int]) -> None:
    fits = all(0 <= size <= whole for size, whole in zip(sizes, x.shape, strict=False))
    require(fits and len(sizes) == x.rank, f"a slice of {list(sizes)} does not fit in {x}")


def _require_starts(x: Type, starts: Sequence[Type]) -> None:
    are_scalars = all(start.dtype.is_integer and not start.rank for start in starts)
    fits = len(starts) == x.rank and len(set(starts)) <= 1 and are_scalars
    require(fits, "each axis needs a start, and all must be integer scalars of one type")


@define("dynamic_slice", slice_sizes=INTEGERS)
def dynamic_slice(*operands: Type, slice_sizes: Sizes) -> Type:
    require(operands, "needs an operand")
    x, *starts = operands
    _require_starts(x, starts)
    _require_window(x, slice_sizes)
    return x.shaped(slice_sizes)


@define("dynamic_update_slice")
def dynamic_update_slice(*operands: Type) -> Type:
    require(len(operands) >= 2, "needs an operand and an update")
    x, update, *starts = operands
    _require_starts(x, starts)
    _require_window(x, update.shape)
    return Type(one_dtype(x, update), x.shape)


def gathered_shape(x: Type, indices: Type, axes: GatherAxes, window: Sequence[int]) -> Sizes:
    """`window` has the sizes of a slice along the axes that are neither collapsed nor batched."""
    offsets, collapsed, batched, index_batched, mapped, vector_axis = axes
    of_kind("int uint", indices)
    require(0 <= vector_axis <= indices.rank, "index_vector_dim is not an axis of the indices")
    count = (*indices.shape, 1)[vector_axis]
    require(len(mapped) == count, f"each of the {count} coordinates must be mapped to an axis")
    require_axes("the mapped and batching axes", [*mapped, *batched], x.rank)
    require_axes("the collapsed and batching axes", [*collapsed, *batched], x.rank)
    require_axes("the batching axes of the indices", index_batched, indices.rank)
    pairs_up = [x.shape[a] for a in batched] == [indices.shape[a] for a in index_batched]
    require(pairs_up and vector_axis not in index_batched, "the batching axes must pair up")
    is_whole = len(offsets) + len(collapsed) + len(batched) == x.rank
    require(is_whole, "each axis must be one of the window's, collapsed or batching")
    are_sorted = all(list(each) == sorted(each) for each in (offsets, collapsed, batched))
    require(are_sorted, "the window's, collapsed and batching axes must be sorted")
    shape = without(indices.shape, [vector_axis])
    require_axes("the window's axes", offsets, len(shape) + len(offsets))
    for axis, size in zip(offsets, window, strict=True):
        shape.insert(axis, size)
    return tuple(shape)


@define("gather", dimension_numbers=GATHER_AXES, slice_sizes=INTEGERS, indices_are_sorted=FLAG)
def gather(x: Type, indices: Type, *, dimension_numbers: GatherAxes, slice_sizes: Sizes) -> Type:
    _require_window(x, slice_sizes)
    dropped = [*dimension_numbers.collapsed_slice_dims, *dimension_numbers.operand_batching_dims]
    shape = gathered_shape(x, indices, dimension_numbers, without(slice_sizes, dropped))
    require(all(slice_sizes[axis] <= 1 for axis in dropped), "a dropped axis has a slice over 1")
    return x.shaped(shape)


@define("chlo.top_k", k=INTEGER)
def top_k(x: Type, *, k: int) -> list[Type]:
    require(x.rank and 0 <= k <= x.shape[-1], f"cannot take {k} of {x}")
    shape = (*x.shape[:-1], k)
    return [x.shaped(shape), Type(INT32, shape)]
