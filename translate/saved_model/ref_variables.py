"""Turn TF1's ref variables into resource variables, which is all that a global tensor can be.

A node that gave a ref keeps its name and gives the value, so feeds, fetches and readers need no
change. A new node beside it gives the handle, for the ops that write.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import Any

from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.ir.conventions import (
    REF_VARIABLE_OPS,
)
from tf_translate.dialect.ir.schema import OpSchema, find_schema
from tf_translate.dialect.support.diagnostics import Place, TranslateError
from tf_translate.translate.protos import Proto
from tf_translate.translate.protos.attr_values import attr_of
from tf_translate.translate.saved_model.graph import (
    Graph,
    control_inputs,
    data_inputs,
    node_of,
    output_of,
    rebuild,
)
from tf_translate.translate.saved_model.initializers import shared_name

_FORWARDERS = {
    **{f"Ref{op}": op for op in ("Switch", "Merge", "Enter", "Exit", "NextIteration", "Identity")},
    "DebugGradientRefIdentity": "Identity",
}
# The others are called Resource and then their own name.
_RESOURCE_OPS = {
    "Assign": "AssignVariableOp",
    "AssignAdd": "AssignAddVariableOp",
    "AssignSub": "AssignSubVariableOp",
    "IsVariableInitialized": "VarIsInitializedOp",
}


def convert_ref_variables(
    graph: Graph, needed: Mapping[str, Proto], fed: Collection[str]
) -> dict[str, str]:
    """Convert those among the needed nodes. Gives the old name of each new VarHandleOp."""
    variables = [node for node in needed.values() if node.op in REF_VARIABLE_OPS]
    return _Conversion(graph, needed, set(map(node_of, fed))).run(variables) if variables else {}


def _ref_positions(node: Proto) -> list[int]:
    if node.op == "RefMerge":
        return list(range(len(data_inputs(node))))
    schema = find_schema(node.op)
    return [index for index, arg in enumerate(schema.inputs) if arg.is_ref] if schema else []


def _gives_ref(node: Proto) -> bool:
    schema = find_schema(node.op)
    return bool(schema and schema.outputs and schema.outputs[0].is_ref)


class _Conversion:
    def __init__(self, graph: Graph, needed: Mapping[str, Proto], fed: set[str]) -> None:
        self._graph = graph
        self._needed = needed
        self._fed = fed
        self._consumers: dict[str, list[tuple[Proto, int]]] = defaultdict(list)
        for node in needed.values():
            for position, edge in enumerate(data_inputs(node)):
                self._consumers[node_of(edge)].append((node, position))
        self._variable: dict[str, Proto] = {}
        """For each node that gives a ref, the VarHandleOp of the variable behind it."""
        self._handles: dict[str, str] = {}
        """For each such node, the node that gives the handle in the same frame and branch."""
        self._writes: dict[str, Proto] = {}
        """For each such node that also writes, the new node that does the writing."""
        self._ref_users: dict[str, Proto] = {}
        self._readers: list[tuple[Proto, int]] = []

    def run(self, variables: list[Proto]) -> dict[str, str]:
        old_names = {}
        for node in variables:
            handle = self._variable[node.name] = self._add_handle(node)
            self._handles[node.name] = handle.name
            old_names[handle.name] = node.name
        self._follow_refs(variables)
        written = {
            self._variable[node_of(node.input[position])].name
            for node in self._ref_users.values()
            if node.op not in (*_FORWARDERS, "IsVariableInitialized")
            for position in _ref_positions(node)
            if node_of(node.input[position]) in self._variable
        }
        for node, position in self._readers:
            source = node_of(node.input[position])
            if self._variable[source].name in written and source not in self._fed:
                self._read_late(node, position)
        for node in self._ref_users.values():
            if node.op in _FORWARDERS:
                self._convert_forwarder(node)
            else:
                self._convert_writer(node)
        for node in variables:
            self._become_read(node, [self._handles[node.name]])
        # What only waits for a write has no need to read the variable.
        for node in self._needed.values():
            for position, edge in enumerate(node.input):
                if edge.startswith("^") and node_of(edge) in self._writes:
                    node.input[position] = self._after(edge)[0]
        return old_names

    def _add_handle(self, node: Proto) -> Proto:
        attrs = {k: node.attr[k] for k in ("container", "dtype", "shape") if k in node.attr}
        if node.op == "Variable" and not attr_of(node, "shape").shape.dim:
            attrs["shape"] = {"shape": {"unknown_rank": True}}  # It spells that as a scalar.
        attrs["shared_name"] = {"s": shared_name(node)}
        return self._graph.add(f"{node.name}/handle", "VarHandleOp", node.input, **attrs)

    def _follow_refs(self, variables: list[Proto]) -> None:
        givers = list(variables)
        for giver in givers:
            for node, position in self._consumers[giver.name]:
                edge = node.input[position]
                if giver.op == "RefMerge" and output_of(edge)[1]:
                    continue
                if position not in _ref_positions(node):
                    self._readers.append((node, position))
                    continue
                self._ref_users[node.name] = node
                passes_on = _gives_ref(node) and (position == 0 or node.op == "RefMerge")
                if passes_on and node.name not in self._variable:
                    self._variable[node.name] = self._variable[giver.name]
                    givers.append(node)
                    self._add_companion(node, edge)

    def _add_companion(self, node: Proto, ref: str) -> None:
        """Reserve the node that takes over the ref's part. It is filled in once all are named."""
        if node.op in _FORWARDERS:
            self._handles[node.name] = self._graph.add(f"{node.name}/handle", "NoOp").name
        else:
            self._handles[node.name] = self._handle_edge(ref)
            self._writes[node.name] = self._graph.add(f"{node.name}/write", "NoOp")
            self._writes[node.name].device = node.device

    def _handle_edge(self, edge: str) -> str:
        name, index = output_of(edge)
        return f"{self._handles[name]}:{index}" if index else self._handles[name]

    def _with_handles(self, node: Proto) -> list[str]:
        """The node's inputs, with a handle for each ref. What made the ref must still run first."""
        inputs = list(node.input)
        for position in _ref_positions(node):
            edge = inputs[position]
            if node_of(edge) not in self._handles:
                raise _unconvertible(node, f"'{edge}' is not a variable")
            inputs[position] = self._handle_edge(edge)
            inputs += self._after(edge) if node.op != "RefMerge" else []
        return inputs

    def _after(self, edge: str) -> list[str]:
        write = self._writes.get(node_of(edge))
        return [] if write is None else [f"^{write.name}"]

    def _read_late(self, node: Proto, position: int) -> None:
        """A ref is read when its consumer runs, and so sees the writes that it waits for."""
        edge = node.input[position]
        waits = self._after(edge)
        if node.op != "Merge":
            others = (node_of(other) for other in data_inputs(node))
            waits += [f"^{name}" for name in others if name not in self._variable]
            waits += control_inputs(node)
        dtype = attr_of(self._variable[node_of(edge)], "dtype")
        inputs = [self._handle_edge(edge), *dict.fromkeys(waits)]
        read = self._graph.add(f"{node.name}/read", "ReadVariableOp", inputs, dtype=dtype)
        node.input[position] = read.name

    def _convert_forwarder(self, node: Proto) -> None:
        inputs = self._with_handles(node)
        node.op = _FORWARDERS[node.op]
        attrs: dict[str, Any] = {k: v for k, v in node.attr.items() if not k.startswith("_")}
        attrs["T"] = {"type": dtypes.RESOURCE.number}
        rebuild(self._graph.nodes[self._handles[node.name]], node.op, inputs, **attrs)

    def _convert_writer(self, node: Proto) -> None:
        schema = find_schema(_RESOURCE_OPS.get(node.op, f"Resource{node.op}"))
        if schema is None:
            raise _unconvertible(node, "the op has no form that takes a resource variable")
        inputs, attrs = self._with_handles(node), _carried_attrs(node, schema)
        if schema.outputs:
            rebuild(node, schema.name, inputs, **attrs)
        else:
            write = self._writes[node.name]
            rebuild(write, schema.name, inputs, **attrs)
            self._become_read(node, [inputs[0], f"^{write.name}"])

    def _become_read(self, node: Proto, inputs: list[str]) -> None:
        dtype = attr_of(self._variable[node.name], "dtype")
        rebuild(node, "ReadVariableOp", inputs, dtype=dtype)


def _carried_attrs(node: Proto, schema: OpSchema) -> dict[str, Proto]:
    renamed = {"dtype": attr_of(node, "T"), **node.attr}
    return {name: value for name, value in renamed.items() if name in schema.attr}


def _unconvertible(node: Proto, cause: str) -> TranslateError:
    place = Place(node=node.name, op=node.op)
    return TranslateError(f"cannot import this use of a ref variable: {cause}", place)
