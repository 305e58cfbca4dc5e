"""The values of -tf-input-arrays, -tf-input-data-types and -tf-input-shapes."""

import re
from types import EllipsisType

from tf_translate.dialect.ir.dtypes import BY_NUMBER, UNKNOWN, DType, as_dtype
from tf_translate.dialect.ir.shape_syntax import parse_shape
from tf_translate.dialect.ir.tensors import TensorSpec
from tf_translate.dialect.ir.tf_type import Shape
from tf_translate.dialect.support.diagnostics import did_you_mean, plural, with_hint
from tf_translate.tools.flags import UsageError
from tf_translate.translate.importer.options import Feed

_ElementType = tuple[DType | None, tuple[TensorSpec, ...]]


def shape_list(text: str) -> list[Shape]:
    return [parse_shape(part) for part in text.split(":")]


def type_list(text: str) -> list[_ElementType]:
    """`DT_INT32,,DT_RESOURCE(2,3:DT_FLOAT)`; an empty item keeps the graph's own type."""
    return [_element_type(item) for item in re.split(r",(?![^(]*\))", text)] if text.strip() else []


def _element_type(text: str) -> _ElementType:
    name, bracket, held = text.strip().partition("(")
    if not bracket:
        return _dtype(name), ()
    shape, _, held_name = held.removesuffix(")").rpartition(":")
    dtype = _dtype(held_name)
    if dtype is None or not held.endswith(")"):
        raise ValueError(f"'{text}' is not a type; write a handle as DT_RESOURCE(2,3:DT_FLOAT)")
    return _dtype(name), (TensorSpec(dtype, parse_shape(shape)),)


def _dtype(name: str) -> DType | None:
    try:
        dtype = as_dtype(name) if name.strip() else UNKNOWN
    except ValueError as error:
        hint = did_you_mean(name.upper(), (dtype.enum_name for dtype in BY_NUMBER.values()))
        raise ValueError(with_hint(str(error), hint)) from None
    return None if dtype is UNKNOWN else dtype


def feeds(names: list[str], types: list[_ElementType], shapes: list[Shape] | None) -> list[Feed]:
    if shapes == [()] and len(names) != 1:  # An empty flag, which scripts pass for "none".
        shapes = None
    for flag, noun, given in (("data-types", "type", types), ("shapes", "shape", shapes)):
        if given and not names:
            raise UsageError(f"-tf-input-{flag} needs -tf-input-arrays, to name the inputs")
        if given and len(given) != len(names):
            raise UsageError(
                f"-tf-input-{flag} has {plural(len(given), noun)}, "
                f"but -tf-input-arrays has {plural(len(names), 'name')}"
                + ("; shapes are separated by ':'" if noun == "shape" else "")
            )
    each_shape: list[Shape | EllipsisType] = [*shapes] if shapes else [...] * len(names)
    return [
        Feed(name, dtype, shape, subtypes)
        for name, (dtype, subtypes), shape in zip(
            names, types or [(None, ())] * len(names), each_shape, strict=True
        )
    ]
