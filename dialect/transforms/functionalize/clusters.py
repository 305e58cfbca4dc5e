"""Make one IF of each cluster: the connected nodes under one predicate."""

from collections import defaultdict
from collections.abc import Hashable, Sequence

from tf_translate.dialect.ir.locations import node_name
from tf_translate.dialect.support.graph_order import sources_first
from tf_translate.dialect.transforms.functionalize.nodes import Node, Predicate, Role, Subgraph


def predicate_at(node: Node, level: int) -> Predicate | None:
    """The predicate of the IF that a node belongs to, in a subgraph inside `level` branches."""
    if node.guard.depth > level:
        return node.guard.ancestor_at(level + 1).predicate
    return node.predicate if node.role is Role.SELECT else None


def name_scope(node: Node) -> str:
    """`cond/` for `cond/Merge_1`."""
    name = node_name(node.origin) or ""
    return name[: name.rfind("/") + 1]


class Clusters:
    """Sets of nodes that can only be joined. Each goes by one of its members, the leader."""

    def __init__(self) -> None:
        self._parents: dict[Node, Node] = {}

    def leader(self, node: Node) -> Node:
        while (parent := self._parents.get(node, node)) is not node:
            self._parents[node] = self._parents.get(parent, parent)
            node = parent
        return node

    def join(self, first: Node, second: Node) -> None:
        self._parents[self.leader(first)] = self.leader(second)

    def join_siblings(self, nodes: Sequence[Node], level: int) -> None:
        """Join the sides of each Switch, and the Merges of each tf.cond."""
        eldest: dict[Hashable, Node] = {}
        for node in nodes:
            if node.predicate is not None and node.predicate is predicate_at(node, level):
                family = name_scope(node) if node.role is Role.SELECT else node.origin
                key = node.guard.ancestor_at(level), node.predicate, family
                self.join(node, eldest.setdefault(key, node))


def make_if(members: Sequence[Node], level: int) -> tuple[Node, list[Node]]:
    """The IF with these members in its branches, and the SELECTs that are its results."""
    predicate = predicate_at(members[0], level)
    assert predicate is not None
    selects = [node for node in members if node.guard.depth == level]
    origin = (selects or members)[0].origin
    bodies = [Subgraph(origin) for _ in range(predicate.branch_count)]
    for node in members:
        if node.guard.depth > level:
            bodies[node.guard.ancestor_at(level + 1).branch].nodes.append(node)
    conditional = Node(Role.IF, origin, (predicate.port,), predicate=predicate, bodies=bodies)
    conditional.effect = max(node.effect for node in members)
    conditional.guard = members[0].guard.ancestor_at(level)
    return conditional, selects


class _CycleError(Exception):
    pass


def _refuse_cycle(path: Sequence[Node]) -> None:
    raise _CycleError


def nest_whole_clusters(nodes: list[Node], top_level: int) -> list[Node] | None:
    """The nodes of a subgraph, with IFs at every level below it. None if a cluster must be split.

    It works from the inside out and takes each edge once, at the level where its ends part.
    """
    position = {node: index for index, node in enumerate(nodes)}
    at_level: dict[int, list[Node]] = defaultdict(list)
    edges: dict[int, list[tuple[Node, Node]]] = defaultdict(list)
    for node in nodes:
        at_level[node.guard.depth].append(node)
        for source in node.sources():
            if source in position:
                edges[node.guard.common_ancestor(source.guard).depth].append((source, node))
    clusters = Clusters()
    results: dict[Node, Node] = {}
    placed: list[Node] = []
    for level in range(max(at_level), top_level - 1, -1):
        members = [*placed, *(node for node in at_level[level] if node.role is Role.SELECT)]
        clusters.join_siblings(members, level)
        between = []
        for source, user in edges[level]:
            predicate = predicate_at(source, level)
            if source.guard.depth > level and predicate is predicate_at(user, level):
                clusters.join(source, user)
            else:
                between.append((source, user))
        groups: dict[Node, list[Node]] = defaultdict(list)
        for node in members:
            groups[clusters.leader(node)].append(node)
        sources: dict[Node, list[Node]] = {node: [] for node in at_level[level]}
        conditionals: dict[Node, Node] = {}
        for leader, group in groups.items():
            conditional, selects = make_if(group, level)
            conditionals[leader], sources[conditional] = conditional, []
            clusters.join(conditional, leader)
            position[conditional] = min(map(position.__getitem__, selects or group[-1:]))
            for select in selects:
                results[select], sources[select] = conditional, [conditional]
        for source, user in between:
            first = source if source.guard.depth == level else conditionals[clusters.leader(source)]
            second = conditionals[clusters.leader(user)] if predicate_at(user, level) else user
            sources[second].append(first)
        in_order = sorted(sources, key=position.__getitem__)
        try:
            placed = sources_first(in_order, sources.__getitem__, _refuse_cycle)
        except _CycleError:
            return None
        for source, user in between:
            clusters.join(source, user)
    for select, conditional in results.items():
        select.needs = (conditional,)
    return placed
