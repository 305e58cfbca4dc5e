"""What the drop-in must do differently while it exports: refusals, names, and what it trusts.

upstream_form.py has the differences that can wait until the graph is written.
"""

from collections.abc import Mapping
from copy import copy

from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import FuncOp
from xdsl.ir import Attribute, Operation

from tf_translate.dialect.analysis.dataflow import Dataflow, Node
from tf_translate.dialect.analysis.graph_view import members_of, sole_graph
from tf_translate.dialect.ir import functions
from tf_translate.dialect.ir.attributes import python_value
from tf_translate.dialect.ir.locations import error_at
from tf_translate.dialect.ir.tensors import TensorSpec
from tf_translate.dialect.ir.tf import TFOp
from tf_translate.dialect.ir.tf_executor import IslandOp
from tf_translate.dialect.ir.tf_type import ShapeAttr
from tf_translate.dialect.support.diagnostics import TranslateError
from tf_translate.dialect.support.names import NameSupply
from tf_translate.translate.exporter import upstream_names
from tf_translate.translate.exporter.dataflow import Dataflows
from tf_translate.translate.exporter.entry import (
    add_args_and_retvals,
    arguments_by_name,
    type_attrs,
)
from tf_translate.translate.exporter.function_defs import BOOKKEEPING, FunctionWriter
from tf_translate.translate.exporter.library import NO_MAIN, NO_MAIN_HINT, Library
from tf_translate.translate.exporter.nodes import CALL_FLAG, Attrs, NodeWriter, flat_edge
from tf_translate.translate.exporter.options import ExportOptions
from tf_translate.translate.exporter.upstream_form import to_upstream_form
from tf_translate.translate.protos import Proto


def write_as_upstream(module: ModuleOp, options: ExportOptions, graph_def: Proto) -> None:
    members = functions.functions_of(module)
    for function in members.values():
        _require_single_op_islands(function)
    main = None if options.entry_to_library else members.pop(functions.MAIN, None)
    if main is None and not options.entry_to_library:
        raise TranslateError(NO_MAIN, hint=NO_MAIN_HINT)
    flows, library = Dataflows(module), _Library(module, _gradients_last(members), options)
    nodes = _NodeWriter(library, options)
    if main is not None:
        flow = flows.of(main)
        names = upstream_names.name_nodes(flow)
        add_args_and_retvals(flow, names.arguments, names.results)
        arguments = arguments_by_name(flow)
        nodes.write(flow, [*flow.arguments, *flow.nodes], graph_def.node, flat_edge, arguments)
    _FunctionWriter(library, flows, nodes).write_library(module, graph_def.library)
    to_upstream_form(graph_def, options)


def _require_single_op_islands(function: FuncOp) -> None:
    hint = "-ir-to-graphdef also takes plain functions and islands of several ops"
    graph = sole_graph(function)
    if graph is None:
        raise error_at(function, "the body must be one tf_executor.graph and a return", hint=hint)
    for op in members_of(graph):
        if isinstance(op, IslandOp) and op.wrapped is None:
            raise error_at(op, "must wrap one op and yield exactly its results", hint=hint)


def _gradients_last(members: Mapping[str, FuncOp]) -> dict[str, FuncOp]:
    written = (function.attributes.get(functions.GRADIENT) for function in members.values())
    gradients = {str(python_value(symbol)) for symbol in written if symbol is not None}
    return dict(sorted(members.items(), key=lambda member: member[0] in gradients))


class _Library(Library):
    may_hide_ops = True

    def signature_names(self, function: FuncOp) -> tuple[list[str], list[str]]:
        return upstream_names.boundary_names(function).in_signature()


class _NodeWriter(NodeWriter):
    def write_op(self, node: Node, op: Operation, node_def: Proto) -> None:
        super().write_op(node, op, node_def)
        upstream_names.write_debug_info(op, node_def)

    def op_and_attrs(self, op: Operation, written: Attrs) -> tuple[str, Attrs]:
        """What is written for a derived attribute is ignored, even if it is wrong."""
        if isinstance(op, TFOp):
            derived = op.schema.derived
            op = copy(op)
            op.attributes = {k: v for k, v in op.attributes.items() if k not in derived}
            ignored = op.derived_attrs().keys() & derived
            written = {name: value for name, value in written.items() if name not in ignored}
        if op.name == "tf.Placeholder":
            written = {"shape": ShapeAttr(None), **written}
        kind, attrs = super().op_and_attrs(op, written)
        return kind, attrs | {key: written[key] for key in written.keys() & {CALL_FLAG}}


class _FunctionWriter(FunctionWriter):
    def name_nodes(self, flow: Dataflow, inputs: list[str], outputs: list[str]) -> None:
        upstream_names.name_nodes(flow)
        supply = NameSupply([*inputs, *outputs], first=0)
        for node in flow.nodes:
            node.name = supply.fresh(node.name)

    def is_stateful(self, flow: Dataflow) -> bool:
        return functions.IS_STATEFUL in flow.function.attributes

    def argument_type_attrs(self, spec: TensorSpec) -> dict[str, Attribute]:
        return type_attrs(spec)

    def function_attrs(self, function: FuncOp) -> dict[str, Attribute]:
        attrs = function.attributes.items()
        return {k.removeprefix("tf."): v for k, v in attrs if "." in k and k not in BOOKKEEPING}
