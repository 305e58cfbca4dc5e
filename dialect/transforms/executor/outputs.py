"""Give a signature to a graph that was imported without fetches."""

from collections.abc import Sequence

from xdsl.dialects.builtin import ArrayAttr, DictionaryAttr, StringAttr
from xdsl.dialects.func import FuncOp, ReturnOp
from xdsl.ir import Operation, OpResult, SSAValue

from tf_translate.dialect.analysis.effects import Effects
from tf_translate.dialect.analysis.graph_view import (
    graphs_of,
    members_of,
    tf1_control_flow_in,
    values_used,
)
from tf_translate.dialect.ir.editing import erase_ops, retype_results, take_ops
from tf_translate.dialect.ir.functions import EntryNames, entry_names, set_entry_names
from tf_translate.dialect.ir.locations import error_at, node_name
from tf_translate.dialect.ir.tf_executor import (
    ExecutorOp,
    GraphOp,
    IslandOp,
    MergeOp,
    NextIterationSinkOp,
    is_control,
)
from tf_translate.dialect.ir.traits import Effect
from tf_translate.dialect.ir.xdsl_compat import (
    append_ops,
    body_of,
    operands_of,
    ops_of,
    replace_values,
    type_of,
)
from tf_translate.dialect.support.diagnostics import warn
from tf_translate.dialect.support.names import NameSupply
from tf_translate.dialect.transforms.executor.islands import split_islands, wrap_in_graph
from tf_translate.dialect.transforms.executor_graph_pruning import prune
from tf_translate.dialect.transforms.functionalize.guards import find_guards
from tf_translate.dialect.transforms.functionalize.loops import gather_loops
from tf_translate.dialect.transforms.functionalize.nodes import Kind, is_ref
from tf_translate.dialect.transforms.functionalize.reading import read_graph

_SAVERS = frozenset({"tf.Save", "tf.SaveV2", "tf.SaveSlices", "tf.MergeV2Checkpoints"})
_PLACEHOLDERS = frozenset({"tf.Placeholder", "tf.PlaceholderV2"})
_MOST_NAMES = 20


def declare_outputs(function: FuncOp, effects: Effects) -> None:
    """Return the results that nothing consumes, take the Placeholders as arguments, and say so."""
    is_plain = not graphs_of(function)
    wrap_in_graph(function, effects)
    graph, *others = ops_of(body_of(function))
    if type(graph) is not GraphOp or len(others) != 1:
        raise error_at(function, "has no results, and is not one graph from which to choose them")
    split_islands(graph, effects)
    ends = _ends(graph, effects, is_plain=is_plain)
    outputs = _values_among(ends, graph, effects)
    chosen = set(map(id, outputs))
    steps = [node for node in ends if id(node) not in chosen]
    targets, left_out = ([], steps) if outputs else (steps, [])
    if not ends:
        warn("no outputs were declared, and the graph computes nothing")
        return

    spare = NameSupply([node_name(node) or "" for node in members_of(graph)])
    values = [value for node in outputs for value in _results(node)]
    output_names = [_tensor_name(value, spare) for value in values]
    target_names = [node_name(node) or spare.fresh("target") for node in targets]
    controls = [*operands_of(graph.terminator), *(node.control for node in targets)]
    graph = _refetch(function, graph, [*values, *controls])
    prune(function, graph, effects)
    fed = list((entry_names(function) or EntryNames()).inputs)
    inputs = _feed_placeholders(function, graph) if len(fed) == len(function.args) else []
    retype_results(function)
    fed += (spare.fresh("input") for _ in range(len(function.args) - len(fed) - len(inputs)))
    set_entry_names(function, EntryNames([*fed, *inputs], output_names, target_names))

    report = {
        "outputs": output_names,
        "targets": target_names,
        "inputs": inputs,
        "left out": [] if is_plain else [node_name(node) or node.name for node in left_out],
    }
    warn(
        "no outputs were declared, so what nothing consumes was taken; "
        + "; ".join(f"{role}: {_listing(names)}" for role, names in report.items() if names),
        hint="choose with -tf-output-arrays and -tf-control-output-arrays on import",
    )


