"""Constant tensors. Weights stay bytes, and a splat holds one element whatever its shape."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias, TypeVar

from xdsl.dialects.builtin import DenseIntOrFPElementsAttr
from xdsl.ir import BuiltinAttribute, Data

from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.ir.dtypes import DType
from tf_translate.dialect.ir.floats import float_text, unpack_numbers
from tf_translate.dialect.ir.strings import quoted
from tf_translate.dialect.ir.tensors import TensorSpec, find_spec

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray
    from xdsl.parser import AttrParser
    from xdsl.printer import Printer

Payload = TypeVar("Payload")
Content: TypeAlias = bytes | memoryview | tuple[bytes, ...]
"""Little-endian elements in row-major order, at least a byte each; or the strings.

A memoryview is part of a mapped checkpoint, and never a splat.
"""

MOST_LISTED_ELEMENTS = 100
"""MLIR prints a larger numeric constant as hex."""
_HEX_CHUNK = 1 << 18


class TensorData(NamedTuple):
    dtype: DType
    shape: tuple[int, ...]
    content: Content


class ConstantAttr(Data[Payload], BuiltinAttribute):
    """A tensor-valued attribute of any kind."""

    @property
    def spec(self) -> TensorSpec:
        raise NotImplementedError

    def literal(self, *, legacy: bool = False) -> Iterator[str]:
        """The text before the type, in pieces, so that weights stream to the output."""
        raise NotImplementedError

    def print_builtin(self, printer: Printer) -> None:
        for piece in (*self.literal(), f" : {self.spec}"):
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
    def of(cls, dtype: DType, shape: tuple[int, ...], content: Content) -> TensorAttr:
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
        elif len(content) == width or _repeats(content, width):
            content = content[:width] if isinstance(content, tuple) else bytes(content[:width])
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

    @classmethod
    def from_builtin(cls, attribute: DenseIntOrFPElementsAttr[Any]) -> TensorAttr | None:
        """xDSL's own form of a constant, if it is a tensor of a TensorFlow dtype."""
        spec = find_spec(attribute.type)
        if spec is None:
            return None
        content = attribute.data.data
        stored = narrowed(content, spec.dtype) if spec.dtype.bits < 8 else content
        return cls.of(spec.dtype, tuple(attribute.get_shape()), stored)

    @property
    def spec(self) -> TensorSpec:
        return TensorSpec(self.data.dtype, self.data.shape)

    @property
    def size(self) -> int:
        return math.prod(self.data.shape)

    @property
    def is_splat(self) -> bool:
        return len(self.data.content) == (self.data.dtype.itemsize or 1)

    @property
    def prints_as_hex(self) -> bool:
        is_numeric = self.data.dtype is not dtypes.STRING
        return is_numeric and self.size > MOST_LISTED_ELEMENTS and not self.is_splat

    def stored_values(self) -> tuple[Any, ...]:
        """The stored elements, so one for a splat, as Python values. Needs no NumPy."""
        dtype, _, content = self.data
        if isinstance(content, tuple):
            return content
        numbers = unpack_numbers(bytes(content), dtype.part)
        if dtype.kind == "complex":
            return tuple(map(complex, numbers[::2], numbers[1::2]))
        return numbers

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

    def literal(self, *, legacy: bool = False) -> Iterator[str]:
        yield "dense<"
        if self.prints_as_hex and not isinstance(self.data.content, tuple):
            yield from _hex(self.data.content)
        else:
            items = self._element_texts()
            for size in reversed(self.data.shape) if len(items) > 1 else ():
                items = [f"[{', '.join(items[i : i + size])}]" for i in range(0, len(items), size)]
            yield from items
        yield ">"

    def _element_texts(self) -> list[str]:
        dtype, _, content = self.data
        if isinstance(content, tuple):
            return list(map(quoted, content))
        if dtype is dtypes.BOOL:
            return ["true" if byte else "false" for byte in content]
        if dtype.kind not in ("float", "complex"):
            return list(map(str, self.stored_values()))
        part, width = dtype.part, dtype.part.itemsize
        texts = [
            float_text(bytes(content[i : i + width]), part) for i in range(0, len(content), width)
        ]
        if part is dtype:
            return texts
        return [f"({real},{imag})" for real, imag in zip(texts[::2], texts[1::2], strict=True)]


class TensorProtoAttr(ConstantAttr[tuple[TensorSpec, bytes]]):
    """A quantized, resource or variant constant, which MLIR keeps as TensorProto text."""

    name = "tf_type.tensor_proto"

    @property
    def spec(self) -> TensorSpec:
        return self.data[0]

    def literal(self, *, legacy: bool = False) -> Iterator[str]:
        yield 'opaque<"tf", ' if legacy else "#tf_type<tensor_proto : "
        yield from _hex(self.data[1])
        yield ">"


class ElidedTensorAttr(ConstantAttr[TensorSpec]):
    """`dense_resource<__elided__>`: a constant whose values were left out of the text."""

    name = "tf_type.elided"

    @property
    def spec(self) -> TensorSpec:
        return self.data

    def literal(self, *, legacy: bool = False) -> Iterator[str]:
        yield "dense_resource<__elided__>"


def _hex(content: bytes | memoryview) -> Iterator[str]:
    yield '"0x'
    view = memoryview(content)
    for start in range(0, len(content), _HEX_CHUNK):
        yield view[start : start + _HEX_CHUNK].hex().upper()
    yield '"'


def narrowed(content: bytes, dtype: DType) -> bytes:
    """Elements of under a byte as they are stored: their low bits, with any sign extended."""
    span = 1 << dtype.bits
    sign = span // 2 if dtype.kind == "int" else 0
    return content.translate(bytes(((byte + sign) % span - sign) % 256 for byte in range(256)))


def _repeats(content: Content, width: int) -> bool:
    if content[:width] != content[-width:]:
        return False
    if isinstance(content, tuple):
        return content.count(content[0]) == len(content)
    if isinstance(content, memoryview):
        return content[width:] == content[:-width]
    return content.startswith(memoryview(content)[width:])


def _natural_dtype(array: NDArray[Any], *, is_python: bool) -> DType:
    if array.dtype.kind in "OSU":
        return dtypes.STRING
    if is_python and array.dtype.kind == "f":
        return dtypes.FLOAT32
    if is_python and array.dtype.kind == "i" and (array == array.astype("int32")).all():
        return dtypes.INT32
    return dtypes.as_dtype(array.dtype.name)
