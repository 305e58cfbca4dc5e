"""Attribute values, to and from plain Python."""

from collections.abc import Callable, Mapping
from functools import cache, lru_cache
from typing import Any

from xdsl.dialects.builtin import (
    ArrayAttr,
    BytesAttr,
    DenseArrayBase,
    DictionaryAttr,
    FloatAttr,
    IntegerAttr,
    IntegerType,
    StringAttr,
    SymbolRefAttr,
    UnitAttr,
    f32,
    i1,
    i64,
)
from xdsl.ir import Attribute, TypeAttribute

from tf_translate.dialect.ir.constants import ConstantAttr, TensorAttr, TensorData
from tf_translate.dialect.ir.dtypes import DType, as_dtype
from tf_translate.dialect.ir.tensors import dtype_of, element_type, find_spec
from tf_translate.dialect.ir.tf_type import FuncAttr, ShapeAttr

UNIT = UnitAttr()
TRUE = IntegerAttr(1, i1)
FALSE = IntegerAttr(0, i1)


@lru_cache(maxsize=4096)
def int_attr(value: int) -> Attribute:
    return IntegerAttr(value, i64)


@lru_cache(maxsize=4096)
def string_attr(value: str | bytes) -> Attribute:
    """A StringAttr, or a BytesAttr for bytes that are not UTF-8."""
    try:
        return StringAttr(value if isinstance(value, str) else value.decode())
    except UnicodeDecodeError:
        return BytesAttr(bytes(value))  # type: ignore[arg-type]


def _tensor_attr(value: Any) -> Attribute:
    return TensorAttr.of(*value) if isinstance(value, TensorData) else TensorAttr.from_numpy(value)


def _shape_attr(sizes: Any) -> Attribute:
    if sizes is None:
        return ShapeAttr(None)
    return ShapeAttr(tuple(None if size is None or size < 0 else int(size) for size in sizes))


_MAKERS: dict[str, Callable[[Any], Attribute]] = {
    "bool": lambda value: TRUE if value else FALSE,
    "int": lambda value: int_attr(value.__index__()),
    "float": lambda value: FloatAttr(float(value), f32),
    "string": string_attr,
    "type": lambda value: element_type(as_dtype(value)),
    "shape": _shape_attr,
    "tensor": _tensor_attr,
    "func": SymbolRefAttr,
}
_PYTHON_KINDS = {bool: "bool", int: "int", float: "float", str: "string", bytes: "string"}


@cache
def item_kind(kind: str) -> str | None:
    """`int` for `list(int)`; None for a kind that is not a list."""
    return kind[5:-1] if kind.startswith("list(") else None


def to_attribute(value: Any, kind: str | None = None) -> Attribute:
    """Wrap a Python value. `kind`, such as `list(shape)`, settles what it cannot tell itself."""
    if isinstance(value, Attribute):
        return value
    if kind in _MAKERS:
        return _MAKERS[kind](value)
    if kind is not None or isinstance(value, list | tuple):
        return ArrayAttr(to_attribute(item, item_kind(kind or "")) for item in value)
    if isinstance(value, Mapping):
        return DictionaryAttr({key: to_attribute(item) for key, item in value.items()})
    if isinstance(value, DType):
        return element_type(value)
    return _MAKERS[_PYTHON_KINDS.get(type(value), "tensor")](value)


def _integer_value(attribute: IntegerAttr[Any]) -> int:
    value = attribute.value.data
    return bool(value) if _is_bool(attribute) else value


def _is_bool(attribute: IntegerAttr[Any]) -> bool:
    return type(attribute.type) is IntegerType and attribute.type.width.data == 1


_READERS: dict[type, Callable[[Any], Any]] = {
    IntegerAttr: _integer_value,
    FloatAttr: lambda attribute: attribute.value.data,
    StringAttr: lambda attribute: attribute.data,
    BytesAttr: lambda attribute: attribute.data,
    ShapeAttr: lambda attribute: attribute.data,
    UnitAttr: lambda attribute: True,
    SymbolRefAttr: lambda attribute: attribute.root_reference.data,
    TensorAttr: TensorAttr.numpy,
    DenseArrayBase: DenseArrayBase.get_values,
    ArrayAttr: lambda attribute: tuple(map(python_value, attribute.data)),
    DictionaryAttr: lambda attribute: {k: python_value(v) for k, v in attribute.data.items()},
}


def python_value(attribute: Attribute) -> Any:
    """Unwrap to a number, string, tuple, DType, shape, NumPy array or function name.

    An attribute with no plainer form is returned as it is.
    """
    if read := _READERS.get(type(attribute)):
        return read(attribute)
    return _as_dtype(attribute) or attribute


def _as_dtype(attribute: Attribute) -> DType | None:
    if not isinstance(attribute, TypeAttribute):
        return None
    spec = find_spec(attribute)  # Hand-written IR sometimes gives a tensor type for a dtype.
    return spec.dtype if spec else dtype_of(attribute)


_KINDS: dict[type, str] = {
    FloatAttr: "float",
    StringAttr: "string",
    BytesAttr: "string",
    ShapeAttr: "shape",
    SymbolRefAttr: "func",
    FuncAttr: "func",
    UnitAttr: "unit",
}


def has_kind(attribute: Attribute, kind: str) -> bool:
    """Whether an attribute can be the value of one that an OpDef declares as `kind`."""
    if type(attribute) is IntegerAttr:
        return kind == ("bool" if _is_bool(attribute) else "int")
    if item := item_kind(kind):
        return isinstance(attribute, ArrayAttr) and all(has_kind(a, item) for a in attribute.data)
    if kind == "type":
        return _as_dtype(attribute) is not None
    if kind == "tensor":
        return isinstance(attribute, ConstantAttr)
    return _KINDS.get(type(attribute)) == kind
