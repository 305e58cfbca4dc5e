"""A function as nodes and edges, whether it is a plain list of ops or a graph of islands.

An island or a graph only passes values on. So in

    %y, %done = tf_executor.island(%ready) wraps "tf.Neg"(%x)

the node is the tf.Neg, `%y` stands for its result, and it waits for the node behind `%ready`.
"""

from collections.abc import Sequence
from typing import NamedTuple

from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import FuncOp, ReturnOp
from xdsl.ir import Block, Operation, OpResult, SSAValue

from tf_translate.dialect.ir.functions import functions_of, nested_ops
from tf_translate.dialect.ir.locations import node_kind, node_name
from tf_translate.dialect.ir.tf_executor import (
    ExecutorOp,
    FetchOp,
    GraphOp,
    IslandOp,
    NextIterationSinkOp,
    NextIterationSourceOp,
    YieldOp,
    is_control,
)
from tf_translate.dialect.ir.xdsl_compat import body_of, operands_of, ops_of

CONTAINERS = GraphOp, IslandOp


def graphs_of(function: FuncOp) -> list[GraphOp]:
    return [op for block in function.body.blocks for op in ops_of(block) if isinstance(op, GraphOp)]


def all_graphs(module: ModuleOp) -> list[tuple[FuncOp, GraphOp]]:
    return [(f, graph) for f in functions_of(module).values() for graph in graphs_of(f)]


def sole_graph(function: FuncOp) -> GraphOp | None:
    """The graph that is all of a function's body."""
    first = function.body.block.first_op if len(function.body.blocks) == 1 else None
    return first if isinstance(first, GraphOp) and isinstance(first.next_op, ReturnOp) else None


def members_of(container: GraphOp | IslandOp) -> list[Operation]:
    """The ops directly in a graph or island, without its fetch or yield."""
    return ops_of(container.body)[:-1]


def tf1_control_flow_in(graph: GraphOp) -> Operation | None:
    """The first Switch, Merge or other member that is not an island."""
    return next((op for op in members_of(graph) if not isinstance(op, IslandOp)), None)


def unwrapped(member: Operation) -> Operation:
    """The op that an island wraps. Anything else, an island of several ops too, stays as it is."""
    return (member.wrapped or member) if isinstance(member, IslandOp) else member


def values_used(root: Operation) -> Sequence[SSAValue]:
    """The operands of an op and of all that it holds."""
    if not root.regions:
        return operands_of(root)
    used: list[SSAValue] = []
    for op in nested_ops(root):
        used += operands_of(op)
    return used


def captured_values(op: Operation) -> list[SSAValue]:
    """What the regions of an op use from outside it, each once."""
    inside = list(nested_ops(op))[1:]
    owners = {*inside, *(inner.parent for inner in inside)}
    used = dict.fromkeys(value for inner in inside for value in operands_of(inner))
    return [value for value in used if value.owner not in owners]


def inner_value(value: SSAValue) -> SSAValue:
    """The value that a data result of an island or graph passes on. Any other stays as it is."""
    while isinstance(value, OpResult) and type(value.op) in CONTAINERS and not is_control(value):
        terminator = value.op.regions[0].block.last_op
        assert terminator is not None
        value = operands_of(terminator)[value.index]
    return value


def opened_ops(block: Block) -> list[Operation]:
    """The ops of a block in order, with each graph and island right after all that it holds.

    Fetches and yields are left out, and the regions of other ops stay closed.
    """
    opened: list[Operation] = []
    pending = ops_of(block)
    while pending:  # From the end, so that a container comes before its ops.
        op = pending.pop()
        if type(op) in CONTAINERS:
            pending += ops_of(body_of(op))
        if type(op) is not YieldOp and type(op) is not FetchOp:
            opened.append(op)
    return opened[::-1]


class Node(NamedTuple):
    op: Operation
    """Never an island or a graph. A NextIteration is its Source, with the inputs of its Sink."""
    inputs: Sequence[SSAValue]
    """Each is an argument or a result of another node's op."""
    controls: Sequence[Operation]
    """The ops of the nodes that it has control edges from."""

    @property
    def name(self) -> str | None:
        if isinstance(self.op, NextIterationSourceOp):
            return node_name(self.op.sink) or node_name(self.op)
        return node_name(self.op)

    @property
    def kind(self) -> str:
        """The op's name in a GraphDef: `MatMul`, `Switch`, `NextIteration`."""
        return node_kind(self.op).removesuffix(".Source")

    @property
    def results(self) -> Sequence[OpResult]:
        """Without the control result, and without the token of a NextIteration."""
        if isinstance(self.op, NextIterationSourceOp):
            return self.op.results[:1]
        return self.op.data_results if isinstance(self.op, ExecutorOp) else self.op.results


class GraphView:
    """The nodes of a function or graph as it is, each after its sources but for back edges.

    The ops of an island run in order, so its control edges lead to the first and from the last.
    """

    def __init__(self, root: Operation) -> None:
        self.nodes: dict[Operation, Node] = {}
        self.results: list[SSAValue] = []
        """The values that the function returns, or that the graph fetches."""
        self.targets: list[Operation] = []
        """The ops of the nodes that a graph fetches as controls."""
        self.passed_on: dict[SSAValue, SSAValue] = {}
        """The `inner_value` of each result of an island or graph."""
        self._ends: dict[SSAValue, Sequence[Operation]] = {}
        for block in (block for region in root.regions for block in region.blocks):
            self._add_block(block, ())
            if isinstance(root, GraphOp):
                self.results = self._inputs(root.terminator)

    def value(self, value: SSAValue) -> SSAValue:
        """As `inner_value`, in constant time."""
        return self.passed_on.get(value, value)

    def _inputs(self, op: Operation) -> list[SSAValue]:
        return [self.value(value) for value in operands_of(op) if not is_control(value)]

    def _controls(self, op: Operation) -> list[Operation]:
        return [end for value in operands_of(op) for end in self._ends.get(value, ())]

    def _add_block(self, block: Block, controls: Sequence[Operation]) -> Sequence[Operation]:
        """Add ops of which the first waits for `controls`. Returns what stands for their end."""
        end = controls
        for op in ops_of(block):
            if isinstance(op, CONTAINERS):
                inner_end = self._add_block(op.body, self._controls(op))
                self.passed_on.update(zip(op.results, self._inputs(op.terminator), strict=False))
                if isinstance(op, IslandOp):
                    self._ends[op.control] = inner_end
            elif isinstance(op, FetchOp):
                self.targets += self._controls(op)
            elif isinstance(op, ReturnOp):
                self.results = self._inputs(op)
            elif isinstance(op, NextIterationSinkOp):
                self.nodes[op.source] = Node(op.source, self._inputs(op)[1:], self._controls(op))
            elif isinstance(op, ExecutorOp) and op.has_control_result:
                self.nodes[op] = Node(op, self._inputs(op), self._controls(op))
                self._ends[op.control] = (op,)
            elif not isinstance(op, YieldOp):
                self.nodes[op] = Node(op, self._inputs(op), controls)
                controls, end = (), (op,)
        return end
