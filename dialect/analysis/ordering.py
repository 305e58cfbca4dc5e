"""The control edges that keep as much of the order of ops as matters.

The ops of a plain function or an island run one after another, and those of a graph as soon as
their inputs are ready. To go from the first to the second:

- Reads of state may overlap, but nothing passes a write.
- A result is ready only when the effects are over, since its user may rely on data alone.
- An island starts as a whole, so all of it is in the branch and the loop frame of its inputs.

    AssignVariableOp(v, x)            set = AssignVariableOp(v, x)
    a = ReadVariableOp(v)             a = ReadVariableOp(v, ^set)
    b = ReadVariableOp(v)       ->    b = ReadVariableOp(v, ^set)
    AssignAddVariableOp(v, x)         add = AssignAddVariableOp(v, x, ^a, ^b)
    return a                          return Identity(a, ^add)
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import FuncOp
from xdsl.ir import Operation, SSAValue

from tf_translate.dialect.analysis.call_graph import CallGraph
from tf_translate.dialect.analysis.dataflow import (
    Dataflow,
    Node,
    Port,
    find_spec_at,
    identity,
    inputs_first,
    still_awaited,
)
from tf_translate.dialect.analysis.effects import Effects
from tf_translate.dialect.analysis.graph_view import (
    captured_values,
    graphs_of,
    members_of,
    sole_graph,
    tf1_control_flow_in,
)
from tf_translate.dialect.analysis.needs import Ends, ends_of, stated_needs
from tf_translate.dialect.analysis.ref_views import readers_of_views
from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.ir.functions import EntryNames, entry_names, is_public
from tf_translate.dialect.ir.locations import node_name
from tf_translate.dialect.ir.tensors import find_spec
from tf_translate.dialect.ir.tf_executor import (
    GraphOp,
    IslandOp,
    NextIterationSinkOp,
    NextIterationSourceOp,
    SwitchNOp,
    SwitchOp,
    is_control,
)
from tf_translate.dialect.ir.traits import Effect, Placeholder, trait_of
from tf_translate.dialect.ir.xdsl_compat import operands_of
from tf_translate.dialect.support.names import TensorName


class Ordering:
    """Gives the dataflow of a module's functions. It leaves the IR as it is."""

    def __init__(self, module: ModuleOp, effects: Effects | None = None) -> None:
        self.effects = effects or Effects(module)
        self._calls = CallGraph(module)
        self._graph_functions = {n for n, f in self._calls.functions.items() if graphs_of(f)}

    def of(self, function: FuncOp) -> Dataflow:
        """The dataflow of a function of one block."""
        builder = _Builder(function, self, function.args)
        if graph := sole_graph(function):
            builder.add_graph(graph, function.body.block.last_op)
        else:
            builder.add_plain_function()
        return builder.finish()

    def of_graph(self, function: FuncOp, graph: GraphOp) -> Dataflow:
        """The dataflow of one graph, whose arguments are its `captured_values`."""
        builder = _Builder(function, self, captured_values(graph))
        builder.add_graph(graph, graph.terminator)
        return builder.finish()

    def calls_graph(self, op: Operation) -> bool:
        return not self._graph_functions.isdisjoint(self._calls.named_by([op]))


class _Pending:
    """The latest effects of a sequence: a write and the reads since, for each set of ends.

    An effect for some ends waits only for those that all of them need. None stands for any end.
    """

    def __init__(self) -> None:
        self._writes: dict[Ends | None, list[Node]] = {None: []}
        self._reads: dict[Ends | None, list[Node]] = {None: []}
        self._with_end: dict[str, list[Ends]] = defaultdict(list)

    def _covering(self, ends: Ends | None) -> list[Ends | None]:
        if ends is None:
            return list(self._writes)
        candidates = min((self._with_end[end] for end in ends), key=len)
        return [None, *(other for other in candidates if ends <= other)]

    def writes(self, ends: Ends | None = None) -> list[Node]:
        return [node for key in self._covering(ends) for node in self._writes[key]]

    def common_writes(self) -> list[Node]:
        return self._writes[None]

    def reads(self) -> list[Node]:
        return [node for reads in self._reads.values() for node in reads]

    def before(self, effect: Effect, ends: Ends | None = None) -> list[Node]:
        """What an op with this effect must wait for."""
        if effect is not Effect.WRITES:
            return self.writes(ends)
        return [n for key in self._covering(ends) for n in self._reads[key] or self._writes[key]]

    def record(self, effect: Effect, node: Node, ends: Ends | None = None) -> None:
        if ends is not None and ends not in self._writes:
            self._writes[ends], self._reads[ends] = [], []
            for end in ends:
                self._with_end[end].append(ends)
        if effect is Effect.WRITES:
            self._writes[ends], self._reads[ends] = [node], []
        else:
            self._reads[ends].append(node)


