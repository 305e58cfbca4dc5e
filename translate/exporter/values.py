"""Attributes to AttrValue, TensorProto and FullTypeDef."""

import math
import struct
from collections.abc import Callable
from typing import Any

from xdsl.dialects.builtin import (
    ArrayAttr,
    BytesAttr,
    DenseArrayBase,
    FloatAttr,
    IntegerAttr,
    StringAttr,
    SymbolRefAttr,
    UnitAttr,
)
from xdsl.ir import Attribute

from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.ir.attributes import python_value, to_attribute
from tf_translate.dialect.ir.constants import ConstantAttr, TensorAttr, TensorProtoAttr
from tf_translate.dialect.ir.dtypes import DType
from tf_translate.dialect.ir.tensors import element_type
from tf_translate.dialect.ir.tf_type import FuncAttr, PlaceholderAttr, ShapeAttr
from tf_translate.translate import protos
from tf_translate.translate.protos import Proto
from tf_translate.translate.protos.tensor_protos import (
    TENSOR_PROTO_PREFIX,
    packed_strings,
    padded,
    padded_strings,
    read_shape,
    value_field,
    write_shape,
)
from tf_translate.translate.reading import read_message, read_source

MAX_PROTO_BYTES = (1 << 31) - 1
MAX_PACKED_STRINGS = 1 << 20
_FLOAT_CODES = {"float_val": "f", "scomplex_val": "f", "double_val": "d", "dcomplex_val": "d"}


class ValueWriter:
    """Raises ValueError for an attribute that a graph cannot hold."""

    def __init__(self, rename: Callable[[str], str] = str, *, full_constants: bool = False) -> None:
        self._rename = rename
        self._full_constants = full_constants
        self._constant_bytes = 0

    def write(self, attribute: Attribute, value: Proto) -> None:
        if isinstance(attribute, DenseArrayBase):
            attribute = to_attribute(list(attribute.get_values()))
        if isinstance(attribute, ArrayAttr):
            value.list.SetInParent()
            for item in attribute.data:
                field, content = _field_of(item)
                if field == "placeholder":
                    raise ValueError("a list cannot hold a placeholder")
                if field in _MESSAGE_FIELDS:
                    self._write_message(content, getattr(value.list, field).add())
                else:
                    getattr(value.list, field).append(content)
        elif not isinstance(attribute, UnitAttr):
            field, content = _field_of(attribute)
            if field in _MESSAGE_FIELDS:
                self._write_message(content, getattr(value, field))
            else:
                setattr(value, field, content)

    def _write_message(self, attribute: Attribute, proto: Proto) -> None:
        proto.SetInParent()
        if isinstance(attribute, ShapeAttr):
            write_shape(attribute.data, proto)
        elif isinstance(attribute, FuncAttr):
            name, inner = attribute.data
            proto.name = self._rename(name)
            for key, item in inner.data.items():
                self.write(item, proto.attr[key])
        elif isinstance(attribute, SymbolRefAttr):
            proto.name = self._rename(attribute.root_reference.data)
        elif isinstance(attribute, TensorAttr):
            self._write_tensor(attribute, proto)
        elif isinstance(attribute, TensorProtoAttr):
            _parse_into(attribute.data[1].removeprefix(TENSOR_PROTO_PREFIX), proto)
            self._count(proto.ByteSize())
        else:
            raise ValueError(
                "its values were elided when the IR was printed; print it to a file or a pipe, "
                "without -mlir-elide-elementsattrs-if-larger"
            )

    def _write_tensor(self, tensor: TensorAttr, proto: Proto) -> None:
        dtype, shape, content = tensor.data
        proto.dtype = dtype.number
        write_shape(shape, proto.tensor_shape)
        expands = self._full_constants and tensor.is_splat and tensor.size > 1
        if isinstance(content, tuple):
            content = padded_strings(content, tensor.size) if expands else content
            self._count(sum(map(len, content)))
            proto.string_val.extend(content)
            return
        content = bytes(content)
        if tensor.is_splat and not expands and write_listed(tensor, content, proto):
            self._count(len(content))
            return
        self._count(tensor.size * dtype.itemsize)
        if dtype.is_integer and dtype.bits < 8:  # TensorFlow keeps the bits above these at zero.
            content = content.translate(bytes(byte % (1 << dtype.bits) for byte in range(256)))
        proto.tensor_content = padded(content, dtype.itemsize, tensor.size)

    def _count(self, size: int) -> None:
        self._constant_bytes += size
        if self._constant_bytes > MAX_PROTO_BYTES:
            raise ValueError(
                f"its {size:,} bytes bring the constants to {self._constant_bytes:,}, "
                "past the 2 GB that a protocol buffer can hold"
            )


