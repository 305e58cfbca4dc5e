"""Array operations that several families of rules share. Each makes no op if it need not."""

import math
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from tf_translate.dialect.decompositions.values import finite_range
from tf_translate.dialect.ir.constants import TensorAttr
from tf_translate.dialect.ir.dtypes import BOOL, FLOAT32, INT32, DType
from tf_translate.dialect.stablehlo.attributes import Axes, DotAxes, GatherAxes
from tf_translate.dialect.stablehlo.builder import (
    Operand,
    Value,
    broadcast_to,
    constant,
    region,
    stablehlo_op,
    stablehlo_ops,
)
from tf_translate.dialect.stablehlo.op_table import Type

Index: TypeAlias = Value | int
Combiner: TypeAlias = Callable[[Value, Value], Value]


def where(condition: Value, x: Operand, y: Operand) -> Value:
    return stablehlo_op("select", condition, x, y)


def maximum(x: Value, y: Operand) -> Value:
    return stablehlo_op("maximum", x, y)


def minimum(x: Value, y: Operand) -> Value:
    return stablehlo_op("minimum", x, y)


def is_nan(x: Value) -> Value:
    return x.differs_from(x)


def conjugate(x: Value) -> Value:
    if x.dtype.kind != "complex":
        return x
    return stablehlo_op("complex", stablehlo_op("real", x), -stablehlo_op("imag", x))


def convert(x: Value, dtype: DType) -> Value:
    return x if x.dtype is dtype else stablehlo_op("convert", x, dtype=dtype)


def widened(x: Value) -> Value:
    """Floats of 16 bits as float32, for a computation that rounds only at its end."""
    return convert(x, FLOAT32) if x.dtype.kind == "float" and x.dtype.bits < 32 else x


def extremes(dtype: DType) -> tuple[Any, Any]:
    """The lowest and the highest value, which for floats are infinite."""
    if dtype is BOOL:
        return False, True
    return finite_range(dtype) if dtype.is_integer else (-math.inf, math.inf)


def iota(shape: Sequence[int], axis: int, dtype: DType = INT32) -> Value:
    return stablehlo_op("iota", dtype=dtype, shape=shape, iota_dimension=axis)


def reshape(x: Value, shape: Sequence[int]) -> Value:
    if x.shape == tuple(shape):
        return x
    if x.constant is not None and x.size == math.prod(shape):
        held = TensorAttr(x.constant.data._replace(shape=tuple(shape)))
        return Value(held.spec, held, location=x.location)
    return stablehlo_op("reshape", x, shape=shape)


def resized(shape: Sequence[int], axis: int, *sizes: int) -> list[int]:
    """The shape with any number of sizes in the place of one axis."""
    return [*shape[:axis], *sizes, *shape[axis:][1:]]


def transpose(x: Value, order: Axes) -> Value:
    is_same = list(order) == list(range(x.rank))
    return x if is_same else stablehlo_op("transpose", x, permutation=order)


def reverse(x: Value, axes: Axes) -> Value:
    axes = [axis for axis in axes if x.shape[axis] > 1]
    return stablehlo_op("reverse", x, dimensions=axes) if axes else x


def concatenate(parts: Sequence[Value], axis: int) -> Value:
    parts = [part for part in parts if part.shape[axis]] or parts[:1]
    return stablehlo_op("concatenate", *parts, dimension=axis) if parts[1:] else parts[0]


def pad(x: Value, filler: Operand, low: Axes, high: Axes, interior: Axes = ()) -> Value:
    if not any([*low, *high, *interior]):
        return x
    edges: dict[str, Any] = {"edge_padding_low": low, "edge_padding_high": high}
    return stablehlo_op("pad", x, filler, **edges, interior_padding=interior or [0] * x.rank)


def window(x: Value, starts: Sequence[Index], sizes: Sequence[int], steps: Axes = ()) -> Value:
    """`sizes` are those before `steps` thin it. A start that would not fit is moved back."""
    if not all(isinstance(start, int) for start in starts):
        x = stablehlo_op("dynamic_slice", x, *_scalars(starts), slice_sizes=sizes)
        starts = [0] * x.rank
    if tuple(sizes) == x.shape and not any(starts) and set(steps) <= {1}:
        return x
    limits = [start + size for start, size in zip(starts, sizes, strict=True)]
    strides = steps or [1] * x.rank
    return stablehlo_op("slice", x, start_indices=starts, limit_indices=limits, strides=strides)


def with_window(x: Value, starts: Sequence[Index], update: Value) -> Value:
    if update.shape == x.shape:
        return update
    return stablehlo_op("dynamic_update_slice", x, update, *_scalars(starts)) if update.size else x


def _scalars(indices: Sequence[Index]) -> list[Value]:
    dtypes = [INT32, *(index.dtype for index in indices if isinstance(index, Value))]
    dtype = max(dtypes, key=lambda each: each.bits)
    return [convert(i, dtype) if isinstance(i, Value) else constant(i, dtype) for i in indices]


