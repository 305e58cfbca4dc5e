"""Find the branches that each node of a subgraph runs in, and turn Merges into SELECT nodes.

A node is dead if one of its inputs is, so its guard is the union of theirs. A Merge undoes a
predicate if it has one input for each of its branches.
"""

from collections.abc import Hashable, Sequence

from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.ir.constants import TensorAttr
from tf_translate.dialect.ir.locations import error_at
from tf_translate.dialect.ir.tensors import tensor_type
from tf_translate.dialect.ir.tf_executor import SwitchNOp
from tf_translate.dialect.support.diagnostics import TranslateError
from tf_translate.dialect.transforms.functionalize.nodes import (
    Guard,
    Node,
    Port,
    Predicate,
    Role,
    Subgraph,
)

CUT_HINT = "if the graph was cut inside a conditional, feed this node instead"


def find_guards(subgraph: Subgraph) -> list[Node]:
    """Set `guard` on the nodes of a subgraph, and remove those that can never run.

    Returns the Merges with inputs that are live together, of which the first was taken.
    """
    analysis = _Analysis(subgraph)
    for node in subgraph.nodes:
        analysis.visit(node)
    subgraph.nodes = analysis.nodes
    subgraph.must_run = [node for node in subgraph.must_run if node not in analysis.dead]
    subgraph.results = analysis.with_indices(subgraph.results)
    for port in subgraph.results:
        is_dead = port.node in analysis.dead
        if is_dead or analysis.guard_of(port.node):
            when = "never" if is_dead else f"only when {_describe(port.node.guard[-1])}"
            cause = f"its value is a result, but it is computed {when}"
            raise error_at(port.node.origin, cause, hint="take the Merge that follows it instead")
    return analysis.races


def _describe(taken: tuple[Predicate, int]) -> str:
    predicate, branch = taken
    value = branch if predicate.is_index else ("false", "true")[branch]
    is_argument = predicate.port.node.role is Role.ARGUMENTS
    return f"{'the predicate' if is_argument else predicate.port.node.name} is {value}"


def _join(first: Guard, second: Guard) -> Guard | None:
    """The guard under which both hold, or None if they exclude each other."""
    if len(first) < len(second):
        first, second = second, first
    if first is second or first[: len(second)] == second:
        return first
    taken = dict(first)
    if any(taken.get(predicate, branch) != branch for predicate, branch in second):
        return None
    return first + tuple(item for item in second if item[0] not in taken)


