"""Copy a graph of single-op islands into nodes."""

from xdsl.ir import Operation, SSAValue

from tf_translate.dialect.analysis.effects import Effects
from tf_translate.dialect.analysis.graph_view import members_of
from tf_translate.dialect.ir import tf_executor as executor
from tf_translate.dialect.ir.locations import error_at
from tf_translate.dialect.ir.tf import TFOp
from tf_translate.dialect.ir.tf_executor import ExecutorOp, GraphOp, IslandOp
from tf_translate.dialect.ir.xdsl_compat import operands_of, type_of
from tf_translate.dialect.transforms.functionalize.nodes import (
    Kind,
    Node,
    Port,
    Region,
    is_ref,
    read_ref,
    value_type,
)

_KINDS: dict[type[Operation], Kind] = {
    executor.MergeOp: Kind.MERGE,
    executor.EnterOp: Kind.ENTER,
    executor.ExitOp: Kind.EXIT,
    executor.LoopCondOp: Kind.LOOP_COND,
    executor.ControlTriggerOp: Kind.NO_OP,
}


def read_graph(graph: GraphOp, effects: Effects) -> tuple[Region, list[SSAValue]]:
    """The graph as a region, and the values from outside it that are the region's arguments."""
    reader = _Reader(graph, effects)
    for op in members_of(graph):
        assert isinstance(op, ExecutorOp)
        reader.read(op)
    region, fetch = reader.region, graph.terminator
    region.results = [reader.port(value) for value in fetch.data_operands]
    region.must_run = [reader.port(value).node for value in fetch.control_operands]
    return region, reader.outside


class _Reader:
    def __init__(self, graph: GraphOp, effects: Effects) -> None:
        self.region = Region(graph)
        self.outside: list[SSAValue] = []
        self._effects = effects
        self._ports: dict[int, Port] = {}

    def port(self, value: SSAValue) -> Port:
        port = self._ports.get(id(value))
        if port is None:
            port = self._ports[id(value)] = Port(self.region.arguments, len(self.outside))
            self.outside.append(value)
            self.region.argument_types.append(type_of(value))
        return port

    def read(self, op: ExecutorOp) -> None:
        after = [self.port(value).node for value in op.control_operands]
        types = [type_of(value) for value in op.data_results]
        if type(op) is IslandOp:
            self._add(self._tf_op(op, after), op)
        elif type(op) is executor.NextIterationSourceOp:
            self._add(Node(Kind.NEXT_ITERATION, op, types=types[:1]), op)
        elif type(op) is executor.NextIterationSinkOp:
            token, value = map(self.port, op.data_operands)
            token.node.inputs, token.node.after = (value,), after
        elif isinstance(op, executor.SwitchOp | executor.SwitchNOp):
            self._switch(op, after)
        else:
            node = Node(_KINDS[type(op)], op, [self.port(v) for v in op.data_operands], types)
            if node.kind in (Kind.MERGE, Kind.NO_OP):
                node.waits = after
            else:
                node.after = after
            self._follow_refs(node)
            self._add(node, op)

    def _add(self, node: Node, op: Operation) -> None:
        self.region.nodes.append(node)
        for number, value in enumerate(op.results):
            self._ports[id(value)] = Port(node, number)

    def _tf_op(self, island: IslandOp, after: list[Node]) -> Node:
        op = island.wrapped
        assert op is not None
        if op.regions:
            raise error_at(op, "an op with regions cannot be in a graph with TF1 control flow")
        inputs = [self.port(value) for value in operands_of(op)]
        types = [type_of(value) for value in op.results]
        node = Node(Kind.OP, op, inputs, types, after, effect=self._effects.of(op))
        if types and is_ref(types[0]) and isinstance(op, TFOp):
            if not inputs and "shared_name" in op.schema.attr:
                node.variable = node
            elif inputs and op.schema.inputs and op.schema.inputs[0].is_ref:
                node.variable = inputs[0].node.variable
        return node

    def _switch(self, op: ExecutorOp, after: list[Node]) -> None:
        inputs = [self.port(value) for value in op.data_operands]
        for branch, value in enumerate(op.data_results):
            if value.first_use is not None:
                gate = Node(Kind.GATE, op, inputs, (type_of(value),), after, branch=branch)
                self._follow_refs(gate)
                self.region.nodes.append(gate)
                self._ports[id(value)] = Port(gate)
        if op.control.first_use is not None:
            done = Node(Kind.NO_OP, op, after=[*(port.node for port in inputs), *after])
            self.region.nodes.append(done)
            self._ports[id(op.control)] = Port(done)

    def _follow_refs(self, node: Node) -> None:
        """Note the variable that a node passes on, or else have it pass on the value."""
        passed = node.inputs[:1] if node.kind is Kind.GATE else node.inputs
        ahead = [port for port in passed if port.node.kind is not Kind.NEXT_ITERATION]
        if node.types and is_ref(node.types[0]):
            variables = {port.node.variable if port.is_ref else None for port in ahead}
            if len(variables) == 1 and None not in variables:
                node.variable = variables.pop()
                return
            if node.kind is Kind.GATE and passed[0].is_ref:
                return  # The ref may never have to leave its region.
            node.types = (value_type(node.types[0]), *node.types[1:])
        inputs = list(node.inputs)
        for position, port in enumerate(passed):
            if port.is_ref and port.node.kind is not Kind.NEXT_ITERATION:
                read = read_ref(port, node)
                read.after = node.after
                self.region.nodes.append(read)
                inputs[position] = Port(read)
        node.inputs = inputs
