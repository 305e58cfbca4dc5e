"""Move Transposes down through the ops that can work in any layout, to where they cancel.

    Transpose(Relu(Transpose(x, [0, 2, 3, 1])), [0, 3, 1, 2])    becomes    Relu(x)

`rules` says how an op works in another layout, and `planning` where that pays.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

import numpy as np
from xdsl.context import Context
from xdsl.dialects.builtin import ModuleOp
from xdsl.ir import Operation, SSAValue
from xdsl.passes import ModulePass

from tf_translate.dialect import ops
from tf_translate.dialect.analysis.effects import Effects
from tf_translate.dialect.ir.constants import TensorAttr
from tf_translate.dialect.ir.editing import constant_op
from tf_translate.dialect.ir.functions import functions_of
from tf_translate.dialect.ir.tensors import TensorSpec, spec_of, tensor_type
from tf_translate.dialect.ir.tf import TFOp, create_op
from tf_translate.dialect.rewriting.driver import Driver, pattern
from tf_translate.dialect.rewriting.editor import Editor
from tf_translate.dialect.rewriting.fixups import apply_fixups
from tf_translate.dialect.rewriting.queries import shape_of
from tf_translate.dialect.rewriting.rewriter import GraphRewriter
from tf_translate.dialect.rewriting.variants import Conversions, replace_by_variant, variant_of
from tf_translate.dialect.transforms.canonicalize import join_transposes, skip_idle_transpose
from tf_translate.dialect.transforms.sink_transposes.planning import (
    Planner,
    Step,
    inverse,
    is_identity,
    order_of,
)
from tf_translate.dialect.transforms.sink_transposes.rules import Order, data_positions, stored


@dataclass(frozen=True)
class SinkTransposesPass(ModulePass):
    """Move Transposes through elementwise ops, pads, concats and more, so that they cancel."""

    name = "tf-sink-transposes"
    trusts_types = True

    def apply(self, ctx: Context, op: ModuleOp) -> None:
        effects = Effects(op)
        joining = [skip_idle_transpose, join_transposes]
        for function in functions_of(op).values():
            with Editor(function, effects) as editor:
                Driver(joining).sweep(editor)
                if plan := Planner(GraphRewriter(editor)).plan():
                    Driver([pattern(_Sinker(plan).sink), *joining]).sweep(editor)
        apply_fixups(op)


class _Sinker:
    def __init__(self, plan: Mapping[TFOp, Step]) -> None:
        self._plan = plan
        self._conversions = Conversions()

    def sink(self, op: TFOp, rewriter: GraphRewriter) -> None:
        if op not in self._plan:
            return
        order, (result_order, constants, attrs) = self._plan[op]
        operands = list(op.operands)
        for position in data_positions(op):
            value = operands[position]
            convert = partial(_stored_value, value, order, rewriter)
            operands[position] = self._conversions.get((value, order), op, rewriter, convert)
        for position, data in constants.items():
            dtype = spec_of(operands[position].type).dtype
            operands[position] = constant_op(TensorAttr.from_numpy(data, dtype)).results[0]
        specs = [spec_of(result.type) for result in op.results]
        specs = [s._replace(shape=s.shape and tuple(stored(s.shape, result_order))) for s in specs]
        variant = variant_of(op, operands, specs, **attrs)
        results: list[SSAValue] = [transposed(value, result_order) for value in variant.results]
        if isinstance(op, ops.ShapeOp):
            results = [ops.gather_v2(results[0], order, 0).output]
        replace_by_variant(op, variant, results, "/transposed", rewriter)


def _stored_value(value: SSAValue, order: Order, rewriter: GraphRewriter) -> SSAValue:
    """What gives the value, broadcast to the rank, when it is transposed by `order`."""
    if isinstance(value.owner, ops.TransposeOp) and order_of(value.owner, rewriter) == order:
        return value.owner.x
    shape = shape_of(value) or ()
    if all(size == 1 for size in shape) and len(shape) < len(order):
        return value
    missing = len(order) - len(shape)
    if (constant := rewriter.constant(value)) is not None:
        array = np.expand_dims(constant.numpy(), tuple(range(missing))).transpose(inverse(order))
        moved = constant_op(TensorAttr.from_numpy(array, constant.spec.dtype))
        if isinstance(value.owner, Operation):
            rewriter.name_after(moved, value.owner, "/transposed")
        return moved.results[0]
    for _ in range(missing):
        value = ops.expand_dims(value, 0).output
    return transposed(value, inverse(order))


def transposed(value: SSAValue, order: Order) -> SSAValue:
    if is_identity(order):
        return value
    operands = [value, *constant_op(TensorAttr.from_numpy(order)).results]
    return create_op("Transpose", operands, [tensor_type(*permuted(value, order))]).results[0]


def permuted(value: SSAValue, order: Order) -> TensorSpec:
    dtype, shape, _ = spec_of(value.type)
    return TensorSpec(dtype, tuple(shape[axis] if shape else None for axis in order))
