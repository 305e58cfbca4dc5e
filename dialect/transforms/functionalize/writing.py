"""Write wired subgraphs as graphs of single-op islands, in new functions."""

from collections.abc import Sequence

from xdsl.dialects.builtin import ArrayAttr, LocationAttr, ModuleOp, SymbolRefAttr
from xdsl.dialects.func import FuncOp, ReturnOp
from xdsl.ir import Attribute, Block, Operation, Region, SSAValue

from tf_translate.dialect.analysis.call_graph import function_names, function_stem
from tf_translate.dialect.analysis.effects import Effects
from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.ir.attributes import UNIT, string_attr
from tf_translate.dialect.ir.constants import TensorAttr
from tf_translate.dialect.ir.editing import copy_op, derived_location, is_ref
from tf_translate.dialect.ir.functions import (
    ARGUMENT_CONTROLS,
    IS_STATEFUL,
)
from tf_translate.dialect.ir.locations import node_name
from tf_translate.dialect.ir.tensors import spec_of
from tf_translate.dialect.ir.tf import TFOp, create_op
from tf_translate.dialect.ir.tf_executor import GraphOp, IslandOp
from tf_translate.dialect.ir.traits import Effect
from tf_translate.dialect.ir.xdsl_compat import name_location
from tf_translate.dialect.support.names import NameSupply
from tf_translate.dialect.transforms.functionalize.clusters import name_scope
from tf_translate.dialect.transforms.functionalize.nodes import Node, Role, Subgraph, read_ref


class Writer:
    """Adds the functions of one module."""

    def __init__(self, module: ModuleOp, effects: Effects) -> None:
        self._module, self._effects = module, effects
        self._function_names = function_names(module)
        self._node_names = NameSupply()
        self._pending: list[tuple[Subgraph, str, bool]] = []

    def write(self, subgraphs: list[Subgraph], arguments: Sequence[SSAValue]) -> GraphOp:
        """The graph for the first subgraph. Those inside it become functions of the module."""
        nodes = [node for subgraph in subgraphs for node in subgraph.nodes]
        self._node_names = NameSupply([node_name(node.origin) or "" for node in nodes])
        for node in nodes:
            if node.variable and node.variable is not node and node.variable.origin is node.origin:
                self._share(node.origin)
        self._pending = []
        graph = self._graph(subgraphs[0], arguments)
        for subgraph, name, is_stateful in self._pending:
            self._add_function(subgraph, name, is_stateful)
        return graph

    def _share(self, variable: Operation) -> None:
        """Name the state of a node that has twins. A variable goes by its node's name already."""
        assert isinstance(variable, TFOp)
        if not variable.attr("shared_name", ""):
            name = node_name(variable) or self._function_names.fresh("variable")
            variable.set_attr("shared_name", name)

    def _add_function(self, subgraph: Subgraph, name: str, is_stateful: bool) -> None:
        block = Block(arg_types=subgraph.argument_types)
        graph = self._graph(subgraph, block.args)
        block.add_ops([graph, ReturnOp(*graph.results)])
        signature = subgraph.argument_types, [value.type for value in graph.results]
        function = FuncOp(name, signature, Region(block), "private")
        if is_stateful:
            function.attributes[IS_STATEFUL] = UNIT
        self._module.body.block.add_op(function)
        self._effects.add_function(function)

    def _graph(self, subgraph: Subgraph, arguments: Sequence[SSAValue]) -> GraphOp:
        values: dict[Node, Sequence[SSAValue]] = {subgraph.arguments: tuple(arguments)}
        islands = []

        def add(node: Node) -> Sequence[SSAValue]:
            op = self._op(node, [values[port.node][port.number] for port in node.inputs])
            if subgraph.owner is not None:
                op.attributes.pop(ARGUMENT_CONTROLS, None)
            islands.append(IslandOp.wrapping(op, [values[source][-1] for source in node.after]))
            values[node] = tuple(islands[-1].results)
            return values[node]

        for node in subgraph.nodes:
            add(node)
        fetches = []
        for port in subgraph.results:
            value = values[port.node][port.number]
            if subgraph.owner is not None and is_ref(value.type):
                value = add(read_ref(port, port.node))[0]
            fetches.append(value)
        return GraphOp.around(islands, [*fetches, *(values[n][-1] for n in subgraph.must_run)])

    def _op(self, node: Node, operands: list[SSAValue]) -> Operation:
        origin = node.origin
        if node.role is Role.OP:
            return copy_op(origin, operands)
        attrs: dict[str, object] = {"device": origin.attributes.get("device", string_attr(""))}
        location: LocationAttr = origin.location
        if node.suffix:
            location = derived_location(origin, node.suffix)
        if node.role is Role.FORWARD:
            name = "RefIdentity" if is_ref(node.types[0]) else "Identity"
        elif node.role is Role.NO_OP:
            name = "NoOp"
        elif node.role is Role.CONSTANT:
            content = node.branch.to_bytes(4, "little")
            name, attrs["value"] = "Const", TensorAttr.of(dtypes.INT32, (), content)
        elif node.role is Role.FILLER:
            name, attrs["shape"] = "FakeParam", spec_of(node.types[0]).shape
        else:
            name = self._describe_control_flow(node, attrs)
            location = name_location(self._node_names.fresh(name_scope(node) + name))
        return create_op(name, operands, node.types, attrs, location)

    def _describe_control_flow(self, node: Node, attrs: dict[str, object]) -> str:
        attrs["is_stateless"] = node.effect is Effect.PURE
        if node.predicate is None:
            attrs["cond"], attrs["body"] = self._functions(node, "while", ["cond", "body"])
            # Without it, shapes are taken to stay as they are on entry.
            attrs["shape_invariant"] = UNIT
            attrs["parallel_iterations"] = node.parallel_iterations
            return "While"
        if node.predicate.is_index:
            roles = [f"branch{branch}" for branch in range(len(node.bodies))]
            attrs["branches"] = ArrayAttr(self._functions(node, "case", roles))
            return "Case"
        attrs["else_branch"], attrs["then_branch"] = self._functions(node, "if", ["else", "then"])
        return "If"

    def _functions(self, node: Node, default: str, roles: list[str]) -> list[Attribute]:
        stem = function_stem(name_scope(node), default)
        names = [self._function_names.fresh(f"{stem}_{role}") for role in roles]
        for body, name in zip(node.bodies, names, strict=True):
            self._pending.append((body, name, any(inner.effect for inner in body.nodes)))
        return [SymbolRefAttr(name) for name in names]
