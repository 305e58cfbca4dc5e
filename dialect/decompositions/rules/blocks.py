"""Ops that move blocks of space into the batch or the channels, and back."""

from collections.abc import Sequence

from tf_translate.dialect.decompositions.registry import decomposition
from tf_translate.dialect.decompositions.shaping import crop, pad, reshape, transpose, untranspose
from tf_translate.dialect.decompositions.sizes import (
    Size,
    product,
    require_at_most,
    sizes_in,
    sizes_of,
)
from tf_translate.dialect.decompositions.values import Value, rank_of
from tf_translate.dialect.ir.rules import decline_unless
from tf_translate.dialect.shapes.algebra import require


def _pairs(amounts: Value, count: int) -> list[tuple[Size, Size]]:
    flat = sizes_in(amounts)
    require(len(flat) == 2 * count, f"there must be two amounts for each of {count} axes")
    for amount in flat:
        require_at_most(0, amount, "a padding or a crop is negative")
    return list(zip(flat[::2], flat[1::2], strict=True))


def _block_order(count: int, rank: int) -> list[int]:
    """From [batch, size, block, size, block, ...] to [*blocks, batch, *sizes, ...]."""
    end = 1 + 2 * count
    return [*range(2, end, 2), 0, *range(1, end, 2), *range(end, rank + count)]


def _space_to_batch(x: Value, blocks: Sequence[Size], paddings: Value) -> Value:
    x = pad(x, dict(enumerate(_pairs(paddings, len(blocks)), 1)))
    batch, *sizes = sizes_of(x)
    counts = [size // block for size, block in zip(sizes, blocks, strict=False)]
    rest = sizes[len(blocks) :]
    split = [size for pair in zip(counts, blocks, strict=True) for size in pair]
    moved = transpose(reshape(x, [batch, *split, *rest]), _block_order(len(blocks), rank_of(x)))
    return reshape(moved, [batch * product(blocks), *counts, *rest])


def _batch_to_space(x: Value, blocks: Sequence[Size], crops: Value) -> Value:
    batch, *sizes = sizes_of(x)
    batch //= product(blocks)
    moved = untranspose(reshape(x, [*blocks, batch, *sizes]), _block_order(len(blocks), rank_of(x)))
    starts: list[Size] = [0] * rank_of(x)
    whole = [batch, *sizes]
    kept = list(whole)
    for axis, (before, after) in enumerate(_pairs(crops, len(blocks)), 1):
        whole[axis] *= blocks[axis - 1]
        starts[axis], kept[axis] = before, whole[axis] - before - after
    return crop(reshape(moved, whole), starts, kept)


@decomposition("SpaceToBatchND")
def space_to_batch_nd(x: Value, block_shape: Value, paddings: Value) -> Value:
    return _space_to_batch(x, sizes_in(block_shape), paddings)


@decomposition("SpaceToBatch")
def space_to_batch(x: Value, paddings: Value, *, block_size: int) -> Value:
    return _space_to_batch(x, [block_size] * 2, paddings)


@decomposition("BatchToSpaceND")
def batch_to_space_nd(x: Value, block_shape: Value, crops: Value) -> Value:
    return _batch_to_space(x, sizes_in(block_shape), crops)


@decomposition("BatchToSpace")
def batch_to_space(x: Value, crops: Value, *, block_size: int) -> Value:
    return _batch_to_space(x, [block_size] * 2, crops)


# Axes are n, c, the block's row h and column w, and the row y and column x within a block.
_SPATIAL = {"NHWC": ("n", "hy", "wx", "c"), "NCHW": ("n", "c", "hy", "wx")}
_DEEP = {"NHWC": ("n", "h", "w", "yxc"), "NCHW": ("n", "yxc", "h", "w")}


def _regrouped(x: Value, source: Sequence[str], target: Sequence[str], block: int) -> Value:
    """Split each axis into the parts that `source` names, and merge them as `target` does."""
    sizes: dict[str, Size] = {"y": block, "x": block}
    for parts, size in zip(source, sizes_of(x), strict=True):
        sizes[parts.strip("yx")] = size // block ** (len(parts) - 1)
    before, after = "".join(source), "".join(target)
    moved = transpose(reshape(x, [sizes[part] for part in before]), list(map(before.index, after)))
    return reshape(moved, [product(sizes[part] for part in parts) for parts in target])


@decomposition("SpaceToDepth")
def space_to_depth(x: Value, *, block_size: int, data_format: str) -> Value:
    decline_unless(data_format in _DEEP, "its channels are split in two axes")
    return _regrouped(x, _SPATIAL[data_format], _DEEP[data_format], block_size)


@decomposition("DepthToSpace")
def depth_to_space(x: Value, *, block_size: int, data_format: str) -> Value:
    decline_unless(data_format in _DEEP, "its channels are split in two axes")
    return _regrouped(x, _DEEP[data_format], _SPATIAL[data_format], block_size)
