"""The names of nodes, tensors and functions."""

from collections.abc import Collection, Iterable
from itertools import takewhile
from typing import NamedTuple

WHOLE_LIST = -1
"""The port in a function's `node:output`, which names all the tensors of that output."""

_LONGEST_PORT = 9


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
        head, _, last = name.rpartition(":")
        has_port = bool(head) and last.isdigit() and last.isascii() and len(last) <= _LONGEST_PORT
        node, port = (head, int(last)) if has_port else (name, 0)
        if in_function:
            head, _, output = node.rpartition(":")
            if head and output and not output[0].isdigit():
                return cls(head, port if has_port else WHOLE_LIST, output, is_control)
        return cls(node, port, "", is_control)

    def __str__(self) -> str:
        """As an edge spells it."""
        if self.is_control:
            return f"^{self.node}"
        if self.output:
            whole = f"{self.node}:{self.output}"
            return whole if self.port == WHOLE_LIST else f"{whole}:{self.port}"
        return f"{self.node}:{self.port}" if self.port else self.node


def ends_in(name: str, suffix: str) -> bool:
    """Whether the name is `suffix`, perhaps inside some scopes."""
    return f"/{name}".endswith(f"/{suffix}")


def common_scope(names: Iterable[str]) -> str:
    """The innermost scope that holds all of them, such as `a/b/`. Empty if there is none."""
    levels = zip(*(name.split("/")[:-1] for name in names), strict=False)
    shared = takewhile(lambda parts: len(set(parts)) == 1, levels)
    return "".join(f"{parts[0]}/" for parts in shared)


def path_key(path: Iterable[str | int]) -> str:
    """The one name for a signature's key and the component after it: `y/values`."""
    return "/".join(map(str, path))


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
