"""The nodes of a graph or a function, with their edges resolved."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import TypeAlias

from tf_translate.dialect.support import limits
from tf_translate.dialect.support.diagnostics import (
    Place,
    TranslateError,
    did_you_mean,
    plural,
    warn,
)
from tf_translate.dialect.support.graph_order import on_cycles
from tf_translate.dialect.support.names import WHOLE_LIST, TensorName
from tf_translate.translate.graphdef.index import Body, GraphIndex
from tf_translate.translate.graphdef.typing_attrs import MAX_LIST_LENGTH, arg_length, node_typing
from tf_translate.translate.protos import Proto

NEXT_ITERATIONS = frozenset({"NextIteration", "RefNextIteration"})
_MERGES = frozenset({"Merge", "RefMerge", "_XlaMerge"})
_LONGEST_CYCLE_SHOWN = 8


class CycleError(TranslateError):
    """Some nodes wait for each other."""


class Node:
    """A NodeDef, or, when `proto` is None, an argument or result of a function."""

    __slots__ = ("controls", "inputs", "name", "op", "proto")

    def __init__(self, name: str, op: str, proto: Proto = None) -> None:
        self.name = name
        self.op = op
        self.proto = proto
        self.inputs: Sequence[Edge] = ()
        self.controls: Sequence[Node] = ()

    def sources(self) -> list[Node]:
        sources = [source for source, _ in self.inputs]
        sources += self.controls
        return sources

    def forward_sources(self) -> list[Node]:
        """Without the one whose edge closes a loop."""
        if self.op in _MERGES:
            return [source for source in self.sources() if source.op not in NEXT_ITERATIONS]
        return self.sources()


Edge: TypeAlias = tuple[Node, int]
"""A node, and the position among all its tensors."""

_MISSING: Edge = Node("", ""), 0


class Wiring:
    """Raises TranslateError at the first fault, or adds each one to `faults` and carries on."""

    def __init__(
        self, index: GraphIndex, body: Body, faults: list[TranslateError] | None = None
    ) -> None:
        self.index = index
        self.function = body.name
        """Its name in the library; None for the graph itself."""
        self.nodes: dict[str, Node] = {}
        self.returned: list[Edge] = []
        self.targets: list[Node] = []
        self.output_names: dict[Node, list[str]] = {}
        """`name:index` for each tensor of an op without a signature, as a function's edges say."""
        self._body = body
        self._faults = faults
        self._output_ranges: dict[Node | str, dict[str, range]] = {}
        definition = body.function_def
        arguments = definition.signature.input_arg if definition else ()
        nodes = [Node(proto.name, proto.op, proto) for proto in body.node_defs]
        for number, node in enumerate(nodes, 1):
            if not node.name:
                self._fault(None, f"node number {number} ({node.op or 'no op'}) has no name")
            elif not node.op:
                self._fault(node, "the node has no op")
        for node in (*(Node(arg.name, "_Arg") for arg in arguments), *nodes):
            self.add(node)
        for node in nodes:
            self._connect(node)
        if definition:
            self._connect_results(definition)

    def place(self, node: Node | None = None) -> Place:
        if node is None:
            return Place(function=self.function)
        return Place(node=node.name, op=node.op, function=self.function)

    def error(self, node: Node | None, cause: str, hint: str | None = None) -> TranslateError:
        return TranslateError(cause, self.place(node), hint=hint)

    def _fault(
        self, node: Node | None, cause: str, typo: str = "", names: Iterable[str] = ()
    ) -> None:
        if self._faults is None:
            raise self.error(node, cause, did_you_mean(typo, names))
        self._faults.append(self.error(node, cause))  # A hint for each would take quadratic time.

    def add(self, node: Node) -> Node:
        if self.nodes.setdefault(node.name, node) is not node:
            self._fault(node, "duplicate name: another node already has it")
        return node

    def _tensor(self, text: str) -> TensorName:
        """As `Body.tensor`, which knows nothing of arguments and of the nodes added here."""
        tensor = TensorName.parse(text, in_function=self.function is not None)
        return TensorName(text) if tensor.node not in self.nodes and text in self.nodes else tensor

    def find(self, text: str, role: str, user: Node | None = None) -> list[Edge]:
        """The tensors that a name stands for: one, unless it is a function's `node:output`."""
        tensor = self._tensor(text)
        node = self.nodes.get(tensor.node)
        if node is None or (tensor.output and node.proto is None):
            scope, name = ("graph", text) if self.function is None else ("function", tensor.node)
            others = (other for other in self.nodes if user is None or other != user.name)
            self._fault(user, f"{role} '{name}' is not in the {scope}", name, others)
            return [_MISSING]
        if not tensor.output:
            return [(node, tensor.port)]
        ranges = self._ranges_of(node)
        positions = ranges.get(tensor.output)
        if positions is None:
            cause = f"{role} '{text}': {node.op} has no output '{tensor.output}'"
            self._fault(user, cause, tensor.output, ranges)
        elif tensor.port == WHOLE_LIST:
            if self._spend(user, max(len(positions) - 1, 0)):
                return [(node, position) for position in positions]
        elif tensor.port < len(positions):
            return [(node, positions[tensor.port])]
        else:
            count = plural(len(positions), "tensor")
            self._fault(user, f"{role} '{text}': '{tensor.output}' has only {count}")
        return [_MISSING]

    def _spend(self, node: Node | None, tensors: int) -> bool:
        try:
            limits.spend(limits.LISTED_TENSORS, tensors)
        except limits.LimitError as error:
            self._fault(node, str(error))
            return False
        return True

    def find_node(self, text: str, role: str, user: Node | None = None) -> Node:
        return self.nodes.get(text) or self.find(text, role, user)[0][0]

    def _connect(self, node: Node) -> None:
        nodes = self.nodes
        inputs: list[Edge] = []
        controls: dict[Node, None] = {}
        for text in node.proto.input:
            if text in nodes and ":" not in text:
                inputs.append((nodes[text], 0))
            elif text.startswith("^"):
                controls[nodes.get(text[1:]) or self._control_source(node, text)] = None
            else:
                inputs += self.find(text, "input", node)
        node.inputs = inputs
        if controls:
            node.controls = list(controls)

    def _control_source(self, user: Node, text: str) -> Node:
        """For a control edge that is not just the name of a node."""
        name = TensorName.parse(text, in_function=self.function is not None).node
        if name not in self.nodes:
            return self.find_node(text[1:], "control input", user)
        if self.function is None and self._faults is None:
            cause = f"the control input '{text}' has a port, which TensorFlow will refuse"
            warn(f"{cause}; it is read as '^{name}'", self.place(user))
        return self.nodes[name]

    def _connect_results(self, definition: Proto) -> None:
        for arg in definition.signature.output_arg:
            if arg.name not in definition.ret:
                self._fault(None, f"result '{arg.name}' has no entry in 'ret'")
                continue
            found = self.find(definition.ret[arg.name], "result")
            if len(found) != 1:
                self._fault(None, f"result '{arg.name}' is given {plural(len(found), 'tensor')}")
            self.returned += found
        names = dict.fromkeys(definition.control_ret.values())
        self.targets = [self.find_node(name, "control output") for name in names]

    def _ranges_of(self, node: Node) -> dict[str, range]:
        """The positions of the tensors in each named output."""
        ranges = self._output_ranges.get(node.op) or self._output_ranges.get(node)
        if ranges is None:
            ranges, start = {}, 0
            for name, length in self._output_lengths(node).items():
                ranges[name] = range(start, start + length)
                start += length
            # Without lists, all the nodes of an op have the same.
            schema = self.index.sound_schema(node.op)
            self._output_ranges[node.op if schema and not schema.has_lists else node] = ranges
        return ranges

    def _output_lengths(self, node: Node) -> dict[str, int]:
        try:
            if schema := self.index.schema(node.op):
                sizes = {arg.size_attr for arg in schema.outputs if arg.size_attr}
                count = None  # The number of inputs may tell a length that is not written.
                if not sizes.issubset(node.proto.attr):
                    count = sum(not text.startswith("^") for text in node.proto.input)
                typing = node_typing(schema, node.proto, count) if sizes else {}
                return {arg.name: arg_length(arg, typing) for arg in schema.outputs}
        except ValueError as error:
            self._fault(node, str(error))
        lengths = dict(sorted(self._lengths_in_use.get(node.name, {}).items()))
        if self._spend(node, sum(lengths.values())):
            names = (f"{name}:{i}" for name, length in lengths.items() for i in range(length))
            self.output_names[node] = list(names)
        return lengths

    @cached_property
    def _lengths_in_use(self) -> dict[str, dict[str, int]]:
        """By node and output: all that can be known of an op without a signature."""
        edges = [text for proto in self._body.node_defs for text in proto.input]
        used: dict[str, dict[str, int]] = {}
        for tensor in map(self._tensor, [*edges, *self._body.function_def.ret.values()]):
            if tensor.output:
                lengths = used.setdefault(tensor.node, {})
                length = min(tensor.port + 1, MAX_LIST_LENGTH)
                lengths[tensor.output] = max(lengths.get(tensor.output, 1), length)
        return used

    def cycles(self) -> Iterator[CycleError]:
        """An error for each cycle that is not a loop. No two of them share a node."""
        sources = {node: node.forward_sources() for node in self.nodes.values()}
        cyclic, visited = on_cycles(sources), set()
        for start in filter(cyclic.__contains__, sources):
            node, walk = start, []
            while node not in visited:
                visited.add(node)
                walk.append(node)
                node = next(source for source in sources[node] if source in cyclic)
            if node in walk:
                yield self._cycle_error([node, *reversed(walk[walk.index(node) :])])

    def _cycle_error(self, cycle: Sequence[Node]) -> CycleError:
        names = [f"'{node.name}'" for node in cycle]
        if len(names) > _LONGEST_CYCLE_SHOWN:
            names[_LONGEST_CYCLE_SHOWN - 1 : -1] = ["..."]
        hint = "only an edge from a NextIteration to a Merge may close a loop"
        cause = f"it is on a cycle: {' -> '.join(names)}"
        return CycleError(cause, self.place(cycle[0]), hint=hint)


def no_such_output(edge: Edge, count: int) -> str:
    """The cause of the error for an edge from a node that has only `count` tensors."""
    source, position = edge
    has = f"'{source.name}' ({source.op}) has {plural(count, 'output')}"
    return f"'{source.name}:{position}' does not exist: {has}"
