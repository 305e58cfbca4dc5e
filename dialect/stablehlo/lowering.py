"""tf-to-stablehlo"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from xdsl.context import Context
from xdsl.dialects.builtin import ArrayAttr, ModuleOp
from xdsl.dialects.func import FuncOp, ReturnOp
from xdsl.ir import Block, Operation, Region
from xdsl.passes import ModulePass

from tf_translate.dialect.analysis.interface import argument_names, output_names
from tf_translate.dialect.decompositions.lowering import Lowering
from tf_translate.dialect.decompositions.unsupported import UnsupportedError
from tf_translate.dialect.ir.attributes import to_attribute
from tf_translate.dialect.ir.constants import TensorAttr
from tf_translate.dialect.ir.editing import erase_ops, take_ops
from tf_translate.dialect.ir.functions import functions_of, is_public, nested_ops
from tf_translate.dialect.ir.locations import error_at, place_of
from tf_translate.dialect.ir.rules import Declined, Rule, decline_unless
from tf_translate.dialect.ir.tensors import (
    TensorSpec,
    dtypes_agree,
    shapes_agree,
    spec_of,
    tensor_type,
)
from tf_translate.dialect.ir.tf import TFOp
from tf_translate.dialect.ir.tf_saved_model import initializer_names, keyed
from tf_translate.dialect.kernels.arrays import KernelError
from tf_translate.dialect.shapes.algebra import ShapeError, Tensor, merge
from tf_translate.dialect.shapes.lattice import from_constant
from tf_translate.dialect.shapes.single_op import rule_results
from tf_translate.dialect.stablehlo.builder import (
    AlreadyRefused,
    Destination,
    Value,
    destination,
    ssa_of,
    storage_dtype,
    writing_to,
)
from tf_translate.dialect.stablehlo.op_table import StableHloOp
from tf_translate.dialect.stablehlo.registry import DEPENDS_ON_DATA, STABLEHLO_RULES
from tf_translate.dialect.support import limits


@dataclass(frozen=True)
class ToStableHloPass(ModulePass):
    """Lower the public functions to StableHLO. They must be flat, with inputs of static shape."""

    name = "tf-to-stablehlo"
    trusts_types = True
    preserves_values = False  # It does, but the evaluator cannot run the result to see it.

    def apply(self, ctx: Context, op: ModuleOp) -> None:
        lowering, initializers = StableHloLowering(op), initializer_names(op)
        with limits.fresh_budgets():
            lowered = [
                lowering.lowered(function)
                for name, function in functions_of(op).items()
                if is_public(function) and not function.is_declaration and name not in initializers
            ]
        lowering.unsupported.raise_if_any("lowered to StableHLO")
        take_ops(op.body.block)
        op.body.block.add_ops(filter(None, lowered))
        op.attributes.clear()


class StableHloLowering(Lowering[Value]):
    rules = STABLEHLO_RULES

    def lowered(self, function: FuncOp) -> FuncOp | None:
        """None if an op was refused."""
        specs = [spec_of(argument.type) for argument in function.args]
        _check_inputs(function, specs)
        block = Block(arg_types=[tensor_type(storage_dtype(s.dtype.base), s.shape) for s in specs])
        arguments = [Value(spec, None, ssa) for spec, ssa in zip(specs, block.args, strict=True)]
        where = Destination(block)
        with writing_to(where):
            try:
                results = self.lower_function(function, arguments)
            except limits.LimitError as error:
                raise error_at(function, str(error)) from None
            for name, result in zip(output_names(function), results, strict=True):
                if result.constant is not None:
                    _check_dtype(function, f"the output '{name}'", result.spec)
            block.add_op(returned := ReturnOp(*map(ssa_of, results)))
        if not all(result.spec.is_static for result in results):
            return None
        made = FuncOp(
            function.sym_name.data,
            (block.arg_types, returned.operand_types),
            Region(block),
            arg_attrs=_name_attrs(argument_names(function)),
            res_attrs=_name_attrs(output_names(function)),
        )
        _erase_unused(made, where.inner_blocks)
        return made

    def constant(self, value: TensorAttr, op: Operation) -> Value:
        return Value(value.spec, value, location=op.location)

    def stand_in(self, spec: TensorSpec) -> Value:
        return Value(spec, None, Block(arg_types=[tensor_type(*spec)]).args[0])

    def apply(self, rule: Rule, op: TFOp, operands: Sequence[Value], **extras: Any) -> list[Value]:
        try:
            return _applied(rule, op, operands, extras)
        except KernelError as error:  # From the arithmetic of windows.
            raise Declined(str(error)) from None
        except AlreadyRefused:
            return [self.stand_in(spec_of(result.type)) for result in op.results]


def _applied(
    rule: Rule, op: TFOp, operands: Sequence[Value], extras: dict[str, Any]
) -> list[Value]:
    if "callees" not in extras and any(x.constant is None and not x.dtype.bits for x in operands):
        raise AlreadyRefused
    specs = _result_specs(op, operands)
    if "result_shape" in rule.keywords:
        decline_unless(specs[0].is_static, DEPENDS_ON_DATA)
        extras = extras | {"result_shape": specs[0].shape}
    if "callees" not in extras:
        operands = [x.seen_as(storage_dtype(x.dtype)) for x in operands]
    with writing_to(replace(destination(), location=op.location)):
        made = rule.apply(op, operands, op=op, result_specs=specs, **extras)
    results = []
    for result, value, spec in zip(op.results, made, specs, strict=False):
        fits = dtypes_agree(storage_dtype(value.dtype), storage_dtype(spec.dtype))
        if result.first_use is not None and not (fits and shapes_agree(value.shape, spec.shape)):
            raise Declined(f"its output {result.index} is a {value.spec}, but is declared a {spec}")
        results.append(value.seen_as(spec.dtype) if spec.dtype.kind == "quantized" else value)
    return results


def _result_specs(op: TFOp, operands: Sequence[Value]) -> list[TensorSpec]:
    """Inside a loop or a decomposition, the lowered operands may tell more than the types do."""
    declared = [spec_of(result.type) for result in op.results]
    try:
        inferred = rule_results(op, list(map(_facts, operands)), producer=None)
        return [
            TensorSpec(spec.dtype.base, merge(known.shape, spec.shape))
            for known, spec in zip(inferred, declared, strict=True)
        ]
    except ShapeError as error:
        raise Declined(str(error)) from None


def _facts(x: Value) -> Tensor:
    if x.constant is not None:
        return from_constant(x.constant)
    known = [None if item.constant is None else item.integer("size") for item in x.items or ()]
    return Tensor(x.shape, tuple(known) if known else None, dtype=x.dtype)


def _check_dtype(function: FuncOp, subject: str, spec: TensorSpec) -> None:
    if not spec.dtype.bits:
        cause = f"{subject} is {spec.dtype}, and StableHLO has no such tensors"
        raise UnsupportedError(cause, place_of(function))


def _check_inputs(function: FuncOp, specs: Sequence[TensorSpec]) -> None:
    names = argument_names(function)
    for name, spec in zip(names, specs, strict=True):
        _check_dtype(function, f"the input '{name}'", spec)
    for name, spec in zip(names, specs, strict=True):
        if not spec.is_static:
            flags = f"-tf-input-arrays={','.join(names)} -tf-input-shapes="
            flags += ":".join(map(_shape_flag, specs))
            cause = f"the input '{name}' is a {spec}, and StableHLO needs its sizes"
            hint = f"add {flags}, with your own sizes for each N"
            raise UnsupportedError(cause, place_of(function), hint=hint)


def _shape_flag(spec: TensorSpec) -> str:
    if spec.shape is None:
        return "N,...,N"
    return ",".join("N" if size is None else str(size) for size in spec.shape) or "[]"


def _name_attrs(names: Sequence[str]) -> ArrayAttr[Any] | None:
    return ArrayAttr(to_attribute(keyed(name)) for name in names) if names else None


def _erase_unused(function: FuncOp, inner_blocks: Sequence[Block]) -> None:
    """A rule that declines leaves ops behind, and regions that no op took."""
    for block in inner_blocks:
        if block.parent is None:
            block.drop_all_references()
    for op in reversed(list(nested_ops(function))):
        if isinstance(op, StableHloOp) and all(each.first_use is None for each in op.results):
            erase_ops([op])
