"""Which nodes of a graph TensorFlow would not run."""

from collections.abc import Iterable

from xdsl.dialects.func import FuncOp
from xdsl.ir import Operation, OpResult

from tf_translate.dialect.analysis.effects import Effects
from tf_translate.dialect.analysis.graph_view import graphs_of, members_of, values_used
from tf_translate.dialect.ir.functions import MAIN, entry_names, is_public
from tf_translate.dialect.ir.tf_executor import GraphOp, NextIterationSourceOp
from tf_translate.dialect.ir.traits import Effect
from tf_translate.dialect.support.reachability import reach


def lacks_outputs(function: FuncOp) -> bool:
    """Whether this is a whole graph, imported without saying what is wanted of it."""
    names = entry_names(function)
    if names is None and function.sym_name.data != MAIN:
        return False
    return not (
        (names and names.control_outputs)
        or not is_public(function)
        or function.is_declaration
        or function.function_type.outputs.data
        or any(name.startswith("tf_saved_model.") for name in function.attributes)
        or any(graph.terminator.operands for graph in graphs_of(function))
    )


def unneeded_nodes(graph: GraphOp, roots: Iterable[Operation]) -> list[Operation]:
    """The nodes that none of `roots` depends on."""
    needed = set(reach(roots, sources_of))
    return [member for member in members_of(graph) if member not in needed]


def sources_of(member: Operation) -> list[Operation]:
    """The members of its graph that a member has edges from."""
    if isinstance(member, NextIterationSourceOp):
        return [member.sink]
    block = member.parent
    return [v.op for v in values_used(member) if type(v) is OpResult and v.op.parent is block]


def idle_nodes(function: FuncOp, graph: GraphOp, effects: Effects) -> list[Operation]:
    """The nodes that never run.

    A session runs only what is fetched, but a library function also runs its stateful nodes.
    """
    if lacks_outputs(function):
        return []
    idle = unneeded_nodes(graph, [graph.terminator])
    if is_public(function):
        return idle
    writers = [node for node in idle if effects.of(node) is Effect.WRITES]
    return unneeded_nodes(graph, [graph.terminator, *writers]) if writers else idle
