"""Removal of ops that do nothing, and simpler spellings of others. Every value stays the same."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any, TypeAlias

from xdsl.context import Context
from xdsl.dialects.builtin import ModuleOp
from xdsl.ir import Operation, SSAValue
from xdsl.passes import ModulePass

from tf_translate.dialect import ops
from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.ir.constants import TensorAttr
from tf_translate.dialect.ir.editing import constant_op
from tf_translate.dialect.ir.tensors import shape_admits, spec_of
from tf_translate.dialect.ir.tf import TFOp, create_op, device_of
from tf_translate.dialect.ir.tf_executor import FetchOp
from tf_translate.dialect.ir.tf_type import Shape
from tf_translate.dialect.rewriting.driver import Driver, Pattern, pattern
from tf_translate.dialect.rewriting.queries import (
    keeps_shape,
    permutation_of,
    rank_of,
    shape_of,
    splat_of,
    vector_of,
)
from tf_translate.dialect.rewriting.rewriter import GraphRewriter
from tf_translate.dialect.transforms.dropout import DROPOUT_PATTERNS

_Rule: TypeAlias = Callable[[Any, GraphRewriter], object]
_Involution: TypeAlias = ops.NegOp | ops.LogicalNotOp | ops.InvertOp | ops.ConjOp
_Select: TypeAlias = ops.SelectOp | ops.SelectV2Op
_Sum: TypeAlias = ops.AddOp | ops.AddV2Op | ops.SubOp | ops.LogicalOrOp
_Product: TypeAlias = ops.MulOp | ops.DivOp | ops.RealDivOp | ops.LogicalAndOp
# A read of a ref variable shares its buffer, so `v * 1` is how a graph keeps the old value.
_Copying: TypeAlias = _Sum | _Product | _Involution | _Select | ops.TransposeOp


@dataclass(frozen=True)
class CanonicalizePass(ModulePass):
    """Remove Identity and other ops that do nothing, and join chains of Reshape or Transpose."""

    name = "tf-canonicalize"
    trusts_types = True

    def apply(self, ctx: Context, op: ModuleOp) -> None:
        Driver([skip_constant_controls, *_PATTERNS, *DROPOUT_PATTERNS]).sweep_module(op)


@pattern
def skip_constant_controls(op: Operation, rewriter: GraphRewriter) -> None:
    """A Const does no work, so a control edge from it may come from its own source instead."""
    islands = rewriter.editor.islands
    controls = islands.controls(op)
    if not controls or isinstance(op, FetchOp):
        return
    edges: list[SSAValue] = []
    for control in controls:
        source = islands.producer(control)
        is_idle = isinstance(source, ops.ConstOp) and rewriter.is_pure(source)
        if source and is_idle and len(earlier := islands.controls(source)) <= 1:
            edges += earlier
        else:
            edges.append(control)
    if edges != controls:
        rewriter.editor.set_controls(op, edges)
        rewriter.editor.erase_unused(controls)


skip_constant_controls.needs_graph = True
_PATTERNS: list[Pattern] = []


def _rule(rule: _Rule) -> Pattern:
    """Register a rule for the pure ops that its first parameter is annotated with."""

    @wraps(rule)
    def if_pure(op: TFOp, rewriter: GraphRewriter) -> None:
        is_needed_copy = rewriter.editor.effects.has_ref_variables and isinstance(op, _Copying)
        if not is_needed_copy and rewriter.is_pure(op):
            rule(op, rewriter)

    _PATTERNS.append(pattern(if_pure))
    return _PATTERNS[-1]


def _does_nothing_if(test: _Rule) -> Pattern:
    """Register a test of whether an op gives just its first operand."""

    @wraps(test)
    def skip(op: TFOp, rewriter: GraphRewriter) -> None:
        if test(op, rewriter):
            rewriter.forward(op, op.operands[:1])

    return _rule(skip)


def _source(op: TFOp, rewriter: GraphRewriter) -> Operation | None:
    """The op that gives the first operand, if it may be skipped."""
    source = op.operands[0].owner
    if isinstance(source, TFOp) and device_of(source) == device_of(op) and rewriter.is_pure(source):
        return source
    return None


@_rule
def _identity(op: ops.IdentityOp | ops.IdentityNOp, rewriter: GraphRewriter) -> None:
    # An IdentityN that carries a custom gradient is the only record of it.
    if op.operands and "_gradient_op_type" not in op.attributes:
        rewriter.forward(op, list(op.operands))


@_rule
def _idle_no_op(op: ops.NoOpOp, rewriter: GraphRewriter) -> None:
    if len(rewriter.editor.islands.controls(op)) <= 1 and not rewriter.is_output(op):
        rewriter.erase(op)


@_does_nothing_if
def _same_dtype(op: ops.CastOp | ops.BitcastOp, rewriter: GraphRewriter) -> bool:
    return spec_of(op.operands[0].type).dtype is spec_of(op.results[0].type).dtype


@_does_nothing_if
def _shape_is_known(op: ops.EnsureShapeOp, rewriter: GraphRewriter) -> bool:
    return shape_admits(op.attr("shape"), shape_of(op.input))


@_does_nothing_if
def _already_broadcast(op: ops.BroadcastToOp, rewriter: GraphRewriter) -> bool:
    sizes = vector_of(op.shape, rewriter)
    return sizes is not None and tuple(sizes) == shape_of(op.input)


@_does_nothing_if
def _nothing_to_squeeze(op: ops.SqueezeOp, rewriter: GraphRewriter) -> bool:
    shape = shape_of(op.input)
    return shape is not None and None not in shape and 1 not in shape and not op.squeeze_dims


@_does_nothing_if
def _tiles_once(op: ops.TileOp, rewriter: GraphRewriter) -> bool:
    rank = rank_of(op.input)
    return rank is not None and vector_of(op.multiples, rewriter) == [1] * rank


@_does_nothing_if
def _pads_nothing(op: ops.PadOp | ops.PadV2Op | ops.MirrorPadOp, rewriter: GraphRewriter) -> bool:
    return splat_of(op.paddings, rewriter) == 0 and shape_of(op.paddings) == (rank_of(op.input), 2)


@_does_nothing_if
def _slices_all(op: ops.SliceOp, rewriter: GraphRewriter) -> bool:
    shape, sizes = shape_of(op.input), vector_of(op.size, rewriter)
    return _takes_all(sizes, shape) and vector_of(op.begin, rewriter) == [0] * len(shape or ())


def _takes_all(sizes: list[int] | None, shape: Shape) -> bool:
    """Whether each size is the shape's, or -1."""
    if shape is None or sizes is None or len(sizes) != len(shape):
        return False
    return all(size in (-1, whole) for size, whole in zip(sizes, shape, strict=True))


