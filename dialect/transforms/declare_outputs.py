"""Give a signature to a graph that was imported without fetches."""

from collections.abc import Sequence

from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import FuncOp, ReturnOp
from xdsl.ir import Operation, SSAValue

from tf_translate.dialect.analysis.call_graph import CallGraph
from tf_translate.dialect.analysis.graph_view import (
    GraphView,
    graphs_of,
    members_of,
    sole_graph,
    unwrapped,
)
from tf_translate.dialect.analysis.ordering import Ordering
from tf_translate.dialect.analysis.outputs import Endpoints, NodeSketch, guess_endpoints
from tf_translate.dialect.analysis.pruning import lacks_outputs
from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.ir.attributes import python_value, string_attr
from tf_translate.dialect.ir.editing import erase_ops, retype_results, take_ops
from tf_translate.dialect.ir.functions import (
    DEVICE,
    SAVER,
    EntryNames,
    entry_names,
    is_public,
    set_entry_names,
)
from tf_translate.dialect.ir.locations import error_at, node_name, set_node_name
from tf_translate.dialect.ir.tensors import find_spec
from tf_translate.dialect.ir.tf import device_of
from tf_translate.dialect.ir.tf_executor import ExecutorOp, GraphOp, IslandOp, MergeOp
from tf_translate.dialect.ir.tf_saved_model import argument_attrs, set_argument_attrs
from tf_translate.dialect.ir.traits import must_be_fed
from tf_translate.dialect.ir.xdsl_compat import replace_values
from tf_translate.dialect.support.diagnostics import abridged, warn
from tf_translate.dialect.support.names import NameSupply, TensorName
from tf_translate.dialect.transforms.executor_break_up_islands import break_up
from tf_translate.dialect.transforms.executor_graph_pruning import prune
from tf_translate.dialect.transforms.table_initializers import fetch_table_initializers

_MOST_NAMES = 20


def declare_outputs(module: ModuleOp) -> None:
    """Return the likely outputs, take the Placeholders as arguments, and say which those are.

    Whether the outputs were declared or not, what fills their lookup tables becomes a target.
    """
    saver = module.attributes.get(SAVER)
    fields = python_value(saver) if saver is not None else {}
    named = fields.values() if isinstance(fields, dict) else ()
    saver_nodes = [TensorName.parse(text).node for text in named if isinstance(text, str)]
    calls = CallGraph(module)
    for function in calls.functions.values():
        if lacks_outputs(function):
            _declare(function, saver_nodes, Ordering(module), calls)
        elif is_public(function):
            names, graph = entry_names(function), sole_graph(function)
            if names and graph and (added := fetch_table_initializers(graph, calls)):
                targets = [*names.control_outputs, *added]
                set_entry_names(function, names._replace(control_outputs=targets))


def _declare(function: FuncOp, saver: Sequence[str], ordering: Ordering, calls: CallGraph) -> None:
    is_plain = not graphs_of(function)
    break_up(function, ordering)
    if (graph := sole_graph(function)) is None:
        raise error_at(function, "has no results, and is not one graph from which to choose them")
    view = GraphView(function)
    supply = NameSupply([node.name for node in view.nodes.values() if node.name])
    ops = _by_unique_name(view, supply)
    guess = _guess(view, ops, saver, is_plain=is_plain)
    members = {unwrapped(op): op for op in members_of(graph) if isinstance(op, ExecutorOp)}
    outputs = {
        str(TensorName(name, value.index)): value
        for name in guess.outputs
        for value in members[ops[name]].data_results
        if not (isinstance(ops[name], MergeOp) and value.index)
    }
    steps = [*(name for name in guess.outputs if name not in outputs), *guess.others]
    targets = [] if outputs else steps
    if not outputs and not targets:
        warn("no outputs were declared, and the graph computes nothing")
        return
    for name in targets:
        if node_name(ops[name]) is None:
            set_node_name(ops[name], name)

    controls = [*graph.terminator.operands, *(members[ops[name]].control for name in targets)]
    graph = fetch_instead(function, graph, [*outputs.values(), *dict.fromkeys(controls)])
    targets = [*targets, *fetch_table_initializers(graph, calls)]
    prune(function, graph, ordering.effects)
    fed = list((entry_names(function) or EntryNames()).inputs)
    inputs = feed_placeholders(function, graph) if len(fed) == len(function.args) else []
    retype_results(function)
    fed += (supply.fresh("input") for _ in range(len(function.args) - len(fed) - len(inputs)))
    set_entry_names(function, EntryNames([*fed, *inputs], list(outputs), targets))

    left_out = [name for name in steps if members[ops[name]].parent is None]
    report = {"outputs": list(outputs), "targets": targets, "inputs": inputs, "left out": left_out}
    warn(
        "no outputs were declared, so these were chosen: "
        + "; ".join(f"{role}: {_listing(names)}" for role, names in report.items() if names),
        hint="choose with -tf-output-arrays and -tf-control-output-arrays on import",
    )


def _listing(names: Sequence[str]) -> str:
    return ", ".join(abridged(names, _MOST_NAMES))


def _by_unique_name(view: GraphView, supply: NameSupply) -> dict[str, Operation]:
    """Ops that have no name, or a name that is taken, get a made-up one. The last gets the best."""
    ops: dict[str, Operation] = {}
    for op, node in reversed(view.nodes.items()):
        wanted = node.name or ("output" if node.results else "target")
        ops[wanted if node.name and wanted not in ops else supply.fresh(wanted)] = op
    return dict(reversed(ops.items()))


def _guess(
    view: GraphView, ops: dict[str, Operation], saver: Sequence[str], *, is_plain: bool
) -> Endpoints:
    """In a function that was plain, a control edge is mere order and no use of a node."""
    names: dict[object, str] = {op: name for name, op in ops.items()}
    sketches = {"": NodeSketch("_Arg")}  # One node stands for all the arguments.
    for name, op in ops.items():
        node = view.nodes[op]
        spec = find_spec(node.results[0].type) if node.results else None
        sketches[name] = NodeSketch(
            node.kind,
            [names.get(value.owner, "") for value in node.inputs],
            [] if is_plain else [names[source] for source in node.controls],
            is_text=spec is not None and spec.dtype is dtypes.STRING,
        )
    return guess_endpoints(sketches, saver)


def fetch_instead(function: FuncOp, graph: GraphOp, fetches: Sequence[SSAValue]) -> GraphOp:
    *members, fetch = take_ops(graph.body)
    erase_ops([fetch, *function.body.block.ops])
    graph = GraphOp.around(members, fetches)
    function.body.block.add_ops([graph, ReturnOp(*graph.results)])
    retype_results(function)
    return graph


def feed_placeholders(function: FuncOp, graph: GraphOp) -> list[str]:
    """Turn the Placeholders without control edges into arguments, and return their names."""
    attrs = list(argument_attrs(function))
    arguments: dict[SSAValue, SSAValue] = {}
    names, fed = [], []
    for island in members_of(graph):
        op = unwrapped(island)
        name = node_name(op)
        if not must_be_fed(op) or not isinstance(island, IslandOp):
            continue
        if name is None or island.operands or island.control.first_use is not None:
            continue
        value = island.results[0]
        arguments[value] = function.body.block.insert_arg(value.type, len(attrs))
        attrs.append({DEVICE: string_attr(device)} if (device := device_of(op)) else {})
        names.append(name)
        fed.append(island)
    replace_values(arguments)
    erase_ops(fed)
    set_argument_attrs(function, attrs)
    return names
