"""Constants as text, in pieces, so that weights stream to the output."""

from collections.abc import Iterator
from typing import Any

from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.ir.constants import ConstantAttr, TensorAttr, TensorProtoAttr
from tf_translate.dialect.ir.tensors import TensorSpec
from tf_translate.dialect.syntax.floats import float_text
from tf_translate.dialect.syntax.strings import quoted

MOST_LISTED_ELEMENTS = 100
"""MLIR prints a larger numeric constant as hex."""
_HEX_CHUNK = 1 << 18


def constant_text(constant: ConstantAttr[Any], *, legacy: bool = False) -> Iterator[str]:
    if isinstance(constant, TensorAttr):
        yield "dense<"
        content = constant.data.content
        if isinstance(content, bytes) and is_hex(constant):
            yield from _hex(content)
        else:
            yield _listed(constant)
        yield ">"
    elif isinstance(constant, TensorProtoAttr):
        yield 'opaque<"tf", ' if legacy else "#tf_type<tensor_proto : "
        yield from _hex(constant.data[1])
        yield ">"
    else:
        yield "dense_resource<__elided__>"
    yield f" : {spec_text(constant.spec, legacy=legacy)}"


def is_hex(constant: TensorAttr) -> bool:
    return constant.size > MOST_LISTED_ELEMENTS and not constant.is_splat


def spec_text(spec: TensorSpec, *, legacy: bool) -> str:
    return str(spec).replace("!tf_type.", "!tf.") if legacy else str(spec)


def _hex(content: bytes) -> Iterator[str]:
    yield '"0x'
    view = memoryview(content)
    for start in range(0, len(content), _HEX_CHUNK):
        yield view[start : start + _HEX_CHUNK].hex().upper()
    yield '"'


def _listed(constant: TensorAttr) -> str:
    items = _elements(constant)
    if len(items) < 2:
        return "".join(items)
    for size in reversed(constant.data.shape):
        items = [f"[{', '.join(items[i : i + size])}]" for i in range(0, len(items), size)]
    return items[0]


def _elements(constant: TensorAttr) -> list[str]:
    dtype, _, content = constant.data
    if isinstance(content, tuple):
        return list(map(quoted, content))
    if dtype is dtypes.BOOL:
        return ["true" if byte else "false" for byte in content]
    if dtype.kind not in ("float", "complex"):
        return list(map(str, constant.stored_values()))
    part = {dtypes.COMPLEX64: dtypes.FLOAT32, dtypes.COMPLEX128: dtypes.FLOAT64}.get(dtype, dtype)
    width = part.itemsize
    texts = [float_text(content[i : i + width], part) for i in range(0, len(content), width)]
    if part is dtype:
        return texts
    return [f"({real},{imag})" for real, imag in zip(texts[::2], texts[1::2], strict=True)]
