"""Work out what is known of every value of a function, given what is known of its arguments."""

from __future__ import annotations

from collections.abc import Collection, Generator, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import reduce
from heapq import heappop, heappush
from typing import Any, NamedTuple, TypeAlias, TypeVar

from xdsl.ir import SSAValue

from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.ir.tf_executor import SwitchOp
from tf_translate.dialect.ir.traits import CallKind
from tf_translate.dialect.shapes.algebra import ShapeError, Tensor
from tf_translate.dialect.shapes.lattice import agree, blank, either, from_type, sharpened
from tf_translate.dialect.shapes.minus_one import resolve_minus_one
from tf_translate.dialect.shapes.program import Program, Step, StepKind
from tf_translate.dialect.shapes.single_op import apply_rule

Tensors: TypeAlias = tuple[Tensor, ...]
Returned = TypeVar("Returned")
Task: TypeAlias = Generator[tuple[Program, Tensors], "Solution | None", Returned]
"""Yields a callee and its arguments to get their solution, so that calls need no Python stack."""

# Solving a function for its callers' arguments stops after this many values, so that work stays
# linear even where the distinct signatures are exponentially many.
_BASE_BUDGET = 200_000
_BUDGET_PER_VALUE = 20


class SolvedCall(NamedTuple):
    callee: Program
    arguments: Tensors
    solution: Solution | None
    """None in a recursion, and for a branch that is never taken."""


class Contradiction(NamedTuple):
    """A claim about a result, or about an argument of `callee`, that cannot be true."""

    position: int
    claimed: Tensor
    inferred: Tensor
    callee: Program | None = None


@dataclass(eq=False)
class Solution:
    program: Program
    facts: list[Any]
    """A Tensor for each slot. While a loop is being solved, None for one not reached yet."""
    calls: dict[Step, list[SolvedCall]] = field(default_factory=dict)
    conflicts: dict[Step, str] = field(default_factory=dict)
    contradictions: dict[Step, list[Contradiction]] = field(default_factory=dict)
    dead: set[int] = field(default_factory=set)
    """The slots behind a Switch whose predicate is known to go the other way."""
    loose: dict[int, Tensor] = field(default_factory=dict)
    """Types that say less than the facts, because the verifier holds dead branches to them too."""

    def at(self, slots: Sequence[int]) -> Tensors:
        return tuple(map(self.facts.__getitem__, slots))

    def of(self, value: SSAValue) -> Tensor:
        slot = self.program.slots.get(id(value))  # The regions of foreign ops have no slots.
        return from_type(value.type) if slot is None else self.at([slot])[0]

    @property
    def results(self) -> Tensors:
        return self.at(self.program.results)


