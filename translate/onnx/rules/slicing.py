"""Ops that take part of a tensor."""

from collections.abc import Sequence

from tf_translate.dialect.decompositions.strided_slices import AxisSlice, strided_index
from tf_translate.dialect.ir.rules import Declined
from tf_translate.dialect.ir.tf import TFOp
from tf_translate.translate.onnx.arrays import (
    LAST,
    arange,
    expand,
    reshape,
    shape_of,
    size_of,
    squeeze,
    unsqueeze,
    vector,
    where,
)
from tf_translate.translate.onnx.builder import Operand, Value, int64, node, nodes
from tf_translate.translate.onnx.registry import onnx_rule


@onnx_rule("Slice")
def slice_(x: Value, begin: Value, size: Value) -> Value:
    if x.spec.shape == ():
        return x
    if begin.constant is None or size.constant is None:
        start, count = int64(begin), int64(size)
        return node("Slice", x, start, where(count < 0, LAST, start + count))
    pairs = zip(begin.integers("begin"), size.integers("size"), strict=True)
    stops = [LAST if count < 0 else start + count for start, count in pairs]
    return node("Slice", x, int64(begin), stops)


def _element(values: Value, index: int) -> Operand:
    if values.constant is not None:
        return values.integers("index")[index]
    return node("Gather", int64(values), index)


def _bounds(
    x: Value, cut: AxisSlice, start: Operand, stop: Operand, step: Operand
) -> list[Operand]:
    def edge(forwards: int, backwards: int) -> Operand:
        if isinstance(step, Value):
            return where(step > 0, vector(forwards), backwards)
        return forwards if step > 0 else backwards

    stop = edge(LAST, -LAST) if cut.to_edge else stop
    if cut.from_edge:
        return [edge(0, -1), stop, step]
    if isinstance(step, Value) or (step < 0 and (isinstance(start, Value) or start < -1)):
        # Going backwards from before the first element gives nothing, but ONNX would take that one.
        is_before = (vector(start) + size_of(x, cut.axis) < 0) & (vector(step) < 0)
        stop = where(is_before, 0, vector(stop))
    return [start, stop, step]


@onnx_rule("StridedSlice")
def strided_slice(x: Value, begin: Value, end: Value, strides: Value, *, op: TFOp) -> Value:
    count = next((v.shape[0] for v in (begin, end, strides) if v.shape[0] is not None), None)
    if count is None:
        raise Declined("the number of its indices is unknown")
    # Without an ellipsis, the axes after the last index need not be known.
    rank = count if x.spec.shape is None and not op.attr("ellipsis_mask") else x.rank
    cuts, new_axes = strided_index(op, count, rank)
    ranges = {}
    for cut in cuts:
        step = _element(strides, cut.entry)
        if not (cut.shrinks or (cut.from_edge and cut.to_edge and step == 1)):
            start, stop = _element(begin, cut.entry), _element(end, cut.entry)
            ranges[cut.axis] = _bounds(x, cut, start, stop, step)
    if ranges:
        starts, stops, steps = (vector(*each) for each in zip(*ranges.values(), strict=True))
        x = node("Slice", x, starts, stops, list(ranges), steps)
    for cut in reversed(cuts):
        if cut.shrinks:
            x = node("Gather", x, _element(begin, cut.entry), axis=cut.axis)
    return unsqueeze(x, *new_axes)


@onnx_rule("TensorStridedSliceUpdate")
def strided_update(
    x: Value, begin: Value, end: Value, strides: Value, value: Value, *, op: TFOp
) -> Value:
    positions = reshape(arange(node("Size", x)), shape_of(x)).with_shape(x.shape)
    chosen = strided_slice(positions, begin, end, strides, op=op)
    updates = expand(value, shape_of(chosen))
    flat = node("ScatterElements", reshape(x, [-1]), reshape(chosen, [-1]), reshape(updates, [-1]))
    return reshape(flat, shape_of(x))


@onnx_rule("Unpack")
def unpack(x: Value, *, num: int, axis: int) -> list[Value]:
    parts = nodes("Split", x, count=num, axis=axis, num_outputs=num) if num > 1 else [x] * num
    return [squeeze(part, axis) for part in parts]


@onnx_rule("Split")
def split(split_dim: Value, x: Value, *, num_split: int) -> list[Value]:
    axis = split_dim.integer("split_dim")
    if x.spec.shape is not None and x.shape[axis]:
        return nodes("Split", x, count=num_split, axis=axis, num_outputs=num_split)
    sizes = expand(size_of(x, axis) / num_split, vector(num_split))  # They may be zero.
    return nodes("Split", x, sizes, count=num_split, axis=axis)


@onnx_rule("SplitV")
def split_sizes(x: Value, size_splits: Value, split_dim: Value, *, num_split: int) -> list[Value]:
    axis, sizes = split_dim.integer("split_dim"), int64(size_splits)
    listed: Sequence[int] = [-1] if sizes.constant is None else sizes.integers("size_splits")
    if -1 in listed:
        sizes = where(sizes < 0, size_of(x, axis) - node("ReduceSum", sizes) - 1, sizes)
    return nodes("Split", x, sizes, count=num_split, axis=axis)