@_does_nothing_if
def _single_term(op: ops.AddNOp, rewriter: GraphRewriter) -> bool:
    return len(op.operands) == 1


@_rule
def _single_part(op: ops.SplitOp, rewriter: GraphRewriter) -> None:
    axis, rank = splat_of(op.split_dim, rewriter), rank_of(op.value)
    if len(op.results) == 1 and axis is not None and rank and -rank <= axis < rank:
        rewriter.forward(op, [op.value])


@_does_nothing_if
def _same_shape(op: ops.ReshapeOp, rewriter: GraphRewriter) -> bool:
    sizes = vector_of(op.shape, rewriter)
    if sizes is None or sizes.count(-1) > 1 or (-1 in sizes and 0 in sizes):
        return False  # TensorFlow could not tell what -1 stands for.
    return _takes_all(sizes, shape_of(op.tensor))


@_rule
def _join_reshapes(op: ops.ReshapeOp, rewriter: GraphRewriter) -> None:
    source = _source(op, rewriter)
    if isinstance(source, ops.ReshapeOp | ops.ExpandDimsOp | ops.SqueezeOp):
        rewriter.replace(op, create_op("Reshape", [source.operands[0], op.shape], op.result_types))


@_does_nothing_if
def skip_idle_transpose(op: ops.TransposeOp, rewriter: GraphRewriter) -> bool:
    order = permutation_of(op, rewriter)
    return order is not None and order == sorted(order)


@_rule
def join_transposes(op: ops.TransposeOp, rewriter: GraphRewriter) -> None:
    source = _source(op, rewriter)
    if not isinstance(source, ops.TransposeOp):
        return
    first, second = permutation_of(source, rewriter), permutation_of(op, rewriter)
    if first is None or second is None or len(first) != len(second):
        return
    joined = [first[axis] for axis in second]
    if joined == sorted(joined):
        rewriter.forward(op, [source.x])
    else:
        perm = constant_op(TensorAttr.from_numpy(joined, spec_of(op.perm.type).dtype))
        rewriter.name_after(perm, op, "/perm")
        rewriter.replace(op, create_op("Transpose", [source.x, *perm.results], op.result_types))


@_rule
def _undoes_itself(op: _Involution, rewriter: GraphRewriter) -> None:
    source = _source(op, rewriter)
    if isinstance(source, type(op)):
        rewriter.forward(op, list(source.operands))


@_does_nothing_if
def _already_applied(
    op: ops.ReluOp | ops.Relu6Op | ops.FloorOp | ops.CeilOp, rewriter: GraphRewriter
) -> bool:
    return isinstance(_source(op, rewriter), type(op))


@_rule
def _neutral_operand(op: _Sum | _Product, rewriter: GraphRewriter) -> None:
    dtype = spec_of(op.results[0].type).dtype
    if dtype.kind == "complex" or dtype is dtypes.STRING:
        return
    is_symmetric = not isinstance(op, ops.SubOp | ops.DivOp | ops.RealDivOp)
    x, y = op.operands
    for value, other in [(x, y), (y, x)] if is_symmetric else [(x, y)]:
        if _is_neutral(op, splat_of(other, rewriter)) and keeps_shape(value, other):
            rewriter.forward(op, [value])
            return


def _is_neutral(op: TFOp, number: Any) -> bool:
    if isinstance(op, _Product):
        return bool(number == 1)
    if number != 0 or spec_of(op.results[0].type).dtype.kind != "float":
        return bool(number == 0)
    # -0.0 + 0.0 is 0.0, so only adding -0.0 and subtracting 0.0 change nothing.
    return math.copysign(1, number) == (1 if isinstance(op, ops.SubOp) else -1)


@_rule
def _decided_select(op: _Select, rewriter: GraphRewriter) -> None:
    is_true = splat_of(op.condition, rewriter)
    if is_true is None:
        return
    taken, other = (op.t, op.e) if is_true else (op.e, op.t)
    if isinstance(op, ops.SelectV2Op):
        is_safe = keeps_shape(taken, other) and keeps_shape(taken, op.condition)
    else:
        shape = shape_of(taken)
        is_safe = spec_of(taken.type).is_static and shape_of(other) == shape
        is_safe = is_safe and shape_of(op.condition) in ((), shape)
    if is_safe:
        rewriter.forward(op, [taken])
