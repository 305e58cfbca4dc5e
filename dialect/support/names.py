"""The names of nodes, tensors and functions."""

import re
from collections.abc import Collection
from typing import NamedTuple

WHOLE_LIST = -1
"""The port in a function's `node:output`, which names all the tensors of that output."""

_IN_GRAPH = re.compile(r"(?P<node>.+):(?P<port>[0-9]{1,9})", re.DOTALL)
_IN_FUNCTION = re.compile(
    r"(?P<node>.+):(?P<output>[^:0-9][^:]*)(?::(?P<port>[0-9]{1,9}))?", re.DOTALL
)


class TensorName(NamedTuple):
    """`x` or `x:1`, the control edge `^x`, or inside a function also `x:values:1`."""

    node: str
    port: int = 0
    """Which of the node's tensors, or with an `output`, which of that output's."""
    output: str = ""
    is_control: bool = False

    @classmethod
    def parse(cls, text: str, *, in_function: bool = False) -> "TensorName":
        """Never fails: what has no port is all the name of a node, colons included."""
        name = text.removeprefix("^")
        is_control = name != text
        if in_function and (found := _IN_FUNCTION.fullmatch(name)):
            port = int(found["port"] or WHOLE_LIST)
            return cls(found["node"], port, found["output"], is_control)
        if found := _IN_GRAPH.fullmatch(name):
            return cls(found["node"], int(found["port"]), "", is_control)
        return cls(name, 0, "", is_control)

    def __str__(self) -> str:
        """As an edge spells it."""
        if self.is_control:
            return f"^{self.node}"
        if self.output:
            whole = f"{self.node}:{self.output}"
            return whole if self.port == WHOLE_LIST else f"{whole}:{self.port}"
        return f"{self.node}:{self.port}" if self.port else self.node


class NameSupply:
    """Hands out names that are not taken, adding the first free number where needed."""

    def __init__(self, taken: Collection[str] = (), separator: str = "_", first: int = 1) -> None:
        self._taken = set(taken)
        self._next_suffix: dict[str, int] = {}
        self._separator = separator
        self._first = first

    def fresh(self, wanted: str, separator: str = "") -> str:
        name = wanted
        while name in self._taken:
            suffix = self._next_suffix.get(wanted, self._first)
            self._next_suffix[wanted] = suffix + 1
            name = f"{wanted}{separator or self._separator}{suffix}"
        self._taken.add(name)
        return name
