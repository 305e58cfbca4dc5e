"""Constant tensors. Weights stay bytes, and a splat holds one element whatever its shape."""

from __future__ import annotations

import math
import struct
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from xdsl.ir import BuiltinAttribute, Data

from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.ir.dtypes import DType
from tf_translate.dialect.ir.tensors import TensorSpec, element_type

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray
    from xdsl.parser import AttrParser
    from xdsl.printer import Printer

Payload = TypeVar("Payload")


class TensorData(NamedTuple):
    dtype: DType
    shape: tuple[int, ...]
    content: bytes | tuple[bytes, ...]
    """Little-endian elements in row-major order, at least a byte each; or the strings."""


class ConstantAttr(Data[Payload], BuiltinAttribute):
    """A tensor-valued attribute of any kind."""

    @property
    def spec(self) -> TensorSpec:
        raise NotImplementedError

    def print_builtin(self, printer: Printer) -> None:
        from tf_translate.dialect.syntax.constant_text import constant_text

        for piece in constant_text(self):
            printer.print_string(piece)

    def print_parameter(self, printer: Printer) -> None:
        self.print_builtin(printer)

    @classmethod
    def parse_parameter(cls, parser: AttrParser) -> Payload:
        parser.raise_error("constants are read by tf-translate's own parser")


class TensorAttr(ConstantAttr[TensorData]):
    """`dense<...> : tensor<...>`. Build it with `of` or `from_numpy`, which find splats."""

    name = "tf_type.dense"

    @classmethod
    def of(
        cls, dtype: DType, shape: tuple[int, ...], content: bytes | tuple[bytes, ...]
    ) -> TensorAttr:
        """`content` holds every element, or one that they all equal."""
        width = dtype.itemsize or 1
        count = math.prod(shape)
        if len(content) not in (width, width * count):
            raise ValueError(
                f"{TensorSpec(dtype, shape)} needs {width * count} "
                f"{'bytes' if dtype.itemsize else 'strings'}, not {len(content)}"
            )
        if count == 0:
            content = content[:0]
        elif len(content) > width and _repeats(content, width):
            content = content[:width]
        return cls(TensorData(dtype, shape, content))

    @classmethod
    def from_numpy(cls, values: ArrayLike, dtype: DType | None = None) -> TensorAttr:
        """Without `dtype`, Python numbers become int32 and float32, as in TensorFlow."""
        import numpy as np

        array = np.asarray(values)
        dtype = dtype or _natural_dtype(array, is_python=not hasattr(values, "dtype"))
        shape = tuple(map(int, array.shape))
        if dtype is dtypes.STRING:  # NumPy's own string types would drop trailing NULs.
            array = np.asarray(values, dtype=object)
        if array.size > 1 and not any(array.strides):
            array = array[(slice(1),) * array.ndim]
        if dtype is dtypes.STRING:
            strings = (item.encode() if isinstance(item, str) else item for item in array.flat)
            return cls.of(dtype, shape, tuple(map(bytes, strings)))
        if dtype.bits in (2, 4) and dtype.is_integer:  # Stored with the sign extended to a byte.
            return cls.of(dtype, shape, array.astype(dtype.numpy).astype(np.int8).tobytes())
        return cls.of(dtype, shape, array.astype(dtype.numpy, copy=False).tobytes())

    @property
    def spec(self) -> TensorSpec:
        return TensorSpec(self.data.dtype, self.data.shape)

    @property
    def size(self) -> int:
        return math.prod(self.data.shape)

    @property
    def is_splat(self) -> bool:
        return len(self.data.content) == (self.data.dtype.itemsize or 1)

    def stored_values(self) -> tuple[Any, ...]:
        """The stored elements, so one for a splat, as Python values. Needs no NumPy."""
        dtype, _, content = self.data
        if isinstance(content, tuple):
            return content
        if dtype.kind == "complex":
            parts = struct.iter_unpack("<ff" if dtype is dtypes.COMPLEX64 else "<dd", content)
            return tuple(complex(*pair) for pair in parts)
        count = len(content) // dtype.itemsize
        if code := struct_code(dtype):
            return struct.unpack(f"<{count}{code}", content)
        packable: Any = element_type(dtype)
        return tuple(packable.unpack(content, count))

    def numpy(self) -> NDArray[Any]:
        """A read-only view. A splat is broadcast, so it takes no memory."""
        import numpy as np

        dtype, shape, content = self.data
        if isinstance(content, tuple):
            flat = np.array(content, dtype=object)
        elif dtype.bits in (2, 4) and dtype.is_integer:
            flat = np.frombuffer(content, np.int8).astype(dtype.numpy)
        else:
            flat = np.frombuffer(content, dtype.numpy)
        return np.broadcast_to(flat.reshape(() if self.is_splat else shape), shape)


class TensorProtoAttr(ConstantAttr[tuple[TensorSpec, bytes]]):
    """A quantized, resource or variant constant, which MLIR keeps as TensorProto text."""

    name = "tf_type.tensor_proto"

    @property
    def spec(self) -> TensorSpec:
        return self.data[0]


class ElidedTensorAttr(ConstantAttr[TensorSpec]):
    """`dense_resource<__elided__>`: a constant whose values were left out of the text."""

    name = "tf_type.elided"

    @property
    def spec(self) -> TensorSpec:
        return self.data


def struct_code(dtype: DType) -> str | None:
    """The `struct` format of one element, where there is one."""
    if dtype.kind == "float":
        return {dtypes.FLOAT16: "e", dtypes.FLOAT32: "f", dtypes.FLOAT64: "d"}.get(dtype.base)
    if dtype.is_integer or dtype.kind == "quantized":
        code = {1: "b", 2: "h", 4: "i", 8: "q"}[dtype.itemsize]
        return code.upper() if "uint" in dtype.name else code
    return "?" if dtype.kind == "bool" else None


def narrowed(content: bytes, dtype: DType) -> bytes:
    """Elements of under a byte as they are stored: their low bits, with any sign extended."""
    span = 1 << dtype.bits
    sign = span // 2 if dtype.kind == "int" else 0
    return content.translate(bytes(((byte + sign) % span - sign) % 256 for byte in range(256)))


def _repeats(content: bytes | tuple[bytes, ...], width: int) -> bool:
    if content[:width] != content[-width:]:
        return False
    if isinstance(content, tuple):
        return content.count(content[0]) == len(content)
    return content.startswith(memoryview(content)[width:])


def _natural_dtype(array: NDArray[Any], *, is_python: bool) -> DType:
    if array.dtype.kind in "OSU":
        return dtypes.STRING
    if is_python and array.dtype.kind == "f":
        return dtypes.FLOAT32
    if is_python and array.dtype.kind == "i" and (array == array.astype("int32")).all():
        return dtypes.INT32
    return dtypes.as_dtype(array.dtype.name)
