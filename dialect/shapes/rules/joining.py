"""Ops that join tensors or take them apart."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Any

from tf_translate.dialect.shapes.algebra import (
    Dim,
    ShapeError,
    Tensor,
    add,
    axis_index,
    concat,
    divide,
    merge,
    merge_dims,
    require,
    show,
    sub_shape,
    unknown,
    with_dim,
    with_rank,
)
from tf_translate.dialect.shapes.registry import Results, shape_rule
from tf_translate.dialect.shapes.values import interleave, take_along, vector


@shape_rule("Pack")
def pack(parts: Sequence[Tensor], *, axis: int) -> Tensor:
    each = merge(*(part.shape for part in parts))
    if each is None:
        return Tensor()
    axis = axis_index(axis, len(each) + 1)
    shape = (*each[:axis], len(parts), *each[axis:])
    shaped = [Tensor(each, part.values) for part in parts]
    return Tensor(shape, interleave(shaped, shape, axis))


@shape_rule("Unpack")
def unpack(x: Tensor, *, axis: int, result_count: int) -> Results:
    if x.shape is None:
        return []
    axis = axis_index(axis, len(x.shape))
    merge_dims(x.shape[axis], result_count)
    each = x.shape[:axis] + x.shape[axis + 1 :]
    return [Tensor(each, take_along(x, axis, [index])) for index in range(result_count)]


@shape_rule("ConcatV2")
def concat_v2(parts: Sequence[Tensor], axis: Tensor) -> Tensor:
    # Old kernels join scalars as if each were a vector of one.
    shapes = [part.shape or (1,) for part in parts if part.shape is not None]
    if not shapes or axis.scalar is None:
        return Tensor(unknown(len(shapes[0])) if shapes else None)
    index = axis_index(axis.scalar, len(shapes[0]))
    common = with_dim(shapes[0], index, None)
    for shape in dict.fromkeys(shapes):
        try:
            common = merge(common, with_dim(with_rank(shape, len(shapes[0])), index, None))
        except ShapeError:
            pair = f"{show(shapes[0])} and {show(shape)}"
            raise ShapeError(f"shapes {pair} can differ only in axis {index}") from None
    total = add(*(shape[index] for shape in shapes)) if len(shapes) == len(parts) else None
    joined = with_dim(common, index, total)
    return Tensor(joined, interleave(parts, joined, index))


@shape_rule("Concat")
def concat_v1(axis: Tensor, parts: Sequence[Tensor]) -> Tensor:
    return concat_v2(parts, axis)


@shape_rule("ConcatOffset")
def concat_offset(axis: Tensor, shapes: Sequence[Tensor]) -> Results:
    common = Tensor(with_rank(merge(*(shape.shape for shape in shapes)), 1))
    if not common.size or common.elements is None or axis.scalar is None:
        return [common] * len(shapes)
    index = axis_index(axis.scalar, common.size)
    sizes = [(shape.values or common.elements)[index] for shape in shapes[:-1]]
    starts = accumulate([0, *sizes], add)
    return [vector([n if i == index else 0 for i in range(common.size)]) for n in starts]


def _pieces(x: Tensor, axis: int, sizes: Sequence[Any]) -> Results:
    if x.values is None or None in sizes:
        return [with_dim(x.shape, axis, size) for size in sizes]
    return [
        Tensor(with_dim(x.shape, axis, size), take_along(x, axis, range(end - size, end)))
        for size, end in zip(sizes, accumulate(sizes), strict=True)
    ]


@shape_rule("Split")
def split(axis: Tensor, x: Tensor, *, result_count: int) -> Results:
    if x.shape is None or axis.scalar is None:
        return [x.shape if result_count == 1 else unknown(x.rank)] * result_count
    index = axis_index(axis.scalar, len(x.shape))
    return _pieces(x, index, [divide(x.shape[index], result_count)] * result_count)


@shape_rule("SplitV")
def split_v(x: Tensor, splits: Tensor, axis: Tensor, *, result_count: int) -> Results:
    if x.shape is None or axis.scalar is None:
        return [x.shape if result_count == 1 else unknown(x.rank)] * result_count
    index = axis_index(axis.scalar, len(x.shape))
    merge_dims(splits.size, result_count)
    sizes: list[Dim] = [None if n == -1 else n for n in splits.values or [None] * result_count]
    whole, known = x.shape[index], sum(filter(None, sizes))
    if whole is not None and sizes.count(None) == 1:
        sizes[sizes.index(None)] = whole - known
    fits = whole is None or (known <= whole and add(*sizes) in (None, whole))
    require(fits, f"cannot split a size of {whole} into {show(splits.values)}")
    return _pieces(x, index, sizes)


@shape_rule("DynamicPartition")
def dynamic_partition(data: Tensor, partitions: Tensor, *, result_count: int) -> Results:
    if partitions.rank is None:
        return []
    row = sub_shape(data.shape, partitions.rank)
    chosen = partitions.constant
    counts = (None if chosen is None else chosen.count(i) for i in range(result_count))
    return [concat((count,), row) for count in counts]


@shape_rule("DynamicStitch", "ParallelDynamicStitch")
def dynamic_stitch(indices: Sequence[Tensor], data: Sequence[Tensor]) -> Tensor:
    pairs = list(zip(indices, data, strict=True))
    row = merge(*(sub_shape(d.shape, i.rank) for i, d in pairs if i.rank is not None))
    if any(index.constant is None for index in indices):
        return Tensor(concat((None,), row))
    count = max((n for index in indices for n in index.constant or ()), default=-1) + 1
    result = Tensor(concat((count,), row))
    if row != () or result.elements is None:
        return result
    placed: dict[int, Any] = {}
    for index, part in pairs:
        positions = index.constant or ()
        placed.update(zip(positions, part.values or [None] * len(positions), strict=False))
    return vector([placed.get(position) for position in range(count)])
