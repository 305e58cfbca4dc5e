"""Find the branches that each node of a subgraph runs in, and turn Merges into SELECT nodes.

A node is dead if one of its inputs is, so its guard is the union of theirs. A Merge undoes a
predicate if it has one input for each of its branches.
"""

from collections.abc import Hashable, Iterable, Sequence
from functools import reduce

from xdsl.ir import Operation

from tf_translate.dialect.analysis.constants import constant_of
from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.ir.constants import TensorAttr
from tf_translate.dialect.ir.conventions import branch_taken
from tf_translate.dialect.ir.locations import error_at, place_of
from tf_translate.dialect.ir.tensors import tensor_type
from tf_translate.dialect.ir.tf_executor import SwitchNOp
from tf_translate.dialect.support.diagnostics import TranslateError, warn
from tf_translate.dialect.transforms.functionalize.nodes import (
    ALWAYS,
    Guard,
    Node,
    Port,
    Predicate,
    Role,
    Subgraph,
)

CUT_HINT = "if the graph was cut inside a conditional, feed this node instead"


def find_guards(subgraph: Subgraph, *, constants_decide: bool) -> None:
    """Set `guard` on the nodes of a subgraph, and remove those that can never run.

    If `constants_decide`, the branch that a constant predicate takes counts as no branch at all,
    and Merges take nothing from the others.
    """
    analysis = _Analysis(subgraph, constants_decide)
    for node in subgraph.nodes:
        analysis.visit(node)
    subgraph.nodes = analysis.nodes
    subgraph.must_run = [node for node in subgraph.must_run if node not in analysis.dead]
    subgraph.results = analysis.with_indices(subgraph.results)
    for port in subgraph.results:
        is_dead = port.node in analysis.dead
        if is_dead or analysis.guard_of(port.node) is not ALWAYS:
            taken = port.node.guard.branches(ALWAYS)
            when = "never" if is_dead else f"only when {_describe(taken[-1])}"
            cause = f"its value is a result, but it is computed {when}"
            raise error_at(port.node.origin, cause, hint="take the Merge that follows it instead")
    for merge in analysis.races:
        cause = "has inputs that are live together; the first is taken, TensorFlow takes any"
        warn(cause, place_of(merge.origin), hint=CUT_HINT)


def _describe(taken: tuple[Predicate, int]) -> str:
    predicate, branch = taken
    value = branch if predicate.is_index else ("false", "true")[branch]
    is_argument = predicate.port.node.role is Role.ARGUMENTS
    return f"{'the predicate' if is_argument else predicate.port.node.name} is {value}"


