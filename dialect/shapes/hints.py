"""The attributes in which a graph records shapes that its ops do not enforce."""

from collections.abc import Sequence
from typing import Any

from xdsl.ir import Operation

from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.ir.attributes import has_kind, python_value
from tf_translate.dialect.ir.conventions import (
    CALL_SHAPES,
    HANDLE_DTYPES,
    HANDLE_SHAPES,
    OUTPUT_SHAPES,
)
from tf_translate.dialect.ir.tensors import TensorSpec
from tf_translate.dialect.shapes.algebra import Tensor
from tf_translate.dialect.shapes.lattice import agree, sharpened

HINT_ATTRS = frozenset((OUTPUT_SHAPES, CALL_SHAPES, HANDLE_SHAPES))


def listed(op: Operation, name: str, kind: str = "list(shape)") -> tuple[Any, ...]:
    """The items of a hint; none if it is absent or malformed."""
    hint = op.attributes.get(name)
    return python_value(hint) if hint is not None and has_kind(hint, kind) else ()


def with_hints(op: Operation, declared: Sequence[Tensor], *, is_call: bool) -> list[Tensor]:
    """What the result types say, and whatever the op's hints add to it."""
    claims = list(declared)
    for name in (CALL_SHAPES, OUTPUT_SHAPES) if is_call else (OUTPUT_SHAPES,):
        shapes = listed(op, name)
        if len(shapes) == len(claims):
            claims = [_adding(c, Tensor(shape)) for c, shape in zip(claims, shapes, strict=True)]
    if len(claims) == 1 and claims[0].dtype is dtypes.RESOURCE:
        held, shapes = listed(op, HANDLE_DTYPES, "list(type)"), listed(op, HANDLE_SHAPES)
        if len(held) == len(shapes):
            claims = [_adding(claims[0], Tensor(subtypes=tuple(map(TensorSpec, held, shapes))))]
    return claims


def _adding(claim: Tensor, hint: Tensor) -> Tensor:
    return sharpened(hint, claim) if agree(claim, hint) else claim
