"""The whole verifier: the structure of a module, and then its shapes.

Each op is judged alone, by the types and constants of its operands. Two things can be wrong:

- A conflict: no tensors of these types are valid operands. TensorFlow fails only if it runs the
  op, and real graphs have such ops in branches that are never taken. So it counts only for an op
  that always runs.
- A stale type: the operands are sound, but the result's type is not what they give.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import combinations, pairwise, product
from typing import cast

from xdsl.dialects.builtin import DenseIntOrFPElementsAttr, FunctionType, ModuleOp
from xdsl.dialects.func import FuncOp
from xdsl.ir import Attribute, Block, Operation, SSAValue
from xdsl.traits import ConstantLike

from tf_translate.dialect.analysis.call_graph import callee_names
from tf_translate.dialect.analysis.constants import Constants
from tf_translate.dialect.ir.constants import TensorAttr
from tf_translate.dialect.ir.functions import enclosing_function, functions_of, is_public
from tf_translate.dialect.ir.locations import error_at
from tf_translate.dialect.ir.tf import TFOp
from tf_translate.dialect.ir.tf_regions import RegionOp, WhileRegionOp, yielded
from tf_translate.dialect.ir.traits import CallKind, CallLike, OverwritesOperand, trait_of
from tf_translate.dialect.ir.verify import OpGroups, passes_operands_on, verify_structure
from tf_translate.dialect.ir.xdsl_compat import operands_of, type_of
from tf_translate.dialect.shapes import mlir_checks
from tf_translate.dialect.shapes.algebra import ShapeError, Tensor
from tf_translate.dialect.shapes.conflicts import guards_in
from tf_translate.dialect.shapes.lattice import agree, from_constant, from_type
from tf_translate.dialect.shapes.mlir_checks import StaleType, compare_results
from tf_translate.dialect.shapes.single_op import conflict_error, producer_version, rule_results
from tf_translate.dialect.support.reachability import reach

_Types = tuple[str, Sequence[Attribute]]
"""What to call a list of types, and the list."""


def verify_module(module: ModuleOp, *, strict: bool = True) -> None:
    """Raise TranslateError at the first malformed op.

    Without `strict`, only what TensorFlow's MLIR verifier refuses is an error. With it, every op
    is held to its whole signature and to its shape rule.
    """
    for each, groups in verify_structure(module, strict=strict).items():
        _ShapeVerifier(each, groups, strict).verify(groups)


def verify_imported(module: ModuleOp, groups: OpGroups, *, is_inferred: bool) -> None:
    """Refuse the shapes that would keep the module's text from opening again.

    `groups` are from `verify_structure`, and may be from before inference changed the types.
    """
    unsettled = (g for g in groups if not (is_inferred and _is_settled_by_inference(g[0])))
    _ShapeVerifier(module, groups, strict=False).verify(unsettled)


def _is_settled_by_inference(op: Operation) -> bool:
    if not isinstance(op, TFOp) or trait_of(op, CallLike):
        return False
    return not mlir_checks.has_own_checks(op.schema)


class _ShapeVerifier:
    def __init__(self, module: ModuleOp, groups: OpGroups, strict: bool) -> None:
        self._strict = strict
        self._functions = functions_of(module)
        self._producer = producer_version(module)
        self._constants = Constants(module)
        self._may_overwrite = any(trait_of(group[0], OverwritesOperand) for group in groups)

    def verify(self, groups: Iterable[Sequence[Operation]]) -> None:
        for group in groups:
            first = group[0]
            if isinstance(first, RegionOp) or passes_operands_on(first, strict=self._strict):
                for op in group:
                    self._verify_control_flow(op)
            elif isinstance(first, TFOp) and (self._strict or mlir_checks.is_checked(first.schema)):
                self._verify_alike(cast("Sequence[TFOp]", group))

    def _verify_alike(self, ops: Sequence[TFOp]) -> None:
        """Verify ops that have one name and the same attributes."""
        if trait_of(ops[0], ConstantLike):
            return
        # Shapes depend on the values of integers, and hardly ever on those of other operands.
        integers = [i for i, v in enumerate(ops[0].operands) if from_type(v.type).dtype.is_integer]
        passed = set()
        for op in ops:
            values = operands_of(op)
            constants = {index: self._constant(values[index]) for index in integers}
            key = (*map(id, map(type_of, values + op.results)), *constants.values())
            if key in passed:
                continue
            operands = [constants.get(i) or from_type(v.type) for i, v in enumerate(values)]
            try:
                self._check(op, operands)
                passed.add(key)
            except ShapeError as error:
                if (self._strict and isinstance(error, StaleType)) or self._always_runs(op):
                    raise conflict_error(op, str(error), operands) from None

    def _check(self, op: TFOp, operands: Sequence[Tensor]) -> None:
        if self._strict:
            compare_results(op, rule_results(op, operands, self._producer))
        try:
            if mlir_checks.is_checked(op.schema):
                mlir_checks.check_as_mlir(op, operands)
        except ShapeError:
            rule_results(op, operands, self._producer)  # If the rule objects, it says more.
            raise

    def _constant(self, value: SSAValue) -> Tensor | None:
        """MLIR knows only of a constant that is the operand itself."""
        if self._may_overwrite and self._constants.any_overwritten([value]):
            return None
        op = (self._constants.origin_of(value) if self._strict else value).owner
        if not isinstance(op, Operation) or not trait_of(op, ConstantLike):
            return None
        held = op.get_attr_or_prop("value")
        if isinstance(held, DenseIntOrFPElementsAttr):  # That of an arith.constant.
            held = TensorAttr.from_builtin(held)
        return from_constant(held) if isinstance(held, TensorAttr) else None

    def _verify_control_flow(self, op: Operation) -> None:
        for (subject, types), (other, other_types) in self._passings(op):
            for index, pair in enumerate(zip(types, other_types, strict=False)):
                if not agree(*map(from_type, pair)) and self._always_runs(op):
                    cause = f"{subject} {index} is a {pair[0]}, but {other} {index} is a {pair[1]}"
                    raise error_at(op, cause)
        if op.name == "tf.Case" and from_type(op.operands[0].type).shape and self._always_runs(op):
            raise error_at(op, f"the index is a {op.operands[0].type}, but must be a scalar")

    def _passings(self, op: Operation) -> Iterator[tuple[_Types, _Types]]:
        """The pairs of type lists that the same tensors must fit."""
        call = trait_of(op, CallLike)
        operands = "operand", op.operand_types[call.own_operands if call else 0 :]
        results = "result", op.result_types
        arguments, returned = self._callee_types(op)
        if isinstance(op, WhileRegionOp) or (call and call.kind is CallKind.WHILE):
            yield from combinations([*arguments, *returned[1:], results], 2)
            yield from product([operands], arguments)
            if op.get_attr_or_prop("shape_invariant") is None:
                yield operands, results
        elif self._strict or not call or call.kind is not CallKind.CALL:
            yield from product([operands], arguments)
            yield from product(returned, [results])
            yield from pairwise(arguments)

    def _callee_types(self, op: Operation) -> tuple[list[_Types], list[_Types]]:
        """The arguments and the results of each of the op's regions or callees."""
        if isinstance(op, RegionOp):
            named = [(f"region {index}", _type_of(block)) for index, block in enumerate(op.blocks)]
        else:
            named = [(f"@{n}", self._functions[n].function_type) for n in callee_names(op) or ()]
        arguments: list[_Types] = [(f"{name}'s argument", t.inputs.data) for name, t in named]
        return arguments, [(f"{name}'s result", t.outputs.data) for name, t in named]

    def _always_runs(self, op: Operation) -> bool:
        return enclosing_function(op) is None or op in self._unguarded

    @cached_property
    def _unguarded(self) -> set[Operation]:
        """The ops that no condition guards, in the public functions and in all that they call."""
        found: set[Operation] = set()

        def callees(function: FuncOp) -> Iterator[FuncOp]:
            for op, guards in guards_in(function).items():
                if op is not None and not guards:
                    found.add(op)
                    if (call := trait_of(op, CallLike)) and call.kind is CallKind.CALL:
                        yield from filter(None, map(self._functions.get, callee_names(op) or ()))

        list(reach(filter(is_public, self._functions.values()), callees))
        return found


def _type_of(block: Block) -> FunctionType:
    return FunctionType.from_lists(block.arg_types, [value.type for value in yielded(block)])
