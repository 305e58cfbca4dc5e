"""tf-executor-graph-pruning: takes any form, and changes only graphs."""

from dataclasses import dataclass

from xdsl.context import Context
from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import FuncOp
from xdsl.passes import ModulePass

from tf_translate.dialect.analysis.effects import Effects
from tf_translate.dialect.analysis.graph_view import all_graphs
from tf_translate.dialect.analysis.pruning import idle_nodes
from tf_translate.dialect.ir.editing import erase_ops
from tf_translate.dialect.ir.tf_executor import GraphOp


@dataclass(frozen=True)
class GraphPruningPass(ModulePass):
    """Remove the nodes that no fetch, target or control result needs."""

    name = "tf-executor-graph-pruning"

    def apply(self, ctx: Context, op: ModuleOp) -> None:
        effects = Effects(op)
        for function, graph in all_graphs(op):
            prune(function, graph, effects)


def prune(function: FuncOp, graph: GraphOp, effects: Effects) -> None:
    erase_ops(idle_nodes(function, graph, effects))
