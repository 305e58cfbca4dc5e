"""The PatternRewriter that every pattern gets. It loses no name, device or control edge."""

from collections.abc import Collection, Iterable, Sequence
from functools import cache
from itertools import dropwhile, islice

from xdsl.builder import InsertOpInvT
from xdsl.ir import Operation, SSAValue
from xdsl.pattern_rewriter import PatternRewriter
from xdsl.rewriter import InsertPoint
from xdsl.traits import ConstantLike

from tf_translate.dialect.ir.constants import TensorAttr
from tf_translate.dialect.ir.editing import identity_of, no_op
from tf_translate.dialect.ir.locations import node_name
from tf_translate.dialect.ir.tensors import type_admits
from tf_translate.dialect.ir.tf import TFOp, device_of
from tf_translate.dialect.ir.tf_executor import ExecutorOp, FetchOp, YieldOp
from tf_translate.dialect.ir.traits import ForwardsOperands
from tf_translate.dialect.ir.xdsl_compat import (
    UNKNOWN_LOCATION,
    operands_of,
    point_before,
    set_type,
)
from tf_translate.dialect.rewriting.dependencies import needs_pivot
from tf_translate.dialect.rewriting.edges import (
    is_unawaited_write,
    order_edits,
    order_replacement,
    upstream_among,
)
from tf_translate.dialect.rewriting.editor import Editor
from tf_translate.dialect.rewriting.fixups import pending_producers
from tf_translate.dialect.rewriting.islands import is_node

_Results = Sequence[SSAValue | None]


