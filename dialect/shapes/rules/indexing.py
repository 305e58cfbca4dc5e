"""Ops that pick elements by position or by value."""

from collections.abc import Iterator, Sequence
from typing import Any

from tf_translate.dialect.shapes.algebra import (
    Dim,
    Shape,
    Tensor,
    axis_index,
    concat,
    merge,
    merge_dims,
    require,
    show,
    unknown,
    with_dim,
    with_min_rank,
    with_rank,
)
from tf_translate.dialect.shapes.registry import Results, shape_rule
from tf_translate.dialect.shapes.values import static, strides, take, take_along, vector


@shape_rule("Slice")
def slice_(x: Tensor, begin: Tensor, size: Tensor) -> Tensor:
    rank = merge_dims(x.rank, begin.size, size.size)
    blanks = None if rank is None else unknown(rank)
    if blanks is None:
        return Tensor()
    shape, picks = [], []
    axes = zip(x.shape or blanks, begin.values or blanks, size.values or blanks, strict=True)
    for whole, start, length in axes:
        if length == -1:
            length = None if whole is None or start is None else whole - start
        fits = whole is None or (start or 0) + (length or 0) <= whole
        require(
            fits and (start or 0) >= 0,
            f"cannot slice {show(size.values)} from {show(x.shape)} at {show(begin.values)}",
        )
        shape.append(length)
        if start is not None and length is not None:
            picks.append(range(start, start + length))
    return Tensor(tuple(shape), take(x, picks) if len(picks) == rank else None)


def is_set(mask: int, entry: int) -> bool:
    return bool(mask >> entry & 1)


def slice_entries(count: int, rank: int, ellipsis: int, new_axes: int) -> Iterator[int | None]:
    """The positions of the slice's entries, with None for each axis that is taken whole."""
    require(ellipsis.bit_count() <= 1, "a slice can have only one ellipsis")
    ellipsis &= (1 << count) - 1
    used = sum(not is_set(ellipsis | new_axes, entry) for entry in range(count))
    require(used <= rank, f"cannot take {used} indices into a tensor of rank {rank}")
    for entry in range(count):
        yield from [None] * (rank - used) if is_set(ellipsis, entry) else [entry]
    if not ellipsis:
        yield from [None] * (rank - used)


@shape_rule("StridedSlice")
def strided_slice(
    x: Tensor,
    begin: Tensor,
    end: Tensor,
    steps: Tensor,
    *,
    begin_mask: int,
    end_mask: int,
    ellipsis_mask: int,
    new_axis_mask: int,
    shrink_axis_mask: int,
) -> Tensor:
    count = merge_dims(begin.size, end.size, steps.size)
    blanks = None if count is None else unknown(count)
    if x.shape is None or blanks is None:
        return Tensor()
    starts, stops, increments = (tensor.values or blanks for tensor in (begin, end, steps))
    sizes = iter(x.shape)
    shape: list[Dim] = []
    picks: list[Sequence[int] | None] = []
    for entry in slice_entries(len(blanks), len(x.shape), ellipsis_mask, new_axis_mask):
        if entry is not None and is_set(new_axis_mask, entry):
            shape.append(1)
            continue
        size = next(sizes)
        if entry is None:
            shape.append(size)
            picks.append(None)
            continue
        start, stop, step = starts[entry], stops[entry], increments[entry]
        require(step != 0, "a stride cannot be 0")
        if is_set(shrink_axis_mask, entry):
            if size is not None and start is not None:
                require(-size <= start < size, f"index {start} is out of range for size {size}")
                if not is_set(begin_mask, entry) or start == 0:
                    picks.append([start % size])
            continue
        from_edge, to_edge = is_set(begin_mask, entry), is_set(end_mask, entry)
        is_known = (from_edge or start is not None) and (to_edge or stop is not None)
        if size is None or step is None or not is_known:
            shape.append(0 if size == 0 else None)
            continue
        positions = range(size)[None if from_edge else start : None if to_edge else stop : step]
        shape.append(len(positions))
        picks.append(positions)
    return Tensor(tuple(shape), take(x, picks) if len(picks) == len(x.shape) else None)


def gathered_shape(params: Shape, indices: Shape, axis: int, batch_dims: int) -> Shape:
    if params is None or indices is None:
        return None
    axis = axis_index(axis, len(params))
    batch_dims += len(indices) if batch_dims < 0 else 0
    require(0 <= batch_dims <= min(axis, len(indices)), f"batch_dims cannot be {batch_dims}")
    batch = merge(params[:batch_dims], indices[:batch_dims])
    return concat(batch, params[batch_dims:axis], indices[batch_dims:], params[axis + 1 :])


@shape_rule("GatherV2")
def gather_v2(params: Tensor, indices: Tensor, axis: Tensor, *, batch_dims: int) -> Tensor:
    if params.rank is None or indices.rank is None:
        return Tensor()
    if axis.scalar is None:
        batch_rank = batch_dims + indices.rank if batch_dims < 0 else batch_dims
        return Tensor(unknown(params.rank + indices.rank - 1 - batch_rank))
    shape = gathered_shape(params.shape, indices.shape, axis.scalar, batch_dims)
    size, positions = params.dim(axis.scalar), indices.constant
    if batch_dims or size is None or not positions or not all(0 <= i < size for i in positions):
        return Tensor(shape)
    return Tensor(shape, take_along(params, axis.scalar % params.rank, positions))


@shape_rule("Gather")
def gather(params: Tensor, indices: Tensor) -> Tensor:
    return gather_v2(params, indices, Tensor((), (0,)), batch_dims=0)


@shape_rule("GatherNd")
def gather_nd(params: Tensor, indices: Tensor) -> Shape:
    depth = indices.dim(-1)
    if params.shape is None or indices.shape is None or depth is None:
        return None
    with_min_rank(params.shape, depth)
    return indices.shape[:-1] + params.shape[depth:]


@shape_rule("Where")
def where(condition: Tensor) -> Tensor:
    sizes, flags = static(condition.shape), condition.constant
    if sizes is None or flags is None:
        return Tensor((0 if flags == () else None, condition.rank))
    hits = [offset for offset, flag in enumerate(flags) if flag]
    axes = list(zip(strides(sizes), sizes, strict=True))
    return Tensor((len(hits), len(sizes)), tuple(h // step % n for h in hits for step, n in axes))


@shape_rule("Unique", "UniqueWithCounts")
def unique(x: Tensor) -> Results:
    shape = with_rank(x.shape, 1)
    if x.constant is None or not x.dtype.is_integer:
        return [(None,), shape, (None,)]
    kept = list(dict.fromkeys(x.constant))
    positions, counts = map(kept.index, x.constant), map(x.constant.count, kept)
    return [vector(kept), vector(list(positions)), vector(list(counts))]


@shape_rule("UniqueV2", "UniqueWithCountsV2")
def unique_v2(x: Tensor, axis: Tensor) -> Results:
    if axis.size == 0:
        return unique(x)
    if axis.scalar is None:
        return [unknown(x.rank), (None,), (None,)]
    return [with_dim(x.shape, axis.scalar, None), (x.dim(axis.scalar),), (None,)]


@shape_rule("ListDiff")
def list_diff(x: Tensor, y: Tensor) -> Results:
    if x.constant is None or y.constant is None or not x.dtype.is_integer:
        return [(None,), (None,)]
    kept: list[Any] = [i for i, value in enumerate(x.constant) if value not in y.constant]
    return [vector([x.constant[i] for i in kept]), vector(kept)]
