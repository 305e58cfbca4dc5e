"""TensorProtos as constants, and TensorShapeProtos as shapes and back."""

import math
import struct
from array import array
from collections.abc import Sequence
from contextlib import suppress
from itertools import accumulate, pairwise

from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.ir.constants import TensorAttr, TensorProtoAttr, narrowed
from tf_translate.dialect.ir.dtypes import DType
from tf_translate.dialect.ir.tensors import MAX_RANK, TensorSpec
from tf_translate.dialect.ir.tf_type import Shape
from tf_translate.dialect.support import limits
from tf_translate.dialect.support.varints import read_varints, varint
from tf_translate.translate.protos import Proto

TENSOR_PROTO_PREFIX = b"tftensor$"
_STRING_OVERHEAD = 64
"""About what each string takes in memory, once it is printed or exported."""

_VALUE_FIELDS = {
    dtypes.FLOAT32: "float_val",
    dtypes.FLOAT64: "double_val",
    dtypes.INT64: "int64_val",
    dtypes.UINT32: "uint32_val",
    dtypes.UINT64: "uint64_val",
    dtypes.BOOL: "bool_val",
    dtypes.FLOAT16: "half_val",
    dtypes.BFLOAT16: "half_val",
    dtypes.COMPLEX64: "scomplex_val",
    dtypes.COMPLEX128: "dcomplex_val",
    dtypes.STRING: "string_val",
}


def value_field(dtype: DType) -> str:
    """The TensorProto field that holds typed values of a dtype."""
    return _VALUE_FIELDS.get(dtype, "float8_val" if dtype.kind == "float" else "int_val")


def read_dtype(number: int) -> DType:
    if number not in dtypes.BY_NUMBER:
        raise ValueError(f"{number} is not a dtype that TensorFlow 2.22 has")
    return dtypes.BY_NUMBER[number]


def read_shape(proto: Proto) -> Shape:
    return None if proto.unknown_rank else _sizes(proto)


def _sizes(proto: Proto) -> tuple[int | None, ...]:
    if len(proto.dim) > MAX_RANK:
        raise ValueError(f"a shape has {len(proto.dim)} dimensions; the limit is {MAX_RANK}")
    return tuple([None if dim.size < 0 else dim.size for dim in proto.dim])


def write_shape(shape: Shape, proto: Proto) -> None:
    proto.SetInParent()
    if shape is None:
        proto.unknown_rank = True
    for size in shape or ():
        proto.dim.add(size=-1 if size is None else size)


def spec_from(dtype: int, shape: Proto | None) -> TensorSpec:
    """A DataType and a TensorShapeProto, with whatever makes no sense left unknown."""
    sizes: Shape
    try:
        sizes = None if shape is None else read_shape(shape)
    except ValueError:
        sizes = None
    return TensorSpec(dtypes.BY_NUMBER.get(dtype, dtypes.UNKNOWN).base, sizes)


def read_tensor(proto: Proto) -> TensorAttr | TensorProtoAttr:
    """Raises ValueError for a tensor that TensorFlow could not read either."""
    dtype = read_dtype(proto.dtype).base
    shape = tuple([dim.size for dim in proto.tensor_shape.dim])  # `unknown_rank` is ignored.
    if dtype is dtypes.UNKNOWN:
        raise ValueError("the tensor has no dtype")
    if _sizes(proto.tensor_shape) != shape:
        spec = TensorSpec(dtype, _sizes(proto.tensor_shape))
        raise ValueError(f"a constant needs a static shape, but this is a {spec}")
    count = math.prod(shape)
    if count >= 1 << 63:
        raise ValueError(f"{TensorSpec(dtype, shape)} has more elements than TensorFlow can count")
    content = proto.tensor_content if count else b""  # An empty tensor may have leftovers.
    if content and dtype.itemsize and len(content) != count * dtype.itemsize:
        raise ValueError(
            f"tensor_content has {len(content)} bytes, "
            f"but {TensorSpec(dtype, shape)} needs {count * dtype.itemsize}"
        )
    if dtype.kind in ("quantized", "resource", "variant"):
        return TensorProtoAttr((TensorSpec(dtype, shape), TENSOR_PROTO_PREFIX + one_line(proto)))
    if dtype is dtypes.STRING:
        strings = _unpack_strings(content, count) if content else tuple(proto.string_val[:count])
        strings = padded_strings(strings, count) if len(strings) > 1 else strings
        return TensorAttr.of(dtype, shape, strings or (b"",))
    content = content or _listed_content(proto, dtype, count)
    if dtype is dtypes.BOOL:
        content = content.translate(b"\0" + b"\1" * 255)
    elif dtype.bits < 8:
        content = narrowed(content, dtype)
    return TensorAttr.of(dtype, shape, content)


