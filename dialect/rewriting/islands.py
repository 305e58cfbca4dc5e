"""Ops taken out of their islands for the time of a rewrite, so that `value.owner` is the real op.

    %y, %done = tf_executor.island(%ready) wraps "tf.Neg"(%x)

becomes `%y = "tf.Neg"(%x)`, directly in the graph. The emptied island is set aside, and goes on
holding the op's control edges, `%ready` and `%done`. An island of several ops stays as it is.
"""

from collections.abc import Iterable, Iterator, Sequence

from xdsl.ir import Block, Operation, OpResult, SSAValue

from tf_translate.dialect.analysis.graph_view import members_of, unwrapped, values_used
from tf_translate.dialect.ir.functions import nested_ops
from tf_translate.dialect.ir.locations import node_name
from tf_translate.dialect.ir.tf_executor import ExecutorOp, GraphOp, IslandOp, is_control
from tf_translate.dialect.ir.xdsl_compat import (
    append_ops,
    ops_of,
    replace_values,
    set_type,
)
from tf_translate.dialect.support.graph_order import sources_first


def is_node(op: Operation) -> bool:
    """Whether an op stands directly in a graph, where only edges order it."""
    return type(op.parent_op()) is GraphOp


def enclosing_node(op: Operation | None) -> Operation | None:
    """The op itself if it is a node, or the node in whose regions it stands."""
    while op is not None and not is_node(op):
        op = op.parent_op()
    return op


def data_inputs(op: Operation) -> list[SSAValue]:
    """An op's operands and what its regions use from outside, without control values."""
    used = [value for value in values_used(op) if not is_control(value)]
    return [value for value in used if not op.is_ancestor(value.owner)] if op.regions else used


class OpenIslands:
    """The control edges of all the graphs under one op. `close` puts the islands back."""

    def __init__(self, root: Operation) -> None:
        self._regions = root.regions  # A pattern may move them to another op.
        self._islands: dict[Operation, IslandOp] = {}
        self._occupants: dict[Operation, Operation] = {}
        for graph in list(self._graphs()):
            self._open(graph)

    def producer(self, value: SSAValue) -> Operation | None:
        """The op that gives a data or control value; None for an argument."""
        if not isinstance(value, OpResult):
            return None
        return self._occupants.get(value.op, value.op) if is_control(value) else value.op

    def control(self, node: Operation) -> SSAValue:
        """The value by which others wait for a node."""
        return self._holder(node).control

    def results(self, node: Operation) -> list[SSAValue]:
        """A node's data results, and its control result."""
        return (
            [*node.results] if isinstance(node, ExecutorOp) else [*node.results, self.control(node)]
        )

    def is_awaited(self, op: Operation) -> bool:
        holder = self._islands.get(op, op)
        return any(is_control(result) and result.first_use for result in holder.results[-1:])

    def controls(self, op: Operation) -> list[SSAValue]:
        """What an op waits for besides its data."""
        holder = self._islands.get(op, op)
        found = holder.control_operands if isinstance(holder, ExecutorOp) else []
        return [value for value in dict.fromkeys(found) if self._is_in_place(value)]

    def inputs(self, op: Operation) -> list[SSAValue]:
        return [*self.controls(op), *data_inputs(op)]

    def users(self, value: SSAValue) -> list[Operation]:
        return [self._occupants.get(use.operation, use.operation) for use in value.uses]

    def set_controls(self, node: Operation, controls: Iterable[SSAValue]) -> None:
        holder = self._holder(node)
        holder.operands = [*holder.data_operands, *dict.fromkeys(controls)]

    def release(self, op: Operation) -> None:
        """Drop the control operands of an op that is being erased."""
        if op in self._islands:
            self._islands[op].operands = ()

    def close(self) -> None:
        for graph in list(self._graphs()):
            self._close(graph)

    def _graphs(self) -> Iterator[GraphOp]:
        blocks = (block for region in self._regions for block in region.blocks)
        holders = (op for block in blocks for op in ops_of(block) if op.regions)
        return (op for holder in holders for op in nested_ops(holder) if type(op) is GraphOp)

    def _is_in_place(self, control: SSAValue) -> bool:
        producer = self.producer(control)
        return producer is None or producer.parent is not None

    def _holder(self, node: Operation) -> ExecutorOp:
        """The op that has a node's control operands and result."""
        if isinstance(node, ExecutorOp):
            return node
        if node not in self._islands:
            self._set_aside(IslandOp.around((), node.results, (), node.location), node)
        return self._islands[node]

    def _set_aside(self, island: IslandOp, op: Operation) -> None:
        island.terminator.operands = ()
        self._islands[op] = island
        self._occupants[island] = op

    def _open(self, graph: GraphOp) -> None:
        replacements: dict[SSAValue, SSAValue] = {}
        order = []
        for member in ops_of(graph.body):
            op = unwrapped(member)
            if isinstance(member, IslandOp) and not isinstance(op, ExecutorOp):
                self._set_aside(member, member.body.detach_op(op))
                replacements.update(zip(member.results, op.results, strict=False))
                if node_name(op) is None and node_name(member) is not None:
                    op.location = member.location
                order.append(op)
            else:
                order.append(member)
        _refill(graph.body, order)
        replace_values(replacements)

    def _close(self, graph: GraphOp) -> None:
        nodes = members_of(graph)
        controls = {op: self.controls(op) for op in nodes}
        if _has_backward_edge(controls, self):
            nodes = sources_first(
                nodes, lambda op: filter(None, map(self.producer, self.inputs(op)))
            )
        holders = [self._holder(op) for op in nodes]
        _refill(graph.body, [*holders, *ops_of(graph.body)[-1:]])
        replacements: dict[SSAValue, SSAValue] = {}
        for op, holder in zip(nodes, holders, strict=True):
            if controls[op] != holder.control_operands:
                self.set_controls(op, controls[op])
            if holder is not op:
                replacements.update(zip(op.results, holder.results, strict=False))
        replace_values(replacements)
        for op, holder in zip(nodes, holders, strict=True):
            if isinstance(holder, IslandOp) and holder is not op:
                _wrap(op, holder)


def _has_backward_edge(controls: dict[Operation, list[SSAValue]], islands: OpenIslands) -> bool:
    """Whether a pattern has put a node before one that it must wait for."""
    later = set(controls)
    for op, values in controls.items():
        later.remove(op)
        if values and not later.isdisjoint(map(islands.producer, values)):
            return True
    return False


def _refill(block: Block, ops: Sequence[Operation]) -> None:
    for op in ops_of(block):
        block.detach_op(op)
    append_ops(block, ops)


def _wrap(op: Operation, island: IslandOp) -> None:
    terminator = island.body.detach_op(island.terminator)
    append_ops(island.body, (op, terminator))
    terminator.operands = op.results
    island.location = op.location
    for outer, inner in zip(island.results, op.results, strict=False):
        set_type(outer, inner.type)
