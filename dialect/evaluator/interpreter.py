"""Run the ops of flat functions one by one: by a kernel, by a decomposition, or by calls."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import FuncOp, ReturnOp
from xdsl.ir import Operation, SSAValue

from tf_translate.dialect.analysis.call_graph import CallGraph
from tf_translate.dialect.decompositions.expansion import KnownOperand, expand, is_composite
from tf_translate.dialect.decompositions.unsupported import (
    NOT_FLAT,
    UnsupportedError,
    UnsupportedOps,
)
from tf_translate.dialect.evaluator.control_flow import CONTROL_FLOW, Calls
from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.ir.constants import TensorAttr
from tf_translate.dialect.ir.locations import error_at, node_name, place_of
from tf_translate.dialect.ir.rules import Declined
from tf_translate.dialect.ir.tensors import TensorSpec, spec_of
from tf_translate.dialect.ir.tf import TFOp
from tf_translate.dialect.ir.tf_executor import ExecutorOp
from tf_translate.dialect.ir.traits import CallLike, Placeholder, trait_of
from tf_translate.dialect.kernels import KERNELS, Array, KernelError, PreparedKernel
from tf_translate.dialect.kernels.resources import Resources
from tf_translate.dialect.support.diagnostics import TranslateError
from tf_translate.dialect.support.reachability import reach

MAX_CALL_DEPTH = 10_000
_MAX_SPECIALIZED_ELEMENTS = 32
"""An integer operand up to this size may be axes or sizes, so a decomposition sees its value."""
_MAX_KEPT_EXPANSIONS = 16
_UNUSED = np.empty(0)


@dataclass(eq=False)
class _Step:
    op: Operation
    blamed: Operation
    """The op of the user's function: `op` itself, or the composite that it is a part of."""
    operands: Sequence[SSAValue]
    last_uses: list[SSAValue] = field(default_factory=list)
    """The values that nothing needs once this step has run."""
    kernel: Callable[[Sequence[Array]], list[Array]] | None = None
    expansions: dict[Hashable, _Plan] = field(default_factory=dict)


@dataclass(eq=False)
class _Plan:
    arguments: Sequence[SSAValue]
    steps: list[_Step]
    results: Sequence[SSAValue | None]


def _plan(
    arguments: Sequence[SSAValue],
    ops: Iterable[Operation],
    results: Sequence[SSAValue | None],
    composite: Operation | None = None,
) -> _Plan:
    steps = [_Step(op, composite or op, tuple(op.operands)) for op in ops]
    last_step = {value: step for step in steps for value in (*step.operands, *step.op.results)}
    returned = set(results)
    for value, step in last_step.items():
        if value not in returned:
            step.last_uses.append(value)
    return _Plan(arguments, steps, results)


