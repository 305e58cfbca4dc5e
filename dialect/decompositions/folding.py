"""Fold a composite that has no kernel, by folding each of its parts."""

from collections.abc import Sequence

from xdsl.ir import SSAValue

from tf_translate.dialect import ops
from tf_translate.dialect.analysis.constants import constant_of
from tf_translate.dialect.decompositions.expansion import expand, is_composite
from tf_translate.dialect.ir.constants import TensorAttr
from tf_translate.dialect.ir.rules import Declined
from tf_translate.dialect.ir.tf import TFOp
from tf_translate.dialect.kernels import KERNELS
from tf_translate.dialect.shapes import fold_op

_MARKS_QUANTIZATION = "FakeQuant", "QuantizeAndDequantize"
"""The beginnings of the names of ops from which converters read the range of a weight."""


def fold_any(op: TFOp, operands: Sequence[TensorAttr], max_bytes: int) -> list[TensorAttr] | None:
    """As `fold_op`, for composites too. Each value on the way is held to `max_bytes`."""
    if op.schema.name in KERNELS.rules or not is_composite(op):
        return fold_op(op, operands, max_bytes)
    if op.schema.name.startswith(_MARKS_QUANTIZATION):
        return None
    try:
        expansion = expand(op, operands, every_result=True, checked=True)
    except (Declined, ValueError):
        return None
    values: dict[SSAValue, TensorAttr] = {}
    for part in expansion.ops:
        assert isinstance(part, TFOp)
        folded = _fold_part(part, [values[operand] for operand in part.operands], max_bytes)
        if folded is None:
            return None
        values.update(zip(part.results, folded, strict=True))
    return [values[result] for result in expansion.results.values()]


def _fold_part(part: TFOp, operands: list[TensorAttr], max_bytes: int) -> list[TensorAttr] | None:
    if isinstance(part, ops.AssertOp):  # An op that would fail is left to fail when it runs.
        return [] if operands[0].numpy() else None
    if isinstance(part, ops.ConstOp):
        value = constant_of(part.results[0])
        return None if value is None else [value]
    return fold_any(part, operands, max_bytes)
