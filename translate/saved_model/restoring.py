"""Learn from a saver's restore ops which checkpoint entry belongs to which node."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from tf_translate.dialect.ir.constants import TensorAttr
from tf_translate.dialect.support.names import TensorName
from tf_translate.translate.checkpoint import Checkpoint
from tf_translate.translate.protos import Proto
from tf_translate.translate.protos.attr_values import attr_of
from tf_translate.translate.protos.tensor_protos import read_tensor
from tf_translate.translate.saved_model.graph import Graph, data_inputs

_MAX_DEPTH = 3
"""TF2 restores inside one function, which may call another for each object."""


def node_of(edge: str) -> str:
    return TensorName.parse(edge, in_function=True).node


class Stored(NamedTuple):
    """Where a value is in a checkpoint."""

    key: str
    part: str = ""
    """The slice that a partition of a variable takes."""


class Refill(NamedTuple):
    """An op that puts stored tensors into something else than a variable, such as a table."""

    node: Proto
    resource: str
    sources: tuple[Stored, ...]


@dataclass
class Restores:
    variables: dict[str, Stored] = field(default_factory=dict)
    """By the name of the variable's node."""
    refills: list[Refill] = field(default_factory=list)


def find_restores(graph: Graph, restore_op: str) -> Restores:
    """Without a restore op to start from, those of any saver in the graph count."""
    restores = Restores()
    top = graph.upstream([restore_op]) or graph.nodes
    pending = [_Scope(top.values(), None)]
    entered: set[tuple[str, ...]] = set()
    while pending:
        scope = pending.pop()
        for node in scope.nodes.values():
            inputs = data_inputs(node)
            if (callee := graph.callee(node)) is not None:
                passed = [scope.outermost(edge) for edge in inputs]
                call = (callee.name or "", *filter(None, passed))
                if call not in entered and scope.depth < _MAX_DEPTH:
                    entered.add(call)
                    names = (argument.name for argument in callee.function_def.signature.input_arg)
                    outer = dict(zip(names, passed, strict=False))
                    pending.append(_Scope(callee.node_defs, outer, scope.depth + 1))
            elif len(inputs) > 1 and scope.stored(inputs[-1]):
                sources = tuple(filter(None, map(scope.stored, inputs[1:])))
                target = scope.outermost(inputs[0])
                if target is None or len(sources) < len(inputs) - 1:
                    continue
                if node.op in ("Assign", "AssignVariableOp"):
                    restores.variables.setdefault(target, sources[0])
                elif not scope.stored(inputs[0]):
                    restores.refills.append(Refill(node, target, sources))
    return restores


def add_refills(
    graph: Graph, restores: Restores, checkpoint: Checkpoint, later: Mapping[str, Proto]
) -> list[str]:
    """Add a node for each refill, fed by new variables, to run before the `later` nodes."""
    added: dict[str, str] = {}
    for node, resource, sources in restores.refills:
        if resource in added or not all(source.key in checkpoint for source in sources):
            continue
        inputs = [resource]
        for source in sources:
            dtype = {"type": checkpoint.spec(source.key).dtype.number}
            name = f"{resource}/{source.key.rpartition('/')[2]}"
            sizes = () if source.part else checkpoint.spec(source.key).shape or ()
            shape = {"dim": [{"size": size} for size in sizes], "unknown_rank": bool(source.part)}
            handle = graph.add(name, "VarHandleOp", dtype=dtype, shape={"shape": shape}).name
            restores.variables[handle] = source
            inputs.append(graph.add(f"{handle}/read", "ReadVariableOp", [handle], dtype=dtype).name)
        attrs = {key: value for key, value in node.attr.items() if not key.startswith("_")}
        added[resource] = graph.add(f"{resource}/restore", node.op, inputs, **attrs).name
    for node in later.values():
        used = (node_of(edge) for edge in data_inputs(node))
        node.input.extend(f"^{added[name]}" for name in used if name in added)
    return list(added.values())


class _Scope:
    """The top of the graph, or the body of a function that the restore op calls."""

    def __init__(
        self, nodes: Iterable[Proto], outer: Mapping[str, str | None] | None, depth: int = 0
    ) -> None:
        self.nodes = {node.name: node for node in nodes}
        self.depth = depth
        self._outer = outer
        self._origins: dict[str, str] = {}
        self._strings: dict[str, tuple[str, ...]] = {}

    def outermost(self, edge: str) -> str | None:
        """The top-level node that an edge comes from."""
        name = node_of(self._origin(edge))
        return name if self._outer is None else self._outer.get(name)

    def stored(self, edge: str) -> Stored | None:
        name, index, *_ = TensorName.parse(self._origin(edge), in_function=True)
        node = self.nodes.get(name)
        if node is None or node.op != "RestoreV2" or len(node.input) < 3:
            return None
        keys, parts = map(self._constant_strings, node.input[1:3])
        if not (keys and parts):
            return None
        return Stored(keys[min(index, len(keys) - 1)], parts[min(index, len(parts) - 1)])

    def _origin(self, edge: str) -> str:
        """The edge before any chain of Identity nodes."""
        chain: dict[str, None] = {}
        while edge not in self._origins and edge not in chain:
            chain[edge] = None
            node = self.nodes.get(node_of(edge))
            if node is not None and node.op == "Identity" and node.input:
                edge = node.input[0]
        origin = self._origins.get(edge, edge)
        self._origins |= dict.fromkeys(chain, origin)
        return origin

    def _constant_strings(self, edge: str) -> tuple[str, ...]:
        """A splat gives one string."""
        name = node_of(self._origin(edge))
        if name not in self._strings:
            self._strings[name] = ()
            if name in self.nodes and self.nodes[name].op == "Const":
                try:
                    value = read_tensor(attr_of(self.nodes[name], "value").tensor)
                except ValueError:
                    return ()
                if isinstance(value, TensorAttr) and isinstance(value.data.content, tuple):
                    strings = value.data.content
                    self._strings[name] = tuple(s.decode(errors="surrogateescape") for s in strings)
        return self._strings[name]
