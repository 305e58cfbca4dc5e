"""If, Case and While. Their regions use outer values directly, so weights stay constants."""

from collections.abc import Callable, Sequence
from functools import partial

from xdsl.ir import Block

from tf_translate.dialect.decompositions.lowering import Callee
from tf_translate.dialect.ir.rules import Declined
from tf_translate.dialect.ir.tf import TFOp
from tf_translate.dialect.stablehlo.arrays import reshape
from tf_translate.dialect.stablehlo.builder import Value, region, stablehlo_ops
from tf_translate.dialect.stablehlo.op_table import Type, body_of
from tf_translate.dialect.stablehlo.registry import stablehlo_rule
from tf_translate.dialect.stablehlo.rules.movement import to_bool
from tf_translate.dialect.support import limits

MOST_UNROLLED = 64
"""How many iterations may be written out before a loop, until its shapes stop changing."""


def _first_change(before: Sequence[Type], after: Sequence[Type]) -> str | None:
    changes = (f"{a} and {b}" for a, b in zip(before, after, strict=True) if a != b)
    return next(changes, None)


def _branch(
    name: str, selector: Value, branches: Sequence[Callable[[], list[Value]]], op: TFOp
) -> list[Value]:
    """A result without a use is left out, since the branches need not agree on its shape."""
    used = [result.index for result in op.results if result.first_use is not None]

    def results_of(branch: Callable[[], list[Value]]) -> list[Value]:
        results = branch()
        return [results[index] for index in used]

    blocks = [region([], partial(results_of, branch)) for branch in branches]
    for block in blocks:
        if change := _first_change(body_of(blocks[0]).results, body_of(block).results):
            raise Declined(f"its branches give {change}")
    made = dict(zip(used, stablehlo_ops(name, selector, regions=blocks), strict=True))
    return [made.get(result.index, selector) for result in op.results]


@stablehlo_rule("If", "StatelessIf", "_If", "XlaIf")
def if_(
    cond: Value, inputs: Sequence[Value], *, callees: Sequence[Callee[Value]], op: TFOp
) -> list[Value]:
    chosen, branches = to_bool(cond), [partial(callee.lower, inputs) for callee in callees]
    if chosen.constant is not None:
        return branches[0 if chosen.integer("cond") else 1]()
    return _branch("if", chosen, branches, op)


@stablehlo_rule("Case", "StatelessCase")
def case(
    index: Value, inputs: Sequence[Value], *, callees: Sequence[Callee[Value]], op: TFOp
) -> list[Value]:
    """In both, an index that is out of range picks the last branch."""
    branches = [partial(callee.lower, inputs) for callee in callees]
    if index.constant is not None:
        chosen = index.integer("branch_index")
        return branches[chosen if 0 <= chosen < len(branches) else -1]()
    return _branch("case", reshape(index, []), branches, op)


class _Loop:
    """The loop from one state on. It carries only the values that its body changes."""

    def __init__(self, state: Sequence[Value], condition: Callee[Value], body: Callee[Value]):
        self._state, self._condition = state, condition
        self._carried = [index for index in range(len(state)) if index not in body.passed_through]
        self._types = [value.type for value in self._carried_of(state)]
        self.body: Block = region(
            self._types, lambda *values: self._carried_of(body.lower(self._state_of(values)))
        )
        self.change = _first_change(self._types, body_of(self.body).results)

    def _carried_of(self, state: Sequence[Value]) -> list[Value]:
        return [state[index] for index in self._carried]

    def _state_of(self, carried: Sequence[Value]) -> list[Value]:
        changed = dict(zip(self._carried, carried, strict=True))
        return [
            changed[index].seen_as(value.dtype) if index in changed else value
            for index, value in enumerate(self._state)
        ]

    def goes_on(self, state: Sequence[Value]) -> Value:
        return to_bool(self._condition.lower(state)[0])

    def results(self) -> list[Value]:
        test = region(self._types, lambda *values: self.goes_on(self._state_of(values)))
        start = self._carried_of(self._state)
        return self._state_of(stablehlo_ops("while", *start, regions=[test, self.body]))


@stablehlo_rule("While", "StatelessWhile", "_While", "XlaWhile")
def while_(inputs: Sequence[Value], *, callees: Sequence[Callee[Value]]) -> list[Value]:
    """Iterations that change a shape come before the loop, if it is certain that they run.

    A list takes the shape of its elements from the first write in that way.
    """
    condition, body = callees
    state = list(inputs)
    for _ in range(MOST_UNROLLED + 1):
        loop = _Loop(state, condition, body)
        if loop.change is None:
            return loop.results()
        goes_on = loop.goes_on(state)
        if goes_on.constant is None:
            break
        if not goes_on.integer("cond"):
            return state
        limits.spend(limits.INLINED_OPS, 2 * sum(1 for _ in loop.body.walk()))
        state = body.lower(state)
    raise Declined(f"a value changes its shape between iterations, as {loop.change}")