@dataclass
class Interpreter:
    module: ModuleOp
    resources: Resources = field(default_factory=Resources)
    placeholders: Mapping[str, Array] = field(default_factory=dict)
    """The values of Placeholder nodes, by name."""
    observe: Callable[[Operation, Sequence[Array]], None] | None = None
    """Is told the results of each op of the module."""
    max_calls: int | None = None
    """Stops a loop that may never end."""
    _plans: dict[FuncOp, _Plan] = field(default_factory=dict)

    @cached_property
    def call_graph(self) -> CallGraph:
        return CallGraph(self.module)

    def ops_run_by(self, functions: Iterable[FuncOp]) -> list[Operation]:
        def callees(function: FuncOp) -> list[FuncOp]:
            return [f for op in function.body.ops for f in self.call_graph.callees(op) or ()]

        return [op for function in reach(functions, callees) for op in function.body.ops]

    def check_support(self, functions: Iterable[FuncOp]) -> None:
        """Raise one error for all the ops that could not be run."""
        unsupported = UnsupportedOps()
        for op in self.ops_run_by(functions):
            if reason := self._obstacle(op):
                unsupported.add(op, reason)
        unsupported.raise_if_any("run")

    def _obstacle(self, op: Operation) -> str | None:
        if trait_of(op, CallLike):
            return None if self.call_graph.callees(op) else "the function that it calls is missing"
        if isinstance(op, ExecutorOp):
            return NOT_FLAT
        if isinstance(op, ReturnOp) or trait_of(op, Placeholder) or is_composite(op):
            return None
        return None if _has_kernel(op) else "it has no kernel"

    def call(self, function: FuncOp, arguments: Sequence[Array]) -> list[Array]:
        stack = [self._run(self._plan_of(function), arguments)]
        results: list[Array] | None = None
        call_count = 0
        while True:
            try:
                callee, arguments = next(stack[-1]) if results is None else stack[-1].send(results)
            except StopIteration as finished:
                stack.pop()
                results = list(finished.value)
                if not stack:
                    return results
                continue
            call_count += 1
            if len(stack) >= MAX_CALL_DEPTH:
                raise error_at(function, f"its calls nest more than {MAX_CALL_DEPTH:,} deep")
            if self.max_calls is not None and call_count > self.max_calls:
                raise error_at(function, f"it did not end within {self.max_calls:,} calls")
            stack.append(self._run(callee, arguments))
            results = None

    def _plan_of(self, function: FuncOp) -> _Plan:
        if function not in self._plans:
            *ops, terminator = function.body.block.ops
            self._plans[function] = _plan(function.args, ops, tuple(terminator.operands))
        return self._plans[function]

    def _run(self, plan: _Plan, arguments: Sequence[Array]) -> Calls[_Plan]:
        values = dict(zip(plan.arguments, arguments, strict=True))
        for step in plan.steps:
            operands = [values[operand] for operand in step.operands]
            try:
                results = self._by_kernel(step, operands)
                if results is None:
                    results = yield from self._by_calls(step, operands)
            except (KernelError, Declined, MemoryError) as failure:
                raise _run_time_error(step.blamed, failure) from None
            if self.observe and step.op is step.blamed:
                self.observe(step.op, results)
            values.update(zip(step.op.results, results, strict=True))
            del operands, results
            for value in step.last_uses:
                del values[value]
        return [_UNUSED if value is None else values[value] for value in plan.results]

    def _by_kernel(self, step: _Step, operands: list[Array]) -> list[Array] | None:
        op = step.op
        if step.kernel is None:
            if trait_of(op, Placeholder):
                return [self._fed_value(op, operands)]
            if not (isinstance(op, TFOp) and _has_kernel(op)):
                return None
            step.kernel = PreparedKernel(op, resources=self.resources, op=op)
        try:
            return step.kernel(operands)
        except Declined:
            if is_composite(op):
                return None
            raise

    def _fed_value(self, placeholder: Operation, default: Sequence[Array]) -> Array:
        fed = self.placeholders.get(node_name(placeholder) or "")
        if fed is None and not default:
            raise KernelError("it is not fed")
        return default[0] if fed is None else fed

    def _by_calls(self, step: _Step, operands: list[Array]) -> Calls[_Plan]:
        if call := trait_of(step.op, CallLike):
            callees = [self._plan_of(callee) for callee in self.call_graph.callees(step.op) or ()]
            return (yield from CONTROL_FLOW[call.kind](callees, operands))
        return (yield _expansion_for(step, operands), operands)


def _has_kernel(op: Operation) -> bool:
    return isinstance(op, TFOp) and op.schema.name in KERNELS.rules


def _expansion_for(step: _Step, operands: Sequence[Array]) -> _Plan:
    """A composite is expanded for the operands at hand, so that every shape is known to it."""
    op = step.op
    if not (isinstance(op, TFOp) and is_composite(op)):
        raise Declined(f"{op.name} has no kernel")
    known = tuple(map(_known_operand, step.operands, operands))
    if known not in step.expansions:
        if len(step.expansions) >= _MAX_KEPT_EXPANSIONS:
            step.expansions.clear()
        try:
            arguments, ops, results = expand(op, known, checked=True)
        except ValueError as error:
            raise KernelError(str(error)) from None
        in_order = [results.get(index) for index in range(len(op.results))]
        step.expansions[known] = _plan(arguments, ops, in_order, step.blamed)
    return step.expansions[known]


def _known_operand(value: SSAValue, array: Array) -> KnownOperand:
    dtype = spec_of(value.type).dtype.base
    if (dtype.is_integer or dtype is dtypes.BOOL) and array.size <= _MAX_SPECIALIZED_ELEMENTS:
        return TensorAttr.from_numpy(array, dtype)
    return TensorSpec(dtype, array.shape)


def _run_time_error(op: Operation, failure: Exception) -> TranslateError:
    if isinstance(failure, Declined):
        return UnsupportedError(f"it cannot be run: {failure}", place_of(op))
    return error_at(op, "out of memory" if isinstance(failure, MemoryError) else str(failure))
