"""tf-functionalize-control-flow"""

from dataclasses import dataclass

from xdsl.context import Context
from xdsl.dialects.builtin import ModuleOp
from xdsl.passes import ModulePass

from tf_translate.dialect.analysis.effects import Effects
from tf_translate.dialect.analysis.graph_view import all_graphs, tf1_control_flow_in
from tf_translate.dialect.ir.editing import erase_ops, retype_results
from tf_translate.dialect.ir.xdsl_compat import replace_values
from tf_translate.dialect.transforms.executor.islands import (
    spell_out_argument_controls,
    split_islands,
)
from tf_translate.dialect.transforms.executor_graph_pruning import prune
from tf_translate.dialect.transforms.functionalize.branches import nest_regions
from tf_translate.dialect.transforms.functionalize.loops import gather_loops
from tf_translate.dialect.transforms.functionalize.reading import read_graph
from tf_translate.dialect.transforms.functionalize.wiring import wire_regions
from tf_translate.dialect.transforms.functionalize.writing import Writer


@dataclass(frozen=True)
class FunctionalizeControlFlowPass(ModulePass):
    """Turn TF1 Switch, Merge, Enter and Exit nodes into tf.If, tf.Case and tf.While."""

    name = "tf-functionalize-control-flow"

    def apply(self, ctx: Context, op: ModuleOp) -> None:
        functionalize(op)


def functionalize(module: ModuleOp) -> None:
    """Convert the TF1 control flow of every function. Other graphs are left as they are."""
    effects = Effects(module)
    writer = Writer(module, effects)
    for function, graph in all_graphs(module):
        if tf1_control_flow_in(graph) is None:
            continue
        prune(function, graph, effects)  # Or idle nodes would run with their branch or loop.
        split_islands(graph, effects)
        spell_out_argument_controls(function, graph, effects)
        top, arguments = read_graph(graph, effects)
        gather_loops(top)
        regions = nest_regions(top)
        wire_regions(regions, awaits_arguments=effects.arguments_carry_order(function))
        converted = writer.write(regions, arguments)
        assert graph.parent is not None
        graph.parent.insert_op_before(converted, graph)
        replace_values(dict(zip(graph.results, converted.results, strict=True)))
        erase_ops([graph])
        retype_results(function)
