"""Short texts for types and constants."""

from typing import Any

from xdsl.ir import Attribute

from tf_translate.dialect.ir.constants import TensorAttr
from tf_translate.dialect.ir.tensors import TensorSpec, find_spec
from tf_translate.translate.drawing.picture import shortened

MOST_SHOWN_ELEMENTS = 8


def spec_label(spec: TensorSpec) -> str:
    """`f32[?,3]`, with `[]` for a scalar and `[*]` for an unknown rank."""
    dtype = spec.dtype
    name = dtype.name if dtype.kind in ("bool", "complex") else dtype.mlir.rpartition(".")[2]
    if spec.subtypes:
        return f"{name}<{', '.join(map(spec_label, spec.subtypes))}>"
    if spec.shape is None:
        return f"{name}[*]"
    return f"{name}[{','.join('?' if size is None else str(size) for size in spec.shape)}]"


def type_label(value_type: Attribute) -> str:
    spec = find_spec(value_type)
    return spec_label(spec) if spec else str(value_type)


def constant_label(constant: Attribute | None) -> str | None:
    """The value of a small constant or a splat."""
    if not isinstance(constant, TensorAttr):
        return None
    if constant.size > MOST_SHOWN_ELEMENTS and not constant.is_splat:
        return None
    items = [_element_label(value) for value in constant.stored_values()]
    if constant.size > MOST_SHOWN_ELEMENTS:
        return f"all {items[0]}"
    if not constant.size:
        return "[]"
    items *= constant.size // len(items)
    for size in reversed(constant.data.shape):
        items = [f"[{', '.join(items[at : at + size])}]" for at in range(0, len(items), size)]
    return items[0]


def _element_label(value: Any) -> str:
    if isinstance(value, bytes):
        return f'"{shortened(value.decode(errors="backslashreplace"), 24)}"'
    if isinstance(value, float):
        return repr(float(f"{value:.6g}"))
    return f"{value:.6g}" if isinstance(value, complex) else str(value).lower()
