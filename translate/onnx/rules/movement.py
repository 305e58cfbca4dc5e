"""Ops that tell a shape, or make, rearrange, repeat and join elements."""

from collections.abc import Sequence

from tf_translate.dialect.ir.dtypes import INT32, DType
from tf_translate.translate.onnx import arrays
from tf_translate.translate.onnx.arrays import flip, shape_of, take, vector
from tf_translate.translate.onnx.builder import Value, cast, int64, node
from tf_translate.translate.onnx.complex_numbers import is_complex, parts_of
from tf_translate.translate.onnx.registry import onnx_rule


@onnx_rule("EnsureShape", "Snapshot", "GuaranteeConst", "DeepCopy", "PlaceholderWithDefault")
def forward(x: Value) -> Value:
    return x


@onnx_rule("NoOp")
def no_op() -> None:
    pass


def _shape(x: Value) -> Value:
    return shape_of(parts_of(x)[0] if is_complex(x) else x)


@onnx_rule("Shape")
def shape(x: Value, *, out_type: DType) -> Value:
    return cast(_shape(x), out_type)


@onnx_rule("ShapeN")
def shapes(tensors: Sequence[Value], *, out_type: DType) -> list[Value]:
    return [cast(_shape(x), out_type) for x in tensors]


@onnx_rule("Size")
def size(x: Value, *, out_type: DType) -> Value:
    return cast(node("Size", parts_of(x)[0] if is_complex(x) else x), out_type)


@onnx_rule("Rank")
def rank(x: Value) -> Value:
    return cast(node("Size", _shape(x)), INT32)


@onnx_rule("Fill")
def fill(dims: Value, value: Value) -> Value:
    return arrays.expand(arrays.reshape(value, []) if value.spec.shape else value, vector(dims))


@onnx_rule("Range")
def range_(start: Value, limit: Value, delta: Value) -> Value:
    if start.dtype.is_integer:
        return node("Range", start, limit, delta)
    # The runtime adds the step again and again, and its rounding errors would add up.
    steps = arrays.arange(node("Ceil", abs((limit - start) / delta)))
    return start + cast(steps, start.dtype) * delta


@onnx_rule("Reshape")
def reshape(x: Value, shape: Value) -> Value:
    return arrays.reshape(x, vector(shape))


@onnx_rule("ExpandDims")
def expand_dims(x: Value, axis: Value) -> Value:
    return node("Unsqueeze", x, vector(axis))


@onnx_rule("Squeeze")
def squeeze(x: Value, *, squeeze_dims: Sequence[int]) -> Value:
    axes = {axis if x.spec.shape is None else x.axis(axis) for axis in squeeze_dims}
    return node("Squeeze", x, sorted(axes) or None)


@onnx_rule("Transpose")
def transpose(x: Value, perm: Value) -> Value:
    order = perm.integers("perm")
    return arrays.transpose(x, [axis % len(order) for axis in order])


@onnx_rule("BroadcastTo")
def broadcast_to(x: Value, shape: Value) -> Value:
    return arrays.expand(x, shape)


@onnx_rule("Tile")
def tile(x: Value, multiples: Value) -> Value:
    return x if x.spec.shape == () else node("Tile", x, int64(multiples))


@onnx_rule("ReverseV2")
def reverse(x: Value, axis: Value) -> Value:
    return flip(x, *axis.integers("axis"))


@onnx_rule("ConcatV2")
def concat(values: Sequence[Value], axis: Value) -> Value:
    return node("Concat", *values, axis=axis.integer("axis"))


@onnx_rule("Pack")
def pack(values: Sequence[Value], *, axis: int) -> Value:
    return arrays.concat([arrays.unsqueeze(value, axis) for value in values], axis)


def _pads(paddings: Value) -> Value:
    """ONNX lists all the paddings in front, and then all those behind."""
    return arrays.reshape(arrays.transpose(int64(paddings), [1, 0]), [-1])


@onnx_rule("Pad", "PadV2")
def pad(x: Value, paddings: Value, constant_values: Value | None = None) -> Value:
    return x if x.spec.shape == () else node("Pad", x, _pads(paddings), constant_values)


@onnx_rule("MirrorPad")
def mirror_pad(x: Value, paddings: Value, *, mode: str) -> Value:
    if mode == "REFLECT":
        return x if x.spec.shape == () else node("Pad", x, _pads(paddings), mode="reflect")
    flat = vector(paddings)
    for axis in range(x.rank):
        if paddings.constant is None or paddings.array("paddings")[axis].any():
            before, after = (take(flat, at, at + 1) for at in (2 * axis, 2 * axis + 1))
            front = flip(take(x, 0, before, axis), axis)
            back = take(flip(x, axis), 0, after, axis)
            x = arrays.concat([front, x, back], axis)
    return x
