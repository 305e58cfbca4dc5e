"""Tensor types as plain tuples, and the interned xDSL types that they stand for."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from xdsl.dialects import builtin
from xdsl.dialects.builtin import DYNAMIC_INDEX, TensorType, UnrankedTensorType
from xdsl.ir import Attribute

from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.ir.dtypes import DType
from tf_translate.dialect.ir.tf_type import (
    PLAIN_TYPES,
    HandleType,
    ResourceType,
    Shape,
    VariantType,
    shape_text,
)

MAX_RANK = 254
"""TensorFlow's own limit."""


class TensorSpec(NamedTuple):
    """What a tensor type says. `subtypes` describe the contents of a resource or variant."""

    dtype: DType
    shape: Shape = None
    subtypes: tuple[TensorSpec, ...] = ()

    @property
    def is_static(self) -> bool:
        return self.shape is not None and None not in self.shape

    def __str__(self) -> str:
        sizes = "" if self.shape == () else f"{shape_text(self.shape)}x"
        subtypes = f"<{', '.join(map(str, self.subtypes))}>" if self.subtypes else ""
        return f"tensor<{sizes}{self.dtype.mlir}{subtypes}>"


_FLOAT_TYPES: dict[DType, Callable[[], Attribute]] = {
    dtypes.FLOAT16: builtin.Float16Type,
    dtypes.BFLOAT16: builtin.BFloat16Type,
    dtypes.FLOAT32: builtin.Float32Type,
    dtypes.FLOAT64: builtin.Float64Type,
    dtypes.FLOAT8_E5M2: builtin.Float8E5M2Type,
    dtypes.FLOAT8_E4M3FN: builtin.Float8E4M3FNType,
    dtypes.FLOAT8_E4M3FNUZ: builtin.Float8E4M3FNUZType,
    dtypes.FLOAT8_E4M3B11FNUZ: builtin.Float8E4M3B11FNUZType,
    dtypes.FLOAT8_E5M2FNUZ: builtin.Float8E5M2FNUZType,
    dtypes.FLOAT4_E2M1FN: builtin.Float4E2M1FNType,
}
_HANDLE_TYPES = {dtypes.RESOURCE: ResourceType, dtypes.VARIANT: VariantType}

# Interned types live for ever, so their ids are safe keys, and far cheaper than their hashes.
_types: dict[tuple[DType, Shape, tuple[TensorSpec, ...]], Attribute] = {}
_specs: dict[int, TensorSpec] = {}


@cache
def element_type(dtype: DType) -> Attribute:
    if dtype in PLAIN_TYPES:
        return PLAIN_TYPES[dtype]()
    if dtype in _HANDLE_TYPES:
        return _HANDLE_TYPES[dtype](())
    if dtype in _FLOAT_TYPES:
        return _FLOAT_TYPES[dtype]()
    if dtype.kind == "complex":
        return builtin.ComplexType(builtin.f32 if dtype is dtypes.COMPLEX64 else builtin.f64)
    if dtype.kind == "uint":
        return builtin.IntegerType(dtype.bits, builtin.Signedness.UNSIGNED)
    return builtin.IntegerType(dtype.bits)


@cache
def _dtypes_by_element_type() -> dict[Attribute, DType]:
    return {element_type(dtype): dtype for dtype in dtypes.BY_NUMBER.values()}


def dtype_of(element: Attribute) -> DType | None:
    """The dtype of an element type, or None if TensorFlow has none like it."""
    if isinstance(element, HandleType):
        return dtypes.RESOURCE if isinstance(element, ResourceType) else dtypes.VARIANT
    return _dtypes_by_element_type().get(element)


def tensor_type(
    dtype: DType, shape: Shape = None, subtypes: tuple[TensorSpec, ...] = ()
) -> Attribute:
    """The xDSL type of such a tensor. Equal arguments give the same object."""
    known = _types.get((dtype, shape, subtypes))
    if known is not None:
        return known
    if subtypes and dtype not in _HANDLE_TYPES:  # Not even a ref to a handle can spell them.
        return tensor_type(dtype, shape)
    element = element_type(dtype)
    if subtypes:
        element = _HANDLE_TYPES[dtype](tuple(tensor_type(*subtype) for subtype in subtypes))
    made: Attribute
    if shape is None:
        made = UnrankedTensorType(element)
    else:
        shape = tuple(None if size is None else int(size) for size in shape)
        made = TensorType(element, [DYNAMIC_INDEX if size is None else size for size in shape])
    _types[dtype, shape, subtypes] = made
    _specs[id(made)] = TensorSpec(dtype, shape, subtypes)
    return made


def find_spec(attribute: Attribute) -> TensorSpec | None:
    """What a type says, or None if it is not a tensor of a TensorFlow dtype."""
    known = _specs.get(id(attribute))
    if known is not None or not isinstance(attribute, TensorType | UnrankedTensorType):
        return known
    element = attribute.element_type
    dtype = dtype_of(element)
    held = (
        [find_spec(subtype) for subtype in element.data] if isinstance(element, HandleType) else []
    )
    if dtype is None or None in held:
        return None
    shape = None
    if isinstance(attribute, TensorType):
        shape = tuple(None if size < 0 else size for size in attribute.get_shape())
    return TensorSpec(dtype, shape, tuple(filter(None, held)))


def spec_of(attribute: Attribute) -> TensorSpec:
    """What a tensor type says."""
    spec = _specs.get(id(attribute)) or find_spec(attribute)
    if spec is None:
        raise ValueError(f"{attribute} is not a tensor of a TensorFlow dtype")
    return spec


def dtypes_agree(first: DType, second: DType) -> bool:
    """Whether one can be passed as the other: refs are read, and unknown fits all."""
    return first.base is second.base or dtypes.UNKNOWN in (first, second)


def shapes_agree(first: Shape, second: Shape) -> bool:
    """Whether one tensor could have both shapes."""
    if first is None or second is None or first == second:
        return True
    return len(first) == len(second) and all(
        a is None or b is None or a == b for a, b in zip(first, second, strict=True)
    )


def specs_agree(first: TensorSpec, second: TensorSpec) -> bool:
    """Whether one tensor could have both types, whatever a handle holds."""
    return dtypes_agree(first.dtype, second.dtype) and shapes_agree(first.shape, second.shape)


def shape_admits(general: Shape, specific: Shape) -> bool:
    """Whether every tensor of the second shape also has the first."""
    if general is None or specific is None:
        return general is None
    return len(general) == len(specific) and all(
        a is None or a == b for a, b in zip(general, specific, strict=True)
    )


def type_admits(general: Attribute, specific: Attribute) -> bool:
    """Whether every tensor of the second type also has the first."""
    vague, sharp = find_spec(general), find_spec(specific)
    if vague is None or sharp is None or vague.dtype is not sharp.dtype:
        return False
    return shape_admits(vague.shape, sharp.shape) and vague.subtypes in ((), sharp.subtypes)


def static_sizes(shape: Shape) -> tuple[int, ...] | None:
    """The shape, if every size is known."""
    sizes = tuple(size for size in shape or () if size is not None)
    return sizes if sizes == shape else None


def element_count(shape: Shape) -> int:
    """Zero if a size is unknown."""
    sizes = static_sizes(shape)
    return 0 if sizes is None else math.prod(sizes)
