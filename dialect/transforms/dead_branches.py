"""Removal of the branches that a Switch with a constant predicate never takes."""

from collections.abc import Sequence
from typing import TypeAlias

from xdsl.ir import Operation, SSAValue
from xdsl.pattern_rewriter import PatternRewriter
from xdsl.rewriter import InsertPoint, Rewriter

from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.ir.constants import TensorAttr
from tf_translate.dialect.ir.conventions import branch_taken
from tf_translate.dialect.ir.editing import constant_op
from tf_translate.dialect.ir.locations import node_name
from tf_translate.dialect.ir.tensors import spec_of
from tf_translate.dialect.ir.tf import create_op
from tf_translate.dialect.ir.tf_executor import (
    ControlTriggerOp,
    EnterOp,
    ExitOp,
    FetchOp,
    MergeOp,
    NextIterationSinkOp,
    NextIterationSourceOp,
    SwitchNOp,
    SwitchOp,
)
from tf_translate.dialect.rewriting.dependencies import MAX_EDGES, Upstream
from tf_translate.dialect.rewriting.editor import Editor
from tf_translate.dialect.rewriting.islands import enclosing_node, is_node
from tf_translate.dialect.support.reachability import reach

PendingWrites: TypeAlias = frozenset[SSAValue] | None
"""The live values, downstream of a write, that a dead value is computed from; None for too many.

A graph runs only what its outputs depend on, so the Merge must go on depending on these.
"""


