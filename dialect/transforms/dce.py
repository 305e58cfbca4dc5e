"""Dead code elimination."""

from dataclasses import dataclass

from xdsl.context import Context
from xdsl.dialects.builtin import ModuleOp
from xdsl.passes import ModulePass

from tf_translate.dialect.analysis.pruning import unneeded_nodes
from tf_translate.dialect.ir.editing import erase_ops
from tf_translate.dialect.ir.tf_executor import GraphOp
from tf_translate.dialect.ir.xdsl_compat import ops_of
from tf_translate.dialect.rewriting.editor import Editor, rewrite
from tf_translate.dialect.rewriting.nodes import Node


@dataclass(frozen=True)
class DCEPass(ModulePass):
    """Remove ops that change nothing and that no output needs."""

    name = "tf-dce"

    def apply(self, ctx: Context, op: ModuleOp) -> None:
        rewrite(op, _erase_if_dead)


def _erase_if_dead(editor: Editor, node: Node) -> None:
    if type(node.op) is GraphOp:
        _erase_unreached(editor, node.op)
    elif editor.is_dead_code(node):
        editor.erase_unused(editor.erase(node), placeholders=True)


def _erase_unreached(editor: Editor, graph: GraphOp) -> None:
    """The nodes of a loop use each other, so counting uses never finds them dead."""
    nodes = map(Node.of, ops_of(graph.body))
    roots = [
        n.holder for n in nodes if n in editor.outputs or not editor.effects.is_removable(n.op)
    ]
    erase_ops(unneeded_nodes(graph, roots))
