"""Put a GraphDef together: the nodes of @main, the library and the versions."""

from collections.abc import Mapping, Sequence

from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import FuncOp

from tf_translate.dialect.analysis.dataflow import Dataflow, Node
from tf_translate.dialect.ir import functions
from tf_translate.dialect.ir.attributes import python_value
from tf_translate.dialect.ir.conventions import COLOCATION, GRAPH_VERSION
from tf_translate.dialect.ir.functions import MAIN, functions_of, is_public
from tf_translate.dialect.ir.locations import error_at
from tf_translate.dialect.ir.tf_saved_model import (
    SavedModelOp,
    bound_arguments,
    exported_names,
    initializer_names,
    signatures_of,
)
from tf_translate.dialect.support.diagnostics import TranslateError
from tf_translate.dialect.support.limits import fresh_budgets
from tf_translate.dialect.support.names import NameSupply, TensorName
from tf_translate.translate import protos
from tf_translate.translate.exporter.dataflow import Dataflows, without_regions
from tf_translate.translate.exporter.entry import (
    Boundary,
    add_args_and_retvals,
    arguments_by_name,
    tensor_names,
)
from tf_translate.translate.exporter.function_defs import FunctionWriter
from tf_translate.translate.exporter.library import NO_MAIN, NO_MAIN_HINT, Library, names_in
from tf_translate.translate.exporter.names import checked_entry_names, name_nodes
from tf_translate.translate.exporter.nodes import NodeWriter, flat_edge
from tf_translate.translate.exporter.options import ExportOptions
from tf_translate.translate.exporter.templates import unchanged_instances
from tf_translate.translate.exporter.upstream import write_as_upstream
from tf_translate.translate.protos import Proto

_COLOCATION = COLOCATION.encode()


@fresh_budgets()
def export_graph_def(module: ModuleOp, options: ExportOptions | None = None) -> Proto:
    """The GraphDef of a verified module. Raises TranslateError for what a graph cannot hold."""
    options = options or ExportOptions()
    for op in module.body.block.ops:
        if not isinstance(op, FuncOp | SavedModelOp):
            raise error_at(op, f"'{op.name}' has no graph form")
    graph_def = protos.GraphDef()
    write = _write_faithfully if options.lossless else write_as_upstream
    write(without_regions(module), options, graph_def)
    _write_versions(module, graph_def.versions)
    return graph_def


def needs_freezing(module: ModuleOp) -> bool:
    """Whether it has what only a SavedModel can hold: values of variables, or many signatures."""
    is_bound = any(any(bound_arguments(function)) for function in functions_of(module).values())
    return is_bound or sum(bool(exported_names(f)) for f in signatures_of(module).values()) > 1


def _write_faithfully(module: ModuleOp, options: ExportOptions, graph_def: Proto) -> None:
    members = functions_of(module)
    entries = [] if options.entry_to_library else _take_entries(module, members)
    flows = Dataflows(module)
    templated = unchanged_instances(module, members, flows, options)
    library = Library(module, members, options, templated)
    nodes = NodeWriter(library, options)
    if entries:
        _write_nodes(list(map(flows.of, entries)), nodes, graph_def, options)
        _drop_lost_colocations(graph_def, names_in(module, functions.ABSENT_COLOCATIONS) or ())
    FunctionWriter(library, flows, nodes).write_library(module, graph_def.library)


def _take_entries(module: ModuleOp, members: dict[str, FuncOp]) -> list[FuncOp]:
    """The function that becomes the graph, and then a SavedModel's initializers."""
    initializers = [members.pop(name) for name in initializer_names(module) if name in members]
    public = [symbol for symbol, function in members.items() if is_public(function)]
    if MAIN not in members and len(public) != 1:
        hint = NO_MAIN_HINT
        if public and all(exported_names(members[symbol]) for symbol in public):
            hint = "choose one signature with -tf-savedmodel-exported-names, or use -freeze"
        raise TranslateError(NO_MAIN, hint=hint)
    entries = [members.pop(MAIN if MAIN in members else public[0]), *initializers]
    for function in entries:
        for _, symbol in bound_arguments(function):
            cause = f"an argument is bound to @{symbol}, whose value a graph has no place for"
            raise error_at(function, cause, hint="-freeze turns variables into constants")
    return entries


def _write_nodes(
    flows: Sequence[Dataflow], writer: NodeWriter, graph_def: Proto, options: ExportOptions
) -> None:
    main, *initializers = flows
    arguments = arguments_by_name(main)
    if options.graph_as_function:
        supply, count = NameSupply(), len(main.nodes)
        inputs, outputs = (
            [supply.fresh(TensorName.parse(name).node) for name in side]
            for side in tensor_names(main.function)
        )
        add_args_and_retvals(main, inputs, outputs)
        owners = {node.name: node for node in (*main.arguments, *main.nodes[count:])}
    else:
        boundary = Boundary(main)
        boundary.add()
        owners = boundary.owners
    for flow in initializers:
        owners = _add_initializer(flow, owners) | owners
    promised = set(owners.values())
    name_nodes([node for flow in flows for node in flow.nodes if node not in promised], owners)
    kept = set(main.arguments)
    arguments = {name: node for name, node in arguments.items() if node in kept}
    for flow in flows:
        writer.write(flow, [*flow.arguments, *flow.nodes], graph_def.node, flat_edge, arguments)


def _add_initializer(flow: Dataflow, owners: Mapping[str, Node]) -> dict[str, Node]:
    """An initializer stands apart in the graph, to be run once by the name of its target."""
    function = flow.function
    if flow.arguments:
        raise error_at(function, "an initializer with arguments has no graph form")
    targets = checked_entry_names(function).control_outputs or [function.sym_name.data]
    supply, boundary = NameSupply(owners), Boundary(flow)
    boundary.add_targets([supply.fresh(name) for name in targets])
    return boundary.owners


def _drop_lost_colocations(graph_def: Proto, never_there: Sequence[str]) -> None:
    """`tf.import_graph_def` refuses a node that is colocated with one that has been removed."""
    colocated = [node for node in graph_def.node if "_class" in node.attr]
    if not colocated:
        return
    names = (*never_there, *(node.name for node in graph_def.node))
    present = {_COLOCATION + name.encode() for name in names}
    for node in colocated:
        groups = node.attr["_class"].list.s
        kept = [group for group in groups if group in present or not group.startswith(_COLOCATION)]
        if kept and len(kept) < len(groups):
            groups[:] = kept
        elif groups and not kept:
            del node.attr["_class"]


def _write_versions(module: ModuleOp, versions: Proto) -> None:
    written = module.attributes.get(functions.VERSIONS)
    values = {"producer": GRAPH_VERSION} if written is None else python_value(written)
    try:
        given = protos.VersionDef(**values)
    except (TypeError, ValueError):
        fields = "producer, min_consumer and bad_consumers"
        raise error_at(module, f"'{functions.VERSIONS}' must hold the numbers {fields}") from None
    if given.ByteSize():
        versions.CopyFrom(given)
