"""Carry values and control edges across the borders of subgraphs, and drop what nothing needs."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from xdsl.ir import Attribute

from tf_translate.dialect.analysis.call_graph import names_functions
from tf_translate.dialect.ir.editing import is_ref
from tf_translate.dialect.ir.locations import error_at
from tf_translate.dialect.ir.tensors import find_spec, shape_admits, tensor_type
from tf_translate.dialect.ir.tf import TFOp
from tf_translate.dialect.ir.traits import Effect
from tf_translate.dialect.support.reachability import reach
from tf_translate.dialect.transforms.functionalize.nodes import (
    Node,
    Port,
    Role,
    Subgraph,
    value_type,
)


@dataclass
class _Border:
    """What crosses the border of an IF."""

    incoming: dict[Port, int] = field(default_factory=dict)
    outgoing: dict[Port, int] = field(default_factory=dict)
    types: list[Attribute] = field(default_factory=list)


def wire_subgraphs(subgraphs: list[Subgraph], *, awaits_arguments: bool) -> None:
    """Afterwards each node refers only to nodes of its own subgraph, and is to become an op."""
    wiring = _Wiring(subgraphs, awaits_arguments)
    for subgraph in subgraphs:
        wiring.connect_subgraph(subgraph)
    wiring.finish()


def _home(node: Node) -> Subgraph:
    assert node.subgraph is not None
    return node.subgraph


def _is_call(node: Node) -> bool:
    """TensorFlow may inline it, and then its results and its end come apart."""
    return bool(node.bodies) or (node.role is Role.OP and names_functions(node.origin))


def _keep_vague(types: list[Attribute], index: int, seen_by_user: Attribute) -> None:
    """Inference leaves a Switch's type vague where a sharper one would make its user invalid."""
    have, seen = find_spec(types[index]), find_spec(seen_by_user)
    if have and seen and have.dtype is seen.dtype and shape_admits(seen.shape, have.shape):
        types[index] = tensor_type(have.dtype, seen.shape, have.subtypes)


