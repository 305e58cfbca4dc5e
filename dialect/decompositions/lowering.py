"""The driver of every lowering: give each op to the target's rule, or else decompose it.

Right or refused: a rule that cannot keep TensorFlow's values raises Declined. The driver goes on
to the end, so that one error can list every op that is left.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import FuncOp
from xdsl.ir import Operation, SSAValue
from xdsl.traits import ConstantLike, Pure

from tf_translate.dialect.analysis.call_graph import CallGraph
from tf_translate.dialect.analysis.constants import origin_of
from tf_translate.dialect.decompositions.expansion import expand, is_composite
from tf_translate.dialect.decompositions.unsupported import NOT_FLAT, UnsupportedOps
from tf_translate.dialect.ir.constants import ConstantAttr, TensorAttr
from tf_translate.dialect.ir.dtypes import STRING, DType
from tf_translate.dialect.ir.functions import returned_values
from tf_translate.dialect.ir.locations import node_kind
from tf_translate.dialect.ir.quantized import readable
from tf_translate.dialect.ir.rules import Declined, Rule, RuleTable, decline_unless
from tf_translate.dialect.ir.tensors import TensorSpec, shapes_agree, spec_of, static_sizes
from tf_translate.dialect.ir.tf import TFOp
from tf_translate.dialect.ir.tf_executor import ExecutorOp
from tf_translate.dialect.ir.traits import CallKind, CallLike, ForwardsOperands, trait_of
from tf_translate.dialect.kernels.folding import DEFAULT_MAX_BYTES
from tf_translate.dialect.shapes import fold_op
from tf_translate.dialect.shapes.algebra import Dims, axis_index, merge

if TYPE_CHECKING:
    from numpy.typing import NDArray

MAX_NESTING = 24
"""How deep functions may call each other. A protobuf reader stops at about 32 nested graphs."""


@dataclass(eq=False)
class Lowered:
    """What a rule knows of an operand. Each target adds its own handle to the value."""

    spec: TensorSpec
    constant: TensorAttr | None

    @property
    def dtype(self) -> DType:
        return self.spec.dtype.base

    @property
    def shape(self) -> Dims:
        if self.spec.shape is None:
            raise Declined("the rank of an operand is unknown")
        return self.spec.shape

    @property
    def rank(self) -> int:
        return len(self.shape)

    def axis(self, axis: int) -> int:
        """One of its axes, counted from the start."""
        return axis_index(axis, self.rank)

    def array(self, role: str) -> NDArray[Any]:
        """The elements of an operand that must be constant. `role` names it in the refusal."""
        if self.constant is None:
            raise Declined(f"its input '{role}' is not a constant")
        return self.constant.numpy()

    def integers(self, role: str) -> list[int]:
        return list(map(int, self.array(role).flat))

    def integer(self, role: str) -> int:
        return int(self.array(role).item())


LoweredT = TypeVar("LoweredT", bound=Lowered)


class Callee(NamedTuple, Generic[LoweredT]):
    """What the rule of an If, a Case or a While gets in the keyword `callees`."""

    argument_specs: Sequence[TensorSpec]
    passed_through: Collection[int]
    """The positions at which it returns its argument, so that a loop need not carry it."""
    lower: Callable[[Sequence[LoweredT]], list[LoweredT]]
    """Lowers the function's ops, for these arguments, to wherever the target is writing."""


