"""Ops that rearrange, repeat and join elements."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from tf_translate.dialect.kernels.arrays import (
    Array,
    axis_index,
    require,
    require_rank,
    vector,
    zero_like,
)
from tf_translate.dialect.kernels.registry import kernel


@kernel("Reshape")
def reshape(x: Array, shape: Array) -> Any:
    sizes = vector(np.atleast_1d(shape), "shape")
    require(min(sizes, default=0) >= -1, f"the new shape {sizes} has a negative size")
    if 0 in sizes and sizes.count(-1) == 1:  # TensorFlow works out the -1 from the other sizes.
        missing = math.prod(filter(None, x.shape)) // -math.prod(filter(None, sizes))
        sizes = [missing if size == -1 else size for size in sizes]
    return x.reshape(sizes)


@kernel("ExpandDims")
def expand_dims(x: Array, axis: Array) -> Any:
    return np.expand_dims(x, axis.item())


@kernel("Squeeze")
def squeeze(x: Array, *, squeeze_dims: Sequence[int]) -> Any:
    return x.squeeze(tuple({axis_index(axis, x.ndim) for axis in squeeze_dims}) or None)


@kernel("Transpose")
def transpose(x: Array, order: Array) -> Any:
    return x.transpose(vector(order, "perm"))


@kernel("ReverseV2")
def reverse(x: Array, axes: Array) -> Any:
    return np.flip(x, tuple(vector(axes, "axis")))


@kernel("Roll")
def roll(x: Array, shift: Array, axis: Array) -> Any:
    require(shift.shape == axis.shape and axis.ndim <= 1, "each axis must have one shift")
    axes = [axis_index(each, x.ndim) for each in axis.ravel().tolist()]
    return np.roll(x, shift.ravel().tolist(), axes)


@kernel("BroadcastTo")
def broadcast_to(x: Array, shape: Array) -> Any:
    return np.broadcast_to(x, vector(shape, "shape"))


@kernel("Tile")
def tile(x: Array, multiples: Array) -> Any:
    counts = vector(multiples, "multiples")
    require(len(counts) == x.ndim, f"there must be {x.ndim} multiples")
    pairs = list(zip(counts, x.shape, strict=True))
    spaced = np.expand_dims(x, tuple(range(0, 2 * x.ndim, 2)))
    repeated = np.broadcast_to(spaced, [size for pair in pairs for size in pair])
    return repeated.reshape([count * size for count, size in pairs])


@kernel("ConcatV2")
def concat(parts: Sequence[Array], axis: Array) -> Any:
    return np.concatenate(parts, axis.item())


@kernel("Concat")
def concat_axis_first(axis: Array, parts: Sequence[Array]) -> Any:
    return concat(parts, axis)


@kernel("Pack")
def pack(parts: Sequence[Array], *, axis: int) -> Any:
    return np.stack(parts, axis)


def _margins(x: Array, paddings: Array) -> list[list[int]]:
    require(paddings.shape == (x.ndim, 2), f"the paddings must have shape [{x.ndim}, 2]")
    require((paddings >= 0).all(), "a padding cannot be negative")
    return list(paddings.tolist())


@kernel("Pad", "PadV2")
def pad(x: Array, paddings: Array, filler: Array | None = None) -> Any:
    filler = zero_like(x) if filler is None else filler
    require_rank(0, constant_values=filler)
    margins = list(zip(x.shape, _margins(x, paddings), strict=True))
    padded = np.full([before + size + after for size, (before, after) in margins], filler)
    inner: list[Any] = [slice(before, before + size) for size, (before, _) in margins]
    padded[*inner, ...] = x
    return padded


@kernel("MirrorPad")
def mirror_pad(x: Array, paddings: Array, *, mode: str) -> Any:
    margins = _margins(x, paddings)
    edge = 1 if mode == "REFLECT" else 0  # REFLECT does not repeat the edge.
    for size, pair in zip(x.shape, margins, strict=True):
        require(max(pair) <= size - edge, f"cannot mirror {max(pair)} of a size of {size}")
    if not x.ndim:
        return x
    return np.pad(x, margins, "reflect" if mode == "REFLECT" else "symmetric")


@kernel("Select")
def select(condition: Array, x: Array, y: Array) -> Any:
    fits = x.shape == y.shape and condition.shape in ((), x.shape[:1], x.shape)
    require(fits, "the options must have one shape, which the condition or its rows must fit")
    return np.where(condition.reshape(condition.shape + (1,) * (x.ndim - condition.ndim)), x, y)


@kernel("SelectV2")
def select_v2(condition: Array, x: Array, y: Array) -> Any:
    return np.where(condition, x, y)
