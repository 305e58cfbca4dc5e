"""Apply the rule of one op."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from xdsl.dialects.builtin import ModuleOp
from xdsl.ir import BlockArgument, Operation, OpResult, SSAValue
from xdsl.traits import Pure

from tf_translate.dialect.analysis.constants import constant_of
from tf_translate.dialect.analysis.graph_view import unwrapped
from tf_translate.dialect.ir.attributes import has_kind, python_value
from tf_translate.dialect.ir.constants import ConstantAttr, TensorAttr
from tf_translate.dialect.ir.functions import VERSIONS
from tf_translate.dialect.ir.locations import error_at, node_name
from tf_translate.dialect.ir.rules import RuleTable, by_input, op_keyword
from tf_translate.dialect.ir.schema import REQUIRED
from tf_translate.dialect.ir.tensors import MAX_RANK, TensorSpec
from tf_translate.dialect.ir.tf import TFOp
from tf_translate.dialect.ir.tf_type import PlaceholderAttr
from tf_translate.dialect.ir.traits import trait_of
from tf_translate.dialect.ir.xdsl_compat import set_type
from tf_translate.dialect.shapes.algebra import MAX_COMPUTED, MAX_VALUES, ShapeError, Tensor
from tf_translate.dialect.shapes.lattice import (
    agree,
    describe,
    from_constant,
    from_type,
    retyped,
    sharpened,
    to_constant,
)
from tf_translate.dialect.shapes.registry import SHAPE_RULES, call_rule
from tf_translate.dialect.support.diagnostics import TranslateError

_MAX_SIZE = 2**63 - 1
_MAX_NOTES = 8


class _UnknownAttribute(Exception):
    """The op does not say what its rule asks for."""


def apply_rule(op: TFOp, operands: Sequence[Tensor], producer: int | None) -> tuple[Tensor, ...]:
    """What can be told of an op's results. Raises ShapeError if the operands conflict."""
    inferred = rule_results(op, operands, producer)
    if not _is_worth_folding(op, operands, inferred):
        return inferred
    constants = [to_constant(operand) for operand in operands]
    values = fold_op(op, constants, max_bytes=8 * MAX_VALUES * len(inferred))
    return inferred if values is None else tuple(map(from_constant, values))


def _is_worth_folding(op: TFOp, operands: Sequence[Tensor], results: Sequence[Tensor]) -> bool:
    """For a few integers that the rule left unknown. It must be rare, as kernels need NumPy."""
    return (
        any(
            r.dtype.is_integer and r.values is None and 0 < (r.size or 0) <= MAX_COMPUTED
            for r in results
        )
        and bool(operands)
        and trait_of(op, Pure) is not None
        and all(x.dtype.bits and x.constant is not None for x in operands)
    )


def fold_op(op: TFOp, operands: Sequence[TensorAttr], max_bytes: int) -> list[TensorAttr] | None:
    """An op's values; None if they are not sure, or take more than `max_bytes`, splats aside."""
    from tf_translate.dialect.kernels.folding import fold

    try:
        results = rule_results(op, list(map(from_constant, operands)), None)
    except ShapeError:
        return None
    return fold(op, operands, [TensorSpec(r.dtype, r.shape) for r in results], max_bytes)


def rule_results(
    op: TFOp, operands: Sequence[Tensor], producer: int | None, table: RuleTable = SHAPE_RULES
) -> tuple[Tensor, ...]:
    rule = table.rules.get(op.schema.name)
    results = [Tensor()] * len(op.results)
    if rule is not None:
        try:
            keywords = partial(_keyword, op, producer)
            results = call_rule(rule, by_input(op, operands), keywords, len(results))
        except _UnknownAttribute:
            pass
        except ShapeError:
            raise
        except (ValueError, LookupError, ArithmeticError, TypeError) as error:
            raise ShapeError(f"the inputs and attributes do not fit the op ({error})") from error
    return tuple(map(_normalized, results, op.results))


