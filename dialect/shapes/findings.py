"""Gather the conflicts of solved functions, and tell how surely each is reached."""

import math
from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from xdsl.ir import Operation

from tf_translate.dialect.ir import tf_executor as executor
from tf_translate.dialect.ir.functions import is_public
from tf_translate.dialect.ir.xdsl_compat import operands_of
from tf_translate.dialect.shapes.program import Kind, Step
from tf_translate.dialect.shapes.solver import Solution

NEVER = math.inf


class Finding(NamedTuple):
    solution: Solution
    step: Step
    guards: float
    """How many conditions must hold for the step to run: 0 if it always does, or NEVER."""


def conflicts(roots: Sequence[Solution]) -> Iterator[Finding]:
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
        guards = _guards(solution)
        for step in solution.conflicts:
            if guards[id(step.op)] != NEVER:
                yield Finding(solution, step, outer + guards[id(step.op)])
        for step, calls in solution.calls.items():
            taken = [call.solution for call in calls if call.solution is not None]
            for inner in taken:
                inside = outer + guards[id(step.op)] + (step.kind is not Kind.CALL)
                heappush(pending, (inside, next(order), inner))


def _guards(solution: Solution) -> dict[int, float]:
    """For each op, by its id, the number of Switches that stand between it and running."""
    of_op: dict[int, float] = {}
    of_value: dict[int, float] = {}
    op: Operation
    for op in solution.program.function.walk():
        inputs = [of_value.get(id(value), 0) for value in operands_of(op)]
        guards = max([*inputs, of_op.get(id(op.parent_op()), 0)])
        if isinstance(op, executor.MergeOp):
            sources = [value.owner for value in op.data_operands]
            is_loop = any(isinstance(owner, executor.NextIterationSourceOp) for owner in sources)
            live = [n for n in inputs[: len(sources)] if n != NEVER]
            guards = guards if is_loop else max(max(live, default=NEVER) - 1, 0)
        elif isinstance(op, executor.ExitOp):
            guards = max(guards - 1, 0)
        of_op[id(op)] = guards
        of_value.update((id(result), guards) for result in op.results)
        if isinstance(op, executor.SwitchOp | executor.SwitchNOp):
            slot = solution.program.slots.get(id(op.operands[1]))
            known = slot is not None and isinstance(op, executor.SwitchOp)
            taken = solution.facts[slot or 0].scalar if known else None
            for index, result in enumerate(op.data_results):
                of_value[id(result)] = guards + 1 if taken in (None, index) else NEVER
        elif isinstance(op, executor.YieldOp) and op.parent is not None:
            island = op.parent_op()
            assert island is not None
            inner = max(of_op[id(sibling)] for sibling in op.parent.ops)
            of_value.update((id(result), inner) for result in island.results)
    return of_op