def take(x: Value, axis: int, start: Index, count: int) -> Value:
    """A run of elements along one axis."""
    starts: list[Index] = [0] * x.rank
    starts[axis] = start
    return window(x, starts, resized(x.shape, axis, count))


def elements(vector: Value) -> list[Index]:
    """The elements of a small tensor of integers, as Python numbers where they are constant."""
    if vector.constant is not None:
        return list(vector.integers("indices"))
    if vector.items is not None:
        return [item if item.constant is None else item.integer("index") for item in vector.items]
    if not vector.rank:
        return [vector]
    flat = reshape(vector, [vector.size])
    return [reshape(take(flat, 0, index, 1), []) for index in range(vector.size)]


def gather(x: Value, points: Value, axes: Axes, position: int) -> Value:
    """The last axis of `points` has a coordinate for each of `axes`, which are sorted.

    The other axes of `points` come at `position` among the remaining axes of x.
    """
    if not x.size:  # Any point is out of range, so there can be none.
        kept = [size for axis, size in enumerate(x.shape) if axis not in axes]
        return constant(0, x.dtype, [*kept[:position], *points.shape[:-1], *kept[position:]])
    count = points.rank - 1
    offsets = [axis + count * (axis >= position) for axis in range(x.rank - len(axes))]
    numbers = GatherAxes(offsets, axes, start_index_map=axes, index_vector_dim=count)
    sizes = [1 if axis in axes else size for axis, size in enumerate(x.shape)]
    return stablehlo_op("gather", x, points, dimension_numbers=numbers, slice_sizes=sizes)


def gather_along(x: Value, indices: Value, axis: int, batch_rank: int = 0) -> Value:
    """As GatherV2."""
    indices = convert(indices, INT32) if indices.dtype.bits < 32 else indices
    column = reshape(indices, [*indices.shape, 1])
    if not batch_rank:
        return gather(x, column, [axis], axis)
    # Coordinates for the batch, since older compilers lack gather's own batching axes.
    batch = [iota(column.shape, each, column.dtype) for each in range(batch_rank)]
    picked = gather(x, concatenate([*batch, column], indices.rank), [*range(batch_rank), axis], 0)
    between = range(indices.rank, indices.rank + axis - batch_rank)
    own, after = range(batch_rank, indices.rank), range(between.stop, picked.rank)
    return transpose(picked, [*range(batch_rank), *between, *own, *after])


def reduce(x: Value, axes: Axes, combine: Combiner, start: complex) -> Value:
    if not axes:
        return x
    body = region([Type(x.dtype)] * 2, combine)
    return stablehlo_op("reduce", x, start, regions=[body], dimensions=sorted(axes))


def reduce_window(x: Value, combine: Combiner, start: complex, **geometry: Any) -> Value:
    body = region([Type(x.dtype)] * 2, combine)
    return stablehlo_op("reduce_window", x, start, regions=[body], **geometry)


def first_best(beats: Combiner) -> Callable[..., list[Value]]:
    """Combines two pairs of a value and its index. Of equal values, the lower index wins."""

    def combine(x: Value, index: Value, other: Value, other_index: Value) -> list[Value]:
        wins = beats(x, other) | (x.equals(other) & (index < other_index))
        return [where(wins, x, other), where(wins, index, other_index)]

    return combine


def position_of_best(x: Value, axis: int, *, highest: bool = True) -> Value:
    """The first of equal extremes wins, and NaN never does."""
    worst = extremes(x.dtype)[not highest]
    x = where(is_nan(x), worst, x) if x.dtype.kind == "float" else x
    combine = first_best(Value.__gt__ if highest else Value.__lt__)
    body = region([Type(x.dtype), Type(INT32)] * 2, combine)
    starts = constant(worst, x.dtype), constant(x.shape[axis], INT32)
    operands = x, iota(x.shape, axis), *starts
    return stablehlo_ops("reduce", *operands, regions=[body], dimensions=[axis])[1]


def dot(x: Value, y: Value, x_axis: int, y_axis: int, batch_rank: int = 0) -> Value:
    """Sum products along an axis of each. Both begin with the same batch axes."""
    numbers = DotAxes(range(batch_rank), range(batch_rank), [x_axis], [y_axis])
    return stablehlo_op("dot_general", x, y, dot_dimension_numbers=numbers)


def with_batch(matrices: Value, batch: Sequence[int]) -> Value:
    return broadcast_to(matrices, [*batch, *matrices.shape[-2:]])


def repeat(count: int, step: Callable[..., Sequence[Value]], *state: Value) -> list[Value]:
    """A loop that calls `step(index, *state)` for the next state."""
    if not count:
        return list(state)
    types = [Type(INT32), *(each.type for each in state)]
    condition = region(types, lambda index, *_: index < count)
    body = region(types, lambda index, *values: [index + 1, *step(index, *values)])
    return stablehlo_ops("while", constant(0, INT32), *state, regions=[condition, body])[1:]
