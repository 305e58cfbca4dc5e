"""Removal of the branches that a Switch with a constant predicate never takes."""

from __future__ import annotations

from collections.abc import Sequence

from xdsl.ir import Operation, SSAValue

from tf_translate.dialect.analysis.pruning import unneeded_nodes
from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.ir.constants import TensorAttr
from tf_translate.dialect.ir.tf_executor import (
    ControlTriggerOp,
    EnterOp,
    ExitOp,
    FetchOp,
    GraphOp,
    MergeOp,
    NextIterationSinkOp,
    NextIterationSourceOp,
    SwitchNOp,
    SwitchOp,
    YieldOp,
)
from tf_translate.dialect.ir.xdsl_compat import type_of
from tf_translate.dialect.rewriting.dependencies import CONTROL_FLOW, MAX_EDGES, WRITE
from tf_translate.dialect.rewriting.editor import Editor
from tf_translate.dialect.rewriting.nodes import Node, inputs_of, spec

Debts = frozenset[SSAValue] | None
"""The live values, downstream of a write, that a dead value is computed from; None for too many.

A graph runs only what its outputs depend on, so the Merge must go on depending on these.
"""


class DeadBranches:
    """Follows deadness down a graph as the editor sweeps it; `finish` erases the dead nodes."""

    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self._dead: dict[SSAValue, Debts] = {}
        self._doomed: dict[Operation, Node] = {}
        self._loop_has_debts = False

    def visit(self, node: Node) -> bool:
        """Deal with a node if it is dead, or is control flow that is decided; say if so."""
        if not node.in_graph or type(node.op) in (FetchOp, YieldOp):
            return False
        if self._dead:
            inputs = inputs_of(node.holder)
            if any(value in self._dead for value in inputs):
                if type(node.op) is MergeOp:
                    self._visit_merge(node)
                elif type(node.op) is not ControlTriggerOp:
                    self._kill(node, node.holder.results, inputs)
                return True
        return type(node.op) in (SwitchOp, SwitchNOp) and self._visit_switch(node)

    def _debts(self, inputs: Sequence[SSAValue]) -> Debts:
        debts: set[SSAValue] = set()
        for value in inputs:
            if value in self._dead:
                if (inherited := self._dead[value]) is None:
                    return None
                debts |= inherited
            elif self._editor.dependencies.upstream(value) & WRITE:
                debts.add(value)
        return frozenset(debts) if len(debts) <= MAX_EDGES else None

    def _kill(self, node: Node, results: Sequence[SSAValue], inputs: Sequence[SSAValue]) -> None:
        debts = self._debts(inputs)
        # A debt cannot be followed round a back edge, so such a loop stays.
        if type(node.op) is EnterOp and debts != frozenset():
            self._loop_has_debts = True
        if type(node.op) is ExitOp and (self._loop_has_debts or debts):
            debts = None
        self._dead.update(dict.fromkeys(results, debts))
        self._doomed[node.holder] = node

    def _visit_switch(self, node: Node) -> bool:
        editor = self._editor
        data, predicate = node.operands
        known = editor.constant(predicate)
        if known is None or known.data.shape or editor.outputs.is_named(node):
            return False
        ports = node.results
        index = int(known.stored_values()[0])
        live = ports[index if 0 <= index < len(ports) else -1]
        successor = self._pass_on(node, data, live, editor.controls_for(node, [data]))
        editor.move_uses(live, successor.results[0])
        editor.uses.move(node.control, successor.control)
        self._kill(node, [port for port in ports if port is not live], inputs_of(node.holder))
        return True

    def _pass_on(
        self, node: Node, value: SSAValue, result: SSAValue, controls: Sequence[SSAValue]
    ) -> Node:
        kind = "RefIdentity" if spec(result).dtype.is_ref else "Identity"
        return self._editor.add(node, kind, [value], [type_of(result)], controls=controls)

    def _visit_merge(self, node: Node) -> None:
        editor = self._editor
        operands = node.operands
        live = [value for value in operands if value not in self._dead]
        back_edges = [value for value in live if type(value.owner) is NextIterationSourceOp]
        if len(live) == len(back_edges):
            self._kill(node, node.holder.results, inputs_of(node.holder))
            for source in filter(None, map(Node.giving, back_edges)):
                self._doomed[source.holder] = source
            return
        debts = self._debts([value for value in inputs_of(node.holder) if value in self._dead])
        if debts is None or back_edges:
            return
        controls = [control for control in node.controls if control not in self._dead]
        controls += map(editor.dependencies.control_for, self._in_order(debts))
        output, index = node.results
        needs_index = editor.uses.is_used(index)
        # A Merge ignores a dead control operand, where an Identity would die of it.
        if len(live) > 1 or any(editor.dependencies.upstream(c) & CONTROL_FLOW for c in controls):
            if not needs_index:
                editor.set_inputs(node, live, list(dict.fromkeys(controls)))
                node.op.attributes.pop("N", None)
        elif not (needs_index and editor.outputs.is_named(node)):
            successor = self._pass_on(node, live[0], output, list(dict.fromkeys(controls)))
            results = [successor.results[0]]
            if needs_index:
                position = TensorAttr.from_numpy(operands.index(live[0]), dtypes.INT32)
                results += editor.add(
                    node,
                    "Const",
                    (),
                    [type_of(index)],
                    {"value": position},
                    controls=[successor.control],
                    suffix="/value_index",
                ).results
            editor.substitute(node, results, successor)

    @staticmethod
    def _in_order(values: frozenset[SSAValue]) -> list[SSAValue]:
        """An order that is the same on every run."""
        return sorted(values, key=lambda v: (n.name or "") if (n := Node.giving(v)) else "")

    def finish(self) -> None:
        """Erase the dead nodes, except those that a live node or an output still refers to."""
        editor = self._editor
        doomed = {op: node for op, node in self._doomed.items() if op.parent is not None}
        needed = [op for op, node in doomed.items() if self._is_needed(node, doomed)]
        graphs = {graph for op in doomed if type(graph := op.parent_op()) is GraphOp}
        unneeded = {op for graph in graphs for op in unneeded_nodes(graph, needed)}
        doomed = {op: node for op, node in doomed.items() if op in unneeded}
        editor.erase_unused([value for node in doomed.values() for value in editor.erase(node)])

    def _is_needed(self, node: Node, doomed: dict[Operation, Node]) -> bool:
        if type(node.op) is NextIterationSinkOp:
            return node.op.source not in doomed
        return self._editor.outputs.is_named(node) or any(
            _beside(use.operation, node.holder) not in doomed
            for result in node.holder.results
            for use in result.uses
        )


def _beside(user: Operation, other: Operation) -> Operation | None:
    """The op that holds `user` and is in the block of `other`."""
    op: Operation | None = user
    while op is not None and op.parent is not other.parent:
        op = op.parent_op()
    return op
