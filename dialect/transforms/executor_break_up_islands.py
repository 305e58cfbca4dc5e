"""tf-executor-break-up-islands"""

from dataclasses import dataclass

from xdsl.context import Context
from xdsl.dialects.builtin import ModuleOp
from xdsl.passes import ModulePass

from tf_translate.dialect.analysis.effects import Effects
from tf_translate.dialect.analysis.graph_view import all_graphs
from tf_translate.dialect.ir.functions import functions_of
from tf_translate.dialect.transforms.executor.islands import split_islands, wrap_in_graph


@dataclass(frozen=True)
class BreakUpIslandsPass(ModulePass):
    """Give each op an island of its own; control edges keep the order of stateful ops."""

    name = "tf-executor-break-up-islands"

    def apply(self, ctx: Context, op: ModuleOp) -> None:
        effects = Effects(op)
        graphs = all_graphs(op)
        for _, graph in graphs:
            split_islands(graph, effects)
        for function in functions_of(op).values():
            wrap_in_graph(function, effects, calls_graphs=bool(graphs))
