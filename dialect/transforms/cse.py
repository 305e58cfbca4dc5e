"""Common subexpression elimination."""

from collections.abc import Hashable
from dataclasses import dataclass

from xdsl.context import Context
from xdsl.dialects.builtin import FloatAttr, ModuleOp
from xdsl.ir import Attribute, Operation
from xdsl.passes import ModulePass
from xdsl.traits import Commutative

from tf_translate.dialect.ir.tensors import spec_of
from tf_translate.dialect.ir.tf import TFOp, device_of
from tf_translate.dialect.ir.traits import trait_of
from tf_translate.dialect.ir.xdsl_compat import operands_of
from tf_translate.dialect.rewriting.driver import Driver, pattern
from tf_translate.dialect.rewriting.editor import Editor
from tf_translate.dialect.rewriting.islands import is_node
from tf_translate.dialect.rewriting.rewriter import GraphRewriter

# These commute, but not bit for bit: a long sum rounds, and either zero may be the greater.
_ORDER_SHOWS = frozenset({"AddN", "AccumulateNV2", "Maximum", "Minimum"})


@dataclass(frozen=True)
class CSEPass(ModulePass):
    """Merge pure ops that have the same operands, attributes and control edges."""

    name = "tf-cse"

    def apply(self, ctx: Context, op: ModuleOp) -> None:
        first_user: dict[Hashable, TFOp | None] = {}
        seen: dict[Hashable, Operation] = {}

        def first_equal(op: TFOp, editor: Editor) -> Operation:
            can_merge = not op.regions and op.results and editor.is_pure(op)
            # Outside a graph no control edge tells a read before a write from one after it.
            if not can_merge or (editor.dependencies.reads_view(op) and not is_node(op)):
                return op
            return seen.setdefault(_computation(op, editor), op)

        @pattern
        def merge(op: TFOp, rewriter: GraphRewriter) -> None:
            # Most ops are the only ones of their kind on their operands, and need no closer look.
            editor, outline = rewriter.editor, (type(op), op.parent, *sorted(_operand_ids(op)))
            earlier = first_user.setdefault(outline, op)
            if earlier is op:
                return
            if earlier is not None:
                first_equal(earlier, editor)
                first_user[outline] = None
            first = first_equal(op, editor)
            if first is not op and op not in editor.outputs:
                editor.hand_over(op, first.results, first)
                editor.discard(op)

        Driver([merge]).sweep_module(op)


def _operand_ids(op: TFOp) -> list[int]:
    return list(map(id, operands_of(op)))


def _computation(op: TFOp, editor: Editor) -> Hashable:
    """A key that is equal for ops that can stand for each other."""
    operands = _operand_ids(op)
    if trait_of(op, Commutative) and op.schema.name not in _ORDER_SHOWS:
        operands.sort()
    attrs = op.written_attrs()
    return (
        op.parent,
        type(op),
        tuple(operands),
        frozenset(editor.islands.controls(op)),
        tuple(spec_of(result.type) for result in op.results),
        device_of(op),
        frozenset((name, _exact(value)) for name, value in attrs.items() if name != "device"),
    )


def _exact(attribute: Attribute) -> Hashable:
    """A key that tells 0.0 from -0.0."""
    return attribute.value.data.hex() if type(attribute) is FloatAttr else attribute
