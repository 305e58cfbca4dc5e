"""Common subexpression elimination."""

from collections.abc import Hashable
from dataclasses import dataclass

from xdsl.context import Context
from xdsl.dialects.builtin import FloatAttr, ModuleOp
from xdsl.ir import Attribute
from xdsl.passes import ModulePass

from tf_translate.dialect.rewriting.editor import Editor, rewrite
from tf_translate.dialect.rewriting.nodes import Node, spec


@dataclass(frozen=True)
class CSEPass(ModulePass):
    """Merge pure ops that have the same operands, attributes and control edges."""

    name = "tf-cse"

    def apply(self, ctx: Context, op: ModuleOp) -> None:
        seen: dict[Hashable, Node] = {}

        def merge(editor: Editor, node: Node) -> None:
            if node.op.regions or not node.results or not editor.is_pure(node):
                return
            # Outside a graph no control edge tells a read before a write from one after it.
            if not node.in_graph and editor.dependencies.reads_view(node):
                return
            first = seen.setdefault(_identity(node), node)
            if first is not node and node not in editor.outputs:
                editor.substitute(node, first.results, first)

        rewrite(op, merge)


def _identity(node: Node) -> Hashable:
    operands = list(map(id, node.operands))
    # TensorFlow also marks AddN, whose rounding depends on the order, and Add, which joins strings.
    if node.kind in _COMMUTATIVE:
        operands.sort()
    attrs = node.tf.written_attrs()
    return (
        id(node.holder.parent),
        type(node.op),
        tuple(operands),
        frozenset(map(id, node.controls)),
        tuple(map(spec, node.results)),
        node.device,
        frozenset((name, _exact(value)) for name, value in attrs.items() if name != "device"),
    )


_COMMUTATIVE = frozenset({"AddV2", "Mul", "Equal", "NotEqual", "LogicalAnd", "LogicalOr"})


def _exact(attribute: Attribute) -> Hashable:
    """A key that tells 0.0 from -0.0."""
    return attribute.value.data.hex() if type(attribute) is FloatAttr else attribute
