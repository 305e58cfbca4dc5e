"""Apply a decomposition, apart from the function that the op is in."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from xdsl.builder import ImplicitBuilder
from xdsl.dialects.func import ReturnOp
from xdsl.ir import Block, Operation, SSAValue

from tf_translate.dialect import ops
from tf_translate.dialect.decompositions.registry import DECOMPOSITIONS
from tf_translate.dialect.ir.constants import TensorAttr
from tf_translate.dialect.ir.rules import Declined
from tf_translate.dialect.ir.tensors import (
    TensorSpec,
    spec_of,
    specs_agree,
    tensor_type,
)
from tf_translate.dialect.ir.tf import TFOp
from tf_translate.dialect.ir.traits import Effect, HasEffect, trait_of
from tf_translate.dialect.shapes.lattice import from_constant, from_type
from tf_translate.dialect.shapes.single_op import rule_results
from tf_translate.dialect.support.diagnostics import plural

KnownOperand: TypeAlias = TensorAttr | TensorSpec
"""What a decomposition is told of an operand: its value, or else its type."""


class Expansion(NamedTuple):
    """The ops that do the work of a composite. They have its location."""

    arguments: Sequence[SSAValue]
    """One for each operand."""
    ops: Sequence[Operation]
    results: dict[int, SSAValue]
    """The value for each result of the composite that has a use, by its index."""


def is_composite(op: Operation) -> bool:
    return isinstance(op, TFOp) and op.schema.name in DECOMPOSITIONS.rules


def expand(
    op: TFOp, operands: Sequence[KnownOperand], *, every_result: bool = False, checked: bool = False
) -> Expansion:
    """Raises Declined, or ValueError if the operands do not fit the op.

    `checked` keeps the Asserts that fail on values that TensorFlow's kernel refuses.
    """
    specs = [each.spec if isinstance(each, TensorAttr) else each for each in operands]
    block = Block(arg_types=[tensor_type(s.dtype.base, s.shape, s.subtypes) for s in specs])
    facts = [
        from_constant(known) if isinstance(known, TensorAttr) else from_type(argument.type)
        for known, argument in zip(operands, block.args, strict=True)
    ]
    rule_results(op, facts, producer=None)  # The shape rule refuses bad ranks and sizes.
    rule = DECOMPOSITIONS.rules[op.schema.name]
    asked = op.schema.attr if "attributes" in rule.keywords else ()
    with ImplicitBuilder(block):
        given = [
            ops.const(known).results[0] if isinstance(known, TensorAttr) else argument
            for known, argument in zip(operands, block.args, strict=True)
        ]
        returned = rule.apply(op, given, attributes={name: op.attr(name, None) for name in asked})
    values: list[SSAValue] = [SSAValue.get(each) for each in returned]
    _check_results(op, values)
    for result in op.results[len(values) :]:  # A decomposition may leave out the last results.
        if every_result or result.first_use is not None:
            raise Declined(f"its output {result.index} is used")
    results = {
        result.index: value
        for result, value in zip(op.results, values, strict=False)
        if every_result or result.first_use is not None
    }
    _drop_unused(block, set(results.values()), checked)
    for made in block.ops:
        made.location = op.location
    parts = list(block.ops)
    block.add_op(ReturnOp(*results.values()))  # A part that is a composite too sees these uses.
    return Expansion(block.args, parts, results)


def _check_results(op: TFOp, values: Sequence[SSAValue]) -> None:
    if len(values) > len(op.results):
        raise ValueError(f"its decomposition gives {plural(len(values), 'result')}")
    for value, result in zip(values, op.results, strict=False):
        made, wanted = spec_of(value.type), spec_of(result.type)
        if not specs_agree(made, wanted):
            raise ValueError(f"output {result.index} is a {made}, but is declared a {wanted}")


def _drop_unused(block: Block, results: set[SSAValue], keeps_checks: bool) -> None:
    for made in reversed(list(block.ops)):
        is_used = any(r.first_use is not None or r in results for r in made.results)
        writes = trait_of(made, HasEffect) == HasEffect(Effect.WRITES)
        if not (is_used or (keeps_checks if isinstance(made, ops.AssertOp) else writes)):
            block.erase_op(made)
