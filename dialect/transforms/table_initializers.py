"""Keep the nodes that fill a graph's lookup tables, although no output depends on them."""

from collections.abc import Iterable

from xdsl.dialects.func import FuncOp
from xdsl.ir import BlockArgument, Operation

from tf_translate.dialect.analysis.call_graph import CallGraph
from tf_translate.dialect.analysis.graph_view import members_of, unwrapped, values_used
from tf_translate.dialect.analysis.pruning import sources_of, unneeded_nodes
from tf_translate.dialect.ir.conventions import TABLE_FILLERS
from tf_translate.dialect.ir.editing import detached
from tf_translate.dialect.ir.functions import nested_ops
from tf_translate.dialect.ir.locations import node_kind, node_name
from tf_translate.dialect.ir.tf import TFOp
from tf_translate.dialect.ir.tf_executor import GraphOp, IslandOp
from tf_translate.dialect.ir.traits import LookupTable, must_be_fed, trait_of
from tf_translate.dialect.support.reachability import reach


def fetch_table_initializers(graph: GraphOp, calls: CallGraph) -> list[str]:
    """Fetch the nodes that fill the tables that the graph uses, and return their names.

    They move to the front of the graph, so that they also come first in a plain function.
    """
    idle = unneeded_nodes(graph, [graph.terminator])
    fillers = [op for op in idle if any(map(_fills_table, _run_by([op], calls)))]
    if not fillers:
        return []
    used = _tables(_run_by(_upstream([graph.terminator]), calls))
    # For each initializer and each group of them, whether it fills a table that is used.
    is_wanted: dict[Operation, bool] = {}
    for filler in fillers:
        upstream = _upstream([filler])
        ops = _run_by(upstream, calls)
        if _is_initializer(upstream, ops):
            is_wanted[filler] = not used.isdisjoint(_tables(ops))
    for member in idle:
        grouped = sources_of(member) if unwrapped(member).name == "tf.NoOp" else []
        if grouped and all(source in is_wanted for source in grouped):
            is_wanted[member] = any(is_wanted[source] for source in grouped)
    wanted = [member for member in idle if is_wanted.get(member)]
    awaited = {source for member in wanted for source in sources_of(member)}
    targets = {
        name: member
        for member in wanted
        if isinstance(member, IslandOp)
        and (name := node_name(unwrapped(member)))
        and (member not in awaited or unwrapped(member).name == "tf.NoOp")
    }
    first = set(_upstream(targets.values()))
    later = [member for member in members_of(graph) if member not in first]
    graph.body.insert_ops_before(list(map(detached, later)), graph.terminator)
    fetch = graph.terminator
    fetch.operands = [*fetch.operands, *(island.control for island in targets.values())]
    return list(targets)


def _fills_table(op: Operation) -> bool:
    return node_kind(op).startswith(TABLE_FILLERS)


def _upstream(members: Iterable[Operation]) -> list[Operation]:
    return list(reach(members, sources_of))


def _run_by(members: list[Operation], calls: CallGraph) -> list[Operation]:
    """The ops in some members of a graph, and in the functions that those lead to."""
    ops = [op for member in members for op in nested_ops(member)]
    functions = map(calls.functions.get, calls.reachable(calls.named_by(ops)))
    return ops + [op for f in functions if isinstance(f, FuncOp) for op in nested_ops(f)]


def _tables(ops: list[Operation]) -> set[object]:
    """Two nodes are one table if they have the same shared name."""
    tables = (op for op in ops if isinstance(op, TFOp) and trait_of(op, LookupTable))
    return {op.attr("shared_name", "") or op for op in tables}


def _is_initializer(members: list[Operation], ops: list[Operation]) -> bool:
    """A table may also be filled from a checkpoint or a feed. Only an asset's path may be fed."""
    if any(op.name.startswith("tf.Restore") for op in ops):
        return False
    is_fed = any(map(must_be_fed, ops)) or any(
        isinstance(value, BlockArgument) for member in members for value in values_used(member)
    )
    return not is_fed or any(op.name.startswith("tf.InitializeTableFromTextFile") for op in ops)
