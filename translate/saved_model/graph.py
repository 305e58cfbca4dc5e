"""The graph of a saved model, while it is being prepared for import."""

import re
from collections.abc import Collection, Iterable
from typing import Any, NamedTuple

from tf_translate.dialect.support.names import NameSupply
from tf_translate.translate.importer.options import Feed
from tf_translate.translate.protos import Proto
from tf_translate.translate.protos.attr_values import attr_of


class Port(NamedTuple):
    """An input or output of an entry point."""

    path: tuple[str | int, ...]
    """The signature's key, and then the component if the value is sparse or ragged."""
    tensor: str
    feed: Feed | None = None
    """For an input that does not simply have the type of its tensor."""

    @property
    def key(self) -> str:
        return "/".join(map(str, self.path))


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
    return edge.removeprefix("^").partition(":")[0]


def output_of(edge: str) -> tuple[str, int]:
    """The node and position in `node`, `node:1` or a function's `node:output:1`."""
    _, colon, index = edge.rpartition(":")
    return node_of(edge), int(index) if colon and index.isdecimal() else 0


def data_inputs(node: Proto) -> list[str]:
    return [edge for edge in node.input if not edge.startswith("^")]


def control_inputs(node: Proto) -> list[str]:
    return [edge for edge in node.input if edge.startswith("^")]


def rebuild(node: Proto, op: str, inputs: Iterable[str], **attrs: Any) -> None:
    """Make a node another op. Each attribute is an AttrValue, or a dictionary of its fields."""
    made = type(node)(name=node.name, op=op, input=list(inputs), device=node.device)
    for name, value in attrs.items():  # Older protobuf releases take no dictionary in a map.
        slot = made.attr[name]
        slot.CopyFrom(type(slot)(**value) if isinstance(value, dict) else value)
    node.CopyFrom(made)


class Graph:
    """A GraphDef by node name. It is edited in place."""

    def __init__(self, proto: Proto) -> None:
        self.proto = proto
        self.nodes: dict[str, Proto] = {node.name: node for node in proto.node}
        self.functions: dict[str, Proto] = {f.signature.name: f for f in proto.library.function}
        self._names = NameSupply(self.nodes)

    def add(self, name: str, op: str, inputs: Iterable[str] = (), **attrs: Any) -> Proto:
        """Add a node, under a free name like the one asked for."""
        node = self.proto.node.add(name=self._names.fresh(valid_name(name)))
        rebuild(node, op, inputs, **attrs)
        self.nodes[node.name] = node
        return node

    def callee(self, node: Proto) -> Proto | None:
        """The FunctionDef that a node calls outright."""
        is_call = node.op in ("PartitionedCall", "StatefulPartitionedCall")
        return self.functions.get(attr_of(node, "f").func.name if is_call else node.op)

    def upstream(self, edges: Iterable[str], fed: Collection[str] = ()) -> dict[str, Proto]:
        """The nodes that must run to give some edges. Missing ones are left to the importer."""
        cut = set(map(output_of, fed))
        found: dict[str, Proto] = {}
        pending = list(edges)
        while pending:
            edge = pending.pop()
            name = node_of(edge)
            is_fed = not edge.startswith("^") and output_of(edge) in cut
            if not is_fed and name not in found and name in self.nodes:
                found[name] = self.nodes[name]
                pending += found[name].input
        return found

    def needed_by(self, *entries: Entry) -> dict[str, Proto]:
        found: dict[str, Proto] = {}
        for entry in entries:
            edges = [*(port.tensor for port in entry.outputs), *(f"^{t}" for t in entry.targets)]
            found |= self.upstream(edges, [port.tensor for port in entry.inputs])
        return found
