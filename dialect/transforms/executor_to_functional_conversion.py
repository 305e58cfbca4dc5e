"""tf-executor-to-functional-conversion: from graphs without TF1 control flow to plain functions."""

from dataclasses import dataclass

from xdsl.context import Context
from xdsl.dialects.builtin import ArrayAttr, ModuleOp, StringAttr
from xdsl.dialects.func import FuncOp
from xdsl.passes import ModulePass

from tf_translate.dialect.analysis.effects import Effects
from tf_translate.dialect.analysis.graph_view import (
    CONTAINERS,
    all_graphs,
    members_of,
    opened_ops,
    tf1_control_flow_in,
)
from tf_translate.dialect.analysis.needs import separate_needs
from tf_translate.dialect.analysis.ref_views import readers_of_views
from tf_translate.dialect.ir.editing import detached, erase_ops
from tf_translate.dialect.ir.functions import NEEDED_BY
from tf_translate.dialect.ir.locations import error_at
from tf_translate.dialect.ir.tf_executor import GraphOp, IslandOp
from tf_translate.dialect.ir.xdsl_compat import Rewiring
from tf_translate.dialect.transforms.executor_graph_pruning import prune


@dataclass(frozen=True)
class ExecutorToFunctionalPass(ModulePass):
    """Replace each graph of islands by its ops, in an order that keeps every control edge."""

    name = "tf-executor-to-functional-conversion"

    def apply(self, ctx: Context, op: ModuleOp) -> None:
        effects = Effects(op)
        for function, graph in all_graphs(op):
            prune(function, graph, effects)  # In a plain function every op runs.
            if node := tf1_control_flow_in(graph):
                hint = "run tf-functionalize-control-flow first"
                raise error_at(node, "TF1 control flow has no meaning outside a graph", hint=hint)
            _state_needs(function, effects)
            _flatten(graph)


def _state_needs(function: FuncOp, effects: Effects) -> None:
    """Put `tf.needed_by` on the effects of a graph that is about to become a plain function."""
    needs = separate_needs(function, effects)
    readers = readers_of_views(function, effects) if needs else set()
    attributes = {ends: ArrayAttr(map(StringAttr, sorted(ends))) for ends in set(needs.values())}
    for member, ends in needs.items():
        for op in members_of(member) if isinstance(member, IslandOp) else ():
            if op in readers or effects.is_ordered(op):
                op.attributes[NEEDED_BY] = attributes[ends]


def _flatten(graph: GraphOp) -> None:
    ops, rewiring = [], Rewiring()
    for op in (*opened_ops(graph.body), graph):
        if isinstance(op, CONTAINERS):
            for result, value in zip(op.results, op.terminator.data_operands, strict=False):
                rewiring.move_uses(result, value)
        else:
            ops.append(detached(op))
    rewiring.finish()
    assert graph.parent is not None
    graph.parent.insert_ops_before(ops, graph)
    erase_ops([graph])
