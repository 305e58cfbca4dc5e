"""Replacement of values that stays linear: each user is rewired once, when its turn comes."""

from collections import Counter
from itertools import islice

from xdsl.ir import Operation, SSAValue

from tf_translate.dialect.ir.tf_executor import FetchOp, is_control
from tf_translate.dialect.ir.xdsl_compat import operands_of


class Uses:
    """Counts uses as if every `move` had already reached the users."""

    def __init__(self) -> None:
        self._moved: dict[int, tuple[SSAValue, SSAValue | None]] = {}
        self._awaited: Counter[int] = Counter()

    def is_used(self, value: SSAValue) -> bool:
        if id(value) in self._moved:
            return False
        return value.first_use is not None or self._awaited[id(value)] > 0

    def is_used_once(self, value: SSAValue) -> bool:
        return len(list(islice(value.uses, 2))) + self._awaited[id(value)] == 1

    def move(self, old: SSAValue, new: SSAValue | None) -> None:
        """Have the users of `old` take `new`, or lose that control operand if it is None."""
        count = self._awaited.pop(id(old), 0) + sum(1 for _ in old.uses)
        if count:
            self._moved[id(old)] = old, new
            if new is not None:
                self._awaited[id(new)] += count

    def hold(self, value: SSAValue, count: int) -> None:
        """Count uses that no op has; a negative count takes them back."""
        self._awaited[id(value)] += count

    def update(self, op: Operation) -> None:
        """Apply the moves to an op's operands."""
        moved = self._moved
        operands = operands_of(op)
        if not moved or moved.keys().isdisjoint(map(id, operands)):
            return
        data: list[SSAValue] = []
        controls: list[SSAValue] = []
        for operand in operands:
            value: SSAValue | None = operand
            while id(value) in moved:
                value = moved[id(value)][1]
            if value is not None:
                if value is not operand:
                    self._awaited[id(value)] -= 1
                (controls if is_control(value) else data).append(value)
        op.operands = [*data, *(controls if type(op) is FetchOp else dict.fromkeys(controls))]

    def finish(self) -> None:
        """Reach the users that came before the definition, as they may in a region of blocks."""
        for old, _ in self._moved.values():
            for use in list(old.uses):
                self.update(use.operation)
