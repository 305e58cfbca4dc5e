"""Apply the rule of one op."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from xdsl.dialects.builtin import ModuleOp
from xdsl.ir import Attribute, Operation, SSAValue

from tf_translate.dialect.ir.attributes import has_kind, python_value
from tf_translate.dialect.ir.constants import ConstantAttr
from tf_translate.dialect.ir.functions import VERSIONS
from tf_translate.dialect.ir.locations import error_at, node_name
from tf_translate.dialect.ir.schema import REQUIRED
from tf_translate.dialect.ir.signatures import grouped
from tf_translate.dialect.ir.tf import TFOp, constant_attr
from tf_translate.dialect.ir.tf_executor import IslandOp
from tf_translate.dialect.ir.tf_type import PlaceholderAttr
from tf_translate.dialect.ir.xdsl_compat import operands_of, set_type, type_of
from tf_translate.dialect.shapes.algebra import MAX_RANK, ShapeError, Tensor
from tf_translate.dialect.shapes.folding import folded, is_worth_folding
from tf_translate.dialect.shapes.lattice import (
    agree,
    describe,
    from_constant,
    from_type,
    retyped,
    sharpened,
)
from tf_translate.dialect.shapes.registry import all_rules, call_rule
from tf_translate.dialect.support.diagnostics import TranslateError

PRODUCER = "graph_producer"
"""The keyword by which a rule asks for the GraphDef version; None if the module has none."""
_MAX_SIZE = 2**63 - 1
_MAX_NOTES = 8


class _UnknownAttribute(Exception):
    """The op does not say what its rule asks for."""


def apply_rule(op: TFOp, operands: Sequence[Tensor], producer: int | None) -> tuple[Tensor, ...]:
    """What can be told of an op's results. Raises ShapeError if the operands conflict."""
    inferred = rule_results(op, operands, producer)
    return (is_worth_folding(op, operands, inferred) and folded(op, operands)) or inferred


def rule_results(op: TFOp, operands: Sequence[Tensor], producer: int | None) -> tuple[Tensor, ...]:
    schema = op.schema
    rule = all_rules().get(schema.name)
    results = [Tensor()] * len(op.results)
    if rule is not None:
        try:
            inputs: Sequence[Any] = operands
            if schema.has_lists:
                groups = grouped(schema.inputs, op.list_lengths(), tuple(operands))
                inputs = [group if arg.size_attr else group[0] for arg, group in groups]
            results = call_rule(rule, inputs, partial(_attr, op, producer), len(results))
        except _UnknownAttribute:
            pass
        except ShapeError:
            raise
        except (ValueError, LookupError, ArithmeticError, TypeError) as error:
            raise ShapeError(f"the inputs and attributes do not fit the op ({error})") from error
    return tuple(map(_normalized, results, op.results))


def _attr(op: TFOp, producer: int | None, name: str, default: Any) -> Any:
    if name == PRODUCER:
        return producer
    value = checked_attr(op, name, _UnknownAttribute if default is REQUIRED else default)
    if value is _UnknownAttribute or _is_malformed(op, name):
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
    written = op.get_attr_or_prop(name)
    return from_constant(written) if isinstance(written, ConstantAttr) else op.attr(name, default)


def _normalized(tensor: Tensor, result: SSAValue) -> Tensor:
    shape, values = tensor.shape, tensor.values
    if shape is not None:
        sizes = (None if size is None or size > _MAX_SIZE else size for size in shape)
        shape = tuple(sizes) if len(shape) <= MAX_RANK else None
    if values is not None:
        is_useful = len(values) == tensor.size and values.count(None) < len(values)
        values = tuple(values) if is_useful else None
    return Tensor(shape, values, tensor.subtypes, from_type(type_of(result)).dtype, tensor.contents)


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
    inputs = list(enumerate(zip(operands_of(op), operands, strict=False)))
    if len(inputs) > _MAX_NOTES:  # The first of each shape is enough to show the conflict.
        firsts = {item[1][1].shape: item for item in reversed(inputs)}
        inputs = sorted(firsts.values(), key=lambda item: item[0])[:_MAX_NOTES]
    error.notes[:0] = [
        f"input {index} is {describe(tensor)}, from {_source(value)}"
        for index, (value, tensor) in inputs
    ]
    return error


def _source(value: Any) -> str:
    owner = value.owner
    if not isinstance(owner, Operation):
        return f"argument {value.index}"
    if isinstance(owner, IslandOp):
        owner = owner.wrapped or owner
    name = node_name(owner)
    output = f"output {value.index} of " if value.index else ""
    return output + (f"an unnamed {owner.name}" if name is None else f"node '{name}'")


def _known(value: SSAValue) -> Tensor:
    owner = value.owner
    wrapped = owner.wrapped if isinstance(owner, IslandOp) else None
    constant = constant_attr(wrapped.results[0] if wrapped and wrapped.results else value)
    return from_type(type_of(value)) if constant is None else from_constant(constant)


def _result_types(op: TFOp, producer: int | None) -> list[Attribute]:
    operands = [_known(value) for value in operands_of(op)]
    try:
        inferred = apply_rule(op, operands, producer)
    except ShapeError as error:
        raise conflict_error(op, str(error), operands) from error.__cause__
    types = []
    for result, tensor in zip(op.results, inferred, strict=True):
        claim = from_type(type_of(result))
        known = sharpened(tensor, claim) if agree(tensor, claim) else tensor
        types.append(retyped(type_of(result), known))
    return types


def infer_op(op: TFOp) -> None:
    """Sharpen the result types of a new op from its operands' types and constant values."""
    producer = None if operands_of(op) else producer_version(op)
    for result, new_type in zip(op.results, _result_types(op, producer), strict=True):
        set_type(result, new_type)


def source_types(op: TFOp, producer: int | None = None) -> list[Attribute]:
    """The result types of an op without operands, in a graph of GraphDef version `producer`."""
    return _result_types(op, producer_version(op) if producer is None else producer)