class Lowering(ABC, Generic[LoweredT]):
    """A subclass says how its target holds constants, and where a rule's ops go."""

    rules: RuleTable

    def __init__(self, module: ModuleOp) -> None:
        self._calls = CallGraph(module)
        self._depth = 0
        self.unsupported = UnsupportedOps()
        self.outermost: dict[SSAValue, LoweredT] = {}
        """What each value of the function that was lowered last has become."""

    @abstractmethod
    def constant(self, value: TensorAttr, op: Operation) -> LoweredT:
        """The target's value for a constant that `op` gives. It may be left unused."""

    @abstractmethod
    def stand_in(self, spec: TensorSpec) -> LoweredT:
        """A value for the result of a refused op. The output is never written."""

    @abstractmethod
    def apply(
        self, rule: Rule, op: TFOp, operands: Sequence[LoweredT], **extras: Any
    ) -> list[LoweredT]:
        """Call `rule.apply`. Whatever it has made before it declines must do no harm."""

    def lower_function(self, function: FuncOp, arguments: Sequence[LoweredT]) -> list[LoweredT]:
        decline_unless(self._depth < MAX_NESTING, f"functions nest more than {MAX_NESTING} deep")
        *ops, terminator = function.body.block.ops
        values: dict[SSAValue, LoweredT] = dict(zip(function.args, arguments, strict=True))
        self._depth += 1
        try:
            for op in ops:
                try:
                    self._lower_ops([op], values)
                except Declined as refusal:
                    self.unsupported.add(op, str(refusal))
                    values |= {r: self.stand_in(spec_of(r.type)) for r in op.results}
        finally:
            self._depth -= 1
        self.outermost = values
        return [values[result] for result in terminator.operands]

    def _lower_ops(self, ops: Iterable[Operation], values: dict[SSAValue, LoweredT]) -> None:
        for op in ops:
            lowered = self._lower_op(op, [values[operand] for operand in op.operands])
            for result, value in zip(op.results, lowered, strict=False):
                values[result] = _sharpened(value, spec_of(result.type))

    def _lower_op(self, op: Operation, operands: list[LoweredT]) -> list[LoweredT]:
        if trait_of(op, ForwardsOperands):
            return operands
        if call := trait_of(op, CallLike):
            functions = self._calls.callees(op)
            if functions is None:
                raise Declined("the function that it calls is missing")
            if call.kind in (CallKind.CALL, CallKind.BATCH):
                return self.lower_function(functions[0], operands)
            return self._by_rule(op, operands, callees=list(map(self._callee, functions)))
        if folded := _folded(op, operands):
            return [self.constant(value, op) for value in folded]
        return self._by_rule(op, operands)

    def _callee(self, function: FuncOp) -> Callee[LoweredT]:
        specs = [spec_of(argument.type) for argument in function.args]
        pairs = zip(function.args, returned_values(function), strict=False)
        same = {argument.index for argument, result in pairs if origin_of(result) is argument}
        return Callee(specs, same, partial(self.lower_function, function))

    def _by_rule(self, op: Operation, operands: list[LoweredT], **extras: Any) -> list[LoweredT]:
        if not isinstance(op, TFOp):
            raise Declined(NOT_FLAT if isinstance(op, ExecutorOp) else "it is not a tf op")
        refusal = None
        if rule := self.rules.rules.get(op.schema.name):
            try:
                results = self.apply(rule, op, operands, **extras)
                for result in op.results[len(results) :]:  # A rule may leave out the last ones.
                    decline_unless(result.first_use is None, f"its output {result.index} is used")
                return results
            except Declined as declined:
                refusal = declined
        if not is_composite(op):
            raise refusal or Declined("it has no rule")
        try:
            return self._by_decomposition(op, operands)
        except Declined as declined:
            raise refusal or declined from None

    def _by_decomposition(self, op: TFOp, operands: list[LoweredT]) -> list[LoweredT]:
        try:
            expansion = expand(op, [each.constant or each.spec for each in operands])
        except ValueError as error:
            raise Declined(str(error)) from None
        values = dict(zip(expansion.arguments, operands, strict=True))
        for part in expansion.ops:
            try:
                self._lower_ops([part], values)
            except Declined as refusal:
                raise Declined(f"it needs {node_kind(part)}, and {refusal}") from None
        return [
            values[expansion.results[index]]
            if index in expansion.results
            else self.stand_in(spec_of(result.type))
            for index, result in enumerate(op.results)
        ]


def _folded(op: Operation, operands: Sequence[Lowered]) -> list[TensorAttr] | None:
    """A target need not know about constants and empty tensors that NumPy can deal with."""
    if not (isinstance(op, TFOp) and op.has_trait(Pure)):
        return None
    if op.has_trait(ConstantLike):
        written = op.get_attr_or_prop("value")
        held = readable(written) if isinstance(written, ConstantAttr) else None
        if held is None:
            raise Declined("its value is elided or a handle")
        return [held]
    results = [_empty(spec_of(result.type)) for result in op.results]
    if all(results):
        return list(filter(None, results))
    constants = list(filter(None, (each.constant or _empty(each.spec) for each in operands)))
    if len(constants) < len(operands):
        return None
    return fold_op(op, constants, DEFAULT_MAX_BYTES)


def _empty(spec: TensorSpec) -> TensorAttr | None:
    """The one value of a type that has no elements."""
    shape = static_sizes(spec.shape)
    if shape is None or 0 not in shape or not (spec.dtype.bits or spec.dtype is STRING):
        return None
    return TensorAttr.of(spec.dtype, shape, () if spec.dtype is STRING else b"")


def _sharpened(value: LoweredT, declared: TensorSpec) -> LoweredT:
    """Inference has seen the whole function, so its shape may say more than the rule's."""
    if value.spec.shape != declared.shape and shapes_agree(value.spec.shape, declared.shape):
        shape = merge(value.spec.shape, declared.shape)
        # A copy, since what holds inside a branch need not hold outside it.
        return replace(value, spec=value.spec._replace(shape=shape))
    return value
