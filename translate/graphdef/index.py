"""A GraphDef and its library, by name. Nothing here assumes that the graph is sound."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from tf_translate.dialect.ir.schema import OpSchema, builtin_names, find_schema
from tf_translate.dialect.ir.traits import CallKind, CallLike, ops_with
from tf_translate.dialect.support.names import TensorName
from tf_translate.dialect.support.reachability import reach
from tf_translate.translate.protos import Proto
from tf_translate.translate.protos.attr_values import attr_of, functions_in
from tf_translate.translate.protos.op_defs import read_op_def

REGISTERED_OP_DEFS: dict[str, Proto] = {}
"""The custom ops that every graph of this process may use, by name."""


class Body:
    """The nodes of the graph, or of one function. Edges are read anew each time, so may change."""

    def __init__(self, node_defs: Proto, function_def: Proto = None) -> None:
        self.node_defs = node_defs
        self.function_def = function_def
        self.name: str | None = None if function_def is None else function_def.signature.name

    @cached_property
    def nodes(self) -> dict[str, Proto]:
        """The first NodeDef of each name."""
        nodes: dict[str, Proto] = {}
        for node in self.node_defs:
            nodes.setdefault(node.name, node)
        return nodes

    def tensor(self, text: str) -> TensorName:
        """What an edge, a feed or a fetch names. A node may have a colon in its own name."""
        tensor = TensorName.parse(text, in_function=self.function_def is not None)
        whole = text.removeprefix("^")
        if tensor.node not in self.nodes and whole in self.nodes:
            return TensorName(whole, is_control=tensor.is_control)
        return tensor

    def source(self, text: str) -> Proto | None:
        """The node that gives a tensor. None for a function's argument, or a missing node."""
        return self.nodes.get(self.tensor(text).node)

    def upstream(self, tensors: Iterable[str], fed: Iterable[str] = ()) -> dict[str, Proto]:
        """The nodes that must run to give these tensors or `^targets`, when others are fed."""
        cut = set(map(self.tensor, fed))

        def sources(edges: Iterable[str]) -> list[str]:
            needed = (tensor for tensor in map(self.tensor, edges) if tensor not in cut)
            return [tensor.node for tensor in needed if tensor.node in self.nodes]

        names = reach(sources(tensors), lambda name: sources(self.nodes[name].input))
        return {name: self.nodes[name] for name in names}


class GraphIndex:
    """`op_defs` are the OpDefs of custom ops."""

    def __init__(self, graph_def: Proto, op_defs: Iterable[Proto] = ()) -> None:
        self.graph_def = graph_def
        self.main = Body(graph_def.node)
        library = graph_def.library
        self.bodies = [self.main, *(Body(f.node_def, f) for f in library.function)]
        self.functions: dict[str, Body] = {}
        """The first function of each name."""
        for body in self.bodies[1:]:
            self.functions.setdefault(body.name or "", body)
        self.gradients = {pair.function_name: pair.gradient_func for pair in library.gradient}
        self.used_op_defs: dict[str, Proto] = {}
        """The custom ops that `schema` has been asked for."""
        self._op_defs = {op_def.name: op_def for op_def in op_defs}
        self._schemas: dict[str, OpSchema | None] = {}

    def all_nodes(self) -> Iterator[tuple[Body, Proto]]:
        return ((body, node) for body in self.bodies for node in body.node_defs)

    def schema(self, op: str) -> OpSchema | None:
        """The signature of an op or a function. Raises ValueError if it is malformed."""
        if op not in self._schemas:
            self._schemas[op] = self._read_schema(op)
        return self._schemas[op]

    def sound_schema(self, op: str) -> OpSchema | None:
        """None also for a signature that is malformed."""
        try:
            return self.schema(op)
        except ValueError:
            return None

    def _read_schema(self, op: str) -> OpSchema | None:
        if op in self.functions:
            return read_op_def(self.functions[op].function_def.signature)
        if op in REGISTERED_OP_DEFS:  # Its class must be the one that users' passes know.
            self.used_op_defs[op] = REGISTERED_OP_DEFS[op]
        elif op in self._op_defs and op not in builtin_names():
            self.used_op_defs[op] = self._op_defs[op]
            return read_op_def(self._op_defs[op])
        return find_schema(op)

    def callee(self, node: Proto) -> Body | None:
        """The function that a node calls outright, by its op or as a PartitionedCall."""
        is_call = node.op in ops_with(CallLike(CallKind.CALL, ("f",)))
        return self.functions.get(attr_of(node, "f").func.name if is_call else node.op)

    def functions_named_by(self, nodes: Iterable[Proto]) -> list[str]:
        names: dict[str, None] = {}
        for node in nodes:
            names[node.op] = None
            for function in functions_in(node.attr):
                names[function.name] = None
        return [name for name in names if name in self.functions]

    def functions_used_by(self, name: str, *, gradient: bool = True) -> list[str]:
        used = self.functions_named_by(self.functions[name].node_defs)
        if gradient and self.gradients.get(name) in self.functions:
            used.append(self.gradients[name])
        return used

    def reachable(self, nodes: Iterable[Proto], *, gradients: bool = True) -> set[str]:
        """The functions that these nodes use, directly or not."""
        named = self.functions_named_by(nodes)
        return set(reach(named, lambda name: self.functions_used_by(name, gradient=gradients)))
