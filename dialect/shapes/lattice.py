"""Combine what is known of tensors, and convert it from and to the IR."""

from typing import Any, cast

from xdsl.ir import Attribute

from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.ir.constants import ConstantAttr, TensorAttr
from tf_translate.dialect.ir.dtypes import struct_code
from tf_translate.dialect.ir.tensors import TensorSpec, find_spec, shapes_agree, tensor_type
from tf_translate.dialect.shapes.algebra import MAX_VALUES, Contents, Tensor, join, merge

# Floats and strings matter to shapes only as scalars and vectors, such as those of RestoreV2.
_MAX_FLOATS = 16
_MAX_STRINGS = 1 << 16


def from_type(attribute: Attribute) -> Tensor:
    spec = find_spec(attribute)
    return Tensor() if spec is None else Tensor(spec.shape, None, spec.subtypes, spec.dtype.base)


def from_constant(constant: ConstantAttr[Any]) -> Tensor:
    dtype, shape, _ = constant.spec
    values = None
    if isinstance(constant, TensorAttr):
        if dtype.is_integer or dtype is dtypes.BOOL:
            tracked = constant.size <= MAX_VALUES
        else:
            floats = _MAX_FLOATS if struct_code(dtype) else 0
            limit = _MAX_STRINGS if dtype is dtypes.STRING else floats
            tracked = len(shape or ()) <= 1 and constant.size <= limit
        if tracked:
            values = constant.stored_values() * (constant.size if constant.is_splat else 1)
    return Tensor(shape, values, (), dtype.base)


def to_constant(tensor: Tensor) -> TensorAttr:
    """A tensor of numbers whose shape and elements are all known."""
    import numpy as np

    elements = np.array(tensor.constant, tensor.dtype.numpy)
    return TensorAttr.from_numpy(elements.reshape(cast(Any, tensor.shape)), tensor.dtype)


def retyped(old: Attribute, tensor: Tensor) -> Attribute:
    """The type with the dtype of `old` that says what is known. Other types stay as they are."""
    spec = find_spec(old)
    return old if spec is None else tensor_type(spec.dtype, tensor.shape, tensor.subtypes)


def describe(tensor: Tensor) -> str:
    return str(TensorSpec(tensor.dtype, tensor.shape, tensor.subtypes))


def blank(tensor: Tensor) -> Tensor:
    """Only the dtype."""
    return Tensor(dtype=tensor.dtype)


def either(first: Tensor, second: Tensor) -> Tensor:
    """What is known of a tensor that may be the one or the other."""
    if first == second:
        return first
    values = subtypes = contents = None
    if first.values and second.values and first.shape == second.shape:
        values = tuple(
            a if a == b else None for a, b in zip(first.values, second.values, strict=True)
        )
        if values.count(None) == len(values):
            values = None
    if _same_layout(first.subtypes, second.subtypes):
        subtypes = tuple(
            a if a == b else TensorSpec(a.dtype, join(a.shape, b.shape))
            for a, b in zip(first.subtypes, second.subtypes, strict=True)
        )
    if first.contents and second.contents and first.subtypes == second.subtypes:
        contents = either_contents(first.contents, second.contents)
    return Tensor(join(first.shape, second.shape), values, subtypes or (), first.dtype, contents)


def either_contents(first: Contents, second: Contents) -> Contents:
    written = first.written + second.written
    return Contents(
        first.length if first.length == second.length else None,
        (join(*written),) if written else (),
        first.has_blanks or second.has_blanks,
    )


def agree(first: Tensor, second: Tensor) -> bool:
    """Whether one tensor could fit both."""
    if not shapes_agree(first.shape, second.shape):
        return False
    # A variant's subtype may be sharper than the list demands, so only a resource's is binding.
    return first.dtype is not dtypes.RESOURCE or _subtypes_agree(first, second)


def sharpened(tensor: Tensor, claim: Tensor) -> Tensor:
    """The tensor with what a claim that agrees with it adds."""
    shape = merge(tensor.shape, claim.shape)
    subtypes = tensor.subtypes or claim.subtypes
    if tensor.subtypes and claim.subtypes and _subtypes_agree(tensor, claim):
        pairs = zip(tensor.subtypes, claim.subtypes, strict=False)
        shared = [
            TensorSpec(a.dtype, merge(a.shape, b.shape), a.subtypes or b.subtypes) for a, b in pairs
        ]
        subtypes = (*shared, *max(tensor.subtypes, claim.subtypes, key=len)[len(shared) :])
    return Tensor(shape, tensor.values, subtypes, claim.dtype, tensor.contents)


def _same_layout(first: tuple[TensorSpec, ...], second: tuple[TensorSpec, ...]) -> bool:
    return [spec.dtype for spec in first] == [spec.dtype for spec in second]


def _subtypes_agree(first: Tensor, second: Tensor) -> bool:
    """One may stop short: on a function's argument, TensorFlow records only a table's keys."""
    pairs = zip(first.subtypes, second.subtypes, strict=False)
    return all(a.dtype is b.dtype and shapes_agree(a.shape, b.shape) for a, b in pairs)
