"""A function as nodes and edges. The order of ops that have effects becomes control edges."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeAlias

from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import CallOp, FuncOp, ReturnOp
from xdsl.ir import Attribute, Operation, SSAValue

from tf_translate.dialect.analysis.effects import Effects
from tf_translate.dialect.analysis.ref_views import readers_of_views
from tf_translate.dialect.ir.functions import functions_of, referenced_symbols
from tf_translate.dialect.ir.locations import error_at, node_name
from tf_translate.dialect.ir.tensors import TensorSpec, element_type, find_spec
from tf_translate.dialect.ir.tf_executor import (
    EnterOp,
    ExecutorOp,
    GraphOp,
    IslandOp,
    NextIterationSinkOp,
    NextIterationSourceOp,
    SwitchNOp,
    SwitchOp,
    is_control,
)
from tf_translate.dialect.ir.traits import Effect
from tf_translate.dialect.ir.xdsl_compat import body_of, operands_of, ops_of, type_of

Port: TypeAlias = "tuple[Node, int]"
_SWITCHES = (SwitchOp, SwitchNOp)


class Node:
    """A node that stands for `op`, or else one that export adds, with its own `attrs`."""

    __slots__ = ("attrs", "controls", "inputs", "kind", "name", "op", "outputs")

    def __init__(
        self,
        op: Operation | None,
        inputs: Sequence[Port] = (),
        controls: Sequence[Node] = (),
        *,
        kind: str = "",
        attrs: Mapping[str, Attribute] | None = None,
        outputs: Sequence[TensorSpec] = (),
    ) -> None:
        self.op = op
        self.inputs = inputs
        self.controls = controls
        self.kind = kind
        self.attrs = attrs or {}
        self.outputs = outputs
        self.name = "" if op is None else node_name(op) or ""
        """The name that it would like, until all have been given theirs."""

    def output_specs(self) -> Sequence[TensorSpec]:
        if self.op is None:
            return self.outputs
        op = self.op.source if type(self.op) is NextIterationSinkOp else self.op
        return [spec for value in op.results if (spec := find_spec(type_of(value)))]

    def sources(self) -> list[Node]:
        return [*(source for source, _ in self.inputs), *self.controls]

    def is_call(self) -> bool:
        """Once inlined, a call neither needs all its inputs nor ends when its outputs are ready."""
        return self.op is not None and any(referenced_symbols(self.op))


def spec_at(port: Port) -> TensorSpec:
    node, index = port
    spec = find_spec(type_of(node.op.results[index])) if node.op and node.op.results else None
    return spec or node.output_specs()[index]


def identity(port: Port, controls: Sequence[Node] = (), *, keeps_ref: bool = False) -> Node:
    spec = spec_at(port)
    kind = "RefIdentity" if keeps_ref and spec.dtype.is_ref else "Identity"
    output = spec if keeps_ref else spec._replace(dtype=spec.dtype.base)
    attrs = {"T": element_type(spec.dtype.base)}
    return Node(None, [port], controls, kind=kind, attrs=attrs, outputs=[output])


def still_awaited(port: Port, nodes: Iterable[Node]) -> list[Node]:
    """Those of `nodes` that may not have finished when the tensor is ready."""
    return [node for node in nodes if node is not port[0] or node.is_call()]


def inputs_first(nodes: Sequence[Node]) -> list[Node]:
    """The same order, except that each node is moved ahead of its users, back edges aside."""
    waiting = set(nodes)
    ordered = []
    for root in nodes:
        pending = [(root, False)]
        while pending:
            node, is_ready = pending.pop()
            if is_ready:
                ordered.append(node)
            elif node in waiting:
                waiting.remove(node)
                pending.append((node, True))
                for source in reversed(node.sources()):
                    if source in waiting and type(source.op) is not NextIterationSinkOp:
                        pending.append((source, False))
    return ordered


@dataclass
class Dataflow:
    function: FuncOp
    arguments: list[Node] = field(default_factory=list)
    nodes: list[Node] = field(default_factory=list)
    results: list[Port] = field(default_factory=list)
    must_run: list[Node] = field(default_factory=list)
    """The fetched controls of a graph, or the last write of a plain function."""
    last_effects: list[Node] = field(default_factory=list)
    """Further nodes that a caller must wait for before it touches any state."""
    is_plain: bool = False

    def add(self, node: Node) -> Node:
        self.nodes.append(node)
        return node


@dataclass
class _Order:
    """Reads may overlap, but nothing passes a write."""

    write: list[Node] = field(default_factory=list)
    reads: list[Node] = field(default_factory=list)

    @property
    def pending(self) -> list[Node]:
        return self.reads or self.write

    def before(self, effect: Effect) -> list[Node]:
        return self.pending if effect is Effect.WRITES else self.write

    def record(self, effect: Effect, node: Node) -> None:
        if effect is Effect.WRITES:
            self.write, self.reads = [node], []
        else:
            self.reads.append(node)


def sole_graph(function: FuncOp) -> GraphOp | None:
    """The graph that is all of a function's body."""
    first = body_of(function).first_op
    return first if type(first) is GraphOp and type(first.next_op) is ReturnOp else None