class _Builder:
    def __init__(self, function: FuncOp, ordering: Ordering, arguments: Sequence[SSAValue]) -> None:
        self._function, self._ordering, self._effects = function, ordering, ordering.effects
        self._names = entry_names(function) or EntryNames()
        self._targets = set(self._names.control_outputs)
        self._flow = Dataflow(function)
        self._ports: dict[SSAValue, Port] = {}
        self._ends: dict[SSAValue, Sequence[Node]] = {}
        """The nodes behind each control value."""
        self._is_sorted = True
        for value in arguments:
            spec = find_spec(value.type)
            self._flow.arguments.append(Node(None, kind="_Arg", outputs=[spec] if spec else []))
            self._ports[value] = self._flow.arguments[-1], 0

    def finish(self) -> Dataflow:
        if not self._is_sorted:
            self._flow.nodes = inputs_first(self._flow.nodes)
        return self._flow

    @cached_property
    def _view_readers(self) -> set[Operation]:
        return readers_of_views(self._function, self._effects)

    def _inputs(self, op: Operation) -> list[Port]:
        values = [*operands_of(op), *captured_values(op)] if op.regions else operands_of(op)
        return [port for value in values if (port := self._ports.get(value))]

    def _controls(self, op: Operation) -> list[Node]:
        return [node for value in operands_of(op) for node in self._ends.get(value, ())]

    def _bind(self, results: Sequence[SSAValue], node: Node) -> Node:
        for index, value in enumerate(results):
            if is_control(value):
                self._ends[value] = (node,)
            else:
                self._ports[value] = node, index
        return node

    # Graphs.

    def add_graph(self, graph: GraphOp, end: Operation | None) -> None:
        assert end is not None
        self._flow.must_run += self._graph(graph)
        self._flow.results = self._inputs(end)

    def _graph(self, graph: GraphOp) -> list[Node]:
        """Returns the nodes that the graph fetches as controls."""
        may_be_dead = tf1_control_flow_in(graph) is not None
        for op in members_of(graph):
            if isinstance(op, NextIterationSourceOp):
                node = self._bind([op.output, op.control], Node(op.sink))
                node.name = node.name or node_name(op) or ""
            elif isinstance(op, NextIterationSinkOp):
                node = self._flow.add(self._ports[op.source.output][0])
                node.inputs, node.controls = self._inputs(op), self._controls(op)
            elif isinstance(op, IslandOp):
                inner = op.wrapped
                if inner is None or isinstance(inner, GraphOp):
                    self._island(op, may_be_dead)
                else:
                    node = Node(inner, self._inputs(inner), self._controls(op))
                    self._bind(op.results, self._flow.add(node))
            else:
                node = Node(op, self._inputs(op), self._controls(op))
                self._bind(op.results, self._flow.add(node))
        self._ports.update(zip(graph.results, self._inputs(graph.terminator), strict=True))
        return list(dict.fromkeys(self._controls(graph.terminator)))

    def _island(self, island: IslandOp, may_be_dead: bool) -> None:
        flow, effects = self._flow, self._effects
        start = len(flow.nodes)
        pending = self._sequence(members_of(island))
        members, yielded = flow.nodes[start:], self._inputs(island.terminator)
        inside = set(members)
        gate = self._controls(island)
        # Its inputs may come after a write, and its constants must share their branch and frame.
        if may_be_dead or effects.has_writes:
            awaits_arguments = effects.arguments_carry_order(self._function)
            for port in dict.fromkeys([*(p for node in members for p in node.inputs), *yielded]):
                if port[0] not in inside and (awaits_arguments or port[0].kind != "_Arg"):
                    gate += self._witness(port)
        gate = flow.join(gate)
        self._hold_back(members, gate)
        last_effects = pending.before(Effect.WRITES)
        waits = flow.join(last_effects) if effects.has_writes and yielded else []
        for value, port in zip(island.results, yielded, strict=False):
            if value.first_use is not None:
                self._ports[value] = self._after(port, waits or ([] if port[0] in inside else gate))
        if island.control.first_use is not None:
            used = {source for node in members for source in node.sources()}
            ends = [*last_effects, *(node for node in members if node not in used)]
            self._ends[island.control] = self._end_of_island(island, members, ends or gate)
        if not may_be_dead and not is_public(self._function):
            flow.must_run += pending.writes()  # A library function runs its writes, fetched or not.

    def _end_of_island(self, island: IslandOp, members: list[Node], ends: list[Node]) -> list[Node]:
        """A target keeps its name, even if the op that had it has been inlined."""
        name = node_name(island)
        if name in self._targets and all(node.name != name for node in members):
            return [self._target(name, ends)]
        return self._flow.join(ends)

    def _witness(self, port: Port) -> list[Node]:
        """A node that runs exactly when the tensor is ready and live."""
        source = port[0]
        if source.kind == "_Arg" or isinstance(source.op, SwitchOp | SwitchNOp) or source.is_call():
            return [self._flow.add(identity(port))] if find_spec_at(port) else []
        return [source]

    def _hold_back(self, nodes: Sequence[Node], gate: Sequence[Node]) -> None:
        """Make all of `nodes` wait for `gate`, by way of calls and those that follow no other."""
        inside = set(nodes)
        for node in nodes if gate else ():
            if inside.isdisjoint(node.sources()) or node.is_call():
                node.controls = [*node.controls, *_not_implied(node, gate)]
                self._is_sorted = False

    # Ops that run in order.

    def _sequence(self, ops: Sequence[Operation], all_ends: Ends = frozenset()) -> _Pending:
        pending, flow = _Pending(), self._flow
        for op in ops:
            reads_view = op in self._view_readers
            effect = max(self._effects.of(op), Effect.READS if reads_view else Effect.PURE)
            if isinstance(op, GraphOp):
                start = len(flow.nodes)
                fetched = self._graph(op)
                if effect is not Effect.PURE:
                    earlier = pending.before(effect)
                    self._hold_back(flow.nodes[start:], earlier)
                    pending.record(effect, self._end_of(op, [*earlier, *fetched]))
                continue
            node = self._bind(op.results, flow.add(Node(op, self._inputs(op))))
            # A read without inputs, such as a VarHandleOp, only names a feed or a piece of state.
            if effect is Effect.WRITES or (effect is Effect.READS and node.inputs):
                ends = stated_needs(op, all_ends)
                node.controls = _not_implied(node, pending.before(effect, ends))
                # Only a call's results wait for its reads of a view, or some effects of a graph.
                ends_early = node.is_call() and (reads_view or self._ordering.calls_graph(op))
                pending.record(effect, self._end_of(op, [node]) if ends_early else node, ends)
        return pending

    def _end_of(self, op: Operation, controls: Sequence[Node]) -> Node:
        """A node that runs after `controls`, once all the results of `op` are ready."""
        ports = filter(find_spec_at, map(self._ports.__getitem__, op.results))
        ends = self._flow.join([*controls, *(self._flow.add(identity(port)) for port in ports)])
        return ends[0] if ends else self._flow.add(Node(None, kind="NoOp"))

    def _after(self, port: Port, nodes: Sequence[Node]) -> Port:
        """The same tensor, ready only when `nodes` have run."""
        waits = still_awaited(port, nodes)
        if not waits or find_spec_at(port) is None:
            return port
        return self._flow.add(identity(port, waits, keeps_ref=True)), 0

    def add_plain_function(self) -> None:
        flow = self._flow
        *ops, end = self._function.body.block.ops
        pending = self._sequence(ops, ends_of(self._function))
        flow.results = self._inputs(end)
        names = self._names.outputs if len(self._names.outputs) == len(flow.results) else ()
        # Nothing comes after a public function, so its results need not wait for reads.
        is_ordered = self._effects.arguments_carry_order(self._function)
        all_effects = (
            flow.join(pending.before(Effect.WRITES)) if is_ordered and flow.results else []
        )
        for index, port in enumerate(flow.results):
            name = names[index] if names else None
            if not self._must_stay_itself(port, name):
                waits = all_effects or pending.writes(None if name is None else frozenset([name]))
                flow.results[index] = self._after(port, waits)
        named = {node.name: node for node in reversed(flow.nodes)}
        outputs = {TensorName.parse(name).node for name in self._names.outputs}
        targets = [name for name in self._names.control_outputs if name not in outputs]
        ends = [self._completed(n, named.get(n), pending.writes(frozenset([n]))) for n in targets]
        flow.must_run = list(dict.fromkeys([*flow.must_run, *ends, *pending.common_writes()]))
        flow.last_reads = pending.reads()

    def _must_stay_itself(self, port: Port, name: str | None) -> bool:
        """A handle must be seen to leave a loop body as it came in, and a feed keeps its name."""
        spec, source = find_spec_at(port), port[0]
        if spec is not None and spec.dtype is dtypes.RESOURCE:
            return True
        if source.op is None:
            return name in self._names.inputs
        return source.name == name and trait_of(source.op, Placeholder) is not None

    def _completed(self, name: str, node: Node | None, writes: list[Node]) -> Node:
        """The node of a target, which runs the writes too. `node` had its name so far."""
        if node is None:
            return self._target(name, writes)
        if waits := still_awaited((node, 0), [write for write in writes if write is not node]):
            if (
                node.op is None
                or node.op.name != "tf.NoOp"
                or node.op.parent_op() != self._function
            ):
                node.name = f"{name}/op"
                return self._target(name, [node, *waits])
            node.controls, self._is_sorted = waits, False
        return node

    def _target(self, name: str, controls: Sequence[Node]) -> Node:
        node = self._flow.add(Node(None, (), list(dict.fromkeys(controls)), kind="NoOp"))
        node.name = name
        return node


def _not_implied(node: Node, earlier: Sequence[Node]) -> list[Node]:
    """Those of `earlier` that a node does not wait for anyway, by taking a value from them."""
    taken = set() if node.is_call() else {source for source, _ in node.inputs}
    return [other for other in earlier if other not in taken or other.is_call()]
