"""Pair the vertices of two functions, by what they compute before what they are called."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence

from tf_translate.translate.inspection.structure import Structure, Vertex

Label = Callable[[Vertex], Hashable]
_Users = dict[Vertex, list[tuple[Vertex, int]]]
_CONTROL = -1


def match(
    old: Structure, new: Structure, known: Iterable[tuple[Vertex, Vertex]], content: Label
) -> dict[Vertex, Vertex]:
    """From old vertices to new. `content` tells apart vertices that are the same op.

    Each round pairs some of what is left, from the surest evidence to the weakest.
    """
    matcher = _Matcher(old.vertices, new.vertices)
    for pair in known:
        matcher.pair(*pair)
    matcher.pair_by(matcher.surroundings(content), spreads=True)
    matcher.pair_by(matcher.surroundings(lambda vertex: vertex.kind), spreads=True)
    matcher.pair_by(lambda vertex: vertex.name and (vertex.name, vertex.kind))
    matcher.pair_neighbours()
    matcher.pair_by(lambda vertex: vertex.name)
    matcher.pair_by(matcher.ancestry(content).__getitem__, only_unique=True)
    matcher.pair_neighbours()
    return matcher.partners


class _Matcher:
    def __init__(self, old: Sequence[Vertex], new: Sequence[Vertex]) -> None:
        self._old, self._new = old, new
        self.partners: dict[Vertex, Vertex] = {}
        self._paired: set[Vertex] = set()
        self._users: _Users = {vertex: [] for vertex in (*old, *new)}
        for user in self._users:
            for position, (source, _) in enumerate(user.inputs):
                self._users[source].append((user, position))
            for source in user.controls:
                self._users[source].append((user, _CONTROL))

    def pair(self, old: Vertex, new: Vertex) -> bool:
        if old in self._paired or new in self._paired:
            return False
        self.partners[old] = new
        self._paired.update((old, new))
        return True

    def ancestry(self, label: Label) -> dict[Vertex, int]:
        """A hash of each vertex and all before it. A loop's back edge counts as 0."""
        hashes: dict[Vertex, int] = {}
        for vertex in self._users:
            inputs = [(hashes.get(source, 0), port) for source, port in vertex.inputs]
            controls = sorted(hashes.get(source, 0) for source in vertex.controls)
            hashes[vertex] = hash((label(vertex), *inputs, *controls))
        return hashes

    def surroundings(self, label: Label) -> Label:
        """A hash of each vertex with all before it and all after it."""
        before = self.ancestry(label)
        hashes: dict[Vertex, int] = {}
        for vertex, users in reversed(self._users.items()):
            after = sorted((hashes.get(user, 0), position) for user, position in users)
            hashes[vertex] = hash((before[vertex], *after))
        return hashes.__getitem__

    def pair_by(self, key: Label, *, spreads: bool = False, only_unique: bool = False) -> None:
        """Pair vertices with the same key, if it is not empty. Among several, names decide.

        If a pair `spreads`, lookalikes around it pair in step with it, and not crosswise.
        """
        old, new = self._grouped(self._old, key), self._grouped(self._new, key)
        for shared, group in old.items():
            others = new.get(shared, []) if shared != "" else []
            if only_unique and (len(group), len(others)) != (1, 1):
                continue
            by_name = {other.name: other for other in others if other.name}
            spare = deque(others)
            for vertex in sorted(group, key=lambda vertex: vertex.name not in by_name):
                while spare and spare[0] in self._paired:
                    spare.popleft()
                partner = by_name.get(vertex.name)
                if partner is None or partner in self._paired:
                    partner = spare[0] if spare else None
                if partner and self.pair(vertex, partner) and spreads:
                    self._spread([vertex], key)

    def _grouped(self, vertices: Sequence[Vertex], key: Label) -> Mapping[Hashable, list[Vertex]]:
        groups = defaultdict(list)
        for vertex in vertices:
            if vertex not in self._paired:
                groups[key(vertex)].append(vertex)
        return groups

    def pair_neighbours(self) -> None:
        """Pair the same ops where they are at the same place beside a pair."""
        self._spread(list(self.partners), lambda vertex: vertex.kind)

    def _spread(self, paired: list[Vertex], key: Label) -> None:
        for vertex in paired:
            candidates: dict[Hashable, deque[Vertex]] = defaultdict(deque)
            for place, other in self._neighbours(self.partners[vertex]):
                candidates[place, key(other)].append(other)
            for place, neighbour in self._neighbours(vertex):
                waiting = candidates.get((place, key(neighbour)))
                while waiting and neighbour not in self._paired:
                    if self.pair(neighbour, waiting.popleft()):
                        paired.append(neighbour)

    def _neighbours(self, vertex: Vertex) -> list[tuple[Hashable, Vertex]]:
        """Those without a partner, each with how it is joined. Sorted, so that names line up."""
        joined: list[tuple[Hashable, Vertex]] = [
            *((("input", position), source) for position, (source, _) in enumerate(vertex.inputs)),
            *((("input", _CONTROL), source) for source in vertex.controls),
            *((("user", position), user) for user, position in self._users[vertex]),
        ]
        unpaired = (item for item in joined if item[1] not in self._paired)
        return sorted(unpaired, key=lambda item: item[1].name)
