"""Ops that tell shapes, make tensors, and rearrange, repeat and join elements."""

import operator
from collections.abc import Sequence
from dataclasses import replace

from tf_translate.dialect.ir.dtypes import BOOL, INT32, DType
from tf_translate.dialect.ir.rules import decline_unless
from tf_translate.dialect.ir.tensors import TensorSpec
from tf_translate.dialect.shapes.algebra import MAX_VALUES
from tf_translate.dialect.stablehlo import arrays
from tf_translate.dialect.stablehlo.arrays import concatenate, reshape, resized, take, where
from tf_translate.dialect.stablehlo.builder import Value, broadcast_to, constant, storage_dtype
from tf_translate.dialect.stablehlo.op_table import Sizes
from tf_translate.dialect.stablehlo.registry import stablehlo_rule


@stablehlo_rule("Snapshot", "GuaranteeConst", "DeepCopy", "EnsureShape", "_EagerConst")
@stablehlo_rule("DebugGradientIdentity", "PlaceholderWithDefault")
def identity(x: Value) -> Value:
    return x


@stablehlo_rule("_ListToArray", "_ArrayToList")
def identities(inputs: Sequence[Value]) -> list[Value]:
    return list(inputs)


@stablehlo_rule("NoOp")
def no_op() -> None:
    pass


@stablehlo_rule("Shape")
def shape(x: Value, *, out_type: DType) -> Value:
    return constant(x.shape, out_type)


@stablehlo_rule("ShapeN")
def shapes(inputs: Sequence[Value], *, out_type: DType) -> list[Value]:
    return [constant(x.shape, out_type) for x in inputs]


@stablehlo_rule("Size")
def size(x: Value, *, out_type: DType) -> Value:
    return constant(x.size, out_type)


@stablehlo_rule("Rank")
def rank(x: Value) -> Value:
    return constant(x.rank, INT32)


@stablehlo_rule("ToBool")
def to_bool(x: Value) -> Value:
    """A scalar is true unless it is zero; any other tensor, unless it is empty."""
    if x.rank or x.constant is not None:
        return constant(bool(x.size if x.rank else x.array("input").item()), BOOL)
    return x if x.dtype is BOOL else x.differs_from(0)


@stablehlo_rule("Fill")
def fill(dims: Value, value: Value, *, result_shape: Sizes) -> Value:
    return broadcast_to(value, result_shape)


@stablehlo_rule("Empty")
def empty(*, dtype: DType, result_shape: Sizes) -> Value:
    return constant(0, storage_dtype(dtype), result_shape)


@stablehlo_rule("FakeParam")
def fake_param(*, result_specs: Sequence[TensorSpec]) -> Value:
    """What one branch gives in the place of a value that only the other computes."""
    dtype, sizes, _ = result_specs[0]
    decline_unless(dtype.bits, f"StableHLO has no tensors of {dtype}")
    return constant(0, storage_dtype(dtype), [size or 0 for size in sizes or ()])


@stablehlo_rule("Range")
def range_(start: Value, limit: Value, delta: Value, *, result_shape: Sizes) -> Value:
    return start + arrays.iota(result_shape, 0, start.dtype) * delta


@stablehlo_rule("Reshape", "ExpandDims", "Squeeze")
def reshaped(x: Value, *, result_shape: Sizes) -> Value:
    return reshape(x, result_shape)


@stablehlo_rule("BroadcastTo")
def broadcast(x: Value, *, result_shape: Sizes) -> Value:
    return broadcast_to(x, result_shape)


@stablehlo_rule("Transpose")
def transpose(x: Value, perm: Value) -> Value:
    return arrays.transpose(x, [x.axis(axis) for axis in perm.integers("perm")])


@stablehlo_rule("ReverseV2")
def reverse(x: Value, axis: Value) -> Value:
    if axis.constant is not None:
        return arrays.reverse(x, [x.axis(each) for each in axis.integers("axis")])
    for each in range(x.rank):
        is_named = axis.equals(each) | axis.equals(each - x.rank)
        x = where(arrays.reduce(is_named, [0], operator.or_, False), arrays.reverse(x, [each]), x)
    return x


@stablehlo_rule("Tile")
def tile(x: Value, multiples: Value, *, result_shape: Sizes) -> Value:
    spaced: list[int] = []
    axes = []
    for count, length in zip(multiples.integers("multiples"), x.shape, strict=True):
        spaced += [length] if count == 1 else [count, length]
        axes.append(len(spaced) - 1)
    return reshape(broadcast_to(x, spaced, axes), result_shape)


def _with_items(vector: Value, parts: Sequence[Value]) -> Value:
    """Remember the elements of a vector of indices, so that the constant ones stay known."""
    if vector.rank != 1 or not vector.dtype.is_integer or vector.size > MAX_VALUES:
        return vector
    found = (item for part in parts for item in arrays.elements(part))
    items = [item if isinstance(item, Value) else constant(item, vector.dtype) for item in found]
    return replace(vector, items=items)


@stablehlo_rule("ConcatV2")
def concat(parts: Sequence[Value], axis: Value) -> Value:
    return _with_items(concatenate(parts, parts[0].axis(axis.integer("axis"))), parts)


@stablehlo_rule("Pack")
def pack(parts: Sequence[Value], *, axis: int, result_shape: Sizes) -> Value:
    rows = [reshape(part, resized(result_shape, axis, 1)) for part in parts]
    return _with_items(concatenate(rows, axis % len(result_shape)), parts)


@stablehlo_rule("Pad", "PadV2")
def pad(x: Value, paddings: Value, filler: Value | None = None) -> Value:
    margins = paddings.integers("paddings")
    return arrays.pad(x, filler or 0, margins[::2], margins[1::2])


@stablehlo_rule("MirrorPad")
def mirror_pad(x: Value, paddings: Value, *, mode: str) -> Value:
    edge = 1 if mode == "REFLECT" else 0  # REFLECT does not repeat the edge.
    for axis, (before, after) in enumerate(paddings.array("paddings").tolist()):
        if before or after:
            ends = take(x, axis, edge, before), take(x, axis, x.shape[axis] - edge - after, after)
            head, tail = (arrays.reverse(end, [axis]) for end in ends)
            x = concatenate([head, x, tail], axis)
    return x
