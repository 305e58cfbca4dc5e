"""What some starting points lead to, in a graph of any kind."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import TypeVar

Item = TypeVar("Item", bound=Hashable)


def reach(roots: Iterable[Item], following: Callable[[Item], Iterable[Item]]) -> Iterator[Item]:
    """The roots and all that follows from them, each once, breadth first."""
    queue = list(dict.fromkeys(roots))
    seen = set(queue)
    for item in queue:
        yield item
        for other in following(item):
            if other not in seen:
                seen.add(other)
                queue.append(other)


def components(
    roots: Iterable[Item], neighbours: Callable[[Item], Iterable[Item]]
) -> Iterator[list[Item]]:
    """What each root is connected to, each group once. Edges must lead both ways."""
    seen: set[Item] = set()
    for root in roots:
        if root not in seen:
            group = list(reach([root], neighbours))
            seen.update(group)
            yield group
