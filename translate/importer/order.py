"""The order in which TensorFlow's importer writes nodes and their control operands."""

import heapq
from operator import attrgetter

from tf_translate.dialect.support.graph_order import sources_first
from tf_translate.translate.graphdef.wiring import Node, Wiring

_by_name = attrgetter("name")


def _descending(nodes: list[Node]) -> list[Node]:
    return sorted(nodes, key=_by_name, reverse=True) if len(nodes) > 1 else nodes


class NodeOrder:
    def __init__(self, body: Wiring) -> None:
        self._body = body
        self._users: dict[Node, list[Node]] = {node: [] for node in body.nodes.values()}
        self._source_counts: dict[Node, int] = {}
        for node in self._users:
            sources = node.forward_sources()
            self._source_counts[node] = len(sources)
            for source in sources:
                self._users[source].append(node)
        self._roots = [node for node, count in self._source_counts.items() if not count]

    def emission_order(self) -> list[Node]:
        """Of the nodes that are ready the newest goes first, staying on one device if it can."""
        finished = self._post_order()
        position = {node: index for index, node in enumerate(finished)}.__getitem__
        devices = {"": 0}
        group_of = {
            node: devices.setdefault(node.proto.device if node.proto else "", len(devices))
            for node in finished
        }
        ready: list[list[Node]] = [[] for _ in devices]
        open_groups: list[int] = []
        waiting = dict(self._source_counts)
        order: list[Node] = []
        released = self._roots
        group = 0
        while True:
            for node in sorted(released, key=position) if len(released) > 1 else released:
                stack = ready[group_of[node]]
                if not stack and group_of[node] != group:
                    heapq.heappush(open_groups, group_of[node])
                stack.append(node)
            if not ready[group]:
                if not open_groups:
                    break
                group = heapq.heappop(open_groups)
            order.append(ready[group].pop())
            released = []
            for user in self._users[order[-1]]:
                waiting[user] -= 1
                if not waiting[user]:
                    released.append(user)
        if len(order) < len(waiting):
            raise next(self._body.cycles())
        return order

    def _post_order(self) -> list[Node]:
        """Depth first from the roots, and from the last name to the first."""
        nodes = [*_descending(self._roots), *self._users]
        return sources_first(nodes, lambda node: _descending(self._users[node]))

    def creation_ranks(self) -> dict[Node, int]:
        """TensorFlow's node ids: the order of the file, with each node after its inputs."""
        nodes = list(self._users)
        index_of = {node: index for index, node in enumerate(nodes)}
        waiting = dict(self._source_counts)
        ready = [index_of[node] for node in self._roots]
        ranks: dict[Node, int] = {}
        while ready:
            node = nodes[heapq.heappop(ready)]
            ranks[node] = len(ranks)
            for user in self._users[node]:
                waiting[user] -= 1
                if not waiting[user]:
                    heapq.heappush(ready, index_of[user])
        return ranks
