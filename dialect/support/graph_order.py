"""Orders and cycles in a graph of any kind, found without recursion."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from typing import TypeVar

Item = TypeVar("Item", bound=Hashable)


def sources_first(
    items: Iterable[Item],
    sources: Callable[[Item], Iterable[Item]],
    on_cycle: Callable[[Sequence[Item]], None] | None = None,
) -> list[Item]:
    """The items, each after its sources and otherwise as they are. Other sources are ignored.

    So is an edge that closes a cycle, after `on_cycle` has been given the path that led to it.
    """
    unvisited = dict.fromkeys(items)
    path: dict[Item, None] = {}
    pending: list[Iterator[Item]] = [iter(list(unvisited))]
    order = []
    while pending:
        for item in pending[-1]:
            if item in unvisited:
                del unvisited[item]
                path[item] = None
                pending.append(iter(sources(item)))
                break
            if on_cycle and item in path:
                on_cycle(list(path))
        else:
            pending.pop()
            if path:
                order.append(path.popitem()[0])
    return order


def on_cycles(edges: Mapping[Item, Sequence[Item]]) -> set[Item]:
    """The items that lead back to themselves, by Kosaraju's two searches."""
    users: dict[Item, list[Item]] = {item: [] for item in edges}
    for user, targets in edges.items():
        for target in targets:
            users.setdefault(target, []).append(user)
    unplaced = set(edges)
    cyclic: set[Item] = set()
    for root in reversed(sources_first(edges, edges.__getitem__)):
        if root not in unplaced:
            continue
        unplaced.remove(root)
        component = [root]
        for member in component:
            found = unplaced.intersection(users[member])
            unplaced -= found
            component += found
        if len(component) > 1 or root in edges[root]:
            cyclic.update(component)
    return cyclic
