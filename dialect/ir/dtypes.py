"""TensorFlow's element types, and what each is called in a proto, in MLIR and in NumPy."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Literal

if TYPE_CHECKING:
    import numpy as np

Kind = Literal[
    "float",
    "int",
    "uint",
    "bool",
    "complex",
    "quantized",
    "string",
    "resource",
    "variant",
    "unknown",
]
_REF_OFFSET = 100


@dataclass(frozen=True, eq=False, repr=False)
class DType:
    """An element type. There is one instance of each, so compare with `is` or `==`."""

    number: int
    """Its value in the DataType enum."""
    name: str
    """As in `tf.float32`."""
    enum_name: str
    mlir: str
    kind: Kind
    bits: int = 0

    @property
    def itemsize(self) -> int:
        """Bytes per stored element; 0 for strings and handles."""
        return (self.bits + 7) // 8

    @property
    def is_ref(self) -> bool:
        return self.number > _REF_OFFSET

    @property
    def is_integer(self) -> bool:
        return self.kind in ("int", "uint")

    @property
    def base(self) -> DType:
        """The type of the values behind a ref; any other type is its own base."""
        return BY_NUMBER[self.number % _REF_OFFSET]

    @property
    def ref(self) -> DType:
        return BY_NUMBER.get(self.number + _REF_OFFSET, self)

    @property
    def numpy(self) -> np.dtype[Any]:
        """How NumPy holds the values: strings as objects, quantized types as their integers."""
        import numpy as np

        name = self.base.name.removeprefix("q")
        if not self.bits:
            return np.dtype(object)
        if name == "bool" or hasattr(np, name):
            return np.dtype(name)
        import ml_dtypes

        narrow: np.dtype[Any] = np.dtype(getattr(ml_dtypes, name))
        return narrow

    @property
    def part(self) -> DType:
        """The type of each half of a complex number; any other type is its own part."""
        return {COMPLEX64: FLOAT32, COMPLEX128: FLOAT64}.get(self, self)

    def __repr__(self) -> str:
        return self.name

    def __reduce__(self) -> tuple[object, ...]:
        return as_dtype, (self.name,)


BY_NUMBER: dict[int, DType] = {}


def _define(number: int, name: str, mlir: str, kind: Kind, bits: int = 0, enum: str = "") -> DType:
    dtype = DType(number, name, f"DT_{enum or name.upper()}", mlir, kind, bits)
    stem = mlir if name in ("float32", "float64") else (enum or name).lower().replace("_", "")
    BY_NUMBER[number] = dtype
    BY_NUMBER[number + _REF_OFFSET] = replace(
        dtype,
        number=number + _REF_OFFSET,
        name=f"{name}_ref",
        enum_name=f"{dtype.enum_name}_REF",
        mlir=f"!tf_type.{stem}ref",
    )
    return dtype


UNKNOWN = BY_NUMBER[0] = DType(0, "unknown", "DT_INVALID", "!tf_type.unknown", "unknown")
"""For a result of an op without a signature, when nothing in the graph tells its type."""

FLOAT32 = _define(1, "float32", "f32", "float", 32, "FLOAT")
FLOAT64 = _define(2, "float64", "f64", "float", 64, "DOUBLE")
INT32 = _define(3, "int32", "i32", "int", 32)
UINT8 = _define(4, "uint8", "ui8", "uint", 8)
INT16 = _define(5, "int16", "i16", "int", 16)
INT8 = _define(6, "int8", "i8", "int", 8)
STRING = _define(7, "string", "!tf_type.string", "string")
COMPLEX64 = _define(8, "complex64", "complex<f32>", "complex", 64)
INT64 = _define(9, "int64", "i64", "int", 64)
BOOL = _define(10, "bool", "i1", "bool", 1)
QINT8 = _define(11, "qint8", "!tf_type.qint8", "quantized", 8)
QUINT8 = _define(12, "quint8", "!tf_type.quint8", "quantized", 8)
QINT32 = _define(13, "qint32", "!tf_type.qint32", "quantized", 32)
BFLOAT16 = _define(14, "bfloat16", "bf16", "float", 16)
QINT16 = _define(15, "qint16", "!tf_type.qint16", "quantized", 16)
QUINT16 = _define(16, "quint16", "!tf_type.quint16", "quantized", 16)
UINT16 = _define(17, "uint16", "ui16", "uint", 16)
COMPLEX128 = _define(18, "complex128", "complex<f64>", "complex", 128)
FLOAT16 = _define(19, "float16", "f16", "float", 16, "HALF")
RESOURCE = _define(20, "resource", "!tf_type.resource", "resource")
VARIANT = _define(21, "variant", "!tf_type.variant", "variant")
UINT32 = _define(22, "uint32", "ui32", "uint", 32)
UINT64 = _define(23, "uint64", "ui64", "uint", 64)
FLOAT8_E5M2 = _define(24, "float8_e5m2", "f8E5M2", "float", 8)
FLOAT8_E4M3FN = _define(25, "float8_e4m3fn", "f8E4M3FN", "float", 8)
FLOAT8_E4M3FNUZ = _define(26, "float8_e4m3fnuz", "f8E4M3FNUZ", "float", 8)
FLOAT8_E4M3B11FNUZ = _define(27, "float8_e4m3b11fnuz", "f8E4M3B11FNUZ", "float", 8)
FLOAT8_E5M2FNUZ = _define(28, "float8_e5m2fnuz", "f8E5M2FNUZ", "float", 8)
INT4 = _define(29, "int4", "i4", "int", 4)
UINT4 = _define(30, "uint4", "ui4", "uint", 4)
INT2 = _define(31, "int2", "i2", "int", 2)
UINT2 = _define(32, "uint2", "ui2", "uint", 2)
FLOAT4_E2M1FN = _define(33, "float4_e2m1fn", "f4E2M1FN", "float", 4)

BY_MLIR = {dtype.mlir: dtype for dtype in BY_NUMBER.values()}
BY_NAME = {
    spelling.lower(): dtype
    for dtype in BY_NUMBER.values()
    for spelling in (dtype.name, dtype.enum_name, dtype.enum_name.removeprefix("DT_"), dtype.mlir)
}


def struct_code(dtype: DType) -> str | None:
    """The `struct` format of one element, where there is one."""
    if dtype.kind == "float":
        return {FLOAT16: "e", FLOAT32: "f", FLOAT64: "d"}.get(dtype.base)
    if dtype.is_integer or dtype.kind == "quantized":
        code = {1: "b", 2: "h", 4: "i", 8: "q"}[dtype.itemsize]
        return code.upper() if "uint" in dtype.name else code
    return "?" if dtype.kind == "bool" else None


def as_dtype(name: str | DType) -> DType:
    """The dtype called `float32`, `DT_FLOAT`, `float` or `f32`, in any letter case."""
    if isinstance(name, DType):
        return name
    key = name.strip().lower().removeprefix("tf.").removeprefix("np.")
    if key not in BY_NAME:
        raise ValueError(f"'{name}' is not a TensorFlow dtype")
    return BY_NAME[key]
