"""Put the nodes that have guards into the branches of IF nodes.

Connected nodes under one predicate share an IF. Where that would make a cycle, as when a gradient
uses values from inside the forward branch, they are split over several.
"""

from collections import Counter
from dataclasses import dataclass, field
from heapq import heappop, heappush

from tf_translate.dialect.transforms.functionalize.clusters import (
    Clusters,
    make_if,
    nest_whole_clusters,
    predicate_at,
)
from tf_translate.dialect.transforms.functionalize.guards import find_guards
from tf_translate.dialect.transforms.functionalize.nodes import Node, Role, Subgraph


def nest_subgraphs(top: Subgraph, *, constants_decide: bool) -> list[Subgraph]:
    """Give every node its subgraph. The result has each subgraph after the one around it."""
    # With each, the number of branches around it in its loop, and whether it has its IFs already.
    subgraphs = [(top, 0, False)]
    for subgraph, level, is_done in subgraphs:
        if level == 0:
            find_guards(subgraph, constants_decide=constants_decide)
        if not is_done and any(predicate_at(node, level) for node in subgraph.nodes):
            whole = nest_whole_clusters(subgraph.nodes, level)
            subgraph.nodes, is_done = whole or _Scheduler(subgraph.nodes, level).run(), bool(whole)
        for node in subgraph.nodes:
            node.subgraph = subgraph
            for body in node.bodies:
                body.owner = node
                body.put_inside(subgraph)
                is_branch = node.role is Role.IF
                subgraphs.append((body, level + 1, is_done) if is_branch else (body, 0, False))
    return [subgraph for subgraph, _, _ in subgraphs]


@dataclass(eq=False)
class _Cluster:
    """Connected nodes under one predicate, which make one IF unless that closes a cycle."""

    unready: int
    """How many members still wait for a source."""
    ready: set[int] = field(default_factory=set)
    """The members that could go into an IF now: all that they use is placed, or would go too."""
    awaited: list[int] = field(default_factory=list)
    """The ready nodes that something outside the cluster uses."""


class _Scheduler:
    """A topological sort that makes the IFs of one level, and splits the clusters that need it.

    Nodes go by position.
    """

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
        nodes, level, clusters = self._nodes, self._level, Clusters()
        predicates = [predicate_at(node, level) for node in nodes]
        clusters.join_siblings(nodes, level)
        for user, predicate in enumerate(predicates):
            for source in self._sources[user]:
                if predicate is not None and predicates[source] is predicate:
                    clusters.join(nodes[source], nodes[user])
        leaders = list(map(clusters.leader, nodes))
        by_leader = {leader: _Cluster(size) for leader, size in Counter(leaders).items()}
        return [by_leader[key] if p else None for key, p in zip(leaders, predicates, strict=True)]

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
        conditional, selects = make_if([self._nodes[index] for index in members], self._level)
        self._order.append(conditional)
        for select in selects:  # From here on it is a plain node, which stands for a result.
            select.needs = (conditional,)
            self._order.append(select)
        for index in members:
            self._release([u for u in self._users[index] if self._clusters[u] is not cluster])
