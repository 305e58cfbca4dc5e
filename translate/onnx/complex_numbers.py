"""ONNX Runtime has no complex tensors, so inside a model each is a pair of real ones."""

from collections.abc import Callable, Sequence
from typing import Any

from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.ir.constants import TensorAttr
from tf_translate.dialect.ir.tensors import TensorSpec
from tf_translate.translate.onnx.arrays import expand, shape_of
from tf_translate.translate.onnx.builder import Value, constant

PARTWISE_OPS = frozenset(
    """
    Add AddV2 Sub Neg Sum Mean Cumsum SelectV2 Reshape ExpandDims Squeeze Transpose BroadcastTo Tile
    ConcatV2 Pack Unpack Split SplitV Slice StridedSlice Pad PadV2 MirrorPad ReverseV2 Fill GatherV2
    GatherNd TensorScatterUpdate TensorScatterAdd UnsortedSegmentSum EnsureShape Snapshot
    """.split()  # noqa: SIM905
)
"""These treat the real and the imaginary parts alike, and apart."""


def is_complex(x: Value) -> bool:
    return x.dtype.kind == "complex"


def from_parts(real: Value, imag: Value) -> Value:
    """The parts must have the same shape."""
    dtype = dtypes.COMPLEX64 if real.dtype is dtypes.FLOAT32 else dtypes.COMPLEX128
    return Value(TensorSpec(dtype, real.spec.shape), None, (real, imag))


def complex_constant(value: TensorAttr, source: str) -> Value:
    array = value.numpy()
    parts = tuple(constant(part, source=source) for part in (array.real, array.imag))
    return Value(value.spec, value, parts)


def parts_of(x: Value) -> tuple[Value, Value]:
    if not is_complex(x):
        return x, expand(constant(0, x.dtype), shape_of(x))
    real, imag = (part if x.spec.shape is None else part.with_shape(x.shape) for part in x.handle)
    return real, imag


def partwise(apply: Callable[[list[Value]], list[Any]], operands: Sequence[Value]) -> list[Value]:
    reals, imags = (
        apply([parts_of(x)[index] if is_complex(x) else x for x in operands]) for index in (0, 1)
    )
    return list(map(from_parts, reals, imags))
