"""Copy a graph of single-op islands into nodes."""

from xdsl.ir import Operation, SSAValue

from tf_translate.dialect.analysis import graph_view
from tf_translate.dialect.analysis.effects import Effects
from tf_translate.dialect.analysis.graph_view import GraphView
from tf_translate.dialect.ir import tf_executor as executor
from tf_translate.dialect.ir.editing import is_ref
from tf_translate.dialect.ir.locations import error_at
from tf_translate.dialect.ir.tf import TFOp
from tf_translate.dialect.ir.tf_executor import ExecutorOp, GraphOp
from tf_translate.dialect.transforms.functionalize.nodes import (
    Node,
    Port,
    Role,
    Subgraph,
    read_ref,
    value_type,
)

_ROLES: dict[type[Operation], Role] = {
    executor.MergeOp: Role.MERGE,
    executor.EnterOp: Role.ENTER,
    executor.ExitOp: Role.EXIT,
    executor.LoopCondOp: Role.LOOP_COND,
    executor.ControlTriggerOp: Role.NO_OP,
}


def read_graph(graph: GraphOp, effects: Effects) -> tuple[Subgraph, list[SSAValue]]:
    """The graph as a subgraph, and the values from outside it that are the subgraph's arguments."""
    view = GraphView(graph)
    reader = _Reader(graph, effects)
    for op, node in view.nodes.items():
        if isinstance(op, executor.NextIterationSourceOp):
            reader.add(Node(Role.NEXT_ITERATION, op, types=[op.output.type]))
        else:
            reader.read(op, *reader.edges(node))
    for op, node in view.nodes.items():
        if isinstance(op, executor.NextIterationSourceOp):
            back_edge = reader.ends[op]
            back_edge.inputs, back_edge.after = reader.edges(node)
    reader.subgraph.results = list(map(reader.port, view.results))
    reader.subgraph.must_run = [reader.ends[op] for op in view.targets]
    return reader.subgraph, reader.outside


class _Reader:
    def __init__(self, graph: GraphOp, effects: Effects) -> None:
        self.subgraph = Subgraph(graph)
        self.outside: list[SSAValue] = []
        self.ends: dict[Operation, Node] = {}
        """What stands for each op in a control edge."""
        self._effects = effects
        self._ports: dict[SSAValue, Port] = {}

    def port(self, value: SSAValue) -> Port:
        if value not in self._ports:
            self._ports[value] = Port(self.subgraph.arguments, len(self.outside))
            self.outside.append(value)
            self.subgraph.argument_types.append(value.type)
        return self._ports[value]

    def edges(self, node: graph_view.Node) -> tuple[list[Port], list[Node]]:
        return list(map(self.port, node.inputs)), [self.ends[op] for op in node.controls]

    def read(self, op: Operation, inputs: list[Port], after: list[Node]) -> None:
        if isinstance(op, executor.SwitchOp | executor.SwitchNOp):
            self._switch(op, inputs, after)
        elif isinstance(op, ExecutorOp):
            node = Node(_ROLES[type(op)], op, inputs, [value.type for value in op.data_results])
            if node.role in (Role.MERGE, Role.NO_OP):
                node.waits = after
            else:
                node.after = after
            self._follow_refs(node)
            self.add(node)
        else:
            self.add(self._tf_op(op, inputs, after))

    def add(self, node: Node) -> None:
        self.subgraph.nodes.append(node)
        self.ends[node.origin] = node
        for value in node.origin.results:
            self._ports[value] = Port(node, value.index)

    def _tf_op(self, op: Operation, inputs: list[Port], after: list[Node]) -> Node:
        if op.regions:
            raise error_at(op, "an op with regions cannot be in a graph with TF1 control flow")
        types = op.result_types
        node = Node(Role.OP, op, inputs, types, after, effect=self._effects.of(op))
        if types and is_ref(types[0]) and isinstance(op, TFOp):
            if not inputs and "shared_name" in op.schema.attr:
                node.variable = node
            elif inputs and op.schema.inputs and op.schema.inputs[0].is_ref:
                node.variable = inputs[0].node.variable
        return node

    def _switch(self, op: ExecutorOp, inputs: list[Port], after: list[Node]) -> None:
        for branch, value in enumerate(op.data_results):
            if value.first_use is not None:
                gate = Node(Role.GATE, op, inputs, (value.type,), after, branch=branch)
                self._follow_refs(gate)
                self.subgraph.nodes.append(gate)
                self._ports[value] = Port(gate)
        if op.control.first_use is not None:
            done = Node(Role.NO_OP, op, after=[*(port.node for port in inputs), *after])
            self.subgraph.nodes.append(done)
            self.ends[op] = done

    def _follow_refs(self, node: Node) -> None:
        """Note the one variable whose ref a node passes on. Any other ref is read before it."""
        passed = node.inputs[:1] if node.role is Role.GATE else node.inputs
        ahead = [port for port in passed if port.node.role is not Role.NEXT_ITERATION]
        if node.types and is_ref(node.types[0]):
            variables = {port.node.variable if port.is_ref else None for port in ahead}
            if len(variables) == 1 and None not in variables:
                node.variable = variables.pop()
                return
            if node.role is Role.GATE and passed[0].is_ref:
                return  # The ref may never have to leave its subgraph.
            node.types = (value_type(node.types[0]), *node.types[1:])
        inputs = list(node.inputs)
        for position, port in enumerate(passed):
            if port.is_ref and port.node.role is not Role.NEXT_ITERATION:
                read = read_ref(port, node)
                read.after = node.after
                self.subgraph.nodes.append(read)
                inputs[position] = Port(read)
        node.inputs = inputs