def _listing(names: Sequence[str]) -> str:
    more = f" and {len(names) - _MOST_NAMES} more" if len(names) > _MOST_NAMES else ""
    return ", ".join(names[:_MOST_NAMES]) + more


def _inner(node: Operation) -> Operation:
    return (node.wrapped if type(node) is IslandOp else None) or node


def _results(node: ExecutorOp) -> list[OpResult]:
    return node.data_results[:1] if type(node) is MergeOp else node.data_results


def _ends(graph: GraphOp, effects: Effects, *, is_plain: bool) -> list[ExecutorOp]:
    """The nodes that nothing consumes, and that have a value whichever branches are taken."""
    ends = [
        node
        for node in members_of(graph)
        if isinstance(node, ExecutorOp)
        and type(node) is not NextIterationSinkOp
        and all(v.first_use is None for v in (node.data_results if is_plain else node.results))
    ]
    if tf1_control_flow_in(graph) is None:
        return ends
    top, _ = read_graph(graph, effects)
    gather_loops(top)
    find_guards(top)
    plain = (Kind.OP, Kind.FORWARD)
    certain = {id(node.origin) for node in top.nodes if node.kind in plain and not node.guard}
    return [node for node in ends if id(_inner(node)) in certain]


def _values_among(ends: list[ExecutorOp], graph: GraphOp, effects: Effects) -> list[ExecutorOp]:
    """Leave out the steps that merely have a result: an assignment, or writing a checkpoint."""
    saving: set[int] = set()
    for node in members_of(graph):
        if _inner(node).name in _SAVERS or any(id(v.owner) in saving for v in values_used(node)):
            saving.add(id(node))
    giving = [node for node in ends if node.data_results]
    computing = [node for node in giving if _inner(node).name not in _PLACEHOLDERS]
    values = [
        node
        for node in computing
        if id(node) not in saving
        and not (is_ref(type_of(node.results[0])) and effects.of(node) is Effect.WRITES)
    ]
    return values or computing or (giving if len(giving) == len(ends) else [])


def _tensor_name(value: OpResult, spare: NameSupply) -> str:
    name = node_name(value.op)
    if name is None:
        return spare.fresh("output")
    return f"{name}:{value.index}" if value.index else name


def _refetch(function: FuncOp, graph: GraphOp, fetches: Sequence[SSAValue]) -> GraphOp:
    *nodes, fetch = take_ops(graph.body)
    block = body_of(function)
    erase_ops([fetch, *ops_of(block)])
    graph = GraphOp.around(nodes, fetches)
    append_ops(block, [graph, ReturnOp(*graph.results)])
    retype_results(function)
    return graph


def _feed_placeholders(function: FuncOp, graph: GraphOp) -> list[str]:
    """Turn the Placeholders that stand alone into arguments, and return their names."""
    attrs = list(function.arg_attrs or [DictionaryAttr({})] * len(function.args))
    arguments: dict[SSAValue, SSAValue] = {}
    names, fed = [], []
    for node in members_of(graph):
        op, name = _inner(node), node_name(node)
        if op.name not in _PLACEHOLDERS or name is None or values_used(node)[:-1]:
            continue
        if any(is_control(value) and value.first_use is not None for value in node.results):
            continue
        block = body_of(function)
        arguments[node.results[0]] = block.insert_arg(type_of(node.results[0]), len(attrs))
        device = op.attributes.get("device")
        is_placed = isinstance(device, StringAttr) and device.data
        attrs.append(DictionaryAttr({"tf.device": device} if device and is_placed else {}))
        names.append(name)
        fed.append(node)
    replace_values(arguments)
    erase_ops(fed)
    if any(attr.data for attr in attrs):
        function.arg_attrs = ArrayAttr(attrs)
    else:
        function.properties.pop("arg_attrs", None)
    return names