class _Analysis:
    def __init__(self, subgraph: Subgraph) -> None:
        self._subgraph = subgraph
        self.nodes: list[Node] = []
        self.dead: set[Node] = set()
        self.races: list[Node] = []
        self._live: set[Node] = set()
        self._predicates: dict[Hashable, Predicate] = {}
        self._same_as: dict[Node, Port] = {}
        self._delayed: set[Node] = set()
        self._indices: dict[Node, Port] = {}

    def guard_of(self, node: Node) -> Guard:
        return node.guard if node in self._live else ()

    def _add(self, node: Node, guard: Guard) -> Port:
        node.guard = guard
        self.nodes.append(node)
        self._live.add(node)
        return Port(node)

    def with_indices(self, ports: Sequence[Port]) -> list[Port]:
        """The ports, with the value index of each Merge replaced by what computes it."""
        return [self._indices.get(port.node, port) if port.number else port for port in ports]

    def visit(self, node: Node) -> None:
        if self._indices:
            node.inputs = self.with_indices(node.inputs)
        guard = self._merge(node) if node.role is Role.MERGE else self._guard(node)
        if guard is not None and node.role is Role.GATE:
            guard = self._gate(node, guard)
        if guard is None:
            if node.role is Role.WHILE and self.dead.isdisjoint(node.sources()):
                # It does run in TensorFlow, where only the nodes that use a dead value are dead.
                raise error_at(node.origin, "its loop takes values from two branches of a Switch")
            self.dead.add(node)
            return
        if node.waits:
            node.after = [*node.after, *(other for other in node.waits if other not in self.dead)]
            node.waits = ()
        self._add(node, guard)
        if node.role is Role.WHILE:
            self._inform_loop(node)
        elif node.role is Role.FORWARD or node.is_op("tf.Identity"):
            source = node.inputs[0]
            if not source.is_ref:
                self._same_as[node] = self._same_as.get(source.node, source)
                if node.after or source.node in self._delayed:
                    self._delayed.add(node)

    def _guard(self, node: Node) -> Guard | None:
        guard: Guard | None = ()
        for source in (*(port.node for port in node.inputs), *node.after):
            if guard is None or source in self.dead:
                return None
            if source.guard and source in self._live:
                guard = _join(guard, source.guard)
        return guard

    def _identify(self, given: Port) -> tuple[Port, Hashable]:
        """Where a value first appears, and a key that is the same for values that surely are."""
        port = self._same_as.get(given.node, given)
        if port.node.is_op("tf.Const") and not port.node.after:
            return port, port.node.origin.properties["value"]
        if port.node is self._subgraph.arguments:
            return port, self._subgraph.invariants.get(port.number, port)
        return port, port

    def _inform_loop(self, loop: Node) -> None:
        """A loop in a branch may switch on that branch's predicate again, as its gradient does."""
        taken = self._subgraph.taken | {predicate.key: branch for predicate, branch in loop.guard}
        invariants = {i: self._identify(loop.inputs[i])[1] for i in loop.bodies[0].invariants}
        for body in loop.bodies:
            body.taken, body.invariants = taken, invariants

    def _tested_branch(self, node: Node) -> tuple[Predicate, int] | None:
        """The branch that `Equal(merge:1, index)` asks about, as a second-order gradient does."""
        if node.is_op("tf.Equal"):
            select, index = (self._identify(port)[0].node for port in node.inputs)
            if select.predicate and len(select.inputs) == 2 and index.is_op("tf.Const"):
                value = index.origin.properties["value"]
                wanted = value.stored_values() if isinstance(value, TensorAttr) else ()
                indices = [p.node.branch for p in select.inputs if p.node.role is Role.CONSTANT]
                if len(indices) == 2 and len(wanted) == 1 and wanted[0] in indices:
                    return select.predicate, indices.index(wanted[0])
        return None

    def _gate(self, node: Node, guard: Guard) -> Guard | None:
        data, given = node.inputs
        port, identity = self._identify(given)
        count, is_index = len(node.origin.results) - 1, type(node.origin) is SwitchNOp
        key: Hashable = identity, count, is_index
        if tested := self._tested_branch(port.node):
            key, branch = tested[0].key, tested[1]
            node.branch = branch if node.branch else 1 - branch
        predicate = self._predicates.get(key)
        if predicate is None:
            predicate = self._predicates[key] = Predicate(port, count, is_index, key)
        node.role, node.inputs, node.predicate = Role.FORWARD, (data,), predicate
        node.needs = given.node, predicate.port.node
        if given.node in self._delayed:
            node.after = [*node.after, given.node]
        outside = self._subgraph.taken.get(key)
        taken = next((branch for other, branch in guard if other is predicate), outside)
        if taken is None:
            return (*guard, (predicate, node.branch))
        return guard if taken == node.branch else None

    def _merge(self, node: Node) -> Guard | None:
        live: dict[Port, int] = {}
        by_guard: dict[frozenset[tuple[Predicate, int]], Port] = {}
        for position, port in enumerate(node.inputs):
            if port.node not in self.dead:
                first = by_guard.setdefault(frozenset(self.guard_of(port.node)), port)
                live.setdefault(first, position)
                if first != port and self.races[-1:] != [node]:
                    self.races.append(node)
        if not live:
            return None
        if node.origin.results[1].first_use is not None:
            index_type = tensor_type(dtypes.INT32, ())
            indices = []
            for port, position in live.items():
                index = Node(Role.CONSTANT, node.origin, (), (index_type,), (port.node,))
                index.branch, index.suffix = position, f"index_{position}"
                indices.append(self._add(index, self.guard_of(port.node)))
            self._indices[node] = self._select(node, indices, is_index=True)
        value = self._select(node, list(live))
        node.role, node.inputs, node.types = Role.FORWARD, (value,), node.types[:1]
        if node.variable is not None:  # Every branch gives the same ref, so only order is left.
            node.inputs, node.after = (Port(node.variable),), [port.node for port in live]
        return self.guard_of(value.node)

    def _select(self, merge: Node, ports: Sequence[Port], *, is_index: bool = False) -> Port:
        """The one of `ports` that is live, as a tree of SELECT nodes."""
        types = (ports[0].type,) if is_index else merge.types[:1]
        splits: list[tuple[Node, list[list[Port]]]] = []
        chosen: dict[tuple[Port, ...], Port] = {}
        pending = [list(ports)]
        while pending:
            group = pending.pop()
            if len(group) == 1:
                chosen[tuple(group)] = group[0]
                continue
            select = Node(Role.SELECT, merge.origin, types=types)
            splits.append((select, self._split(select, group)))
            chosen[tuple(group)] = Port(select)
            pending += splits[-1][1]
        for select, parts in reversed(splits):
            select.inputs = [chosen[tuple(part)] for part in parts]
            shared = set(select.guard)
            for port in select.inputs:
                for taken in self.guard_of(port.node):
                    if taken not in shared and taken[0] is not select.predicate:
                        raise _gap(merge, f"unless {_describe(taken)}")
            self._add(select, select.guard)
        return chosen[tuple(ports)]

    def _split(self, select: Node, ports: list[Port]) -> list[list[Port]]:
        """Give a SELECT its guard and predicate, and sort the ports by branch."""
        guards = [dict(self.guard_of(port.node)) for port in ports]
        shared, deciding = [], []
        for predicate, branch in guards[0].items():
            branches = {guard.get(predicate) for guard in guards}
            if len(branches) == 1:
                shared.append((predicate, branch))
            elif None not in branches:
                deciding.append(predicate)
        if not deciding:
            cause = "no one predicate decides between its inputs, so its value may depend on timing"
            raise error_at(select.origin, cause, hint=CUT_HINT)
        select.guard, select.predicate = tuple(shared), deciding[0]
        parts: list[list[Port]] = [[] for _ in range(deciding[0].branch_count)]
        for port, guard in zip(ports, guards, strict=True):
            parts[guard[deciding[0]]].append(port)
        if [] in parts:
            raise _gap(select, f"when {_describe((deciding[0], parts.index([])))}")
        return parts


def _gap(merge: Node, when: str) -> TranslateError:
    return error_at(merge.origin, f"can be left without a live input {when}")
