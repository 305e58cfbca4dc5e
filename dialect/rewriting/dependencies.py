"""What a data edge of a graph says besides its value, so that a rewrite can keep saying it.

An edge also orders its user after reads and writes, puts it in a loop's frame, and makes it dead
on a branch that is not taken. A node that stops using a value needs control edges in its place.
"""

from collections.abc import Callable, Iterable, Sequence

from xdsl.dialects.func import FuncOp
from xdsl.ir import SSAValue

from tf_translate.dialect.analysis.effects import Effects
from tf_translate.dialect.analysis.ref_views import readers_of_views
from tf_translate.dialect.ir.functions import ARGUMENT_CONTROLS, is_public
from tf_translate.dialect.ir.tf_executor import IslandOp, SwitchNOp, SwitchOp, is_control
from tf_translate.dialect.ir.traits import Effect
from tf_translate.dialect.rewriting.nodes import Node, inputs_of

# What may be upstream of a node. These are bits of an int, because enum.Flag is slow.
ORDER = 1
WRITE = 2
CONTROL_FLOW = 4

MAX_EDGES = 8
"""The most control edges that may stand in for one edge, so that a chain cannot pile them up."""
_MAX_STEPS = 32
_SWITCHES = SwitchOp, SwitchNOp
_TIMELESS = frozenset({"Placeholder", "PlaceholderV2", "PlaceholderWithDefault", "VarHandleOp"})


def needs_pivot(value: SSAValue) -> bool:
    """Whether only an Identity of a result can stand for it in a control edge.

    An argument has no control result, and a Switch's is live on both branches. TensorFlow inlines
    calls and conditionals, and a control edge from one then waits for its effects, not its results.
    """
    node = Node.giving(value)
    if node is None or is_control(value):
        return node is None
    return bool(node.tf.schema.function_attrs) if node.kind else type(node.op) in _SWITCHES


class Dependencies:
    def __init__(
        self, function: FuncOp, effects: Effects, make_pivot: Callable[[SSAValue], SSAValue]
    ) -> None:
        self._effects = effects
        self._make_pivot = make_pivot
        self._view_readers = (
            readers_of_views(function, effects) if effects.has_ref_variables else set()
        )
        self._upstream: dict[int, int] = {}
        # Once TensorFlow has inlined a call, each argument arrives when it is ready.
        self._arguments_come_late = not is_public(function)
        if self._arguments_come_late:
            self._upstream.update(dict.fromkeys(map(id, function.body.blocks), ORDER))

    def waits_for_argument(self, node: Node) -> bool:
        """Whether a node has a control edge that only an attribute records."""
        is_recorded = node.in_graph and ARGUMENT_CONTROLS in node.op.attributes
        return is_recorded and self._arguments_come_late

    def reads_view(self, node: Node) -> bool:
        """Whether a node that looks pure reads the memory of a ref variable."""
        return id(node.op) in self._view_readers

    def record(self, node: Node) -> None:
        """Note a node of a graph, after those that it uses."""
        flags = ORDER if node.controls or self.waits_for_argument(node) else 0
        if type(node.holder) is not IslandOp:
            flags |= CONTROL_FLOW
        elif node.kind not in _TIMELESS:
            flags |= (0, ORDER, ORDER | WRITE)[self._effects.of(node.op)]
        for value in inputs_of(node.holder):
            flags |= self.upstream(value)
        self._upstream[id(node.holder)] = flags

    def forget(self, node: Node) -> None:
        self._upstream.pop(id(node.holder), None)
        self._view_readers.discard(id(node.op))

    def upstream(self, value: SSAValue) -> int:
        return self._upstream.get(id(value.owner), 0)

    def replacing(self, dropped: Iterable[SSAValue], kept: Sequence[SSAValue]) -> list[SSAValue]:
        """The control edges for a node that uses `kept`, and no longer `dropped`."""
        known = set(map(id, kept))
        edges: list[SSAValue] = []
        for value in dropped:
            if id(value) not in known and self.upstream(value):
                known.add(id(value))
                nearest = self._behind_pure_ops(value, known)
                edges += map(self.control_for, [value] if nearest is None else nearest)
        return list(dict.fromkeys(edges))

    def control_for(self, value: SSAValue) -> SSAValue:
        """A control value that is ready, and dead, just when this result of a node is."""
        if needs_pivot(value):
            return self._make_pivot(value)
        node = Node.giving(value)
        assert node is not None
        return node.control

    def _behind_pure_ops(self, value: SSAValue, known: set[int]) -> list[SSAValue] | None:
        """What a value waits for, apart from mere arithmetic; None if that is too much."""
        found: list[SSAValue] = []
        seen: set[int] = set()
        pending = [value]
        while pending:
            value = pending.pop()
            node = Node.giving(value)
            if node is None:
                found.append(value)
                continue
            if len(node.operands) + len(node.controls) + len(seen) > _MAX_STEPS:
                return None
            if (
                node.kind
                and self._effects.of(node.op) is Effect.PURE
                and not self.waits_for_argument(node)
                and not self.reads_view(node)
                and not (node.kind == "Identity" and needs_pivot(node.operands[0]))
            ):
                found += node.controls
                for operand in node.operands:
                    if id(operand) not in known and id(operand) not in seen:
                        seen.add(id(operand))
                        if self.upstream(operand):
                            pending.append(operand)
            else:
                found.append(value)
        return found if len(found) <= MAX_EDGES else None
