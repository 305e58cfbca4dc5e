"""Small steps that many rules take. Each leaves no node behind where its answer is known."""

from collections.abc import Iterable, Sequence
from itertools import permutations
from typing import Any

import numpy as np

from tf_translate.dialect.ir.constants import TensorAttr
from tf_translate.dialect.ir.dtypes import INT64, STRING
from tf_translate.translate.onnx.builder import (
    Operand,
    Value,
    constant,
    destination,
    int64,
    node,
    nodes,
)

LAST = 2**63 - 1
"""As the end of a Slice: to the end of the axis."""


def equal(x: Value, y: Operand) -> Value:
    if x.dtype is STRING and destination().opset < 19:  # Equal takes no strings yet.
        for varying, fixed in permutations([x, y if isinstance(y, Value) else constant(y)]):
            if fixed.constant is not None and fixed.rank == 0:
                return positions_among(varying, fixed.constant.stored_values()) >= 0
    return node("Equal", x, y)


def positions_among(x: Value, keys: Sequence[Any]) -> Value:
    """For each string or integer, its index in `keys`, or -1."""
    if not keys:
        return expand(constant(-1), shape_of(x))
    is_string = x.dtype is STRING
    attrs = {
        "keys_strings" if is_string else "keys_int64s": keys,
        "values_int64s": range(len(keys)),
    }
    x = x if is_string else int64(x)
    return nodes("LabelEncoder", x, count=1, result_dtype=INT64, **attrs)[0]


def where(condition: Value, x: Operand, y: Operand) -> Value:
    return node("Where", condition, x, y)


def _rearranged(x: Value, array: np.ndarray) -> Value:
    return constant(TensorAttr.from_numpy(array, x.dtype), source=x.tensor.source)


def reshape(x: Value, shape: Value | Sequence[int]) -> Value:
    if isinstance(shape, Value) and shape.constant is not None:
        shape = shape.integers("shape")
    # ONNX takes a size of 0 to mean "as the input has it", unless it is told otherwise.
    if isinstance(shape, Value):
        return node("Reshape", x, int64(shape), allowzero=1)
    if x.constant is not None:
        return _rearranged(x, x.constant.numpy().reshape(shape))
    return node("Reshape", x, list(shape), allowzero=1 if 0 in shape else None)


def transpose(x: Value, order: Sequence[int]) -> Value:
    if list(order) == sorted(order):
        return x
    if x.constant is not None:
        return _rearranged(x, x.constant.numpy().transpose(order))
    result = node("Transpose", x, perm=list(order))
    return result if x.spec.shape is None else result.with_shape([x.shape[a] for a in order])


def move_axis(x: Value, source: int, target: int) -> Value:
    order = [axis for axis in range(x.rank) if axis != x.axis(source)]
    order.insert(x.axis(target), x.axis(source))
    return transpose(x, order)


def unsqueeze(x: Value, *axes: int) -> Value:
    if x.constant is not None:
        return _rearranged(x, np.expand_dims(x.constant.numpy(), axes))
    return node("Unsqueeze", x, list(axes)) if axes else x


def squeeze(x: Value, *axes: int) -> Value:
    return node("Squeeze", x, list(axes)) if axes else x


def concat(parts: Sequence[Value], axis: int = 0) -> Value:
    arrays = [part.constant.numpy() for part in parts if part.constant is not None]
    if len(arrays) == len(parts):
        return constant(np.concatenate(arrays, axis), parts[0].dtype)
    return parts[0] if len(parts) == 1 else node("Concat", *parts, axis=axis)


def take(x: Value, start: Operand, stop: Operand, axis: int = 0) -> Value:
    """`x[start:stop]` along one axis. A bound is a number, or a scalar Value."""
    if x.constant is not None and isinstance(start, int) and isinstance(stop, int):
        index = (slice(None),) * x.axis(axis) + (slice(start, stop),)
        return _rearranged(x, x.constant.numpy()[index])
    return node("Slice", x, vector(start), vector(stop), [axis])


def flip(x: Value, *axes: int) -> Value:
    count = len(axes)
    return node("Slice", x, [-1] * count, [-LAST] * count, list(axes), [-1] * count) if axes else x


def vector(*parts: Operand) -> Value:
    """An int64 vector of numbers, lists of them, and scalar or vector Values."""
    pieces = []
    for part in parts:
        if not isinstance(part, Value):
            pieces.append(constant(np.array(part, np.int64).reshape(-1)))
        elif part.spec.shape is not None and part.rank == 1:
            pieces.append(int64(part))
        else:
            pieces.append(reshape(int64(part), [-1]))
    return concat(pieces) if pieces else constant([])


def shape_of(x: Value, start: int = 0, stop: int | None = None) -> Value:
    """`x.shape[start:stop]` as an int64 vector."""
    sizes = None if x.spec.shape is None else x.shape[start:stop]
    if sizes is not None and None not in sizes:
        return constant(list(sizes))
    result = node("Shape", x, start=start or None, end=stop)
    return result.with_shape([None if sizes is None else len(sizes)])


def size_of(x: Value, axis: int) -> Value:
    """An int64 scalar."""
    if x.spec.shape is not None and x.shape[axis] is not None:
        return constant(x.shape[axis])
    return node("Gather", node("Shape", x), axis).with_shape([])


def arange(count: Value) -> Value:
    """The int64 vector from 0 up to a scalar."""
    return node("Range", constant(0), int64(count), 1)


def expand(x: Value, shape: Value) -> Value:
    return node("Expand", x, int64(shape))


def reduce(op_type: str, x: Value, axes: Iterable[int], *, keep: bool = False) -> Value:
    # The runtime misreads a negative axis of an empty tensor.
    listed = [axis if x.spec.shape is None else x.axis(axis) for axis in axes]
    return node(op_type, x, listed, keepdims=int(keep)) if listed else x


def largest(x: Value) -> Value:
    """The greatest of a vector of counts, or 0 if it is empty."""
    return node("ReduceMax", vector(0, x), keepdims=0)


def counts_of(ids: Value, size: Value) -> Value:
    """How often a vector holds each number from 0 up to `size`."""
    zeros, ones = expand(constant(0), vector(size)), expand(constant(1), shape_of(ids))
    return node("ScatterElements", zeros, ids, ones, reduction="add")
