"""A function as TensorFlow runs it: single nodes, ordered by nothing but their edges."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

from xdsl.dialects.func import FuncOp
from xdsl.ir import Attribute, Operation

from tf_translate.dialect.analysis.call_graph import names_functions
from tf_translate.dialect.ir.locations import node_name
from tf_translate.dialect.ir.tensors import TensorSpec, element_type, find_spec
from tf_translate.dialect.ir.tf_executor import MergeOp, NextIterationSinkOp
from tf_translate.dialect.support.graph_order import sources_first

Port: TypeAlias = "tuple[Node, int]"


class Node:
    """A node that stands for `op`, or else an added one of the op `kind`, with its own `attrs`.

    A NextIteration is its Sink.
    """

    __slots__ = ("attrs", "controls", "inputs", "kind", "name", "op", "outputs")

    def __init__(
        self,
        op: Operation | None,
        inputs: Sequence[Port] = (),
        controls: Sequence[Node] = (),
        *,
        kind: str = "",
        attrs: Mapping[str, Attribute] | None = None,
        outputs: Sequence[TensorSpec] = (),
    ) -> None:
        self.op = op
        self.inputs = inputs
        self.controls = controls
        self.kind = kind
        self.attrs = attrs or {}
        self.outputs = outputs
        self.name = "" if op is None else node_name(op) or ""
        """The name that it would like, until all have been given theirs."""

    def output_specs(self) -> Sequence[TensorSpec]:
        if self.op is None:
            return self.outputs
        op = self.op.source if isinstance(self.op, NextIterationSinkOp) else self.op
        return [spec for value in op.results if (spec := find_spec(value.type))]

    def sources(self) -> list[Node]:
        return [*(source for source, _ in self.inputs), *self.controls]

    def is_call(self) -> bool:
        """Once inlined, a call neither needs all its inputs nor ends when its outputs are ready."""
        return self.op is not None and names_functions(self.op)


def find_spec_at(port: Port) -> TensorSpec | None:
    """None for a value that is no tensor."""
    node, index = port
    if node.op is not None and node.op.results:
        return find_spec(node.op.results[index].type)
    specs = node.output_specs()
    return specs[index] if specs else None


def spec_at(port: Port) -> TensorSpec:
    spec = find_spec_at(port)
    assert spec is not None
    return spec


def identity(port: Port, controls: Sequence[Node] = (), *, keeps_ref: bool = False) -> Node:
    spec = spec_at(port)
    kind = "RefIdentity" if keeps_ref and spec.dtype.is_ref else "Identity"
    output = spec if keeps_ref else spec._replace(dtype=spec.dtype.base)
    attrs = {"T": element_type(spec.dtype.base)}
    return Node(None, [port], controls, kind=kind, attrs=attrs, outputs=[output])


def still_awaited(port: Port, nodes: Iterable[Node]) -> list[Node]:
    """Those of `nodes` that may not have finished when the tensor is ready."""
    source = port[0]
    if source.is_call():
        return list(nodes)
    needed = () if isinstance(source.op, MergeOp) else source.inputs
    finished = {source, *source.controls, *(node for node, _ in needed if not node.is_call())}
    return [node for node in nodes if node not in finished]


def inputs_first(nodes: Sequence[Node]) -> list[Node]:
    """The same order, except that each node is moved ahead of its users, back edges aside."""

    def earlier(node: Node) -> list[Node]:
        return [other for other in node.sources() if not isinstance(other.op, NextIterationSinkOp)]

    return sources_first(nodes, earlier)


@dataclass
class Dataflow:
    function: FuncOp
    arguments: list[Node] = field(default_factory=list)
    nodes: list[Node] = field(default_factory=list)
    results: list[Port] = field(default_factory=list)
    must_run: list[Node] = field(default_factory=list)
    """What a graph fetches as controls. For a plain function, its targets and last writes."""
    last_reads: list[Node] = field(default_factory=list)
    """Further nodes that a caller must wait for before it writes any state."""

    def add(self, node: Node) -> Node:
        self.nodes.append(node)
        return node

    def join(self, nodes: Iterable[Node]) -> list[Node]:
        """At most one node, which has run when all of `nodes` have."""
        unique = list(dict.fromkeys(nodes))
        return unique if len(unique) < 2 else [self.add(Node(None, (), unique, kind="NoOp"))]
