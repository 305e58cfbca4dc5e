"""An ONNX graph while it is being built. Nodes refer to each other directly, and get names last."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from tf_translate.dialect.ir.constants import TensorAttr
from tf_translate.dialect.ir.tensors import TensorSpec


@dataclass(eq=False)
class Tensor:
    """An input of a graph, an output of a node, or a constant."""

    spec: TensorSpec
    constant: TensorAttr | None = None
    source: str = ""
    """The name of the TensorFlow node that a constant comes from."""


@dataclass(eq=False)
class Node:
    op_type: str
    inputs: Sequence[Tensor | None]
    """None for an optional input that is left out."""
    outputs: Sequence[Tensor]
    attrs: dict[str, Any]
    source: str
    """The name of the TensorFlow node that it does the work of."""

    def tensors_used(self) -> Iterator[Tensor]:
        """The inputs, and all that the node's subgraphs use."""
        yield from filter(None, self.inputs)
        for graph in self.subgraphs():
            yield from graph.outputs
            for node in graph.nodes:
                yield from node.tensors_used()

    def subgraphs(self) -> list[Graph]:
        return [value for value in self.attrs.values() if isinstance(value, Graph)]


@dataclass(eq=False)
class Graph:
    inputs: list[Tensor] = field(default_factory=list)
    nodes: list[Node] = field(default_factory=list)
    outputs: list[Tensor] = field(default_factory=list)

    def prune(self) -> None:
        """Drop the nodes that no output needs, such as those of a rule that went on to decline."""
        needed, kept = set(self.outputs), []
        for node in reversed(self.nodes):
            if not needed.isdisjoint(node.outputs):
                for graph in node.subgraphs():
                    graph.prune()
                needed.update(node.tensors_used())
                kept.append(node)
        self.nodes = kept[::-1]
