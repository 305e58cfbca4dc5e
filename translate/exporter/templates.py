"""Find the instances of templates that no pass has changed, so that export gives templates back."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import FuncOp

from tf_translate.dialect.ir import functions
from tf_translate.dialect.ir.conventions import OUTPUT_SHAPES
from tf_translate.dialect.ir.functions import referenced_symbols
from tf_translate.dialect.ir.schema import find_schema
from tf_translate.dialect.support.names import TensorName
from tf_translate.dialect.support.reachability import reach
from tf_translate.translate import protos
from tf_translate.translate.exporter.dataflow import Dataflows
from tf_translate.translate.exporter.function_defs import FunctionWriter
from tf_translate.translate.exporter.library import Library, instance_of, messages_in
from tf_translate.translate.exporter.nodes import NodeWriter
from tf_translate.translate.exporter.options import ExportOptions
from tf_translate.translate.exporter.values import ValueWriter
from tf_translate.translate.graphdef.templates import instantiate
from tf_translate.translate.graphdef.typing_attrs import default_attrs
from tf_translate.translate.protos import Proto
from tf_translate.translate.protos.attr_values import read_attr


def unchanged_instances(
    module: ModuleOp, members: Mapping[str, FuncOp], flows: Dataflows, options: ExportOptions
) -> set[str]:
    if not options.original_function_names:
        return set()
    instances = {symbol: origin for symbol, f in members.items() if (origin := instance_of(f))}
    templates = messages_in(module, functions.OPAQUE_FUNCTIONS, protos.FunctionDef)
    expected = {}
    for symbol, (name, bindings) in instances.items():
        values = protos.NameAttrList().attr
        try:
            for key, binding in bindings.items():
                ValueWriter().write(binding, values[key])
            expected[symbol] = instantiate(templates[name], values)
        except (KeyError, ValueError):  # The template is gone, or edited by hand.
            continue
    if not expected:
        return set()
    plain = replace(options, output_shapes=False, strip_defaults=False, full_constants=False)
    library = Library(module, members, plain, expected)
    writer = FunctionWriter(library, flows, NodeWriter(library, plain))
    changed = []
    callers: dict[str, list[str]] = {}
    for symbol, definition in expected.items():
        written = protos.FunctionDef()
        writer.write(members[symbol], written)
        if not _same_function(definition, written):
            changed.append(symbol)
        for callee in {name for op in members[symbol].walk() for name in referenced_symbols(op)}:
            callers.setdefault(callee, []).append(symbol)
    # A changed instance gets a name of its own, which changes those that call it.
    return set(expected).difference(reach(changed, lambda symbol: callers.get(symbol, ())))


def _same_function(expected: Proto, written: Proto) -> bool:
    nodes = {node.name: node for node in written.node_def}
    return (
        _arguments(expected) == _arguments(written)
        and dict(expected.control_ret) == dict(written.control_ret)
        and all(_same_edges([edge], [written.ret.get(k, "")]) for k, edge in expected.ret.items())
        and len(nodes) == len(expected.node_def)
        and all(n.name in nodes and _same_node(n, nodes[n.name]) for n in expected.node_def)
    )


def _arguments(definition: Proto) -> list[list[tuple[str, int]]]:
    sides = definition.signature.input_arg, definition.signature.output_arg
    return [[(arg.name, arg.type) for arg in args] for args in sides]


def _same_node(expected: Proto, written: Proto) -> bool:
    (data, controls), (our_data, our_controls) = _inputs(expected), _inputs(written)
    if (expected.op, expected.device, controls) != (written.op, written.device, our_controls):
        return False
    schema = find_schema(expected.op)
    theirs, ours = (
        (default_attrs(schema) if schema else {})
        | {name: read_attr(node.attr[name]) for name in node.attr}
        for node in (expected, written)
    )
    # The edges settle the attributes that the template leaves to be inferred.
    implied = (schema.typing_attrs if schema else ours.keys()) - set(expected.attr)
    compared = (theirs.keys() | ours.keys()) - implied - {OUTPUT_SHAPES}
    return _same_edges(data, our_data) and all(theirs.get(k) == ours.get(k) for k in compared)


def _inputs(node: Proto) -> tuple[list[str], set[str]]:
    edges = {text: TensorName.parse(text, in_function=True) for text in node.input}
    controls = {edge.node for edge in edges.values() if edge.is_control}
    return [text for text in node.input if not edges[text].is_control], controls


def _same_edges(expected: Sequence[str], written: Sequence[str]) -> bool:
    """A template may say `node:output` for all the tensors of that output."""
    position = 0
    for edge in expected:
        start = position
        if written[start : start + 1] in ([edge], [edge.removesuffix(":0")]):
            position += 1
            continue
        while position < len(written) and written[position] == f"{edge}:{position - start}":
            position += 1
        if position == start:
            return False
    return position == len(written)
