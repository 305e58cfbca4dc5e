"""Patterns that remove dropout whose rate is the constant 0.

Uniform noise lies in [0, 1), so these masks keep every element:

    floor(keep_prob + noise)    with keep_prob = 1, until TensorFlow 1.13
    noise >= rate               with rate = 0
    noise < keep_prob           with keep_prob = 1
"""

from typing import Any, TypeAlias

from xdsl.ir import SSAValue

from tf_translate.dialect import ops
from tf_translate.dialect.ir.constants import TensorAttr
from tf_translate.dialect.ir.editing import constant_op
from tf_translate.dialect.ir.tensors import spec_of
from tf_translate.dialect.ir.tf import TFOp, create_op
from tf_translate.dialect.rewriting.driver import pattern
from tf_translate.dialect.rewriting.queries import computed_constant, rank_of
from tf_translate.dialect.rewriting.rewriter import GraphRewriter

_Uniform: TypeAlias = (
    ops.RandomUniformOp | ops.StatelessRandomUniformOp | ops.StatelessRandomUniformV2Op
)
_Add: TypeAlias = ops.AddOp | ops.AddV2Op
_MAX_STEPS = 3


@pattern
def _mask_of_ones(
    op: ops.FloorOp | ops.GreaterEqualOp | ops.LessOp, rewriter: GraphRewriter
) -> None:
    if isinstance(op, ops.FloorOp):
        total = op.x.owner
        pairs = [(total.x, total.y), (total.y, total.x)] if isinstance(total, _Add) else []
    else:
        pairs = [(op.x, op.y)]
    for noise, threshold in pairs:
        uniform = _uniform_behind(noise, rewriter)
        neutral = 0 if isinstance(op, ops.GreaterEqualOp) else 1
        if uniform is not None and _scalar(threshold, rewriter) == neutral:
            one = constant_op(TensorAttr.from_numpy(1, spec_of(op.results[0].type).dtype))
            inputs = list(op.operands)
            rewriter.replace(op, create_op("Fill", [uniform.shape, *one.results], op.result_types))
            # Unused random ops otherwise stay, as effects.
            rewriter.editor.erase_unused(inputs)
            is_unread = uniform.parent is not None and uniform.output.first_use is None
            if is_unread and not rewriter.is_output(uniform):
                rewriter.erase(uniform)
            return


@pattern
def _keep_everything(op: ops.MulOp | ops.SelectV2Op, rewriter: GraphRewriter) -> None:
    """A mask of ones in a shape that is known only at run time, which folding cannot see."""
    if isinstance(op, ops.MulOp):
        pairs = [(op.x, op.y), (op.y, op.x)]
    else:
        pairs = [(op.t, op.condition)] if rank_of(op.e) == 0 else []
    for value, mask in pairs:
        if _is_ones_like(mask, value, rewriter) and spec_of(value.type).dtype.kind == "float":
            # As in tf-canonicalize: `v * 1` may be what keeps the old value of a ref variable.
            if rewriter.is_pure(op) and not rewriter.editor.effects.has_ref_variables:
                rewriter.forward(op, [value])
            return


DROPOUT_PATTERNS = _mask_of_ones, _keep_everything


def _scalar(value: SSAValue, rewriter: GraphRewriter) -> Any:
    constant = computed_constant(value, rewriter)
    return None if constant is None or constant.data.shape else constant.stored_values()[0]


def _uniform_behind(value: SSAValue, rewriter: GraphRewriter) -> _Uniform | None:
    """`tf.random.uniform` spells its range out, as `noise * (1 - 0) + 0`."""
    steps: list[TFOp] = []
    op = value.owner
    while isinstance(op, _Add | ops.MulOp) and len(steps) < _MAX_STEPS:
        steps.append(op)
        op = op.x.owner
    if not isinstance(op, _Uniform):
        return None
    neutral = (1 if isinstance(step, ops.MulOp) else 0 for step in steps)
    return op if [_scalar(step.operands[1], rewriter) for step in steps] == list(neutral) else None


def _is_ones_like(mask: SSAValue, value: SSAValue, rewriter: GraphRewriter) -> bool:
    fill = mask.owner.x.owner if isinstance(mask.owner, ops.CastOp) else mask.owner
    if not isinstance(fill, ops.FillOp) or not isinstance(shape := fill.dims.owner, ops.ShapeOp):
        return False
    return shape.input is value and _scalar(fill.value, rewriter) == 1
