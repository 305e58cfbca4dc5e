"""The nodes of a graph or function, with their edges resolved."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

from xdsl.ir import Attribute, SSAValue

from tf_translate.dialect.ir.tensors import TensorSpec
from tf_translate.dialect.support.diagnostics import Place, TranslateError, did_you_mean
from tf_translate.dialect.support.reachability import reach
from tf_translate.translate.protos import Proto

NEXT_ITERATIONS = frozenset({"NextIteration", "RefNextIteration"})
MERGES = frozenset({"Merge", "RefMerge", "_XlaMerge"})


class Node:
    """A NodeDef, or, when `proto` is None, an argument or result of the function being made."""

    __slots__ = ("control", "controls", "inputs", "name", "op", "proto", "values")

    def __init__(self, name: str, op: str, proto: Proto = None) -> None:
        self.name = name
        self.op = op
        self.proto = proto
        self.inputs: Sequence[Edge] = ()
        self.controls: Sequence[Node] = ()
        self.values: Sequence[SSAValue] = ()
        self.control: SSAValue | None = None

    @property
    def sources(self) -> list[Node]:
        return [*(source for source, _ in self.inputs), *self.controls]


Edge: TypeAlias = tuple[Node, int]
"""An output of a node."""


@dataclass
class Argument:
    node: Node
    spec: TensorSpec
    attrs: dict[str, Attribute] = field(default_factory=dict)


@dataclass
class Result:
    edge: Edge
    attrs: dict[str, Attribute] = field(default_factory=dict)
    spec: TensorSpec | None = None
    """What the function declares."""


@dataclass
class Body:
    """What becomes one MLIR function."""

    function: str | None
    """Its name in the library; None for the graph itself."""
    nodes: dict[str, Node] = field(default_factory=dict)
    arguments: list[Argument] = field(default_factory=list)
    results: list[Result] = field(default_factory=list)
    targets: list[Node] = field(default_factory=list)
    unhinted: set[Node] = field(default_factory=set)
    """The nodes whose recorded shapes a feed has outdated."""
    output_names: dict[Node, list[str]] = field(default_factory=dict)
    """`name:index` for each output of an op without a signature, as the function's edges say."""

    def place(self, node: Node | None = None) -> Place:
        if node is None:
            return Place(function=self.function)
        return Place(node=node.name, op=node.op, function=self.function)

    def error(self, node: Node | None, cause: str, hint: str | None = None) -> TranslateError:
        return TranslateError(cause, self.place(node), hint=hint)

    def add(self, node: Node) -> Node:
        if self.nodes.setdefault(node.name, node) is not node:
            raise self.error(node, "duplicate name: another node already has it")
        return node

    def add_node_defs(self, node_defs: Sequence[Proto]) -> list[Node]:
        nodes = [Node(proto.name, proto.op, proto) for proto in node_defs]
        for index, node in enumerate(nodes):
            if not node.name:
                raise self.error(
                    None, f"node number {index + 1} ({node.op or 'no op'}) has no name"
                )
            if not node.op:
                raise self.error(node, "the node has no op")
            self.add(node)
        return nodes

    def missing(self, user: Node | None, role: str, name: str) -> TranslateError:
        scope = "graph" if self.function is None else "function"
        others = (other for other in self.nodes if user is None or other != user.name)
        return self.error(
            user, f"{role} '{name}' is not in the {scope}", did_you_mean(name, others)
        )

    def find_edge(self, tensor: str) -> Edge | None:
        """The output that `node` or `node:1` names."""
        name, _, index = tensor.rpartition(":")
        if name in self.nodes and index.isascii() and index.isdigit() and len(index) < 10:
            return self.nodes[name], int(index)
        return (self.nodes[tensor], 0) if tensor in self.nodes else None


def graph_body(graph_def: Proto) -> Body:
    body = Body(None)
    nodes = body.nodes
    for node in body.add_node_defs(graph_def.node):
        inputs: list[Edge] = []
        controls: dict[Node, None] = {}
        for name in node.proto.input:
            if name in nodes and ":" not in name:
                inputs.append((nodes[name], 0))
            elif name.startswith("^"):
                controls[control_source(body, node, name[1:])] = None
            elif edge := body.find_edge(name):
                inputs.append(edge)
            else:
                raise body.missing(node, "input", name)
        node.inputs = inputs
        if controls:
            node.controls = list(controls)
    return body


def control_source(body: Body, user: Node | None, name: str) -> Node:
    edge = (body.nodes[name], 0) if name in body.nodes else body.find_edge(name)
    if edge is None:
        raise body.missing(user, "control input", name)
    return edge[0]


def ancestors(roots: Sequence[Node]) -> set[Node]:
    """The roots and all that they depend on."""
    return set(reach(roots, lambda node: node.sources))


def descendants(body: Body, roots: Sequence[Node]) -> set[Node]:
    """The nodes that data from the roots reaches, and the roots."""
    users: dict[Node, list[Node]] = {}
    for node in body.nodes.values() if roots else ():
        for source, _ in node.inputs:
            users.setdefault(source, []).append(node)
    return set(reach(roots, lambda node: users.get(node, ())))
