"""Ops that join, slice, gather and describe tensors."""

from collections.abc import Sequence
from typing import Any

from tf_translate.dialect.ir.tensors import TensorSpec
from tf_translate.dialect.shapes.algebra import (
    Shape,
    Tensor,
    axis_index,
    broadcast,
    concat,
    divide,
    merge,
    merge_dims,
    product,
    require,
    show,
    sub_shape,
    unknown,
    with_min_rank,
    with_rank,
)
from tf_translate.dialect.shapes.mlir_checks import check
from tf_translate.dialect.shapes.registry import Results
from tf_translate.dialect.shapes.rules.elementwise import bitcast

_MASK_BITS = 32


@check("ConcatV2")
def concat_v2(values: Sequence[Tensor]) -> None:
    shapes = [value.shape for value in values if value.shape is not None]
    require(len(set(map(len, shapes))) <= 1, "the values must have one rank")
    differing = [sizes for sizes in zip(*shapes, strict=True) if len(set(sizes) - {None}) > 1]
    require(len(differing) <= 1, "the shapes of the values can differ in one axis only")


@check("Concat")
def concat_v1(concat_dim: Tensor, values: Sequence[Tensor]) -> None:
    concat_v2(values)


@check("ConcatOffset")
def concat_offset(concat_dim: Tensor, shapes: Sequence[Tensor]) -> Results:
    require(len(shapes) >= 2, "needs at least 2 shapes")
    merge(*(shape.shape for shape in shapes))
    return [shape.shape for shape in shapes]


@check("DynamicStitch")
def dynamic_stitch(indices: Sequence[Tensor], data: Sequence[Tensor]) -> Shape:
    item_shapes = []
    for index, piece in zip(indices, data, strict=True):
        require(min(index.constant or [0]) >= 0, "an index cannot be negative")
        if index.rank is not None:
            merge(index.shape, sub_shape(piece.shape, 0, index.rank))
            item_shapes.append(sub_shape(piece.shape, index.rank))
    item = merge(*item_shapes)
    positions: list[Any] = [position for index in indices for position in index.values or [None]]
    if item is None or None in item or None in positions:
        return None
    return max(positions) + 1, *item


@check("Squeeze")
def squeeze(x: Tensor, *, squeeze_dims: Sequence[int]) -> None:
    for axis in squeeze_dims:
        x.dim(axis)


@check("Cumprod", "Cumsum", "CumulativeLogsumexp")
def scan(x: Tensor, axis: Tensor) -> Shape:
    if axis.scalar is not None:
        x.dim(axis.scalar)
    return x.shape


@check("MatrixBandPart")
def matrix_band_part(x: Tensor) -> Shape:
    return x.shape


@check("All", "Any")
def reduction(x: Tensor, axes: Tensor) -> None:
    for axis in axes.constant or ():
        x.dim(axis)


@check("GatherV2")
def gather(params: Tensor, indices: Tensor, axis: Tensor, *, batch_dims: int) -> None:
    if indices.rank is not None:
        require(abs(batch_dims) <= indices.rank, f"batch_dims {batch_dims} is out of range")
        batch_dims += indices.rank if batch_dims < 0 else 0
    position = axis.scalar
    if position is not None and params.rank is not None:
        position = axis_index(position, params.rank)
    if position is not None and position >= 0:
        require(position >= batch_dims, f"axis {position} is one of {batch_dims} batch axes")


@check("TensorScatterUpdate")
def tensor_scatter_update(tensor: Tensor, indices: Tensor) -> None:
    with_min_rank(tensor.shape, indices.dim(-1) or 0)


@check("OneHot")
def one_hot(*, axis: int) -> None:
    require(axis >= -1, f"axis {axis} is less than -1")


@check("Select")
def select(condition: Tensor, t: Tensor, e: Tensor) -> None:
    shape = merge(t.shape, e.shape)
    if shape is not None and condition.rank not in (None, 0, len(shape)):
        require(condition.rank == 1 and shape, "the condition must be a scalar, a vector or like t")
        merge_dims(condition.dim(0), shape[0])


@check("Slice")
def slice_(x: Tensor, begin: Tensor, size: Tensor) -> Shape:
    if begin.size is None or size.size is None:
        return None
    merge_dims(begin.size, size.size, x.rank)
    lengths = []
    for axis, (start, length) in enumerate(
        zip(begin.elements or (), size.elements or (), strict=True)
    ):
        whole = x.dim(axis)
        if length == -1:
            length = None if whole is None or start is None else whole - start
        fits = whole is None or (start or 0) + (length or 0) <= whole
        require(fits and (start or 0) >= 0, f"the slice leaves axis {axis} of {show(x.shape)}")
        lengths.append(None if start is None or length is None or length < 0 else length)
    return tuple(lengths) if x.rank == len(lengths) else None


