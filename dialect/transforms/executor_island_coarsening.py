"""tf-executor-island-coarsening"""

from dataclasses import dataclass, field

from xdsl.context import Context
from xdsl.dialects.builtin import ModuleOp
from xdsl.ir import Operation, SSAValue
from xdsl.passes import ModulePass

from tf_translate.dialect.analysis.effects import Effects
from tf_translate.dialect.analysis.graph_view import all_graphs, members_of, values_used
from tf_translate.dialect.ir.editing import erase_ops, take_ops
from tf_translate.dialect.ir.tf_executor import GraphOp, IslandOp, is_control
from tf_translate.dialect.ir.xdsl_compat import append_ops, operands_of, ops_of, replace_values
from tf_translate.dialect.transforms.executor.islands import spell_out_argument_controls
from tf_translate.dialect.transforms.executor_graph_pruning import prune


@dataclass(frozen=True)
class IslandCoarseningPass(ModulePass):
    """Merge the islands that always run together."""

    name = "tf-executor-island-coarsening"

    def apply(self, ctx: Context, op: ModuleOp) -> None:
        effects = Effects(op)
        for function, graph in all_graphs(op):
            prune(function, graph, effects)  # Or merging would make idle nodes run.
            spell_out_argument_controls(function, graph, effects)
            _coarsen(graph)


@dataclass(eq=False)
class _Group:
    """Islands that wait for the same things, and so are in one frame and live or dead together."""

    sources: frozenset[int]
    """The ids of other groups, and of results of nodes that are not islands."""
    islands: list[IslandOp] = field(default_factory=list)


def _group_nodes(graph: GraphOp) -> list[Operation | _Group]:
    """The nodes in an order that holds with each group in the place of its first island."""
    order: list[Operation | _Group] = []
    source_of: dict[int, int] = {}
    groups: dict[int, _Group] = {}
    by_sources: dict[frozenset[int], _Group] = {}
    for node in ops_of(graph.body):
        if type(node) is not IslandOp:
            source_of.update((id(value), id(value)) for value in node.results)
            order.append(node)
            continue
        sources = frozenset(source_of[id(v)] for v in values_used(node) if id(v) in source_of)
        hosts = (groups[key] for key in sources if key in groups)
        group = next((g for g in hosts if all(s == id(g) or s in g.sources for s in sources)), None)
        group = group or by_sources.get(sources)
        if group is None:
            group = by_sources[sources] = _Group(sources)
            groups[id(group)] = group
            order.append(group)
        group.islands.append(node)
        source_of.update(dict.fromkeys(map(id, node.results), id(group)))
    return order


def _coarsen(graph: GraphOp) -> None:
    order = _group_nodes(graph)
    if len(order) == len(members_of(graph)) + 1:
        return
    take_ops(graph.body)
    append_ops(graph.body, [_merge(i.islands) if isinstance(i, _Group) else i for i in order])
    for node in ops_of(graph.body):
        operands = operands_of(node)
        controls = {id(value): value for value in operands if is_control(value)}
        data = [value for value in operands if not is_control(value)]
        if len(data) + len(controls) < len(operands):
            node.operands = [*data, *controls.values()]


def _merge(islands: list[IslandOp]) -> IslandOp:
    if len(islands) == 1:
        return islands[0]
    ops: list[Operation] = []
    inner: dict[int, SSAValue] = {}
    own_controls = {id(island.control) for island in islands}
    controls = [c for island in islands for c in operands_of(island) if id(c) not in own_controls]
    for island in islands:
        *body, end = take_ops(island.body)
        ops += body
        for result, value in zip(island.results, operands_of(end), strict=False):
            inner[id(result)] = inner.get(id(value), value)
        erase_ops([end])
    for user in (user for op in ops for user in op.walk()):
        if any(id(value) in inner for value in operands_of(user)):
            user.operands = [inner.get(id(value), value) for value in operands_of(user)]
    used = [r for island in islands for r in island.data_results if r.first_use is not None]
    merged = IslandOp.around(ops, [inner[id(result)] for result in used], controls)
    erase_ops(islands)
    replaced: dict[SSAValue, SSAValue] = dict(zip(used, merged.results, strict=False))
    replace_values(replaced | {island.control: merged.control for island in islands})
    return merged
