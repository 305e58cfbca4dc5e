"""Dead code elimination."""

from dataclasses import dataclass

from xdsl.context import Context
from xdsl.dialects.builtin import ModuleOp
from xdsl.passes import ModulePass

from tf_translate.dialect.analysis.effects import Effects
from tf_translate.dialect.analysis.graph_view import (
    graphs_of,
    members_of,
    tf1_control_flow_in,
    unwrapped,
)
from tf_translate.dialect.analysis.pruning import unneeded_nodes
from tf_translate.dialect.ir.editing import erase_ops
from tf_translate.dialect.ir.functions import functions_of, nested_ops
from tf_translate.dialect.rewriting.editor import Editor


@dataclass(frozen=True)
class DCEPass(ModulePass):
    """Remove ops that change nothing and that no output needs."""

    name = "tf-dce"

    def apply(self, ctx: Context, op: ModuleOp) -> None:
        effects = Effects(op)
        for function in functions_of(op).values():
            with Editor(function, effects) as editor:
                for inner in list(nested_ops(function))[1:]:
                    if editor.is_dead_code(inner):
                        editor.erase_unused(editor.discard(inner), placeholders=True)
            # The nodes of a loop use each other, so counting uses never finds them dead.
            for graph in filter(tf1_control_flow_in, graphs_of(function)):
                roots = [
                    node
                    for node in members_of(graph)
                    if unwrapped(node) in editor.outputs or not effects.is_removable(node)
                ]
                erase_ops(unneeded_nodes(graph, [*roots, graph.terminator]))