@check("StridedSlice", "StridedSliceGrad")
def strided_slice(x: Tensor, *bounds: Tensor, ellipsis_mask: int) -> None:
    vectors = [with_rank(bound.shape, 1) for bound in bounds[:3] if bound.size is not None]
    count = merge_dims(*(length for (length,) in vectors))
    require((count or 0) < _MASK_BITS, f"begin, end and strides need under {_MASK_BITS} elements")
    require(0 not in (bounds[2].values or ()), "a stride cannot be 0")
    require(ellipsis_mask.bit_count() <= 1, "there can be only one ellipsis")


@check("SplitV")
def split_v(x: Tensor, sizes: Tensor, axis: Tensor, *, result_count: int) -> None:
    whole = None if axis.scalar is None else x.dim(axis.scalar)
    if whole is None:
        return
    merge(sizes.shape, (result_count,))
    if (lengths := sizes.values) is not None:
        total, open_count = sum(n for n in lengths if n != -1), lengths.count(-1)
        fits = total == whole if open_count == 0 else open_count == 1 and total <= whole
        require(fits, f"cannot split size {whole} into {list(lengths)}")


@check("Tile")
def tile(x: Tensor, multiples: Tensor, *, result_specs: Sequence[TensorSpec]) -> Shape:
    merge_dims(x.rank, multiples.size)
    if x.shape is None or multiples.values is None or result_specs[0].shape is None:
        return unknown(x.rank)
    require(min(multiples.values, default=0) >= 0, "a multiple cannot be negative")
    pairs = zip(x.shape, multiples.values, strict=True)
    return tuple(None if size is None else size * multiple for size, multiple in pairs)


@check("Transpose")
def transpose(x: Tensor, perm: Tensor, *, result_specs: Sequence[TensorSpec]) -> Shape:
    if x.shape is None or result_specs[0].shape is None:
        return None
    merge_dims(x.rank, perm.size)
    return unknown(x.rank) if perm.values is None else tuple(map(x.dim, perm.values))


@check("Reshape")
def reshape(x: Tensor, shape: Tensor, *, result_specs: Sequence[TensorSpec]) -> Shape:
    result = result_specs[0]
    is_static = x.shape is not None and None not in x.shape
    if is_static and result.is_static:
        is_same = x.size == product(result.shape or ())
        require(is_same, f"cannot reshape {show(x.shape)} to {show(result.shape)}")
    sizes = shape.values
    if sizes is None or shape.rank != 1:
        return unknown(shape.size) if shape.rank == 1 else None
    require(sizes.count(-1) <= 1 and min(sizes, default=0) >= -1, f"{list(sizes)} is not a shape")
    rest = None
    if is_static and -1 in sizes and 0 not in sizes:
        rest = divide(x.size, product(size for size in sizes if size != -1))
    return tuple(rest if size == -1 else size for size in sizes)


@check("Bitcast")
def static_bitcast(x: Tensor, *, result_specs: Sequence[TensorSpec]) -> Shape:
    is_static = x.size is not None and result_specs[0].is_static
    return bitcast(x, T=x.dtype, type=result_specs[0].dtype) if is_static else None


@check("Shape")
def shape(x: Tensor) -> Shape:
    return (x.rank or None,)


@check("ShapeN")
def shape_n(values: Sequence[Tensor]) -> Results:
    return list(map(shape, values))


@check("BroadcastGradientArgs")
def broadcast_gradient_args(s0: Tensor, s1: Tensor) -> Results:
    """Each result lists the axes along which its shape is broadcast."""
    if s0.values is None or s1.values is None or s0.constant is None or s1.constant is None:
        return []
    rank = len(broadcast(s0.constant, s1.constant) or ())
    if s0.constant == s1.constant:
        return [(0,), (0,)]
    return [(rank - len(sizes) + sizes.count(1),) for sizes in (s0.constant, s1.constant)]


@check("DataFormatVecPermute")
def data_format_vec_permute(x: Tensor) -> None:
    require(
        x.dim(0) in (None, 2, 3, 4, 5), f"{show(x.shape)} has no size for each axis of a format"
    )
    merge(x.shape, concat(sub_shape(x.shape, 0, 1), [2] if x.rank == 2 else []))