class DeadBranches:
    """Follows deadness down a graph during one sweep; `finish` erases the dead nodes."""

    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self._dead: dict[SSAValue, PendingWrites] = {}
        self._doomed: dict[Operation, None] = {}
        self._decided: dict[Operation, Operation] = {}
        """Each Switch with a constant predicate, and the Identity that gives its live result."""
        self._loop_has_pending_writes = False

    def visit(self, op: Operation, rewriter: PatternRewriter) -> None:
        if not self._dead and type(op) not in (SwitchOp, SwitchNOp):
            return
        if op in self._doomed or not is_node(op) or isinstance(op, FetchOp | ControlTriggerOp):
            return
        if not any(value in self._dead for value in self._editor.islands.inputs(op)):
            if isinstance(op, SwitchOp | SwitchNOp):
                self._visit_switch(op, rewriter)
        elif isinstance(op, MergeOp):
            self._visit_merge(op, rewriter)
        else:
            self._kill(op)

    def is_dead(self, op: Operation) -> bool:
        return bool(self._doomed) and enclosing_node(op) in self._doomed

    def _pending_writes(self, inputs: Sequence[SSAValue]) -> PendingWrites:
        pending: set[SSAValue] = set()
        for value in inputs:
            if value in self._dead:
                if (inherited := self._dead[value]) is None:
                    return None
                pending |= inherited
            elif Upstream.WRITE in self._editor.dependencies.upstream(value):
                pending.add(value)
        return frozenset(pending) if len(pending) <= MAX_EDGES else None

    def _kill(self, op: Operation) -> None:
        islands = self._editor.islands
        pending = self._pending_writes(islands.inputs(op))
        # A pending write cannot be followed round a back edge, so such a loop stays.
        if isinstance(op, EnterOp) and pending != frozenset():
            self._loop_has_pending_writes = True
        if isinstance(op, ExitOp) and (self._loop_has_pending_writes or pending):
            pending = None
        self._dead.update(dict.fromkeys(islands.results(op), pending))
        self._doomed[op] = None

    def _visit_switch(self, op: SwitchOp | SwitchNOp, rewriter: PatternRewriter) -> None:
        editor = self._editor
        selector = editor.constants.of(op.predicate if isinstance(op, SwitchOp) else op.index)
        if selector is None or selector.data.shape or editor.outputs.is_named(op):
            return
        ports = op.data_results
        live = ports[branch_taken(int(selector.stored_values()[0]), len(ports))]
        successor = self._decided[op] = self._pass_on(op, op.data, live, rewriter)
        editor.wait_for(successor, editor.awaited_by_successor(op, [op.data]))
        editor.hand_over(
            op, [successor.results[0] if p is live else None for p in ports], successor
        )
        self._kill(op)

    def _pass_on(
        self, op: Operation, value: SSAValue, result: SSAValue, rewriter: PatternRewriter
    ) -> Operation:
        """An Identity of a value, which is the node that `op` was."""
        kind = "RefIdentity" if spec_of(result.type).dtype.is_ref else "Identity"
        successor = rewriter.insert(create_op(kind, [value], [result.type]))
        self._editor.adopt(successor, op)
        self._editor.succeed(successor, op)
        return successor

    def _visit_merge(self, op: MergeOp, rewriter: PatternRewriter) -> None:
        editor = self._editor
        live = [value for value in op.data_operands if value not in self._dead]
        back_edges = [v.owner for v in live if isinstance(v.owner, NextIterationSourceOp)]
        if len(live) == len(back_edges):
            self._kill(op)
            self._doomed.update(dict.fromkeys(back_edges))
            return
        inputs = editor.islands.inputs(op)
        pending = self._pending_writes([value for value in inputs if value in self._dead])
        if pending is None or back_edges:
            return
        controls = [value for value in editor.islands.controls(op) if value not in self._dead]
        controls += (editor.control_for(value, op) for value in sorted(pending, key=self._name_of))
        needs_index = op.value_index.first_use is not None
        # A Merge ignores a dead control operand, where an Identity would die of it.
        upstream = editor.dependencies.upstream
        if len(live) > 1 or any(Upstream.CONTROL_FLOW in upstream(value) for value in controls):
            if not needs_index:
                op.operands = live
                op.attributes.pop("N", None)
                editor.set_controls(op, controls)
        elif not (needs_index and editor.outputs.is_named(op)):
            successor = self._pass_on(op, live[0], op.output, rewriter)
            editor.set_controls(successor, controls)
            index = self._index_of(live[0], op, successor) if needs_index else None
            editor.hand_over(op, [successor.results[0], index], successor)
            editor.discard(op)

    def _index_of(self, value: SSAValue, merge: MergeOp, successor: Operation) -> SSAValue:
        editor = self._editor
        position = TensorAttr.from_numpy(merge.data_operands.index(value), dtypes.INT32)
        constant = constant_op(position, merge.value_index.type)
        constant.location = editor.location_after(merge, "/value_index")
        Rewriter.insert_op(constant, InsertPoint.after(successor))
        editor.adopt(constant, merge)
        editor.wait_for(constant, successor.results)
        return constant.results[0]

    def _name_of(self, value: SSAValue) -> str:
        """For an order that is the same on every run."""
        producer = self._editor.islands.producer(value)
        return (producer and node_name(producer)) or ""

    def finish(self) -> None:
        """Erase the dead nodes, except those that a live node or an output still refers to."""
        editor = self._editor
        doomed = {op: None for op in self._doomed if op.parent is not None}
        needed = [op for op in doomed if self._is_needed(op, doomed)]
        kept = set(reach(needed, lambda op: (s for s in self._sources(op) if s in doomed)))
        released = [value for op in doomed if op not in kept for value in editor.discard(op)]
        editor.erase_unused([*released, *(new.results[0] for new in self._decided.values())])
        for switch, successor in self._decided.items():
            if switch.parent is not None and successor.parent is not None:
                switch.location = editor.location_after(switch, "/not_taken")

    def _sources(self, op: Operation) -> list[Operation]:
        return (
            [op.sink] if isinstance(op, NextIterationSourceOp) else self._editor.islands.sources(op)
        )

    def _is_needed(self, op: Operation, doomed: dict[Operation, None]) -> bool:
        if isinstance(op, NextIterationSinkOp):
            return op.source not in doomed
        islands = self._editor.islands
        users = (user for result in islands.results(op) for user in islands.users(result))
        return self._editor.outputs.is_named(op) or any(
            enclosing_node(user) not in doomed for user in users
        )
