"""Ops taken out of their islands for the time of a rewrite, so that `value.owner` is the real op.

    %y, %done = tf_executor.island(%ready) wraps "tf.Neg"(%x)

becomes `%y = "tf.Neg"(%x)`, directly in the graph. The emptied island is set aside, and goes on
holding the op's control edges, `%ready` and `%done`. An island of several ops stays as it is.
"""

from collections.abc import Iterable, Iterator, Sequence

from xdsl.ir import Operation, OpResult, Region, SSAValue

from tf_translate.dialect.analysis.graph_view import values_used
from tf_translate.dialect.ir.locations import node_name
from tf_translate.dialect.ir.tf_executor import ExecutorOp, GraphOp, IslandOp, is_control
from tf_translate.dialect.ir.xdsl_compat import (
    Rewiring,
    operands_of,
    ops_of,
    set_ops,
    set_type,
    type_of,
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

    def __init__(self, root: Operation, rewiring: Rewiring) -> None:
        self._regions = root.regions  # A pattern may move them to another op.
        self._rewiring = rewiring
        self._islands: dict[Operation, IslandOp] = {}
        self._occupants: dict[Operation, Operation] = {}
        self.has_graphs = False
        for graph in _graphs_in(self._regions):
            self.has_graphs = True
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
        results: Sequence[SSAValue] = self._islands.get(op, op).results if self.has_graphs else ()
        return bool(results) and is_control(results[-1]) and results[-1].first_use is not None

    def controls(self, op: Operation) -> list[SSAValue]:
        """What an op waits for besides its data."""
        if not self.has_graphs:
            return []
        holder = self._islands.get(op, op)
        found = filter(is_control, operands_of(holder))
        return [value for value in dict.fromkeys(found) if self._is_in_place(value)]

    def inputs(self, op: Operation) -> list[SSAValue]:
        return [*self.controls(op), *data_inputs(op)]

    def sources(self, op: Operation) -> list[Operation]:
        return list(filter(None, map(self.producer, self.inputs(op))))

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
        if self.has_graphs:
            for graph in list(_graphs_in(self._regions)):
                self._close(graph)

    def _is_in_place(self, control: SSAValue) -> bool:
        producer = self.producer(control)
        return producer is None or producer.parent is not None

    def _holder(self, node: Operation) -> ExecutorOp:
        """The op that has a node's control operands and result."""
        if node not in self._islands:
            if isinstance(node, ExecutorOp):
                return node
            island = IslandOp.around((), node.results, (), node.location)
            island.terminator.operands = island.data_results
            self._islands[node], self._occupants[island] = island, node
        return self._islands[node]

    def _open(self, graph: GraphOp) -> None:
        members = ops_of(graph.body)
        for index, island in enumerate(members):
            op = island.wrapped if type(island) is IslandOp else None
            if type(island) is IslandOp and op is not None and type(op) is not GraphOp:
                self._islands[op], self._occupants[island] = island, op
                members[index], island.parent = op, None
                self._swap_results(op, island)
                if op.location is not island.location and node_name(op) is None:
                    op.location = island.location if node_name(island) else op.location
        set_ops(graph.body, members)

    def _swap_results(self, op: Operation, island: Operation) -> None:
        """While it is set aside, an island yields its own results, which nothing else uses."""
        for inner, outer in zip(op.results, island.results, strict=False):
            self._rewiring.swap_uses(inner, outer)
            set_type(outer, type_of(inner))

    def _close(self, graph: GraphOp) -> None:
        *nodes, fetch = ops_of(graph.body)
        holders = {op: self._holder(op) for op in nodes}
        waiting = [
            op for op, holder in holders.items() if any(map(is_control, operands_of(holder)))
        ]
        for op in waiting:
            self.set_controls(op, self.controls(op))
        position = {op: index for index, op in enumerate(nodes)} if waiting else {}
        # A pattern may have put a node before one that it must wait for.
        if any(position.get(s, 0) > position[op] for op in waiting for s in self.sources(op)):
            nodes = sources_first(nodes, self.sources)
        for op, holder in holders.items():
            if type(holder) is IslandOp and holder is not op:
                self._swap_results(op, holder)
                holder.location = op.location
                set_ops(holder.body, (op, holder.terminator))
        set_ops(graph.body, [*(holders[op] for op in nodes), fetch])


def _graphs_in(regions: Sequence[Region]) -> Iterator[GraphOp]:
    """Each graph comes before its ops are looked at."""
    for block in (block for region in regions for block in region.blocks):
        for op in ops_of(block):
            if op.regions:
                if type(op) is GraphOp:
                    yield op
                yield from _graphs_in(op.regions)
