"""tf-executor-graph-pruning"""

from dataclasses import dataclass

from xdsl.context import Context
from xdsl.dialects.builtin import ModuleOp
from xdsl.passes import ModulePass

from tf_translate.dialect.analysis.effects import Effects
from tf_translate.dialect.transforms.executor.editing import all_graphs
from tf_translate.dialect.transforms.executor.pruning import prune


@dataclass(frozen=True)
class GraphPruningPass(ModulePass):
    """Remove the nodes that no fetch, target or control result needs."""

    name = "tf-executor-graph-pruning"

    def apply(self, ctx: Context, op: ModuleOp) -> None:
        effects = Effects(op)
        for function, graph in all_graphs(op):
            prune(function, graph, effects)
