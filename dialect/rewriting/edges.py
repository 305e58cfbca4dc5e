"""The control edges of the nodes that a pattern adds to a graph."""

from collections.abc import Collection, Iterable, Sequence

from xdsl.ir import Operation, SSAValue
from xdsl.rewriter import InsertPoint, Rewriter

from tf_translate.dialect.ir.editing import identity_of, no_op
from tf_translate.dialect.ir.tf import TFOp
from tf_translate.dialect.ir.tf_executor import FetchOp
from tf_translate.dialect.ir.traits import Effect
from tf_translate.dialect.rewriting.dependencies import MAX_EDGES, Upstream
from tf_translate.dialect.rewriting.editor import Editor
from tf_translate.dialect.rewriting.islands import data_inputs, enclosing_node, is_node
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


def order_edits(
    editor: Editor,
    matched: Operation,
    operands: Sequence[SSAValue],
    inserted: Collection[Operation],
) -> None:
    """The edges for ops that a pattern inserted beside one, and for `operands` that it dropped."""
    is_present = matched.parent is not None and is_node(matched)
    controls = editor.islands.controls(matched) if is_present else []
    if is_present and isinstance(matched, TFOp):
        kept = [
            *matched.operands,
            *_outside_inputs(upstream_among((v.owner for v in matched.operands), inserted)),
        ]
        editor.wait_for(matched, editor.dependencies.lost(operands, kept))
    nodes = [op for op in inserted if op.parent is not None and is_node(op)]
    for new in nodes:
        if not editor.effects.is_pure(new):
            editor.wait_for(new, controls)
        if not data_inputs(new):
            editor.wait_for(
                new, frame_anchor(editor, [*controls, *operands, *_outside_inputs(inserted)])
            )
    # A graph runs only what its outputs wait for.
    waiting: dict[Operation, list[SSAValue]] = {}
    for write in (new for new in nodes if is_unawaited_write(editor, new)):
        for waiter in _waiters(editor, write, matched, inserted):
            waiting.setdefault(waiter, []).append(editor.islands.control(write))
    is_fetched = is_present and isinstance(matched, TFOp) and editor.outputs.is_named(matched)
    for waiter, writes in waiting.items():
        needs_node = isinstance(waiter, FetchOp) and is_fetched and matched.results
        editor.wait_for(_output_after(editor, matched, waiter) if needs_node else waiter, writes)


def is_unawaited_write(editor: Editor, op: Operation) -> bool:
    is_there = op.parent is not None and is_node(op)
    return is_there and editor.is_unused(op) and editor.effects.of(op) is Effect.WRITES


def _waiters(
    editor: Editor, effect: Operation, matched: Operation, inserted: Collection[Operation]
) -> list[Operation]:
    """The matched op if the effect stands before it, its users if after it, and else the fetch."""
    before, after = effect.prev_op, effect.next_op
    while before is not None and before in inserted:
        before = before.prev_op
    while after is not None and after in inserted:
        after = after.next_op
    if after is matched:
        return [matched]
    results = editor.islands.results(matched) if before is matched else []
    users = (enclosing_node(user) for result in results for user in editor.islands.users(result))
    assert effect.parent is not None and effect.parent.last_op is not None
    waiters = [user for user in dict.fromkeys(users) if user and user not in inserted]
    return waiters or [effect.parent.last_op]


def _output_after(editor: Editor, output: Operation, fetch: Operation) -> Operation:
    """An Identity that takes over an output's name, so that fetching by it runs what came since."""
    successor = identity_of(output.results, output.result_types)
    Rewriter.insert_op(successor, InsertPoint.before(fetch))
    editor.adopt(successor, output)
    editor.succeed(successor, output)
    output.location = editor.location_after(output, "/value")
    passed_on = dict[SSAValue, SSAValue](zip(output.results, successor.results, strict=True))
    fetch.operands = [passed_on.get(value, value) for value in fetch.operands]
    return successor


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
