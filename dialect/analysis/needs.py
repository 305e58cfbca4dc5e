"""Which outputs and targets of a graph need which of its nodes.

A session runs only what is fetched, so `y`, `init` and `train` may share a graph and never run
together. A plain function runs all its ops, so there each effect says in `tf.needed_by` whom it
is for, and export orders it only with the effects that those need too.
"""

from xdsl.dialects.builtin import ArrayAttr, StringAttr
from xdsl.dialects.func import FuncOp
from xdsl.ir import Operation

from tf_translate.dialect.analysis.effects import Effects
from tf_translate.dialect.analysis.graph_view import members_of, sole_graph
from tf_translate.dialect.analysis.pruning import sources_of
from tf_translate.dialect.analysis.ref_views import readers_of_views
from tf_translate.dialect.ir.functions import NEEDED_BY, entry_names, is_public, nested_ops
from tf_translate.dialect.ir.locations import node_name
from tf_translate.dialect.ir.tf_executor import NextIterationSourceOp
from tf_translate.dialect.ir.traits import Effect

Ends = frozenset[str]
"""Names of outputs and targets."""


def ends_of(function: FuncOp) -> Ends:
    names = entry_names(function) if is_public(function) else None
    return frozenset((*names.outputs, *names.control_outputs) if names else ())


def stated_needs(op: Operation, ends: Ends) -> Ends | None:
    """Those of `ends` that an op says that it is for. None if it names none of them."""
    stated = op.attributes.get(NEEDED_BY)
    names = stated.data if isinstance(stated, ArrayAttr) else ()
    return ends.intersection(name.data for name in names if isinstance(name, StringAttr)) or None


def separate_needs(function: FuncOp, effects: Effects) -> dict[Operation, Ends]:
    """The ends that need each member of a function's graph.

    Empty if that does not matter: nothing writes, or every end needs every effect.
    """
    graph, names, ends = sole_graph(function), entry_names(function), ends_of(function)
    if graph is None or names is None or len(ends) < 2:
        return {}
    fetch = graph.terminator
    if effects.of(graph) is not Effect.WRITES or len(names.outputs) != len(fetch.data_operands):
        return {}
    members = members_of(graph)
    needs: dict[Operation, Ends] = dict.fromkeys(members, frozenset())

    def add(member: object, more: Ends) -> bool:
        if not isinstance(member, Operation) or more <= needs.get(member, more):
            return False
        needs[member] = needs[member] | more if needs[member] else more
        return True

    for name, value in zip(names.outputs, fetch.data_operands, strict=True):
        add(value.owner, frozenset([name]))
    targets = frozenset(names.control_outputs)
    for value in fetch.control_operands:
        assert isinstance(value.owner, Operation)
        add(value.owner, targets.intersection(map(node_name, nested_ops(value.owner))) or ends)
    is_settled = False
    while not is_settled:  # Only a back edge leads to a member that has had its turn.
        is_settled = True
        for member in reversed(members):
            for source in sources_of(member):
                if add(source, needs[member]) and isinstance(member, NextIterationSourceOp):
                    is_settled = False
    readers = readers_of_views(function, effects)
    partly_needed = (op for member in members if needs[member] != ends for op in nested_ops(member))
    is_separate = any(
        op in readers or (not op.regions and effects.is_ordered(op)) for op in partly_needed
    )
    return needs if is_separate else {}