class Dataflows:
    def __init__(self, module: ModuleOp) -> None:
        self.effects = Effects(module)
        self._graph_functions = {
            symbol
            for symbol, function in functions_of(module).items()
            if function.body.blocks and sole_graph(function)
        }

    def of(self, function: FuncOp) -> Dataflow:
        if len(function.body.blocks) != 1:
            held = "several blocks" if function.body.blocks else "no body"
            raise error_at(function, f"a function with {held} has no graph form")
        return _Flattener(function, self.effects, self._graph_functions).flow


class _Flattener:
    def __init__(self, function: FuncOp, effects: Effects, graph_functions: set[str]) -> None:
        self._effects = effects
        self._graph_functions = graph_functions
        self._ports: dict[int, Port] = {}
        self._finishes: dict[int, Sequence[Node]] = {}
        self._back_edges: dict[int, Node] = {}
        self.flow = flow = Dataflow(function)
        block = body_of(function)
        for argument in block.args:
            node = Node(None, kind="_Arg", outputs=[_tensor_spec(function, argument)])
            flow.arguments.append(node)
            self._ports[id(argument)] = node, 0
        *ops, end = ops_of(block)
        if graph := sole_graph(function):
            flow.must_run = self._graph(graph)
        else:
            order = self._sequence(ops)
            flow.must_run, flow.is_plain = order.write, True
            flow.last_effects += order.reads
        flow.results = self._inputs(end)

    @cached_property
    def _readers(self) -> set[int]:
        return readers_of_views(self.flow.function, self._effects)

    def _inputs(self, op: Operation) -> list[Port]:
        ports = self._ports
        return [ports[key] for key in map(id, operands_of(op)) if key in ports]

    def _controls(self, op: Operation) -> list[Node]:
        finishes = self._finishes
        return [node for value in operands_of(op) for node in finishes.get(id(value), ())]

    def _bind(self, op: Operation, node: Node) -> None:
        for index, value in enumerate(op.results):
            if is_control(value):
                self._finishes[id(value)] = (node,)
            elif index == 0 or type(op) is not NextIterationSourceOp:
                _tensor_spec(op, value)
                self._ports[id(value)] = node, index

    def _node(self, op: Operation, controls: Sequence[Node]) -> Node:
        if op.regions or not (hasattr(op, "schema") or isinstance(op, ExecutorOp | CallOp)):
            held = "an op with regions" if op.name.startswith("tf.") else f"'{op.name}'"
            raise error_at(op, f"{held} has no graph form")
        return self.flow.add(Node(op, self._inputs(op), controls))

    def _graph(self, graph: GraphOp) -> list[Node]:
        """Returns the nodes that the graph fetches as controls."""
        *ops, fetch = ops_of(body_of(graph))
        may_be_dead = any(type(op) in (*_SWITCHES, EnterOp) for op in ops)
        for op in ops:
            if type(op) is IslandOp:
                inner = op.wrapped
                if inner is None or inner.regions:
                    self._island(op, may_be_dead)
                else:
                    self._bind(op, self._node(inner, self._controls(op)))
            elif type(op) is NextIterationSourceOp:
                node = self._back_edges[id(op)] = Node(op.sink)
                node.name = node.name or node_name(op) or ""
                self._bind(op, node)
            elif type(op) is NextIterationSinkOp:
                node = self.flow.add(self._back_edges[id(op.source)])
                node.inputs, node.controls = self._inputs(op), self._controls(op)
            else:
                self._bind(op, self._node(op, self._controls(op)))
        self._ports.update(zip(map(id, graph.results), self._inputs(fetch), strict=True))
        return list(dict.fromkeys(self._controls(fetch)))

    def _sequence(self, ops: Sequence[Operation]) -> _Order:
        order, flow = _Order(), self.flow
        for op in ops:
            effect = self._effects.of(op)
            if effect is Effect.PURE and id(op) in self._readers:
                effect = Effect.READS
            start = len(flow.nodes)
            if type(op) is GraphOp:
                fetched = self._graph(op)
                if effect is not Effect.PURE:
                    _hold_back(flow.nodes[start:], order.before(effect))
                    order.record(effect, self._end_of(op, [*order.before(effect), *fetched]))
                continue
            node = self._node(op, ())
            self._bind(op, node)
            # Without operands a read only names a feed or a piece of state, at no one moment.
            if effect is Effect.WRITES or (effect is Effect.READS and node.inputs):
                direct = () if node.is_call() else {source for source, _ in node.inputs}
                node.controls = [n for n in order.before(effect) if n not in direct or n.is_call()]
                # Only a call's results wait for its reads of a view, or some effects of a graph.
                is_loose = not self._graph_functions.isdisjoint(referenced_symbols(op))
                is_loose = is_loose or (node.is_call() and id(op) in self._readers)
                order.record(effect, self._end_of(op, [node]) if is_loose else node)
        return order

    def _end_of(self, op: Operation, controls: Sequence[Node]) -> Node:
        """A node that runs after `controls`, once all the results of `op` are ready."""
        ready = [self.flow.add(identity(self._ports[id(value)])) for value in op.results]
        return self._join([*controls, *ready])

    def _island(self, island: IslandOp, may_be_dead: bool) -> None:
        """An island starts as a whole, and gives its results when its effects are over."""
        flow = self.flow
        *ops, end = ops_of(body_of(island))
        start = len(flow.nodes)
        order = self._sequence(ops)
        members = flow.nodes[start:]
        inside, yielded = set(members), self._inputs(end)
        gate = self._controls(island)
        # Its inputs may come after a write, and its constants must share their branch and frame.
        if may_be_dead or self._effects.has_writes:
            awaits_arguments = self._effects.arguments_carry_order(flow.function)
            used = [*(port for node in members for port in node.inputs), *yielded]
            outer = (port for port in dict.fromkeys(used) if port[0] not in inside)
            gate += (
                self._witness(port) for port in outer if awaits_arguments or port[0].kind != "_Arg"
            )
        if not may_be_dead:
            flow.last_effects += order.pending
        gate = [self._join(gate)] if gate else []
        _hold_back(members, gate)
        if gate:
            flow.nodes[start:] = inputs_first(flow.nodes[start:])
        for value, port in zip(island.results, yielded, strict=False):
            waits = still_awaited(port, order.pending or (() if port[0] in inside else gate))
            if waits and value.first_use is not None:
                port = flow.add(identity(port, waits, keeps_ref=True)), 0
            self._ports[id(value)] = port
        if island.control.first_use is not None:
            fed = {source for node in members for source, _ in node.inputs}
            ends = [*order.pending, *(node for node in members if node not in fed)] or gate
            self._finishes[id(island.control)] = [self._join(ends)] if ends else []

    def _witness(self, port: Port) -> Node:
        """A node that runs exactly when the tensor is ready and live."""
        source = port[0]
        is_exact = source.kind != "_Arg" and type(source.op) not in _SWITCHES
        return source if is_exact and not source.is_call() else self.flow.add(identity(port))

    def _join(self, nodes: Iterable[Node]) -> Node:
        unique = list(dict.fromkeys(nodes))
        return unique[0] if len(unique) == 1 else self.flow.add(Node(None, (), unique, kind="NoOp"))


def _hold_back(nodes: Sequence[Node], gate: Sequence[Node]) -> None:
    """Make all of `nodes` wait for `gate`, by way of calls and those that follow no other."""
    inside = set(nodes)
    for node in nodes:
        if gate and (inside.isdisjoint(node.sources()) or node.is_call()):
            node.controls = [*node.controls, *gate]


def _tensor_spec(owner: Operation, value: SSAValue) -> TensorSpec:
    spec = find_spec(type_of(value))
    if spec is None:
        raise error_at(owner, f"a value of type {value.type} has no graph form")
    return spec