class Solver:
    """Solves each function once for each distinct tuple of arguments."""

    def __init__(
        self, programs: Sequence[Program], producer: int | None, overrides: Mapping[Step, Tensor]
    ) -> None:
        self._overrides = overrides
        self._producer = producer
        self._budget = _BASE_BUDGET + _BUDGET_PER_VALUE * sum(len(p.declared) for p in programs)
        self._solutions: dict[tuple[Program, Tensors], Solution] = {}
        self._rule_results: dict[tuple[Any, Tensors], Tensors] = {}

    @property
    def solutions(self) -> Collection[Solution]:
        """Every solution so far, those for the early iterations of loops included."""
        return self._solutions.values()

    def solve(self, program: Program, arguments: Tensors) -> Solution:
        solution = self._solutions.get((program, arguments))
        if solution is not None:
            return solution
        stack = [(program, arguments, self._run(program, arguments))]
        active = {program}
        while stack:
            try:
                callee, arguments = stack[-1][2].send(solution)
            except StopIteration as finished:
                program, arguments, _ = stack.pop()
                solution = self._solutions[program, arguments] = finished.value
                active.remove(program)
                continue
            if self._budget < 0 and (callee, arguments) not in self._solutions:
                arguments = tuple(callee.arguments)
            solution = self._solutions.get((callee, arguments))
            if solution is None and callee not in active:
                self._budget -= len(callee.declared) + 1
                stack.append((callee, arguments, self._run(callee, arguments)))
                active.add(callee)
        assert solution is not None
        return solution

    def _run(self, program: Program, arguments: Tensors) -> Task[Solution]:
        facts: list[Any] = [*arguments, *[None] * (len(program.declared) - len(arguments))]
        solution = Solution(program, facts)
        fact_at, rule_results, rule = facts.__getitem__, self._rule_results, StepKind.RULE
        dead = solution.dead
        for step in _until_stable(solution) if program.back_edges else program.steps:
            inputs = tuple(map(fact_at, step.inputs))
            results: Tensors | None
            if step in self._overrides:
                results = (self._overrides[step],)
            elif step.kind is rule:
                results = rule_results.get((step.key, inputs))
                if results is None:
                    results = self._apply(solution, step, inputs)
                if step.op.name == "tf.Reshape":
                    results = (resolve_minus_one(program, step, facts, results[0]),)
            else:
                results = yield from _control_flow(solution, step, inputs)
            if step.claims is not None and results != tuple(step.claims):
                results = _fit(solution, step, results, step.claims)
            facts[step.outputs.start : step.outputs.stop] = results
            if dead and step.kind is not StepKind.MERGE and not dead.isdisjoint(step.inputs):
                dead.update(step.outputs)
        return solution

    def _apply(self, solution: Solution, step: Step, inputs: Tensors) -> Tensors:
        op: Any = step.op
        try:
            results = self._rule_results[step.key, inputs] = apply_rule(op, inputs, self._producer)
        except ShapeError as error:
            solution.conflicts[step] = str(error)
            return _unknown_results(solution, step)
        return results


def _until_stable(solution: Solution) -> Iterator[Step]:
    """The steps of a graph with back edges, each again whenever one of its inputs has changed."""
    program = solution.program
    pending = list(range(len(program.steps)))
    queued = set(pending)
    back_edges = set(program.back_edges)
    woken: set[int] = set()
    step = None
    while pending or woken:
        # Users wait until a loop's last back edge, so that an iteration sees all changes at once.
        if not pending or program.steps[pending[0]] not in back_edges or step not in back_edges:
            for user in woken - queued:
                heappush(pending, user)
            queued |= woken
            woken.clear()
        index = heappop(pending)
        queued.remove(index)
        step = program.steps[index]
        reached = [fact is not None for fact in solution.at(step.inputs)]
        if not (any(reached) if step.kind is StepKind.MERGE else all(reached)):
            continue
        solution.conflicts.pop(step, None)
        before = solution.at(step.outputs)
        yield step
        for slot, old in zip(step.outputs, before, strict=True):
            if solution.facts[slot] != old:
                woken.update(program.users[slot])
    for slot, fact in enumerate(solution.facts):
        if fact is None:  # In or after a cycle that nothing enters.
            solution.facts[slot] = program.declared[slot]


def _unknown_results(solution: Solution, step: Step) -> Tensors:
    return tuple(blank(solution.program.declared[slot]) for slot in step.outputs)


def _fit(
    solution: Solution,
    step: Step,
    tensors: Sequence[Tensor],
    claims: Sequence[Tensor] | None,
    callee: Program | None = None,
) -> Tensors:
    """Add the claims to what was inferred. One that contradicts it is noted and left out."""
    fitted = list(tensors)
    for index, (tensor, claim) in enumerate(zip(tensors, claims or (), strict=False)):
        if agree(tensor, claim):
            fitted[index] = sharpened(tensor, claim)
        else:
            found = Contradiction(index, claim, tensor, callee)
            solution.contradictions.setdefault(step, []).append(found)
    return tuple(fitted)


