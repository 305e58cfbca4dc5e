"""Ops that take or replace part of a tensor. Its size must be known, but its place need not be."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from tf_translate.dialect.decompositions.strided_slices import strided_index
from tf_translate.dialect.ir.dtypes import BOOL, INT32
from tf_translate.dialect.ir.rules import Declined, decline_unless
from tf_translate.dialect.ir.tensors import TensorSpec
from tf_translate.dialect.ir.tf import TFOp
from tf_translate.dialect.stablehlo.arrays import (
    Index,
    convert,
    elements,
    pad,
    reshape,
    resized,
    reverse,
    take,
    where,
    window,
    with_window,
)
from tf_translate.dialect.stablehlo.builder import Value, broadcast_to, constant
from tf_translate.dialect.stablehlo.op_table import Sizes
from tf_translate.dialect.stablehlo.registry import DEPENDS_ON_DATA, stablehlo_rule


@stablehlo_rule("Slice")
def slice_(x: Value, begin: Value, *, result_shape: Sizes) -> Value:
    return window(x, elements(begin), result_shape)


class _Selection(NamedTuple):
    """The elements of a strided slice, with an entry for each axis of the operand."""

    starts: list[Index]
    """The lowest index, whichever way the slice goes."""
    counts: list[int]
    steps: list[int]
    backwards: list[int]
    """Only the axes along which it goes backwards."""
    shape: list[int]
    """That of the result."""

    @property
    def extents(self) -> list[int]:
        return [n and (n - 1) * step + 1 for n, step in zip(self.counts, self.steps, strict=True)]


def _bound(index: Index) -> int:
    if isinstance(index, Value):
        raise Declined(DEPENDS_ON_DATA)
    return index


def _position(index: Index, size: int) -> Index:
    if isinstance(index, int):
        return index + size if index < 0 else index
    index = convert(index, INT32) if index.dtype.bits < 32 else index
    return where(index < 0, index + size, index)


def _selection(op: TFOp, x: Value, *vectors: Value) -> _Selection:
    begin, end, strides = map(elements, vectors)
    cuts, new_axes = strided_index(op, len(begin), x.rank)
    chosen = _Selection([0] * x.rank, list(x.shape), [1] * x.rank, [], [])
    for axis, entry, from_edge, to_edge, shrinks in cuts:
        if shrinks:
            chosen.starts[axis], chosen.counts[axis] = _position(begin[entry], x.shape[axis]), 1
            continue
        start = None if from_edge else _bound(begin[entry])
        stop = None if to_edge else _bound(end[entry])
        taken = range(x.shape[axis])[start : stop : _bound(strides[entry])]
        chosen.starts[axis] = min(taken[0], taken[-1]) if taken else 0
        chosen.counts[axis] = len(taken)
        if len(taken) > 1:
            chosen.steps[axis] = abs(taken.step)
            chosen.backwards.extend([axis] * (taken.step < 0))
    dropped = {cut.axis for cut in cuts if cut.shrinks}
    chosen.shape.extend(count for axis, count in enumerate(chosen.counts) if axis not in dropped)
    for axis in new_axes:
        chosen.shape.insert(axis, 1)
    return chosen


@stablehlo_rule("StridedSlice")
def strided_slice(x: Value, begin: Value, end: Value, strides: Value, *, op: TFOp) -> Value:
    chosen = _selection(op, x, begin, end, strides)
    taken = window(x, chosen.starts, chosen.extents, chosen.steps)
    return reshape(reverse(taken, chosen.backwards), chosen.shape)


@stablehlo_rule("TensorStridedSliceUpdate")
def strided_update(
    x: Value, begin: Value, end: Value, strides: Value, value: Value, *, op: TFOp
) -> Value:
    chosen = _selection(op, x, begin, end, strides)
    decline_unless(value.rank <= len(chosen.shape), "its value has more axes than the slice")
    update = reverse(reshape(broadcast_to(value, chosen.shape), chosen.counts), chosen.backwards)
    if any(gaps := [step - 1 for step in chosen.steps]):
        edges = [0] * x.rank
        is_new = pad(constant(True, BOOL, chosen.counts), False, edges, edges, gaps)
        old = window(x, chosen.starts, chosen.extents)
        update = where(is_new, pad(update, 0, edges, edges, gaps), old)
    return with_window(x, chosen.starts, update)


@stablehlo_rule("Unpack")
def unpack(x: Value, *, num: int, axis: int) -> list[Value]:
    return [reshape(take(x, axis, index, 1), resized(x.shape, axis)) for index in range(num)]


def _split(x: Value, split_dim: Value, specs: Sequence[TensorSpec]) -> list[Value]:
    axis = x.axis(split_dim.integer("split_dim"))
    decline_unless(all(spec.is_static for spec in specs), DEPENDS_ON_DATA)
    sizes = [(spec.shape or ())[axis] or 0 for spec in specs]
    starts = accumulate(sizes, initial=0)
    return [take(x, axis, start, size) for start, size in zip(starts, sizes, strict=False)]


@stablehlo_rule("Split")
def split(split_dim: Value, x: Value, *, result_specs: Sequence[TensorSpec]) -> list[Value]:
    return _split(x, split_dim, result_specs)


@stablehlo_rule("SplitV")
def split_sizes(
    x: Value, size_splits: Value, split_dim: Value, *, result_specs: Sequence[TensorSpec]
) -> list[Value]:
    return _split(x, split_dim, result_specs)
