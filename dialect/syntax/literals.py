"""Turn the text of numbers and dense literals into bytes, bit for bit."""

import binascii
import math
import re
import struct
from collections.abc import Sequence

from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.ir.constants import TensorAttr, narrowed
from tf_translate.dialect.ir.dtypes import DType, struct_code
from tf_translate.dialect.ir.floats import pack_float
from tf_translate.dialect.ir.tensors import TensorSpec
from tf_translate.dialect.support.diagnostics import plural
from tf_translate.dialect.syntax.scanner import COMMENT, STRING, string_bytes

NUMBER = r"(?:- *+)?(?:0x[0-9A-Fa-f]++|\d++(?:\.\d*+(?:[eE][-+]?\d++)?)?)"
_ELEMENT = re.compile(rf"({STRING}|{NUMBER}|true|false)|{COMMENT}", re.ASCII)
_MARK = ">"
"""Stands for an element. It would have ended the literal, so it cannot be there already."""
_TRUTH = {"true": 1, "false": 0}
_ZERO_OR_ONE = bytes([0] + [1] * 255)


def integer_value(text: str) -> int:
    if text in _TRUTH:
        return _TRUTH[text]
    if "." in text or text.startswith('"') or len(text) > 1000:
        raise ValueError(f"expected an integer, but found {text[:40]}")
    return int(text.replace(" ", ""), 16 if "x" in text else 10)


def float_bytes(text: str, dtype: DType) -> bytes:
    """A decimal number, rounded to the type, or the bits that a hexadecimal one spells."""
    if text.startswith("0x") and (bits := int(text, 16)) < 1 << dtype.bits:
        return bits.to_bytes(dtype.itemsize, "little")
    if "x" in text or text in _TRUTH or text.startswith('"'):
        raise ValueError(f"{text[:40]} is not a value of {dtype.mlir}")
    return pack_float(float(text.replace(" ", "")), dtype)


def _integer_bytes(texts: Sequence[str], dtype: DType) -> bytes:
    values = list(map(integer_value, texts))
    span = 1 << dtype.bits
    least = 0 if dtype.kind == "uint" else -span // 2
    for value in (min(values), max(values)):
        if not least <= value < span:
            raise ValueError(f"{value} is out of range for {dtype.mlir}")
    if dtype.kind == "int":  # MLIR's integers have no sign, so 255 is an i8 too.
        values = [value - span if value >= span // 2 else value for value in values]
    return struct.pack(f"<{len(values)}{struct_code(dtype)}", *values)


def _content(texts: Sequence[str], dtype: DType) -> bytes | tuple[bytes, ...]:
    if dtype is dtypes.STRING:
        for text in texts:
            if not text.startswith('"'):
                raise ValueError(f"expected a string, but found {text[:40]}")
        return tuple(map(string_bytes, texts))
    if dtype.part.kind == "float":
        return b"".join([float_bytes(text, dtype.part) for text in texts])
    return _integer_bytes(texts, dtype)


def _has_layout(layout: str, element: str, shape: tuple[int, ...]) -> bool:
    """Whether brackets and commas are those of a tensor of this shape."""
    expected = element
    for size in reversed(shape):
        if size * len(expected) > len(layout):
            return False
        expected = f"[{','.join([expected] * size)}]"
    return layout == expected


def listed_tensor(literal: str, dtype: DType, shape: tuple[int, ...]) -> TensorAttr:
    """The tensor of `dense<literal>`, for one element or nested lists of them."""
    pieces = _ELEMENT.split(literal)
    texts = list(filter(None, pieces[1::2]))
    pieces[1::2] = [_MARK if text else "" for text in pieces[1::2]]
    layout = "".join("".join(pieces).split())
    if stray := re.search(rf"[^{_MARK}\[\](),]+", layout):
        raise ValueError(f"'{stray[0][:40]}' is not an element of a constant")
    element = f"({_MARK},{_MARK})" if dtype.kind == "complex" else _MARK
    if not layout and 0 in shape:
        return TensorAttr.of(dtype, shape, () if dtype is dtypes.STRING else b"")
    if layout != element and not _has_layout(layout, element, shape):
        count = plural(layout.count(element), "element")
        raise ValueError(
            f"the literal, of {count}, is not laid out as a {TensorSpec(dtype, shape)}"
        )
    if not texts:
        return listed_tensor("", dtype, shape)
    return TensorAttr.of(dtype, shape, _content(texts, dtype))


def hex_bytes(digits: str) -> bytes:
    try:
        return binascii.unhexlify(digits)
    except ValueError:
        raise ValueError("expected a string of hexadecimal bytes that starts with 0x") from None


def raw_tensor(content: bytes, dtype: DType, shape: tuple[int, ...]) -> TensorAttr:
    """The tensor of `dense<"0x...">`: the bytes of every element, or of one for them all."""
    count = math.prod(shape)
    if dtype is dtypes.BOOL and 1 < len(content) == (count + 7) // 8:  # Older releases pack bits.
        spread = [bytes(byte >> bit & 1 for bit in range(8)) for byte in range(256)]
        content = b"".join(map(spread.__getitem__, content))[:count]
    elif dtype is dtypes.BOOL:
        content = content.translate(_ZERO_OR_ONE)
    elif dtype.bits < 8:
        content = narrowed(content, dtype)
    return TensorAttr.of(dtype, shape, content)