_MESSAGE_FIELDS = ("shape", "func", "tensor")


def _field_of(attribute: Attribute) -> tuple[str, Any]:
    """The field of AttrValue for one item, and what goes in it."""
    if isinstance(attribute, ConstantAttr):
        return "tensor", attribute
    cls = type(attribute)
    if cls in (ShapeAttr, FuncAttr, SymbolRefAttr):
        return "shape" if cls is ShapeAttr else "func", attribute
    if isinstance(attribute, PlaceholderAttr):
        return "placeholder", attribute.data
    value = python_value(attribute)
    if cls is IntegerAttr:
        return "b" if isinstance(value, bool) else "i", value
    if cls is FloatAttr:
        return "f", value
    if cls in (StringAttr, BytesAttr):
        return "s", value.encode() if cls is StringAttr else value
    if isinstance(value, DType):
        return "type", value.number
    raise ValueError(f"{attribute!s:.60} has no graph form")


def write_listed(tensor: TensorAttr, content: bytes, proto: Proto) -> bool:
    """Fill the dtype's own field, unless a value is a NaN that text could not spell."""
    field = value_field(tensor.data.dtype)
    if field == "float8_val":
        proto.float8_val = content
    elif field == "half_val":
        proto.half_val.extend(struct.unpack(f"<{len(content) // 2}H", content))
    elif code := _FLOAT_CODES.get(field):
        layout = f"<{len(content) // struct.calcsize(code)}{code}"
        values = struct.unpack(layout, content)
        plain = (math.copysign(math.nan, value) if math.isnan(value) else value for value in values)
        if struct.pack(layout, *plain) != content:
            return False
        getattr(proto, field).extend(values)
    else:
        getattr(proto, field).extend(tensor.stored_values())
    return True


def pack_strings(tensor: TensorAttr, proto: Proto) -> None:
    """Move the strings to `tensor_content`."""
    strings = tensor.data.content
    if not isinstance(strings, tuple) or tensor.size > MAX_PACKED_STRINGS:
        return
    proto.ClearField("string_val")
    proto.tensor_content = packed_strings(padded_strings(strings, tensor.size))


def write_full_type(attribute: Attribute, proto: Proto) -> None:
    """The reverse of `attr_values.read_full_type`."""
    if not isinstance(attribute, ArrayAttr) or not attribute.data:
        raise ValueError(f"{attribute!s:.60} is not a full type")
    head, *rest = attribute.data
    name = python_value(head)
    proto.SetInParent()
    proto.type_id = name if isinstance(name, int) else f"TFT_{name}"
    for item in rest:
        if type(item) in (StringAttr, IntegerAttr):
            setattr(proto, "s" if isinstance(item, StringAttr) else "i", python_value(item))
        else:
            write_full_type(item, proto.args.add())


def demangled(attribute: Attribute) -> Attribute:
    """Hand-written TensorFlow MLIR may spell a type or shape as a string: `"tfdtype$DT_FLOAT"`."""
    if isinstance(attribute, ArrayAttr):
        return ArrayAttr(map(demangled, attribute.data))
    if isinstance(attribute, StringAttr):
        prefix, dollar, text = attribute.data.partition("$")
        if dollar and prefix == "tfdtype":
            return element_type(dtypes.as_dtype(text))
        if dollar and prefix == "tfshape":
            return ShapeAttr(read_shape(_parse_into(text.encode(), protos.TensorShapeProto())))
    return attribute


def _parse_into(text: bytes, proto: Proto) -> Proto:
    if text.strip():
        proto.MergeFrom(read_message(read_source(text), type(proto)))
    return proto
