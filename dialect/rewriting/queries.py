"""Small questions that patterns ask about a value."""

from functools import cache
from typing import Any

from xdsl.ir import SSAValue

from tf_translate.dialect import ops
from tf_translate.dialect.ir.constants import TensorAttr
from tf_translate.dialect.ir.tensors import MAX_RANK, spec_of
from tf_translate.dialect.ir.tf import TFOp
from tf_translate.dialect.ir.tf_type import Shape
from tf_translate.dialect.rewriting.rewriter import GraphRewriter

_MAX_DEPTH = 8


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


def computed_constant(value: SSAValue, rewriter: GraphRewriter) -> TensorAttr | None:
    """A constant, or a short expression of constants, such as Keras's gamma * rsqrt(variance)."""

    @cache
    def compute(value: SSAValue, depth: int) -> TensorAttr | None:
        op = value.owner
        if (known := rewriter.constant(value)) or depth == _MAX_DEPTH or not isinstance(op, TFOp):
            return known
        operands = []
        for operand in op.operands:
            if (constant := compute(operand, depth + 1)) is None:
                return None
            operands.append(constant)
        if not operands or len(op.results) != 1 or not rewriter.is_pure(op):
            return None
        from tf_translate.dialect.kernels.folding import DEFAULT_MAX_BYTES, stored_bytes
        from tf_translate.dialect.shapes import fold_op

        results = fold_op(op, operands, max(DEFAULT_MAX_BYTES, *map(stored_bytes, operands)))
        return results[0] if results else None

    return compute(value, 0)