def one_line(proto: Proto) -> bytes:
    from google.protobuf import text_format

    return text_format.MessageToString(proto, as_one_line=True, as_utf8=False).encode()


def _listed_content(proto: Proto, dtype: DType, count: int) -> bytes:
    """A short list repeats its last value, and half a complex number is left out."""
    width = dtype.itemsize
    content = _field_bytes(proto, dtype)
    given = min(len(content) // width, count)
    content = content[: given * width]
    return padded(content, width, count) if given > 1 else content or bytes(width)


def padded(content: bytes, width: int, count: int) -> bytes:
    """`count` elements: those given, and then the last one again and again."""
    missing = count * width - len(content)
    if not missing:
        return content
    limits.spend(limits.EXPANDED_BYTES, missing)
    chunk = content[-width:] * min(count, 1 << 16)
    return b"".join([content, *[chunk] * (missing // len(chunk)), chunk[: missing % len(chunk)]])


def padded_strings(strings: tuple[bytes, ...], count: int) -> tuple[bytes, ...]:
    missing = count - len(strings)
    if missing:
        limits.spend(limits.EXPANDED_BYTES, missing * (len(strings[-1]) + _STRING_OVERHEAD))
    return strings + strings[-1:] * missing


def packed_strings(strings: Sequence[bytes]) -> bytes:
    """As `tensor_content` holds them: all their lengths, as varints, and then all their bytes."""
    return b"".join([*(varint(len(string)) for string in strings), *strings])


def packed_content(proto: Proto) -> bytes:
    """What a quantized or variant tensor's `tensor_content` is, however the proto spells it."""
    dtype, count = read_dtype(proto.dtype), math.prod(dim.size for dim in proto.tensor_shape.dim)
    if proto.tensor_content or not count:
        return bytes(proto.tensor_content) if count else b""
    if dtype.kind == "quantized":
        return padded(_listed_content(proto, dtype, count), dtype.itemsize, count)
    items = tuple(item.SerializeToString() for item in proto.variant_val[:count])
    return packed_strings(padded_strings(items or (b"",), count))


def _field_bytes(proto: Proto, dtype: DType) -> bytes:
    name = value_field(dtype)
    values = getattr(proto, name)
    if isinstance(values, bytes):
        return values
    if name in ("double_val", "dcomplex_val"):
        return array("d", values).tobytes()
    if name in ("float_val", "scomplex_val"):
        if not any(map(math.isnan, values)):
            return array("f", values).tobytes()
        # A Python float would quieten a signalling NaN, so take the bits from the wire form.
        alone = type(proto)()
        alone.CopyFrom(proto)
        alone.DiscardUnknownFields()
        for field, _ in alone.ListFields():
            if field.name != name:
                alone.ClearField(field.name)
        return bytes(alone.SerializeToString()[-4 * len(values) :])
    mask = (1 << 8 * dtype.itemsize) - 1
    code = {1: "B", 2: "H", 4: "I", 8: "Q"}[dtype.itemsize]
    return struct.pack(f"<{len(values)}{code}", *[value & mask for value in values])


def _unpack_strings(content: bytes, count: int) -> tuple[bytes, ...]:
    with suppress(ValueError):
        lengths, start = read_varints(content, 0, count)
        if start + sum(lengths) == len(content):
            return tuple(content[a:b] for a, b in pairwise(accumulate(lengths, initial=start)))
    raise ValueError(f"tensor_content has {len(content)} bytes, which are not {count} strings")
