"""A GraphDef made easy to walk. Nothing here assumes that the graph is sound."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator
from functools import cached_property
from types import SimpleNamespace
from typing import NamedTuple

from tf_translate.dialect.ir.conventions import (
    HANDLE_DTYPES,
    HANDLE_SHAPES,
)
from tf_translate.dialect.ir.schema import OpSchema
from tf_translate.dialect.ir.tensors import TensorSpec
from tf_translate.dialect.support.reachability import reach
from tf_translate.translate.importer.library import Library
from tf_translate.translate.protos import Proto
from tf_translate.translate.protos.attr_values import attr_of, listed_shapes
from tf_translate.translate.protos.tensor_protos import spec_from


class Edge(NamedTuple):
    source: str
    output: str
    """What follows the source's name: `1` in a graph, `y:0` in a function, or nothing."""
    is_control: bool


class Body:
    """The nodes of the graph, or of one function."""

    def __init__(self, nodes: Iterable[Proto], function: Proto | None = None) -> None:
        self.function = function
        self.name: str | None = None if function is None else function.signature.name
        self.nodes = list(nodes)
        self.by_name = {node.name: node for node in reversed(self.nodes)}

    def edge(self, text: str) -> Edge:
        name = text.removeprefix("^")
        if name in self.by_name:
            return Edge(name, "", name != text)
        source, _, output = name.partition(":")
        if source not in self.by_name and name.rpartition(":")[0] in self.by_name:
            source, _, output = name.rpartition(":")
        return Edge(source, output, name != text)

    @cached_property
    def inputs(self) -> dict[str, list[Edge]]:
        return {name: list(map(self.edge, node.input)) for name, node in self.by_name.items()}

    @cached_property
    def consumers(self) -> dict[str, list[str]]:
        """The nodes that take each node's data."""
        found: dict[str, list[str]] = {name: [] for name in self.by_name}
        for name, edges in self.inputs.items():
            for edge in edges:
                if not edge.is_control and edge.source in found:
                    found[edge.source].append(name)
        return found

    def upstream(self, names: Iterable[str], fed: Container[str] = ()) -> set[str]:
        """These nodes and all that they wait for, as far back as the nodes that are fed."""

        def sources(name: str) -> list[str]:
            return [] if name in fed else [edge.source for edge in self.inputs.get(name, ())]

        return set(reach(names, sources))

    def downstream(self, names: Iterable[str]) -> set[str]:
        """These nodes and all that their data flows into."""
        return set(reach(names, lambda name: self.consumers.get(name, ())))


class GraphIndex:
    def __init__(self, graph_def: Proto, op_defs: Iterable[Proto]) -> None:
        self.main = Body(graph_def.node)
        library = [Body(function.node_def, function) for function in graph_def.library.function]
        self.bodies = [self.main, *library]
        self.functions = {body.name or "": body for body in library}
        # One definition for each name, and no gradients, which a call does not run.
        callable_part = SimpleNamespace(
            function=[body.function for body in self.functions.values()], gradient=()
        )
        self._library = Library(callable_part, op_defs, ())

    def nodes(self) -> Iterator[tuple[Body, Proto]]:
        return ((body, node) for body in self.bodies for node in body.nodes)

    def census(self, nodes: Iterable[Proto]) -> dict[str, int]:
        """How often each op occurs, the commonest first."""
        counts = Counter("LegacyCall" if node.op in self.functions else node.op for node in nodes)
        return dict(sorted(counts.items(), key=lambda item: (-item[1], item[0])))

    def needed_for(self, tensors: Iterable[str], fed: Iterable[str]) -> Iterator[Proto]:
        """The nodes that these tensors need, with those of every function that they call."""
        main = self.main
        ends, starts = ({main.edge(name).source for name in side} for side in (tensors, fed))
        names = main.upstream(ends, starts)
        nodes = [main.by_name[name] for name in names & main.by_name.keys()]
        yield from nodes
        for function in self._library.reachable(nodes):
            yield from self.functions[function].nodes

    def schema(self, op: str) -> OpSchema | None:
        """The signature of an op or a function, if it has a sound one."""
        try:
            return self._library.schema(op)
        except ValueError:
            return None


def is_variable_argument(node: Proto) -> bool:
    """In a graph dumped from the runtime, a variable is a resource that is passed in."""
    return node.op == "_Arg" and bool(attr_of(node, HANDLE_DTYPES).list.type)


def declared_spec(node: Proto) -> TensorSpec:
    """What a node's own attributes say of its first output; of a variable, what it holds."""
    attr = node.attr
    if node.op == "Const" and "value" in attr:
        return spec_from(attr["value"].tensor.dtype, attr["value"].tensor.tensor_shape)
    if is_variable_argument(node):
        shapes = listed_shapes(attr, HANDLE_SHAPES)
        return spec_from(attr[HANDLE_DTYPES].list.type[0], shapes[0] if shapes else None)
    dtype = next((attr[name].type for name in ("dtype", "T") if name in attr), 0)
    if "shape" in attr and attr["shape"].HasField("shape"):
        return spec_from(dtype, attr["shape"].shape)
    hints = listed_shapes(attr)
    return spec_from(dtype, hints[0] if hints else None)
