"""The graph of a saved model, while it is being prepared for import."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from tf_translate.dialect.support.names import NameSupply, TensorName, path_key
from tf_translate.translate.graphdef.index import GraphIndex
from tf_translate.translate.importer.options import Feed
from tf_translate.translate.protos import Proto


class Port(NamedTuple):
    """An input or output of an entry point."""

    path: tuple[str | int, ...]
    """The signature's key, and then the component if the value is sparse or ragged."""
    tensor: str
    feed: Feed | None = None
    """For an input that does not simply have the type of its tensor."""

    @property
    def key(self) -> str:
        return path_key(self.path)


class Entry(NamedTuple):
    """A part of the graph that becomes an exported function."""

    name: str
    inputs: tuple[Port, ...] = ()
    outputs: tuple[Port, ...] = ()
    targets: tuple[str, ...] = ()
    has_keys: bool = True
    """False if the ports are named after their tensors."""


def valid_name(text: str) -> str:
    """The nearest name that TensorFlow allows a node."""
    return re.sub(r"[^\w./-]", "_", text, flags=re.A).lstrip("_/-") or "unnamed"


def node_of(edge: str) -> str:
    return TensorName.parse(edge).node


def data_inputs(node: Proto) -> list[str]:
    return [edge for edge in node.input if not edge.startswith("^")]


def plain_attrs(node: Proto) -> dict[str, Proto]:
    """Without hints and colocations, which would not hold for a copy elsewhere."""
    return {name: value for name, value in node.attr.items() if not name.startswith("_")}


def rebuild(node: Proto, op: str, inputs: Iterable[str], **attrs: Any) -> None:
    """Make a node another op. Each attribute is an AttrValue, or a dictionary of its fields."""
    made = type(node)(name=node.name, op=op, input=list(inputs), device=node.device)
    for name, value in attrs.items():  # Older protobuf releases take no dictionary in a map.
        slot = made.attr[name]
        slot.CopyFrom(type(slot)(**value) if isinstance(value, dict) else value)
    node.CopyFrom(made)


class Graph(GraphIndex):
    """A GraphDef that is edited in place."""

    def __init__(self, graph_def: Proto, op_defs: Iterable[Proto] = ()) -> None:
        super().__init__(graph_def, op_defs)
        self.nodes, self.upstream = self.main.nodes, self.main.upstream
        self._names = NameSupply(self.nodes)

    def add(self, name: str, op: str, inputs: Iterable[str] = (), **attrs: Any) -> Proto:
        """Add a node, under a free name like the one asked for."""
        node = self.graph_def.node.add(name=self._names.fresh(valid_name(name)))
        rebuild(node, op, inputs, **attrs)
        self.nodes[node.name] = node
        return node

    def needed_by(self, *entries: Entry) -> dict[str, Proto]:
        found: dict[str, Proto] = {}
        for entry in entries:
            edges = [*(port.tensor for port in entry.outputs), *(f"^{t}" for t in entry.targets)]
            found |= self.upstream(edges, [port.tensor for port in entry.inputs])
        return found
