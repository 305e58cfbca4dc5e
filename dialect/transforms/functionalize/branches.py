"""Put the nodes that have guards into the branches of IF nodes.

Connected nodes under one predicate share an IF. Where that would make a cycle, as when a gradient
uses values from inside the forward branch, they are split over several.
"""

from collections.abc import Hashable
from dataclasses import dataclass, field
from heapq import heappop, heappush

from tf_translate.dialect.ir.locations import node_name, place_of
from tf_translate.dialect.support.diagnostics import warn
from tf_translate.dialect.transforms.functionalize.guards import CUT_HINT, find_guards
from tf_translate.dialect.transforms.functionalize.nodes import Node, Predicate, Role, Subgraph


def nest_subgraphs(top: Subgraph) -> list[Subgraph]:
    """Give every node its subgraph. The result has each subgraph after the one around it."""
    subgraphs = [(top, 0)]
    for subgraph, level in subgraphs:
        if level == 0:
            for merge in find_guards(subgraph):
                cause = (
                    "has inputs that are live together; the first is taken, TensorFlow takes any"
                )
                warn(cause, place_of(merge.origin), hint=CUT_HINT)
        if any(_predicate_at(node, level) for node in subgraph.nodes):
            subgraph.nodes = _Scheduler(subgraph.nodes, level).run()
        for node in subgraph.nodes:
            node.subgraph = subgraph
            for body in node.bodies:
                body.attach(node, subgraph)
                subgraphs.append((body, level + 1 if node.role is Role.IF else 0))
    return [subgraph for subgraph, _ in subgraphs]


def _predicate_at(node: Node, level: int) -> Predicate | None:
    """The predicate of the IF that a node belongs to, in a subgraph inside `level` branches."""
    if len(node.guard) > level:
        return node.guard[level][0]
    return node.predicate if node.role is Role.SELECT else None


@dataclass(eq=False)
class _Cluster:
    """Connected nodes under one predicate, which make one IF unless that closes a cycle."""

    predicate: Predicate
    unready: int = 0
    """How many members still wait for a source."""
    ready: set[int] = field(default_factory=set)
    """The members that could go into an IF now: all that they use is placed, or would go too."""
    awaited: list[int] = field(default_factory=list)
    """The ready nodes that something outside the cluster uses."""


class _Scheduler:
    """A topological sort that places each cluster in one piece if it can. Nodes go by position."""

    def __init__(self, nodes: list[Node], level: int) -> None:
        self._nodes, self._level = nodes, level
        position = {node: index for index, node in enumerate(nodes)}
        self._sources = [{position[s] for s in node.sources() if s in position} for node in nodes]
        self._users: list[list[int]] = [[] for _ in nodes]
        for user, sources in enumerate(self._sources):
            for source in sources:
                self._users[source].append(user)
        self._missing = [len(sources) for sources in self._sources]
        self._clusters = self._find_clusters()
        self._queue = [index for index, count in enumerate(self._missing) if not count]
        self._awaited: list[int] = []
        self._order: list[Node] = []

    def _find_clusters(self) -> list[_Cluster | None]:
        predicates = [_predicate_at(node, self._level) for node in self._nodes]
        leaders = list(range(len(predicates)))

        def leader(index: int) -> int:
            while leaders[index] != index:
                leaders[index] = leaders[leaders[index]]
                index = leaders[index]
            return index

        first_of_kin: dict[Hashable, int] = {}
        for index, (node, predicate) in enumerate(zip(self._nodes, predicates, strict=True)):
            if predicate is None:
                continue
            linked = [source for source in self._sources[index] if predicates[source] is predicate]
            if node.predicate is predicate:  # Join the sides of a Switch, the Merges of a tf.cond.
                kin = name_scope(node) if node.role is Role.SELECT else node.origin
                linked.append(first_of_kin.setdefault((predicate, kin), index))
            for other in linked:
                leaders[leader(index)] = leader(other)
        by_leader: dict[int, _Cluster] = {}
        clusters: list[_Cluster | None] = []
        for index, predicate in enumerate(predicates):
            cluster = None
            if predicate is not None:
                cluster = by_leader.setdefault(leader(index), _Cluster(predicate))
                cluster.unready += 1
            clusters.append(cluster)
        return clusters

    def run(self) -> list[Node]:
        while self._queue or self._awaited:
            if self._queue:
                self._take(heappop(self._queue))
                continue
            index = heappop(self._awaited)
            cluster = self._clusters[index]
            if cluster and index in cluster.ready:
                self._close(cluster, self._needed_now(cluster))
        return self._order

    def _take(self, index: int) -> None:
        cluster = self._clusters[index]
        if cluster is None:
            self._order.append(self._nodes[index])
            self._release(self._users[index])
            return
        inside = [user for user in self._users[index] if self._clusters[user] is cluster]
        self._release(inside)
        if len(inside) < len(self._users[index]):
            cluster.awaited.append(index)
            heappush(self._awaited, index)
        cluster.ready.add(index)
        cluster.unready -= 1
        if not cluster.unready:
            self._close(cluster, list(cluster.ready))

    def _release(self, users: list[int]) -> None:
        for user in users:
            self._missing[user] -= 1
            if not self._missing[user]:
                heappush(self._queue, user)

    def _needed_now(self, cluster: _Cluster) -> list[int]:
        """When a cluster has to be split, its first IF gets only what others are waiting for."""
        taken = []
        while cluster.awaited:
            index = cluster.awaited.pop()
            if index in cluster.ready:
                cluster.ready.remove(index)
                taken.append(index)
                cluster.awaited += self._sources[index]
        return taken

    def _close(self, cluster: _Cluster, members: list[int]) -> None:
        cluster.ready.difference_update(members)
        members.sort()
        nodes = [self._nodes[index] for index in members]
        selects = [node for node in nodes if len(node.guard) == self._level]
        origin = (selects or nodes)[0].origin
        predicate = cluster.predicate
        bodies = [Subgraph(origin) for _ in range(predicate.branch_count)]
        for node in nodes:
            if len(node.guard) > self._level:
                bodies[node.guard[self._level][1]].nodes.append(node)
        conditional = Node(Role.IF, origin, (predicate.port,), predicate=predicate, bodies=bodies)
        conditional.effect = max(node.effect for node in nodes)
        conditional.guard = nodes[0].guard[: self._level]
        self._order.append(conditional)
        for select in selects:  # From here on it is a plain node, which stands for a result.
            select.needs = (conditional,)
            self._order.append(select)
        for index in members:
            self._release([u for u in self._users[index] if self._clusters[u] is not cluster])


def name_scope(node: Node) -> str:
    """`cond/` for `cond/Merge_1`."""
    name = node_name(node.origin) or ""
    return name[: name.rfind("/") + 1]