class GraphRewriter(PatternRewriter):
    """xDSL's rewriter, for TensorFlow's graphs. docs/writing-a-pass.md says what it keeps."""

    def __init__(self, editor: Editor) -> None:
        super().__init__(editor.function)
        self.editor = editor
        self._inserted: list[Operation] = []
        self._unclaimed: dict[Operation, None] = {}
        """The inserted ops that are not yet part of a replacement."""
        self._released: list[SSAValue] = []
        """The values that have lost a use."""
        self._matched: Operation = editor.function
        """The op that the pattern was offered, or its successor."""
        self._matched_operands: Sequence[SSAValue] = ()
        self._indispensable: Operation | None = None
        """An Identity whose users had to stay with it."""

    # Questions.

    def constant(self, value: SSAValue) -> TensorAttr | None:
        """What a value always is, seen through Identity, Switch and a loop's constant Enter."""
        return self.editor.constants.of(value) if _may_give_constant(type(value.owner)) else None

    def is_pure(self, op: Operation) -> bool:
        """Whether this is a tf op that may be merged, folded or skipped."""
        return self.editor.is_pure(op)

    def is_output(self, op: Operation) -> bool:
        """Whether someone may fetch or run the op by its name."""
        return op in self.editor.outputs

    def can_forward(self, op: Operation, values: Sequence[SSAValue]) -> bool:
        """Whether an op can vanish in favour of `values`, with no Identity in its place."""
        device = device_of(op)
        return (
            (not device or all(device_of(value.owner) == device for value in values))
            and all(map(_can_stand_for, values, op.results))
            and self._can_vanish(op, values)
        )

    # Edits.

    def insert(self, op: InsertOpInvT, insertion_point: InsertPoint | None = None) -> InsertOpInvT:
        """Insert ops, each after those that were built for its operands."""
        for each in [op] if isinstance(op, Operation) else op:
            if each.parent is None:
                super().insert([*pending_producers(each.operands), each], insertion_point)
        return op

    def handle_operation_insertion(self, op: Operation) -> None:
        super().handle_operation_insertion(op)
        self._inserted.append(op)
        self._unclaimed[op] = None

    def replace(
        self,
        op: Operation,
        new_ops: Operation | Sequence[Operation],
        new_results: _Results | None = None,
        safe_erase: bool = True,
    ) -> None:
        """Replace an op. Where its name or control edges need a node, an Identity is added."""
        listed = [new_ops] if isinstance(new_ops, Operation) else list(new_ops)
        if new_results is None:
            new_results = listed[-1].results if listed else ()
        if len(new_results) != len(op.results):
            raise ValueError(f"Expected {len(op.results)} new results, but got {len(new_results)}")
        self.insert(
            [*listed, *pending_producers(filter(None, new_results))], InsertPoint.before(op)
        )
        if not listed and not any(new_results):
            self.erase(op, safe_erase)
        elif self._hand_over(op, new_results, listed):
            self._discard(op, safe_erase)

    def replace_all_uses_with(
        self, from_value: SSAValue, to_value: SSAValue | None, safe_erase: bool = True
    ) -> None:
        """For the only result of a pure op this is as safe as `replace`, but erases nothing yet."""
        op = from_value.owner
        if (
            to_value is None
            or not isinstance(op, TFOp)
            or len(op.results) > 1
            or not self.is_pure(op)
        ):
            super().replace_all_uses_with(from_value, to_value, safe_erase)
            return
        new_ops = [
            *pending_producers([to_value]),
            *upstream_among([to_value.owner], self._unclaimed),
        ]
        if to_value is from_value or any(from_value in new.operands for new in new_ops):
            super().replace_all_uses_with(from_value, to_value, safe_erase)
            return
        self.insert(pending_producers([to_value]), InsertPoint.before(op))
        if self._hand_over(op, [to_value], ()):
            self.has_done_action = True
            op.location = UNKNOWN_LOCATION
            self._released.append(from_value)
        else:
            self._indispensable = op

    def forward(self, op: Operation, values: Sequence[SSAValue]) -> None:
        """Have an op's users take equal values. An Identity keeps its device or sharper type."""
        if self.can_forward(op, values):
            self.replace(op, [], values)
        elif not _is_identity_of(op, values):
            self.replace(op, identity_of(values, op.result_types))

    def erase(self, op: Operation, safe_erase: bool = True) -> None:
        """Erase an op. A NoOp stays in its place if it is a target or joins several edges."""
        if op is self._indispensable or self.editor.accompanies_call(op):
            return
        editor = self.editor
        is_target = editor.outputs.is_target(op)
        if is_target or editor.islands.is_awaited(op):
            awaited = list(dict.fromkeys(editor.awaited_by_successor(op, ())))
            if is_target or len(awaited) > 1:
                if op.name != "tf.NoOp":
                    self.replace(op, no_op(UNKNOWN_LOCATION), [None] * len(op.results), safe_erase)
                return
            if awaited:
                editor.move_uses(editor.islands.control(op), editor.control_for(awaited[0], op))
        self._discard(op, safe_erase)

    def name_after(self, new: Operation, op: Operation, suffix: str) -> None:
        """Call an op as another is called, with a suffix."""
        new.location = self.editor.location_after(op, suffix)

    def start_match(self, op: Operation) -> None:
        self.has_done_action = False
        self.current_operation = self._matched = op
        self._matched_operands = tuple(operands_of(op))
        self.insertion_point = point_before(op)

    def finish_match(self) -> list[Operation]:
        """Erase what a pattern has left unused, and return the ops that it has inserted."""
        inserted, self._inserted = self._inserted, []
        op, before = self._matched, self._matched_operands
        if self.editor.islands.has_graphs:
            order_edits(self.editor, op, before, self._unclaimed)
        self._unclaimed.clear()
        self._indispensable = None
        self._released += before
        self.editor.erase_unused(self._released)
        self._released.clear()
        return inserted

    # The steps of a replacement.

    def _discard(self, op: Operation, safe_erase: bool) -> None:
        self.has_done_action = True
        self.handle_operation_removal(op)
        self._released += self.editor.discard(op)
        for result in op.results:
            if result.first_use is not None:
                result.erase(safe_erase)

    def _hand_over(self, op: Operation, results: _Results, listed: Sequence[Operation]) -> bool:
        """Give all that an op stands for to others. False if only such an op would do."""
        editor = self.editor
        values = [value for value in results if value is not None]
        effects = [new for new in self._unclaimed if is_unawaited_write(editor, new)]
        new_ops = self._claim([*listed, *effects, *(value.owner for value in values)])
        successor = self._successor(op, results, new_ops)
        if successor is None and ((new_ops and is_node(op)) or not self._can_vanish(op, values)):
            if not new_ops and _is_identity_of(op, values):
                return False
            successor = identity_of(values, [value.type for value in values])
            last = op
            while last.next_op in new_ops:  # A pattern may have put them after the op.
                last = last.next_op
            new_ops |= self._claim([self.insert(successor, InsertPoint.after(last))])
            passed_on = iter(successor.results)
            results = [None if value is None else next(passed_on) for value in results]
        self.handle_operation_replacement(op, results)
        for new in new_ops:
            editor.adopt(new, op)
        for old, value in zip(op.results, results, strict=True):
            if value is not None and value.owner in new_ops and type_admits(value.type, old.type):
                set_type(value, old.type)
        if successor is not None:
            editor.succeed(successor, op)
            if op is self._matched:
                self._matched, self._matched_operands = successor, ()
            if is_node(op):
                order_replacement(editor, op, new_ops, successor, results)
        editor.hand_over(op, results, successor or editor.islands.producer(values[0]))
        return True

    def _claim(self, roots: Iterable[object]) -> dict[Operation, None]:
        """The inserted ops that make up one replacement, in their order."""
        claimed = upstream_among(roots, self._unclaimed)
        ordered = {op: None for op in self._unclaimed if op in claimed}
        for op in ordered:
            del self._unclaimed[op]
        return ordered

    def _successor(
        self, op: Operation, results: _Results, new_ops: Collection[Operation]
    ) -> Operation | None:
        """The new op that can be the node that `op` was."""
        owners = [value.owner for value in results if value is not None]
        if not owners:
            return list(new_ops)[-1]
        first = owners[0]
        if not isinstance(first, Operation) or not all(owner in new_ops for owner in owners):
            return None
        if self.is_output(op):
            ports = enumerate(results)
            has_same_ports = all(v is None or v in first.results[i : i + 1] for i, v in ports)
            if not has_same_ports or node_name(first) not in (None, node_name(op)):
                return None
        # It must be able to wait for the effects among the new ops.
        later = dropwhile(lambda new: new is not first, new_ops if is_node(op) else ())
        return first if all(map(self.editor.effects.is_pure, islice(later, 1, None))) else None

    def _can_vanish(self, op: Operation, values: Sequence[SSAValue]) -> bool:
        editor = self.editor
        if self.is_output(op):
            return False
        if not is_node(op):
            return True
        if editor.dependencies.waits_for_argument(op) or editor.awaited_by_successor(op, values):
            return False
        if len(values) > 1:  # Each result waits for all the operands.
            return not any(map(editor.dependencies.upstream, values))
        needs_node = editor.islands.is_awaited(op) and needs_pivot(values[0])
        return not (needs_node and editor.dependencies.upstream(values[0]))


@cache
def _may_give_constant(owner: type[object]) -> bool:
    """A quick test, since most values that patterns ask about are computed."""
    if issubclass(owner, TFOp):
        return owner.has_trait(ConstantLike) or owner.has_trait(ForwardsOperands)
    return issubclass(owner, Operation)


def needs_exact_type(value: SSAValue) -> bool:
    """Whether a terminator, or an op of another dialect, repeats the type of a value."""
    return any(
        isinstance(user, FetchOp | YieldOp) or not isinstance(user, TFOp | ExecutorOp)
        for user in (use.operation for use in value.uses)
    )


def _can_stand_for(new: SSAValue, old: SSAValue) -> bool:
    """Whether the users of `old` can take `new`, and know no less for it."""
    return new.type == old.type or (type_admits(old.type, new.type) and not needs_exact_type(old))


def _is_identity_of(op: Operation, values: Sequence[SSAValue]) -> bool:
    name = "tf.Identity" if len(values) == 1 else "tf.IdentityN"
    return op.name == name and list(op.operands) == list(values)