def _control_flow(solution: Solution, step: Step, inputs: Tensors) -> Task[Tensors]:
    if step.kind is StepKind.FORWARD:
        # In a loop, a predicate may be known for the first iteration only.
        if type(step.op) is SwitchOp and not solution.program.back_edges:
            taken = inputs[1].scalar
            solution.dead.update(s for i, s in enumerate(step.outputs) if taken not in (None, i))
        return inputs[:1] * len(step.outputs)
    if step.kind is StepKind.FOREIGN:
        return _unknown_results(solution, step)
    if step.kind is StepKind.MERGE:
        return (_merge(solution, step), Tensor((), dtype=dtypes.INT32))[: len(step.outputs)]
    solution.calls[step] = []
    if step.kind is CallKind.CALL:
        return (yield from _call(solution, step, step.callees[0], inputs))
    if step.kind is CallKind.WHILE:
        return (yield from _loop(solution, step, inputs))
    return (yield from _branch(solution, step, inputs))


def _merge(solution: Solution, step: Step) -> Tensor:
    # Its earlier result is one of the options. So it only ever loosens, and solving a loop ends.
    output = step.outputs[0]
    options = {
        slot: _fit(solution, step, [solution.facts[slot]], step.claims)[0]
        for slot in (*step.inputs, output)
        if solution.facts[slot] is not None
    }
    merged = solution.loose[output] = reduce(either, options.values())
    live = [tensor for slot, tensor in options.items() if slot not in solution.dead]
    if not live:
        solution.dead.update(step.outputs)
    return reduce(either, live) if live else merged


def _call(solution: Solution, step: Step, callee: Program, inputs: Tensors) -> Task[Tensors]:
    # Floats and strings would make nearly every signature distinct, to no gain.
    inputs = tuple(
        t if t.dtype.is_integer or t.dtype is dtypes.BOOL else t._replace(values=None)
        for t in inputs
    )
    arguments = _fit(solution, step, inputs, callee.arguments, callee)
    inner = yield callee, arguments
    solution.calls[step].append(SolvedCall(callee, arguments, inner))
    return _unknown_results(solution, step) if inner is None else inner.results


def _branch(solution: Solution, step: Step, inputs: Tensors) -> Task[Tensors]:
    chosen = _chosen_branch(step, inputs[0])
    possible, impossible = [], []
    for index, callee in enumerate(step.callees):
        if chosen in (None, index):
            results = yield from _call(solution, step, callee, inputs[1:])
            possible.append(_fit(solution, step, results, step.claims))
            continue
        _fit(solution, step, inputs[1:], callee.arguments, callee)
        solution.calls[step].append(SolvedCall(callee, tuple(callee.arguments), None))
        inner = yield callee, tuple(callee.arguments)
        if inner is not None:
            impossible.append(_fit(solution, step, inner.results, step.claims))
    merged = tuple(reduce(either, options) for options in zip(*possible, strict=True))
    for slot, tensor, *others in zip(step.outputs, merged, *impossible, strict=True):
        solution.loose[slot] = reduce(either, (t for t in others if not agree(tensor, t)), tensor)
    return merged


def _chosen_branch(step: Step, selector: Tensor) -> int | None:
    if selector.shape != () or not isinstance(selector.scalar, int):
        return None
    if step.kind is CallKind.IF:
        return 0 if selector.scalar else 1
    last = len(step.callees) - 1
    return selector.scalar if 0 <= selector.scalar <= last else last


def _loop(solution: Solution, step: Step, inputs: Tensors) -> Task[Tensors]:
    condition, body = step.callees

    def entering(tensors: Tensors) -> Tensors:
        for callee in step.callees:
            tensors = _fit(solution, step, tensors, callee.arguments, callee)
        return _fit(solution, step, tensors, step.claims)

    # Keeping the first value of a counter would cost one more round at each level of nesting.
    state = tuple(
        tensor if unchanged or tensor.shape else tensor._replace(values=None)
        for tensor, unchanged in zip(entering(inputs), body.unchanged, strict=True)
    )
    previous = None
    while state != previous:
        solution.calls[step].clear()
        results = yield from _call(solution, step, body, state)
        previous, state = state, tuple(map(either, state, entering(results)))
    yield from _call(solution, step, condition, state)
    return state
