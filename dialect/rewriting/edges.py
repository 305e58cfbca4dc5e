"""The control edges of the nodes that a pattern adds to a graph."""

from collections.abc import Collection, Iterable, Sequence

from xdsl.ir import Operation, SSAValue
from xdsl.rewriter import InsertPoint, Rewriter

from tf_translate.dialect.ir.editing import no_op
from tf_translate.dialect.rewriting.dependencies import MAX_EDGES, Upstream
from tf_translate.dialect.rewriting.editor import Editor
from tf_translate.dialect.rewriting.islands import data_inputs, is_node
from tf_translate.dialect.support.reachability import reach


def upstream_among(roots: Iterable[object], group: Collection[Operation]) -> set[Operation]:
    """The ops of a group that are among `roots`, or that give those their inputs."""

    def members(candidates: Iterable[object]) -> list[Operation]:
        return [op for op in candidates if isinstance(op, Operation) and op in group]

    return set(reach(members(roots), lambda op: members(v.owner for v in data_inputs(op))))


def order_replacement(
    editor: Editor,
    old: Operation,
    new_ops: Collection[Operation],
    successor: Operation,
    results: Sequence[SSAValue | None],
) -> None:
    """Make the new nodes wait for all that `old` did, and run in its branch and frame."""
    nodes = list(filter(is_node, new_ops))
    ends = {successor, *(value.owner for value in results if value is not None)}
    kept = _outside_inputs(new_ops)
    awaited = editor.awaited_by_successor(old, kept)
    anchor = frame_anchor(editor, [*awaited, *kept])
    shared = _joined(editor, awaited, old, nodes[0]) if len(ends) > 1 else awaited
    ordered: set[Operation] = set()
    for new in nodes:
        inputs = data_inputs(new)
        if not inputs and new not in ends and editor.effects.is_pure(new):
            editor.wait_for(new, anchor)
            continue
        if ordered.isdisjoint(value.owner for value in inputs):
            editor.wait_for(new, shared)
        if new in ends and len(ends) > 1:  # One result may use less than all of them do.
            own = _outside_inputs(upstream_among([new], new_ops))
            editor.wait_for(new, editor.dependencies.lost(kept, own))
        ordered.add(new)
    before = upstream_among([successor], new_ops)
    effects = [new for new in nodes if new not in before and not editor.effects.is_pure(new)]
    editor.wait_for(successor, list(map(editor.islands.control, effects)))


def frame_anchor(editor: Editor, values: Iterable[SSAValue]) -> list[SSAValue]:
    """One of the values that is in a TF1 loop or branch, to put a node without operands there."""
    upstream = editor.dependencies.upstream
    return [value for value in values if Upstream.CONTROL_FLOW in upstream(value)][:1]


def _joined(
    editor: Editor, awaited: list[SSAValue], old: Operation, first: Operation
) -> list[SSAValue]:
    """A NoOp before `first` stands for many edges, so that several nodes need not repeat them."""
    if len(awaited) <= MAX_EDGES:
        return awaited
    join = no_op(editor.location_after(old, "/ready"))
    Rewriter.insert_op(join, InsertPoint.before(first))
    editor.adopt(join, old)
    editor.wait_for(join, awaited)
    return [editor.islands.control(join)]


def _outside_inputs(group: Collection[Operation]) -> dict[SSAValue, None]:
    return {value: None for op in group for value in data_inputs(op) if value.owner not in group}
