"""One function, opened for rewriting, and the plain edits on it. Each does only what it is told.

Patterns go through a GraphRewriter, which works out the names, devices and control edges.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property

from xdsl.dialects.builtin import LocationAttr
from xdsl.ir import Operation, SSAValue
from xdsl.rewriter import InsertPoint, Rewriter
from xdsl.traits import ConstantLike

from tf_translate.dialect.analysis.constants import Constants
from tf_translate.dialect.analysis.effects import Effects
from tf_translate.dialect.ir.editing import identity, no_op
from tf_translate.dialect.ir.functions import (
    ARGUMENT_CONTROLS,
    NEEDED_BY,
    nested_ops,
    referenced_symbols,
)
from tf_translate.dialect.ir.locations import copy_position, node_name
from tf_translate.dialect.ir.tf import TFOp
from tf_translate.dialect.ir.tf_executor import ExecutorOp, IslandOp, YieldOp
from tf_translate.dialect.ir.traits import Placeholder, trait_of
from tf_translate.dialect.ir.xdsl_compat import UNKNOWN_LOCATION, Rewiring, name_location
from tf_translate.dialect.rewriting.dependencies import Dependencies, needs_pivot
from tf_translate.dialect.rewriting.islands import OpenIslands, data_inputs, enclosing_node, is_node
from tf_translate.dialect.rewriting.outputs import Outputs
from tf_translate.dialect.support.names import NameSupply


class Editor:
    """Use it in a `with` block, inside which the function's ops are out of their islands."""

    def __init__(self, function: Operation, effects: Effects) -> None:
        self.function = function
        self.effects = effects
        self.outputs = Outputs(function)
        self._rewiring = Rewiring()
        self.islands = OpenIslands(function, self._rewiring)
        self.constants = Constants(function)
        self.dependencies = Dependencies(function, effects, self.islands)
        self._pivots: dict[tuple[SSAValue, object], Operation] = {}
        self._shrunk_islands: dict[IslandOp, None] = {}

    def __enter__(self) -> "Editor":
        return self

    def __exit__(self, *_: object) -> None:
        for island in self._shrunk_islands:
            call = island.wrapped if island.parent else None
            if call and self._needs_company(call):
                island.body.insert_op_before(no_op(UNKNOWN_LOCATION), call)
        self.islands.close()
        self._rewiring.finish()

    def _needs_company(self, op: Operation) -> bool:
        """Alone in an island, a call would neither wait for all its inputs nor end as a whole."""
        return any(referenced_symbols(op)) and self.effects.has_writes

    # Questions.

    def accompanies_call(self, op: Operation) -> bool:
        """Whether this NoOp is all that keeps a call from being alone in its island."""
        if op.name != "tf.NoOp" or not isinstance(op.parent_op(), IslandOp) or op.prev_op:
            return False
        call = op.next_op
        is_last = call is not None and isinstance(call.next_op, YieldOp)
        return call is not None and is_last and self._needs_company(call)

    def is_pure(self, op: Operation) -> bool:
        """Whether this is a tf op that may be merged, folded or skipped."""
        return (
            isinstance(op, TFOp)
            and self.effects.is_pure(op)
            and not self.dependencies.waits_for_argument(op)
            and not self.constants.any_overwritten(op.results)
        )

    def is_unused(self, op: Operation) -> bool:
        return not any(result.first_use for result in op.results) and not self.islands.is_awaited(
            op
        )

    def is_dead_code(self, op: Operation) -> bool:
        return (
            op.parent is not None
            and self.is_unused(op)
            and (bool(op.results) or not isinstance(op, ExecutorOp))
            and op not in self.outputs
            and self.effects.is_removable(op)
        )

    # Names.

    @cached_property
    def names_in_use(self) -> set[str]:
        return {name for op in nested_ops(self.function) if (name := node_name(op))}

    @cached_property
    def _names(self) -> NameSupply:
        return NameSupply(self.names_in_use)

    def location_after(self, op: Operation | None, suffix: str) -> LocationAttr:
        """An unused name for a node that serves `op`, if that has a name."""
        name = node_name(op) if op else None
        return name_location(self._names.fresh(name + suffix)) if name else UNKNOWN_LOCATION

    def adopt(self, new: Operation, old: Operation) -> None:
        """Give a new op the device, line and targets of the op that it helps to replace."""
        copy_position(old, new)
        if isinstance(new, TFOp) and "device" in old.attributes:
            new.attributes.setdefault("device", old.attributes["device"])
        if NEEDED_BY in old.attributes and not self.effects.is_pure(new):
            new.attributes[NEEDED_BY] = old.attributes[NEEDED_BY]

    def succeed(self, new: Operation, old: Operation) -> None:
        """Make `new` the node that `old` was. It keeps a name of its own."""
        if node_name(new) is None:
            new.location = old.location
        self.outputs.pass_on(old, new)
        if self.dependencies.waits_for_argument(old):
            new.attributes[ARGUMENT_CONTROLS] = old.attributes[ARGUMENT_CONTROLS]

    # Control edges.

    def awaited_by_successor(self, op: Operation, kept: Iterable[SSAValue]) -> list[SSAValue]:
        """What an op's successor must wait for, if of the op's inputs it uses only `kept`."""
        if not is_node(op):
            return []
        return [*self.islands.controls(op), *self.dependencies.lost(data_inputs(op), kept)]

    def wait_for(self, node: Operation, values: Sequence[SSAValue]) -> None:
        """Add control edges that are ready, and dead, just when these values are."""
        if values:
            added = [self.control_for(value, node) for value in values]
            self.set_controls(node, [*self.islands.controls(node), *added])

    def set_controls(self, node: Operation, controls: Iterable[SSAValue]) -> None:
        self.islands.set_controls(node, controls)
        self.dependencies.forget(node)

    def control_for(self, value: SSAValue, user: Operation) -> SSAValue:
        """The control value that stands for a value in the graph of `user`."""
        source = self.islands.producer(value)
        if source is not None and not needs_pivot(value):
            return self.islands.control(source)
        graph = user.parent
        assert graph is not None
        pivot = self._pivots.get((value, graph))
        if pivot is None or pivot.parent is None:
            pivot = identity(value, self.location_after(source, "/pivot"))
            place = InsertPoint.after(source) if source else InsertPoint.at_start(graph)
            Rewriter.insert_op(pivot, place)
            self._pivots[value, graph] = pivot
        return self.islands.control(pivot)

    # Uses and erasure.

    def move_uses(self, old: SSAValue, new: SSAValue) -> None:
        self._rewiring.move_uses(old, new)

    def hand_over(
        self, op: Operation, values: Sequence[SSAValue | None], successor: Operation | None
    ) -> None:
        """An op's data users take `values`. Its control users wait for `successor`, if any."""
        for result, value in zip(op.results, values, strict=False):
            if value is not None:
                self.move_uses(result, value)
        if successor is not None and is_node(successor) and self.islands.is_awaited(op):
            self.move_uses(self.islands.control(op), self.islands.control(successor))

    def discard(self, op: Operation) -> list[SSAValue]:
        """Erase an op whatever it does, and return its inputs."""
        inputs = self.islands.inputs(op)
        node = enclosing_node(op) if self.islands.has_graphs else None
        self.islands.release(op)
        assert op.parent is not None
        op.parent.detach_op(op).drop_all_references()
        if node is not None and node is not op:
            self._keep_waiting(node, inputs)
        return inputs

    def _keep_waiting(self, node: Operation, dropped: Sequence[SSAValue]) -> None:
        """An island of several ops goes on waiting for the inputs that they stop using."""
        lost = [
            value
            for value in dropped
            if self.dependencies.upstream(value)
            and not node.is_ancestor(value.owner)
            and not any(node.is_ancestor(use.operation) for use in value.uses)
        ]
        self.wait_for(node, self.dependencies.lost(lost, ()))
        if isinstance(node, IslandOp):
            self._shrunk_islands[node] = None

    def erase_unused(self, values: Iterable[SSAValue], *, placeholders: bool = False) -> None:
        """Erase the ops that gave these values if nothing needs them, and so on upstream.

        A Placeholder normally stays, because whoever runs the graph may still feed it.
        """
        pending = list(values)
        while pending:
            value = pending.pop()
            op = None if value.first_use else self.islands.producer(value)
            if op and (placeholders or not trait_of(op, Placeholder)) and self.is_dead_code(op):
                pending += self.discard(op)
                if trait_of(op, ConstantLike):
                    op.properties = {}  # Frees a weight now, not when the collector finds cycles.
