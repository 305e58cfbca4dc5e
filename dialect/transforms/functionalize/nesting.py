"""Trees that may be thousands of levels deep: of guards, and of subgraphs."""

from __future__ import annotations

from typing import Self


class Nested:
    """A node of a tree, which finds any of its ancestors in logarithmic time."""

    def __init__(self: Self) -> None:
        self.parent: Self | None = None
        self.depth = 0
        self._jump: Self = self

    def put_inside(self, parent: Self) -> None:
        """The jumps have the lengths of a skew-binary number's digits: 1, 1, 3, 1, 1, 3, 7, ..."""
        self.parent, self.depth = parent, parent.depth + 1
        first, second = parent._jump, parent._jump._jump
        self._jump = second if parent.depth - first.depth == first.depth - second.depth else parent

    def ancestor_at(self, depth: int) -> Self:
        """This node itself, if it is no deeper."""
        node = self
        while node.depth > depth and node.parent is not None:
            node = node._jump if node._jump.depth >= depth else node.parent
        return node

    def common_ancestor(self, other: Self) -> Self:
        first, second = self.ancestor_at(other.depth), other.ancestor_at(self.depth)
        while first is not second and first.parent is not None and second.parent is not None:
            if first._jump is second._jump:
                first, second = first.parent, second.parent
            else:
                first, second = first._jump, second._jump
        return first

    def path_from(self, ancestor: Self) -> list[Self]:
        """The nodes below `ancestor` down to this one."""
        path = []
        node = self
        while node is not ancestor and node.parent is not None:
            path.append(node)
            node = node.parent
        return path[::-1]