def _keyword(op: TFOp, producer: int | None, name: str, default: Any) -> Any:
    if name == "graph_producer":  # The GraphDef version, or None if the module has none.
        return producer
    if _is_malformed(op, name):
        raise _UnknownAttribute
    value = _as_keyword(op, name, _UnknownAttribute if default is REQUIRED else default)
    if value is _UnknownAttribute:
        raise _UnknownAttribute
    return value


def _is_malformed(op: TFOp, name: str) -> bool:
    """Like TensorFlow's, our lenient verifier lets attributes of the wrong kind through."""
    written, declared = op.get_attr_or_prop(name), op.schema.attr.get(name)
    if written is None or declared is None:
        return type(written) is PlaceholderAttr
    return not has_kind(written, declared.kind)


def checked_attr(op: Operation, name: str, default: Any) -> Any:
    """An attribute as rules get it, or `default` if it is missing or of the wrong kind."""
    if not isinstance(op, TFOp) or _is_malformed(op, name):
        return default
    return _as_keyword(op, name, default)


def _as_keyword(op: TFOp, name: str, default: Any) -> Any:
    written = op.get_attr_or_prop(name)
    if isinstance(written, ConstantAttr):
        return from_constant(written)
    return op_keyword(op, name, default)


def _normalized(tensor: Tensor, result: SSAValue) -> Tensor:
    shape, values = tensor.shape, tensor.values
    if shape is not None:
        sizes = (None if size is None or size > _MAX_SIZE else size for size in shape)
        shape = tuple(sizes) if len(shape) <= MAX_RANK else None
    if values is not None:
        is_useful = len(values) == tensor.size and values.count(None) < len(values)
        values = tuple(values) if is_useful else None
    return Tensor(shape, values, tensor.subtypes, from_type(result.type).dtype, tensor.contents)


def producer_version(op: Operation) -> int | None:
    """The GraphDef version of the module that an op is in."""
    module = op.get_toplevel_object()
    versions = module.attributes.get(VERSIONS) if isinstance(module, ModuleOp) else None
    fields = None if versions is None else python_value(versions)
    producer = fields.get("producer") if isinstance(fields, dict) else None
    return producer if isinstance(producer, int) else None


def conflict_error(op: Operation, cause: str, operands: Sequence[Tensor]) -> TranslateError:
    """An error that also says what each input is, and which node it came from."""
    error = error_at(op, cause)
    shown = list(range(len(operands)))
    if len(shown) > _MAX_NOTES:  # The first of each shape is enough to show the conflict.
        first_of_shape = {operands[index].shape: index for index in reversed(shown)}
        shown = sorted(first_of_shape.values())[:_MAX_NOTES]
    error.notes[:0] = [
        f"input {i} is {describe(operands[i])}, from {_source(op.operands[i])}" for i in shown
    ]
    return error


def _source(value: SSAValue) -> str:
    if not isinstance(value, OpResult):
        assert isinstance(value, BlockArgument)
        return f"argument {value.index}"
    owner = unwrapped(value.op)
    name = node_name(owner)
    output = f"output {value.index} of " if value.index else ""
    return output + (f"an unnamed {owner.name}" if name is None else f"node '{name}'")


def _known(value: SSAValue) -> Tensor:
    constant = constant_of(value)
    return from_type(value.type) if constant is None else from_constant(constant)


def infer_op(op: TFOp, producer: int | None = None) -> None:
    """Sharpen the result types of a new op from its operands' types and constant values.

    `producer` is the GraphDef version, for an op that is not yet in its module.
    """
    operands = [_known(value) for value in op.operands]
    if producer is None and not operands:
        producer = producer_version(op)
    try:
        inferred = apply_rule(op, operands, producer)
    except ShapeError as error:
        raise conflict_error(op, str(error), operands) from error.__cause__
    for result, tensor in zip(op.results, inferred, strict=True):
        claim = from_type(result.type)
        known = sharpened(tensor, claim) if agree(tensor, claim) else tensor
        set_type(result, retyped(result.type, known))
