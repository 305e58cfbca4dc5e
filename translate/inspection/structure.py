"""A function as plain vertices: its arguments, nodes and results alike, in whatever form it is."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from xdsl.dialects.func import FuncOp
from xdsl.ir import Attribute, Operation, SSAValue

from tf_translate.dialect.analysis.graph_view import GraphView, inner_value
from tf_translate.dialect.analysis.interface import argument_names, output_names
from tf_translate.dialect.analysis.outputs import NodeSketch, guess_endpoints
from tf_translate.dialect.ir.attributes import int_attr
from tf_translate.dialect.ir.dtypes import STRING, UNKNOWN
from tf_translate.dialect.ir.tensors import TensorSpec, find_spec
from tf_translate.dialect.ir.tf_saved_model import BindableOp, GlobalTensorOp, bound_arguments

ARGUMENT, RESULT, VARIABLE, ASSET = "argument", "result", "variable", "asset"
"""The kinds of vertex that are no op."""


@dataclass(eq=False)
class Vertex:
    name: str
    kind: str
    """The op's name in a GraphDef, or one of the kinds above."""
    specs: Sequence[TensorSpec] = ()
    attrs: Mapping[str, Attribute] = field(default_factory=dict)
    op: Operation | None = None
    inputs: Sequence[tuple[Vertex, int]] = ()
    controls: Sequence[Vertex] = ()

    def sources(self) -> list[Vertex]:
        return [source for source, _ in self.inputs] + list(self.controls)


class Structure:
    """The ops in the regions of an op are vertices too, and what they yield is its input."""

    def __init__(self, function: FuncOp, bindables: Mapping[str, BindableOp]) -> None:
        self.vertices: list[Vertex] = []
        """Each comes after its sources, but for the back edges of loops."""
        self._ports: dict[SSAValue, tuple[Vertex, int]] = {}
        bound = dict(bound_arguments(function))
        self.arguments: list[Vertex] = []
        """Those that a caller gives: not the variables and assets."""
        values = function.body.blocks[0].args if function.body.blocks else ()
        for name, value in zip(argument_names(function), values, strict=False):
            if held := bindables.get(bound.get(value, "")):
                kind = VARIABLE if isinstance(held, GlobalTensorOp) else ASSET
                attrs = {k: v for k, v in held.properties.items() if k in ("value", "filename")}
                self._add(Vertex(held.symbol, kind, attrs=attrs), [value])
            else:
                self.arguments.append(self._add(Vertex(name, ARGUMENT), [value]))
        view, self.targets = self._add_regions(function)
        self.results = [
            self._add(Vertex(name, RESULT, inputs=self._edges([value])), ())
            for name, value in zip(output_names(function), view.results, strict=False)
        ]

    def _add(self, vertex: Vertex, values: Sequence[SSAValue]) -> Vertex:
        vertex.specs = [find_spec(value.type) or TensorSpec(UNKNOWN) for value in values]
        self._ports.update((value, (vertex, port)) for port, value in enumerate(values))
        self.vertices.append(vertex)
        return vertex

    def _edges(self, values: Sequence[SSAValue]) -> list[tuple[Vertex, int]]:
        return [self._ports[inner_value(value)] for value in values]

    def _add_regions(self, owner: Operation) -> tuple[GraphView, list[Vertex]]:
        """Also returns what the owner waits for: a graph's targets, or the yields of regions."""
        blocks = [block for region in owner.regions for block in region.blocks]
        for value in (value for block in blocks for value in block.args):
            if value not in self._ports:
                self._add(Vertex("", ARGUMENT, attrs={"index": int_attr(value.index)}), [value])
        view = GraphView(owner)
        vertices, yields = {}, {}
        for op, node in view.nodes.items():
            yields[op] = self._add_regions(op)[1] if op.regions else []
            vertex = Vertex(node.name or "", node.kind, attrs=op.attributes | op.properties, op=op)
            vertices[op] = self._add(vertex, node.results)
        for op, node in view.nodes.items():
            vertices[op].inputs = [*self._edges(node.inputs), *((end, 0) for end in yields[op])]
            vertices[op].controls = [vertices[source] for source in node.controls]
        ends = [*view.targets, *(block.last_op for block in blocks)]
        return view, [vertices[op] for op in ends if op in vertices]

    def likely_outputs(self) -> list[Vertex]:
        """For a graph that declares none."""
        named: dict[str, Vertex] = {}
        for number, vertex in enumerate(self.vertices):
            is_free = vertex.name and vertex.name not in named
            named[vertex.name if is_free else f":{number}"] = vertex
        names = {vertex: name for name, vertex in named.items()}
        sketches = {
            names[vertex]: NodeSketch(
                "_Arg" if vertex.kind == ARGUMENT else vertex.kind,
                [names[source] for source, _ in vertex.inputs],
                [names[source] for source in vertex.controls],
                is_text=any(spec.dtype is STRING for spec in vertex.specs),
            )
            for vertex in self.vertices
        }
        return [named[name] for name in guess_endpoints(sketches).outputs]
