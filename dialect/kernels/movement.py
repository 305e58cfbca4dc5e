"""Ops that rearrange, repeat and join elements."""

import math
from typing import Any

import numpy as np

from tf_translate.dialect.ir import dtypes as d
from tf_translate.dialect.kernels.registry import (
    ANY,
    Array,
    axis_of,
    first,
    is_splat,
    kernel,
    require,
    reserve,
    scalar,
    vector,
)


@kernel("Identity StopGradient PreventGradient", "view")
def identity(x: Array) -> Any:
    return x


@kernel("Reshape", "view")
def reshape(x: Array, shape: Array) -> Any:
    sizes = vector(shape)
    require(min(sizes, default=0) >= -1)
    return x.reshape(sizes)


@kernel("ExpandDims", "view")
def expand_dims(x: Array, axis: Array) -> Any:
    require(axis.size == 1)
    return np.expand_dims(x, axis.item())


@kernel("Squeeze", "view")
def squeeze(x: Array, *, squeeze_dims: tuple[int, ...]) -> Any:
    return x.squeeze(tuple({axis_of(axis, x.ndim) for axis in squeeze_dims}) or None)


@kernel("Transpose", "view")
def transpose(x: Array, order: Array) -> Any:
    require(sorted(vector(order)) == list(range(x.ndim)))
    return x.transpose(vector(order))


@kernel("ReverseV2", "view")
def reverse(x: Array, axes: Array) -> Any:
    require(1 <= x.ndim <= 8)
    return np.flip(x, tuple(vector(axes)))


@kernel("BroadcastTo", "view")
def broadcast_to(x: Array, shape: Array) -> Any:
    require(shape.size <= 5)
    return np.broadcast_to(x, vector(shape))


@kernel("Tile", "view", ANY - {d.UINT16})
def tile(x: Array, multiples: Array) -> Any:
    counts = vector(multiples)
    require(min(counts, default=0) >= 0)
    shape = [size * count for size, count in zip(x.shape, counts, strict=True)]
    if is_splat(x):
        return np.broadcast_to(first(x), shape)
    reserve([max(size, 1) for size in shape])
    return np.tile(x, counts)


@kernel("ConcatV2", "copy")
def concat(*operands: Array) -> Any:
    *parts, axis = operands
    reserve([sum(part.size for part in parts)])
    return np.concatenate(parts, scalar(axis))


@kernel("Concat", "copy", typed_operand=1)
def concat_axis_first(axis: Array, *parts: Array) -> Any:
    return concat(*parts, axis)


@kernel("Pack", "copy")
def pack(*parts: Array, axis: int) -> Any:
    reserve([len(parts), parts[0].size])
    return np.stack(parts, axis)


@kernel("Pad PadV2", "copy", ANY - {d.STRING})
def pad(x: Array, paddings: Array, filler: Array | None = None) -> Any:
    filler = np.zeros((), x.dtype) if filler is None else filler
    require(x.ndim <= 6 and paddings.shape == (x.ndim, 2) and filler.ndim == 0)
    require((paddings >= 0).all())
    margins = list(zip(x.shape, paddings.tolist(), strict=True))
    shape = [before + size + after for size, (before, after) in margins]
    reserve(shape)
    padded = np.full(shape, filler)
    padded[tuple(slice(before, before + size) for size, (before, _) in margins)] = x
    return padded


@kernel("Select", "copy", typed_operand=1)
def select(condition: Array, x: Array, y: Array) -> Any:
    require(x.shape == y.shape and condition.shape in ((), x.shape[:1], x.shape))
    return np.where(condition.reshape(condition.shape + (1,) * (x.ndim - condition.ndim)), x, y)


@kernel("SelectV2", "copy", typed_operand=1)
def select_v2(condition: Array, x: Array, y: Array) -> Any:
    shape = np.broadcast_shapes(condition.shape, x.shape, y.shape)
    require(len(shape) <= 5)
    reserve(shape)
    return np.where(condition, x, y)


@kernel("DynamicStitch", "copy", typed_operand=-1)
def dynamic_stitch(*operands: Array) -> Any:
    pairs = list(zip(operands[: len(operands) // 2], operands[len(operands) // 2 :], strict=True))
    row = pairs[0][1].shape[pairs[0][0].ndim :]
    require(all(data.shape == indices.shape + row for indices, data in pairs))
    reserve([sum(indices.size for indices, _ in pairs), max(math.prod(row), 1)])
    positions = np.concatenate([indices.reshape(-1) for indices, _ in pairs])
    rows = np.concatenate([data.reshape(indices.size, *row) for indices, data in pairs])
    # The last of equal indices wins, and a row that none names would be left uninitialized.
    named, last = np.unique(positions[::-1], return_index=True)
    require(np.array_equal(named, np.arange(named.size)))
    return rows[::-1][last]
