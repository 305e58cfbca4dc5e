"""Gather the conflicts of solved functions, and tell how surely each is reached."""

import math
from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from xdsl.ir import Operation, SSAValue

from tf_translate.dialect.ir import tf_executor as executor
from tf_translate.dialect.ir.functions import is_public
from tf_translate.dialect.ir.tf_regions import RegionOp
from tf_translate.dialect.ir.traits import CallKind
from tf_translate.dialect.shapes.program import Step
from tf_translate.dialect.shapes.solver import Solution

NEVER = math.inf


class Conflict(NamedTuple):
    solution: Solution
    step: Step
    guards: float
    """How many conditions must hold for the step to run: 0 if it always does, or NEVER."""


def reachable_conflicts(roots: Sequence[Solution]) -> Iterator[Conflict]:
    """The conflicts in code that can run, beginning with the functions that surely do."""
    called = {callee for root in roots for step in root.program.calls for callee in step.callees}
    order = count()
    pending: list[tuple[float, int, Solution]] = []
    for root in roots:
        if is_public(root.program.function):
            heappush(pending, (0, next(order), root))
        elif root.program not in called:
            heappush(pending, (1, next(order), root))
    seen = set()
    while pending:
        outer, _, solution = heappop(pending)
        if solution in seen or outer == NEVER:
            continue
        seen.add(solution)
        guards = guards_in(solution.program.function, solution)
        for step in solution.conflicts:
            if guards[step.op] != NEVER:
                yield Conflict(solution, step, outer + guards[step.op])
        for step, calls in solution.calls.items():
            taken = [call.solution for call in calls if call.solution is not None]
            for inner in taken:
                inside = outer + guards[step.op] + (0 if step.kind is CallKind.CALL else 1)
                heappush(pending, (inside, next(order), inner))


def guards_in(
    function: Operation, solution: Solution | None = None
) -> dict[Operation | None, float]:
    """For each op, the number of Switches and regions that stand between it and running."""
    of_op: dict[Operation | None, float] = {}
    of_value: dict[SSAValue, float] = {}
    for op in function.walk():
        inputs = [of_value.get(value, 0) for value in op.operands]
        parent = op.parent_op()
        guards = max([*inputs, of_op.get(parent, 0) + (1 if isinstance(parent, RegionOp) else 0)])
        if isinstance(op, executor.MergeOp):
            sources = [value.owner for value in op.data_operands]
            if not any(isinstance(owner, executor.NextIterationSourceOp) for owner in sources):
                live = [n for n in inputs[: len(sources)] if n != NEVER]
                guards = max(max(live, default=NEVER) - 1, 0)
        elif isinstance(op, executor.ExitOp):
            guards = max(guards - 1, 0)
        of_op[op] = guards
        of_value.update(dict.fromkeys(op.results, guards))
        if isinstance(op, executor.SwitchOp | executor.SwitchNOp):
            taken = None
            if solution and isinstance(op, executor.SwitchOp):
                taken = solution.of(op.predicate).scalar
            for index, result in enumerate(op.data_results):
                of_value[result] = guards + 1 if taken in (None, index) else NEVER
        elif isinstance(op, executor.YieldOp) and (island := op.parent_op()):
            inner = max(of_op[sibling] for sibling in island.regions[0].block.ops)
            of_value.update(dict.fromkeys(island.results, inner))
    return of_op
