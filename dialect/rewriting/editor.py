"""One sweep over a function that offers each node to a rule, and the edits that a rule may make.

A rule looks upstream and edits the node that it was given. The editor keeps names, devices and
control edges, erases what an edit leaves unused, and offers the new nodes to the rule in turn.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any

from xdsl.dialects.builtin import LocationAttr, ModuleOp
from xdsl.dialects.func import FuncOp
from xdsl.ir import Attribute, Operation, SSAValue
from xdsl.rewriter import InsertPoint, Rewriter

from tf_translate.dialect.analysis.effects import Effects
from tf_translate.dialect.ir.constants import TensorAttr
from tf_translate.dialect.ir.editing import identity, no_op
from tf_translate.dialect.ir.functions import ARGUMENT_CONTROLS, functions_of, referenced_symbols
from tf_translate.dialect.ir.locations import node_name
from tf_translate.dialect.ir.tensors import tensor_type
from tf_translate.dialect.ir.tf import TFOp, create_op, op_class
from tf_translate.dialect.ir.tf_executor import (
    ExecutorOp,
    FetchOp,
    GraphOp,
    IslandOp,
)
from tf_translate.dialect.ir.xdsl_compat import (
    UNKNOWN_LOCATION,
    body_of,
    name_location,
    new_op,
    operands_of,
    ops_of,
    type_of,
)
from tf_translate.dialect.rewriting.dependencies import (
    MAX_EDGES,
    Dependencies,
    needs_pivot,
)
from tf_translate.dialect.rewriting.facts import Facts
from tf_translate.dialect.rewriting.nodes import Node, inputs_of
from tf_translate.dialect.rewriting.outputs import Outputs
from tf_translate.dialect.rewriting.uses import Uses
from tf_translate.dialect.support.names import NameSupply

Rule = Callable[["Editor", Node], object]


def editors(module: ModuleOp) -> Iterable[Editor]:
    effects = Effects(module)
    return (Editor(function, effects) for function in functions_of(module).values())


def rewrite(module: ModuleOp, rule: Rule) -> None:
    for editor in editors(module):
        editor.sweep(rule)


class Editor:
    def __init__(self, function: FuncOp, effects: Effects) -> None:
        self.function = function
        self.effects = effects
        self.outputs = Outputs(function)
        self.uses = Uses()
        self.dependencies = Dependencies(function, effects, self._pivot)
        self._fresh: list[Node] = []
        self._pivots: dict[SSAValue, Node] = {}
        self._graph: GraphOp | None = None
        self._facts = Facts(function)
        self.constant = self._facts.constant

    # The sweep.

    def sweep(self, rule: Rule) -> None:
        self._sweep_regions(self.function, rule)
        self.uses.finish()

    def _sweep_regions(self, op: Operation, rule: Rule) -> None:
        for holder in [o for region in op.regions for b in region.blocks for o in ops_of(b)]:
            node = Node.of(holder)
            self.uses.update(holder)
            if node.op is not holder:
                self.uses.update(node.op)
            elif type(holder) is IslandOp:
                self._sweep_island(holder, rule)
            elif holder.regions:
                outer = self._graph
                if type(holder) is GraphOp:
                    self._graph, self._pivots = holder, {}
                self._sweep_regions(holder, rule)
                self._graph, self._pivots = outer, {}
            self._record(node)
            rule(self, node)
            while self._fresh:
                node = self._fresh.pop()
                if node.holder.parent is not None:
                    rule(self, node)

    def _sweep_island(self, island: IslandOp, rule: Rule) -> None:
        """An island of several ops is a plain block that must keep waiting for its inputs."""
        for op in island.walk():
            self.uses.update(op)
        before = [value for value in inputs_of(island) if self.dependencies.upstream(value)]
        for value in before:
            self.uses.hold(value, 1)
        self._sweep_regions(island, rule)
        # Alone in an island, a call would neither wait for all its inputs nor end as a whole.
        if (call := island.wrapped) and any(referenced_symbols(call)) and self.effects.has_writes:
            body_of(island).insert_op_before(no_op(UNKNOWN_LOCATION), call)
        edges = self.dependencies.replacing(before, inputs_of(island))
        island.operands = list(dict.fromkeys([*operands_of(island), *edges]))
        for value in before:
            self.uses.hold(value, -1)
        self.erase_unused(before)

    def _record(self, node: Node) -> None:
        if node.in_graph:
            self.dependencies.record(node)
        self._facts.record(node)

    # Questions.

    def is_pure(self, node: Node) -> bool:
        """Whether a node is a tf op that may be merged, folded or skipped."""
        is_tied = self._facts.is_overwritten(node) or self.dependencies.waits_for_argument(node)
        return bool(node.kind) and not is_tied and self.effects.is_pure(node.op)

    def is_unused(self, node: Node) -> bool:
        return not any(map(self.uses.is_used, node.holder.results))

    def is_private(self, node: Node) -> bool:
        """Whether a node serves one user alone, so that its value may change."""
        return node not in self.outputs and self.uses.is_used_once(node.results[0])

    # New nodes.

    def add(
        self,
        at: Node,
        kind: str,
        operands: Sequence[SSAValue],
        types: Sequence[Attribute],
        attrs: Mapping[str, Any] | None = None,
        *,
        controls: Sequence[SSAValue] = (),
        suffix: str = "",
    ) -> Node:
        """Add an op before `at`, on its device. Without a suffix it takes over the name."""
        location = self._location_after(at, suffix) if suffix else at.op.location
        op: TFOp
        if kind == "Const" and attrs:  # By far the commonest, and create_op is slow.
            op = new_op(op_class(kind), (), types, dict(attrs), {}, location)
        else:
            op = create_op(kind, operands, types, attrs, location)
        if (device := at.op.get_attr_or_prop("device")) is not None:
            op.set_attr("device", device)
        holder = IslandOp.wrapping(op, controls) if at.in_graph else op
        assert at.holder.parent is not None
        at.holder.parent.insert_op_before(holder, at.holder)
        node = Node(op, holder, kind, at.in_graph)
        if not suffix:
            self.outputs.pass_on(at, node)
            if self.dependencies.waits_for_argument(at):
                op.attributes[ARGUMENT_CONTROLS] = at.op.attributes[ARGUMENT_CONTROLS]
        self._record(node)
        self._fresh.append(node)
        return node

    def add_constant(
        self, at: Node, value: TensorAttr, sources: Sequence[SSAValue], suffix: str
    ) -> SSAValue:
        """A new constant for `at` to use, in the frame of the constants that it was made from."""
        controls = self.dependencies.replacing(sources, ()) if at.in_graph else ()
        types = [tensor_type(*value.spec)]
        attrs = {"value": value}
        return self.add(at, "Const", (), types, attrs, controls=controls, suffix=suffix).results[0]

    @cached_property
    def names_in_use(self) -> set[str]:
        return {name for op in self.function.walk() if (name := node_name(op))}

    @cached_property
    def _names(self) -> NameSupply:
        return NameSupply(self.names_in_use)

    def _pivot(self, value: SSAValue) -> SSAValue:
        """The control result of an Identity of a value, which stands right after its source."""
        pivot = self._pivots.get(value)
        if pivot is None or pivot.holder.parent is None:
            source = Node.giving(value)
            island = IslandOp.wrapping(identity(value, self._location_after(source, "/pivot")))
            if source is None:
                assert self._graph is not None
                Rewriter.insert_op(island, InsertPoint.at_start(self._graph.body))
            else:
                Rewriter.insert_op(island, InsertPoint.after(source.holder))
            pivot = self._pivots[value] = Node.of(island)
            self._record(pivot)
        return pivot.control

    def _location_after(self, node: Node | None, suffix: str) -> LocationAttr:
        name = node.name if node else None
        return name_location(self._names.fresh(name + suffix)) if name else UNKNOWN_LOCATION

    def controls_for(self, node: Node, kept: Sequence[SSAValue]) -> list[SSAValue]:
        """The control operands for a node's successor, if that uses only `kept`."""
        if not node.in_graph:
            return []
        edges = self.dependencies.replacing(node.operands, kept)
        return list(dict.fromkeys([*node.controls, *edges]))

    # Edits.

    def replace(
        self,
        node: Node,
        kind: str,
        operands: Sequence[SSAValue],
        attrs: Mapping[str, Any] | None = None,
        result_count: int | None = None,
    ) -> Node:
        """Put another op in a node's place. Results past `result_count` must be unused."""
        types = [type_of(result) for result in node.results[:result_count]]
        controls = self.controls_for(node, operands)
        new = self.add(node, kind, operands, types, attrs, controls=controls)
        self.substitute(node, new.results, new)
        return new

    def rename(self, node: Node, suffix: str) -> None:
        node.op.location = node.holder.location = self._location_after(node, suffix)

    def replace_with_constants(self, node: Node, values: Sequence[TensorAttr]) -> None:
        controls = self.controls_for(node, ())
        needs_hub = len(values) > 1 and node in self.outputs
        if len(values) > 1 and len(controls) > MAX_EDGES:
            controls = [self.add(node, "NoOp", (), (), controls=controls, suffix="/ready").control]
        made: dict[int, Node] = {}
        for index, (result, value) in enumerate(zip(node.results, values, strict=True)):
            if index == 0 or needs_hub or self.uses.is_used(result):
                is_exact = result in self._facts.exactly_typed
                types = [type_of(result) if is_exact else tensor_type(*value.spec)]
                suffix = f"_{index}" if index or needs_hub else ""
                attrs = {"value": value}
                made[index] = self.add(
                    node, "Const", (), types, attrs, controls=controls, suffix=suffix
                )
        results = [made[i].results[0] if i in made else None for i in range(len(values))]
        if needs_hub:
            self.replace(node, "IdentityN", [value for value in results if value is not None])
        else:
            self.substitute(node, results, made[0])
            self.erase_unused(made[0].results)

    def forward(self, node: Node, values: Sequence[SSAValue]) -> None:
        """Have a node's users take `values`. Where it cannot vanish, it becomes an Identity."""
        if not self.bypass(node, values):
            kind = "Identity" if len(values) == 1 else "IdentityN"
            if node.kind != kind or list(node.operands) != list(values):
                self.replace(node, kind, values)

    def bypass(self, node: Node, values: Sequence[SSAValue]) -> bool:
        """Erase a node in favour of `values` if that loses nothing, and say whether it did."""
        sources = [Node.giving(value) for value in values]
        if (
            node in self.outputs
            or self.dependencies.waits_for_argument(node)
            or (node.device and any(s is None or s.device != node.device for s in sources))
            or not all(map(self._facts.can_stand_for, values, node.results))
            or (node.in_graph and len(values) > 1 and any(map(self.dependencies.upstream, values)))
            or self.controls_for(node, values)
        ):
            return False
        source = sources[0] if sources[0] and sources[0].in_graph else None
        is_awaited = node.in_graph and self.uses.is_used(node.control)
        if is_awaited and self.dependencies.upstream(values[0]) and needs_pivot(values[0]):
            return False
        self.substitute(node, values, source)
        return True

    def remove(self, node: Node) -> list[SSAValue]:
        """Remove a node whose data is unused, and return its inputs, which are left as they are.

        A NoOp stays in its place where it is an output or joins several control edges.
        """
        is_awaited = node.in_graph and self.uses.is_used(node.control)
        controls = self.controls_for(node, ()) if is_awaited else []
        if self.outputs.is_declared(node) or len(controls) > 1:
            new = self.add(node, "NoOp", (), (), controls=controls)
            controls = [new.control] if is_awaited else []
        if is_awaited:
            self.uses.move(node.control, controls[0] if controls else None)
        return self.erase(node)

    def substitute(
        self, node: Node, values: Sequence[SSAValue | None], successor: Node | None
    ) -> None:
        """Erase a node. Its data users take `values`, and its control users wait for another."""
        for result, value in zip(node.results, values, strict=False):
            if value is not None:
                self.move_uses(result, value)
        if node.in_graph:
            self.uses.move(node.control, successor.control if successor else None)
        self.erase_unused(self.erase(node))

    def move_uses(self, old: SSAValue, new: SSAValue) -> None:
        self.uses.move(old, new)
        if old in self._facts.exactly_typed:
            self._facts.exactly_typed.add(new)

    def set_inputs(
        self, node: Node, operands: Sequence[SSAValue], controls: Sequence[SSAValue]
    ) -> None:
        """Change a node's operands as they are given, with no control edge added."""
        before = inputs_of(node.holder)
        if node.op is node.holder:
            node.op.operands = [*operands, *controls]
        else:
            node.op.operands, node.holder.operands = operands, controls
        self._record(node)
        self.erase_unused(before)

    def skip_constant_controls(self, node: Node) -> None:
        """Waiting for a constant is waiting for what it waits for."""
        if not node.in_graph or type(node.op) is FetchOp or not (controls := node.controls):
            return
        edges: list[SSAValue] = []
        for control in controls:
            source = Node.giving(control)
            is_idle = source and source.kind == "Const" and len(source.controls) <= 1
            edges += source.controls if source and is_idle and self.is_pure(source) else [control]
        if edges != list(controls):
            self.set_inputs(node, node.operands, list(dict.fromkeys(edges)))

    def erase(self, node: Node) -> list[SSAValue]:
        """Erase a node whatever it does, and return its inputs."""
        inputs = inputs_of(node.holder)
        self.dependencies.forget(node)
        self._facts.forget(node)
        assert node.holder.parent is not None
        node.holder.parent.detach_op(node.holder)
        node.holder.drop_all_references()
        node.op.properties = {}  # Frees a weight now, not when the collector next finds cycles.
        return inputs

    def erase_unused(self, values: Iterable[SSAValue], *, placeholders: bool = False) -> None:
        """Erase the nodes that gave these values if nothing needs them, and so on upstream.

        A Placeholder normally stays, because whoever runs the graph may still feed it.
        """
        pending = list(values)
        while pending:
            value = pending.pop()
            if self.uses.is_used(value):
                continue
            node = Node.giving(value)
            is_spared = not node or (node.kind.startswith("Placeholder") and not placeholders)
            if node and not is_spared and self.is_dead_code(node):
                pending += self.erase(node)

    def is_dead_code(self, node: Node) -> bool:
        return (
            node.holder.parent is not None
            and (bool(node.holder.results) or not isinstance(node.op, ExecutorOp))
            and self.is_unused(node)
            and node not in self.outputs
            and self.effects.is_removable(node.op)
        )
