"""Small questions that patterns ask about a value."""

from typing import Any

from xdsl.ir import SSAValue

from tf_translate.dialect import ops
from tf_translate.dialect.ir.tensors import MAX_RANK, spec_of
from tf_translate.dialect.ir.tf_type import Shape
from tf_translate.dialect.rewriting.rewriter import GraphRewriter


def shape_of(value: SSAValue) -> Shape:
    return spec_of(value.type).shape


def rank_of(value: SSAValue) -> int | None:
    shape = shape_of(value)
    return None if shape is None else len(shape)


def keeps_shape(value: SSAValue, other: SSAValue) -> bool:
    """Whether broadcasting with `other` surely works, and leaves the shape of `value` as it is."""
    shape, sizes = shape_of(value), shape_of(other)
    if shape is None or sizes is None:
        return sizes == ()
    pairs = zip(shape[::-1], sizes[::-1], strict=False)
    return len(sizes) <= len(shape) and all(b == 1 or (b is not None and a == b) for a, b in pairs)


def vector_of(value: SSAValue, rewriter: GraphRewriter) -> list[int] | None:
    """The elements of a constant with one for each axis of some tensor."""
    constant = rewriter.constant(value)
    if constant is None or len(constant.data.shape) != 1 or constant.size > MAX_RANK:
        return None
    return list(constant.stored_values()) * (constant.size if constant.is_splat else 1)


def splat_of(value: SSAValue, rewriter: GraphRewriter) -> Any:
    """The element of a constant whose elements are all equal, or else None."""
    constant = rewriter.constant(value)
    return constant.stored_values()[0] if constant is not None and constant.is_splat else None


def permutation_of(op: ops.TransposeOp, rewriter: GraphRewriter) -> list[int] | None:
    order = vector_of(op.perm, rewriter)
    if order is None or rank_of(op.x) not in (None, len(order)):
        return None
    return order if sorted(order) == list(range(len(order))) else None