class _Wiring:
    def __init__(self, subgraphs: list[Subgraph], awaits_arguments: bool) -> None:
        self._subgraphs = subgraphs
        self._late_arguments = subgraphs[0].arguments if awaits_arguments else None
        self._top = subgraphs[0]
        self._values: dict[Node, Port] = {}
        self._orders: dict[Node, Node] = {}
        for node in (node for subgraph in subgraphs for node in subgraph.nodes):
            # The graph keeps its Merges and Exits by name, so that they can still be fetched.
            is_named = node.subgraph is self._top and node.predicate is None
            node.keep = node.keep or is_named or bool(node.after)
        self.needed = self._find_needed()
        self._inputs: dict[Node, list[Port]] = {}
        self._after: dict[Node, dict[Node, None]] = {node: {} for node in self.needed}
        self._borders: dict[Node, _Border] = {}
        self._added: dict[Subgraph, list[Node]] = {subgraph: [] for subgraph in subgraphs}
        self._variables: dict[tuple[Subgraph, Node], Port] = {}
        self._passed_in: dict[tuple[Port, Subgraph], Port] = {}
        self._awaited: dict[Subgraph, list[Node]] = {subgraph: [] for subgraph in subgraphs}

    def _value(self, port: Port) -> Port:
        """The port behind the FORWARD nodes that become no op."""
        passed = []
        while port.node.role is Role.FORWARD and not port.node.keep:
            passed.append(port.node)
            port = self._values.get(port.node) or port.node.inputs[0]
        self._values.update(dict.fromkeys(passed, port))
        return port

    def _order(self, node: Node) -> Node:
        """What to wait for instead of `node`. A pivot is not needed once there is a branch."""
        passed = []
        while node not in self._orders:
            node = self._value(Port(node)).node
            if not node.is_op("tf.Identity") or node.keep or node.effect:
                break
            source = self._value(node.inputs[0]).node
            if _is_call(source) or source is self._late_arguments:
                break
            passed.append(node)
            node = node.inputs[0].node
        node = self._orders.get(node, node)
        self._orders.update(dict.fromkeys(passed, node))
        return node

    def _find_needed(self) -> set[Node]:
        top = self._top
        roots = [
            node
            for subgraph in self._subgraphs
            for node in subgraph.nodes
            if node.effect is Effect.WRITES
            or (subgraph is top and node.keep and node.role is not Role.IF)
        ]
        reached = reach([*roots, *self._wanted_by(top)], self._needs_of)
        return {node for node in reached if node.subgraph is not None}

    def _needs_of(self, node: Node) -> Iterator[Node]:
        if node.subgraph is None:
            return
        yield from (self._value(port).node for port in node.inputs)
        yield from map(self._order, node.after)
        if node.role is Role.SELECT:
            yield from node.needs
        if node.subgraph.owner:
            yield node.subgraph.owner
        for body in node.bodies:
            yield from self._wanted_by(body)

    def _wanted_by(self, subgraph: Subgraph) -> list[Node]:
        values = [self._value(port).node for port in subgraph.results]
        return [*values, *map(self._order, subgraph.must_run)]

    def connect_subgraph(self, subgraph: Subgraph) -> None:
        if subgraph.owner is not None and subgraph.owner not in self.needed:
            return
        for node in subgraph.nodes:
            if node in self.needed:
                self._connect(node, subgraph)
        subgraph.results = [self._fetch(port, subgraph, None) for port in subgraph.results]
        for node in subgraph.must_run:
            self._awaited[subgraph].append(self._lift(subgraph.arguments, node)[1])

    def _connect(self, node: Node, subgraph: Subgraph) -> None:
        if node.role is Role.SELECT:
            self._add_result(node.needs[0], Port(node))
            choices = zip(node.inputs, node.needs[0].bodies, strict=True)
            self._inputs[node] = [self._fetch(port, body, None) for port, body in choices]
            return
        inputs = [self._fetch(port, subgraph, node) for port in node.inputs]
        for given, port in zip(node.inputs, inputs, strict=True):
            if port.node is subgraph.arguments and subgraph is not self._top:
                _keep_vague(subgraph.argument_types, port.number, given.type)
        self._inputs[node] = inputs + self._inputs.get(node, [])
        for source in node.after:
            self._wait(node, source)
        if node.role is Role.FORWARD and is_ref(node.types[0]) and not inputs[0].is_ref:
            node.types = (value_type(node.types[0]),)
        op = node.origin
        if node.role is Role.OP and isinstance(op, TFOp):
            for argument, given, port in zip(op.schema.inputs, node.inputs, inputs, strict=False):
                if argument.is_ref and not port.is_ref:
                    raise error_at(
                        op,
                        f"needs the ref {given.node.name}, which cannot pass through a function",
                        hint="only a ref that is always to the same variable can",
                    )

    def _add_result(self, conditional: Node, port: Port) -> Port:
        outgoing = self._border(conditional).outgoing
        if port not in outgoing:
            outgoing[port] = len(outgoing)
            self._border(conditional).types.append(value_type(port.type))
        return Port(conditional, outgoing[port])

    def _border(self, conditional: Node) -> _Border:
        if conditional not in self._borders:
            self._borders[conditional] = _Border()
            conditional.types = self._borders[conditional].types
        return self._borders[conditional]

    def _add(self, subgraph: Subgraph, node: Node) -> Port:
        node.subgraph = subgraph
        self._added[subgraph].append(node)
        return Port(node)

    def _fetch(self, port: Port, subgraph: Subgraph, user: Node | None) -> Port:
        """The port in `subgraph` that gives the value of `port`."""
        port = self._value(port)
        if port.node.role is Role.SELECT:
            port = self._add_result(port.node.needs[0], port)
        source = port.node
        if source.subgraph is subgraph:
            return port
        if source.variable is not None and port.is_ref:
            # A ref cannot be passed, but a second node with the same shared name is the same.
            if user is not None and (source is not source.variable or source.after):
                self._wait(user, source)
            key = subgraph, source.variable
            if key not in self._variables:
                twin = replace(source.variable, after=(), needs=(), keep=True)
                self._variables[key] = self._add(subgraph, twin)
            return self._variables[key]
        entering = []  # Innermost first.
        home, around = _home(source), subgraph
        shared = home.common_ancestor(subgraph)
        while around is not shared and (port, around) not in self._passed_in:
            entering.append(around)
            assert around.parent is not None
            around = around.parent
        wanted = port
        port = self._passed_in.get((wanted, around), port)
        leaving = home.path_from(shared)[::-1] if around is shared else []
        if leaving and source.is_op("tf.Const") and user:
            for earlier in source.after:
                self._wait(user, earlier)
            return self._add(subgraph, replace(source, after=()))
        for left in leaving:
            assert left.owner is not None
            port = self._add_result(left.owner, port)
        for entered in reversed(entering):
            owner = entered.owner
            assert owner is not None
            incoming = self._border(owner).incoming
            if port not in incoming:
                incoming[port] = len(incoming)
                self._inputs.setdefault(owner, []).append(port)
                for body in owner.bodies:
                    body.argument_types.append(value_type(port.type))
            port = self._passed_in[wanted, entered] = Port(entered.arguments, incoming[port])
        return port

    def _wait(self, node: Node, source: Node) -> None:
        target, source = self._lift(node, source)
        if target is not source and source.role is not Role.ARGUMENTS:
            self._after[target][source] = None

    def _lift(self, node: Node, source: Node) -> tuple[Node, Node]:
        """What stands for each of two nodes in the innermost subgraph that holds both."""
        source = self._order(source)
        if source.role is Role.SELECT:
            source = source.needs[0]
        if source.subgraph is None:  # A variable that only its twins stand for.
            return node, node
        home = _home(node)
        shared = home.common_ancestor(source.subgraph)
        for left in reversed(source.subgraph.path_from(shared)):
            assert left.owner is not None
            self._awaited[left].append(source)
            source = left.owner
        outermost = None if home is shared else home.ancestor_at(shared.depth + 1).owner
        return outermost or node, source

    def _connect_branches(self, conditional: Node, border: _Border) -> None:
        for port, result_type in zip(border.outgoing, conditional.types, strict=True):
            source = port.node
            for branch, body in enumerate(conditional.bodies):
                if source.role is Role.SELECT:
                    body.results.append(self._inputs[source][branch])
                elif source.subgraph is body:
                    body.results.append(port)
                else:
                    filler = Node(Role.FILLER, source.origin, types=(result_type,), suffix="unused")
                    body.results.append(self._add(body, filler))

    def finish(self) -> None:
        for conditional, border in self._borders.items():
            self._connect_branches(conditional, border)
        for subgraph in self._subgraphs:
            nodes = [n for n in subgraph.nodes if n in self.needed and n.role is not Role.SELECT]
            for node in nodes:
                node.inputs = self._inputs[node]
                implied = {port.node for port in node.inputs if not _is_call(port.node)}
                node.after = [source for source in self._after[node] if source not in implied]
            subgraph.nodes = self._added[subgraph] + nodes
            writers = [n for n in nodes if n.effect is Effect.WRITES and subgraph is not self._top]
            awaited = dict.fromkeys([*self._awaited[subgraph], *writers])
            subgraph.must_run = [node for node in awaited if node.role is not Role.ARGUMENTS]
