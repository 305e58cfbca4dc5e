"""What a data edge of a graph says besides its value, so that a rewrite can keep saying it.

An edge also orders its user after reads and writes, puts it in a loop's frame, and makes it dead
on a branch that is not taken. A node that stops using a value needs control edges in its place.
"""

from collections.abc import Iterable
from enum import Flag, auto
from functools import cached_property

from xdsl.dialects.func import FuncOp
from xdsl.ir import Operation, SSAValue

from tf_translate.dialect.analysis.effects import Effects
from tf_translate.dialect.analysis.ref_views import readers_of_views
from tf_translate.dialect.ir.functions import ARGUMENT_CONTROLS, is_public
from tf_translate.dialect.ir.tf import TFOp
from tf_translate.dialect.ir.tf_executor import (
    ExecutorOp,
    IslandOp,
    SwitchNOp,
    SwitchOp,
    is_control,
)
from tf_translate.dialect.ir.traits import Effect, Placeholder, Variable, trait_of
from tf_translate.dialect.rewriting.islands import OpenIslands, is_node

MAX_EDGES = 8
"""The most control edges that may stand in for one edge, so that a chain cannot pile them up."""
_MAX_STEPS = 32


class Upstream(Flag):
    """What a value may come after, besides arithmetic on constants and feeds."""

    NOTHING = 0
    ORDER = auto()
    """A read, a write, a control edge or a private function's argument."""
    WRITE = auto()
    CONTROL_FLOW = auto()


_BY_EFFECT = {
    Effect.PURE: Upstream.NOTHING,
    Effect.READS: Upstream.ORDER,
    Effect.WRITES: Upstream.ORDER | Upstream.WRITE,
}


def needs_pivot(value: SSAValue) -> bool:
    """Whether only an Identity of a value, its pivot, can stand for it in a control edge.

    An argument has no control result, and a Switch's is live on both branches. TensorFlow inlines
    calls and conditionals, and a control edge from one then waits for its effects, not its results.
    """
    op = value.owner
    if is_control(value):
        return False
    if isinstance(op, TFOp):
        return bool(op.schema.function_attrs or op.regions)
    return not isinstance(op, Operation) or isinstance(op, SwitchOp | SwitchNOp)


class Dependencies:
    def __init__(self, function: Operation, effects: Effects, islands: OpenIslands) -> None:
        self._function = function
        self._effects = effects
        self._islands = islands
        self._upstream: dict[Operation, Upstream] = {}
        # Once TensorFlow has inlined a call, each argument arrives when it is ready.
        self._arguments_come_late = isinstance(function, FuncOp) and not is_public(function)

    def waits_for_argument(self, op: Operation) -> bool:
        """Whether a node has a control edge that only an attribute records."""
        return self._arguments_come_late and ARGUMENT_CONTROLS in op.attributes and is_node(op)

    def reads_view(self, op: Operation) -> bool:
        """Whether an op that looks pure reads the memory of a ref variable."""
        return self._effects.has_ref_variables and op in self._view_readers

    @cached_property
    def _view_readers(self) -> set[Operation]:
        function = self._function
        return readers_of_views(function, self._effects) if isinstance(function, FuncOp) else set()

    def upstream(self, value: SSAValue) -> Upstream:
        producer = self._islands.producer(value)
        if producer is None:
            return Upstream.ORDER if self._arguments_come_late else Upstream.NOTHING
        if producer not in self._upstream:
            self._trace(producer)
        return self._upstream[producer]

    def forget(self, op: Operation) -> None:
        """For a node whose inputs have changed."""
        self._upstream.pop(op, None)

    def _trace(self, root: Operation) -> None:
        known = self._upstream
        pending: list[tuple[Operation, list[SSAValue] | None]] = [(root, None)]
        while pending:
            op, inputs = pending.pop()
            if inputs is not None:
                for value in inputs:
                    known[op] |= self.upstream(value)
            elif op not in known and not is_node(op):
                known[op] = Upstream.NOTHING
            elif op not in known:
                known[op] = self._own_share(op)
                inputs = self._islands.inputs(op)
                pending.append((op, inputs))
                pending += [
                    (source, None) for source in map(self._islands.producer, inputs) if source
                ]

    def _own_share(self, node: Operation) -> Upstream:
        waits = self._islands.controls(node) or self.waits_for_argument(node)
        share = Upstream.ORDER if waits else Upstream.NOTHING
        if isinstance(node, ExecutorOp) and not isinstance(node, IslandOp):
            return share | Upstream.CONTROL_FLOW
        # A feed or a handle is the same whenever it is taken.
        if trait_of(node, Placeholder) or trait_of(node, Variable) == Variable(is_ref=False):
            return share
        return share | _BY_EFFECT[self._effects.of(node)]

    def lost(self, dropped: Iterable[SSAValue], kept: Iterable[SSAValue]) -> list[SSAValue]:
        """The values that a node must wait for, if it uses `kept` in place of `dropped`."""
        known = set(kept)
        found: list[SSAValue] = []
        for value in dropped:
            if value not in known and self.upstream(value):
                known.add(value)
                nearest = self._behind_arithmetic(value, known)
                found += [value] if nearest is None else nearest
        return found

    def _behind_arithmetic(self, start: SSAValue, known: set[SSAValue]) -> list[SSAValue] | None:
        """What a value waits for, apart from mere arithmetic; None if that is too much."""
        found: list[SSAValue] = []
        seen: set[SSAValue] = set()
        pending = [start]
        while pending:
            value = pending.pop()
            op = value.owner
            if not isinstance(op, TFOp) or not self._is_arithmetic(op):
                found.append(value)
                continue
            if len(op.operands) + len(seen) > _MAX_STEPS:
                return None
            found += self._islands.controls(op)
            for operand in op.operands:
                if operand not in known and operand not in seen:
                    seen.add(operand)
                    if self.upstream(operand):
                        pending.append(operand)
        return found if len(found) <= MAX_EDGES else None

    def _is_arithmetic(self, op: TFOp) -> bool:
        is_pivot = op.name == "tf.Identity" and needs_pivot(op.operands[0])
        is_tied = is_pivot or self.waits_for_argument(op) or self.reads_view(op)
        return not is_tied and not op.regions and self._effects.is_pure(op)
