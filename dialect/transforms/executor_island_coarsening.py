"""tf-executor-island-coarsening: takes any form, and changes only graphs."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass, field

from xdsl.context import Context
from xdsl.dialects.builtin import ModuleOp
from xdsl.ir import Operation, SSAValue
from xdsl.passes import ModulePass

from tf_translate.dialect.analysis.effects import Effects
from tf_translate.dialect.analysis.graph_view import all_graphs, values_used
from tf_translate.dialect.analysis.needs import Ends, separate_needs
from tf_translate.dialect.ir.editing import erase_ops, replace_operands, take_ops
from tf_translate.dialect.ir.tf_executor import ExecutorOp, GraphOp, IslandOp
from tf_translate.dialect.ir.xdsl_compat import replace_values
from tf_translate.dialect.transforms.executor_break_up_islands import spell_out_argument_controls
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
            _coarsen(graph, separate_needs(function, effects))


@dataclass(eq=False)
class _Group:
    """Islands that wait for the same things, and so are in one frame and live or dead together."""

    sources: frozenset[_Group | SSAValue]
    """Other groups, and results of the members that are not islands."""
    needed_by: Ends | None
    """Outputs and targets that can be fetched apart must not come to share an island."""
    islands: list[IslandOp] = field(default_factory=list)


def _grouped(graph: GraphOp, needs: dict[Operation, Ends]) -> list[Operation | _Group]:
    """The ops of a graph, with each group in the place of its first island."""
    order: list[Operation | _Group] = []
    source_of: dict[SSAValue, _Group | SSAValue] = {}
    by_sources: dict[Hashable, _Group] = {}
    # A target that can be fetched apart keeps its island, whose control then stands for it alone.
    targets = {control.owner for control in graph.terminator.control_operands if needs}
    for op in graph.body.ops:
        if not isinstance(op, IslandOp) or op in targets:
            source_of.update((value, value) for value in op.results)
            order.append(op)
            continue
        sources = frozenset(source_of[value] for value in values_used(op) if value in source_of)
        ends = needs.get(op)
        # An island joins a group that it follows, if it waits for no more than that group does.
        followed = (s for s in sources if isinstance(s, _Group) and s.needed_by == ends)
        group = next((g for g in followed if all(s is g or s in g.sources for s in sources)), None)
        group = group or by_sources.get((sources, ends))
        if group is None:
            group = by_sources[sources, ends] = _Group(sources, ends)
            order.append(group)
        group.islands.append(op)
        source_of.update(dict.fromkeys(op.results, group))
    return order


def _coarsen(graph: GraphOp, needs: dict[Operation, Ends]) -> None:
    order = _grouped(graph, needs)
    if len(order) == len(graph.body.ops):
        return
    take_ops(graph.body)
    graph.body.add_ops([_merge(i.islands) if isinstance(i, _Group) else i for i in order])
    for op in graph.body.ops:
        assert isinstance(op, ExecutorOp)
        op.operands = [*op.data_operands, *dict.fromkeys(op.control_operands)]


def _merge(islands: list[IslandOp]) -> IslandOp:
    if len(islands) == 1:
        return islands[0]
    own_controls = {island.control for island in islands}
    controls = [c for island in islands for c in island.operands if c not in own_controls]
    ops: list[Operation] = []
    inner: dict[SSAValue, SSAValue] = {}
    for island in islands:
        *body, end = take_ops(island.body)
        ops += body
        for result, value in zip(island.results, end.operands, strict=False):
            inner[result] = inner.get(value, value)
        erase_ops([end])
    replace_operands(ops, inner)
    used = [r for island in islands for r in island.data_results if r.first_use is not None]
    merged = IslandOp.around(ops, [inner[result] for result in used], controls)
    erase_ops(islands)
    replaced: dict[SSAValue, SSAValue] = dict(zip(used, merged.results, strict=False))
    replace_values(replaced | dict.fromkeys(own_controls, merged.control))
    return merged