class _Analysis:
    def __init__(self, subgraph: Subgraph, constants_decide: bool) -> None:
        self._subgraph, self._constants_decide = subgraph, constants_decide
        self._guards: dict[tuple[Guard, Predicate, int], Guard] = {}
        self.nodes: list[Node] = []
        self.dead: set[Node] = set()
        self.races: list[Node] = []
        self._live: set[Node] = set()
        self._predicates: dict[Hashable, Predicate] = {}
        self._same_as: dict[Node, Port] = {}
        self._delayed: set[Node] = set()
        self._indices: dict[Node, Port] = {}

    def guard_of(self, node: Node) -> Guard:
        return node.guard if node in self._live else ALWAYS

    def _within(self, outer: Guard, predicate: Predicate, branch: int) -> Guard | None:
        """The guard of a branch inside another, or None if they exclude each other."""
        taken = outer.branch_of(predicate)
        if taken is not None or branch == predicate.constant_branch:
            return outer if taken in (None, branch) else None
        key = outer, predicate, branch
        if key not in self._guards:
            guard = self._guards[key] = Guard(predicate, branch)
            guard.put_inside(outer)
            guard.is_possible = outer.is_possible and predicate.constant_branch is None
            predicate.depths.add(guard.depth)
        return self._guards[key]

    def _extended(self, outer: Guard, branches: Iterable[tuple[Predicate, int]]) -> Guard | None:
        guard: Guard | None = outer
        for predicate, branch in branches:
            guard = None if guard is None else self._within(guard, predicate, branch)
        return guard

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
        """The guard under which all inputs are live, or None if they never are together."""
        guard: Guard | None = ALWAYS
        for source in (*(port.node for port in node.inputs), *node.after):
            if guard is None or source in self.dead:
                return None
            other = self.guard_of(source)
            if other is not guard:
                deeper, other = (other, guard) if other.depth > guard.depth else (guard, other)
                guard = self._extended(deeper, other.branches(other.common_ancestor(deeper)))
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
        taken = self._subgraph.taken | {p.key: branch for p, branch in loop.guard.branches(ALWAYS)}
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
            if self._constants_decide and port.node.is_op("tf.Const"):
                predicate.constant_branch = _constant_branch(port.node.origin, count)
        node.role, node.inputs, node.predicate = Role.FORWARD, (data,), predicate
        node.needs = given.node, predicate.port.node
        if given.node in self._delayed:
            node.after = [*node.after, given.node]
        if (taken := self._subgraph.taken.get(key)) is not None:
            return guard if taken == node.branch else None
        return self._within(guard, predicate, node.branch)

    def _live_inputs(self, merge: Node) -> dict[Port, int]:
        """The inputs that a Merge chooses between, with their positions."""
        ports = [(p, i) for i, p in enumerate(merge.inputs) if p.node not in self.dead]
        if possible := [(p, i) for p, i in ports if self.guard_of(p.node).is_possible]:
            # The writes that the others depend on must still run.
            merge.waits = [
                *merge.waits,
                *(p.node for p, _ in ports if not p.node.guard.is_possible),
            ]
            ports = possible
        guards = [self.guard_of(port.node) for port, _ in ports]
        live: dict[Port, int] = {}
        by_branches: dict[Hashable, Port] = {}
        # Guards that take the same branches, in whatever order, are equally deep.
        common: dict[int, Guard] = {}
        for guard in guards:
            common[guard.depth] = guard.common_ancestor(common.get(guard.depth, guard))
        for (port, position), guard in zip(ports, guards, strict=True):
            key = guard.depth, frozenset(guard.branches(common[guard.depth]))
            first = by_branches.setdefault(key, port)
            live.setdefault(first, position)
            if first != port and self.races[-1:] != [merge]:
                self.races.append(merge)
        return live

    def _merge(self, node: Node) -> Guard | None:
        live = self._live_inputs(node)
        if not live:
            return None
        if node.origin.results[1].first_use is not None:
            index_type = tensor_type(dtypes.INT32, ())
            indices = []
            for port, position in live.items():
                index = Node(Role.CONSTANT, node.origin, (), (index_type,), (port.node,))
                index.branch, index.suffix = position, f"index_{position}"
                indices.append(self._add(index, self.guard_of(port.node)))
            # Like the value, it leaves its IF through a node that belongs to no cluster.
            chosen = self._select(node, indices, is_index=True)
            passed = Node(Role.FORWARD, node.origin, (chosen,), (index_type,), suffix="index")
            self._indices[node] = self._add(passed, chosen.node.guard)
            self._same_as[passed] = chosen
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
            for guard in (self.guard_of(port.node) for port in select.inputs):
                if guard.depth > select.guard.depth + 1:
                    expected = {select.predicate, *dict(select.guard.branches(ALWAYS))}
                    extra = next(item for item in guard.branches(ALWAYS) if item[0] not in expected)
                    raise _gap(merge, f"unless {_describe(extra)}")
            self._add(select, select.guard)
        return chosen[tuple(ports)]

    def _split(self, select: Node, ports: list[Port]) -> list[list[Port]]:
        """Give a SELECT its guard and predicate, and sort the ports by branch."""
        guards = [self.guard_of(port.node) for port in ports]
        common = reduce(Guard.common_ancestor, guards)
        shared, deciding = [], []
        for predicate, branch in min(guards, key=lambda guard: guard.depth).branches(common):
            branches = {guard.branch_of(predicate) for guard in guards}
            if len(branches) == 1:
                shared.append((predicate, branch))
            elif None not in branches:
                deciding.append(predicate)
        if not deciding:
            cause = "no one predicate decides between its inputs, so its value may depend on timing"
            raise error_at(select.origin, cause, hint=CUT_HINT)
        select.guard, select.predicate = self._extended(common, shared) or common, deciding[0]
        parts: list[list[Port]] = [[] for _ in range(deciding[0].branch_count)]
        for port, guard in zip(ports, guards, strict=True):
            parts[guard.branch_of(deciding[0]) or 0].append(port)
        if [] in parts:
            raise _gap(select, f"when {_describe((deciding[0], parts.index([])))}")
        return parts


def _constant_branch(constant: Operation, count: int) -> int | None:
    value = constant_of(constant.results[0])
    if value is None or value.spec.shape:
        return None
    return branch_taken(int(value.stored_values()[0]), count)


def _gap(merge: Node, when: str) -> TranslateError:
    return error_at(merge.origin, f"can be left without a live input {when}")
