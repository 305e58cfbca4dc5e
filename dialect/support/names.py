"""The names of nodes, tensors and functions."""

from collections.abc import Collection


class NameSupply:
    """Hands out names that are not taken, adding the first free number where needed."""

    def __init__(self, taken: Collection[str] = (), separator: str = "_", first: int = 1) -> None:
        self._taken = set(taken)
        self._next_suffix: dict[str, int] = {}
        self._separator = separator
        self._first = first

    def fresh(self, wanted: str) -> str:
        name = wanted
        while name in self._taken:
            suffix = self._next_suffix.get(wanted, self._first)
            self._next_suffix[wanted] = suffix + 1
            name = f"{wanted}{self._separator}{suffix}"
        self._taken.add(name)
        return name
