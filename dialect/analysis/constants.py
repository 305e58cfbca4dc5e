"""Which values are constants, seen through islands, Identity, Switch and a loop's constant Enter.

Such a value is that constant whenever it is computed. It may still be dead, be in a loop's frame
or wait for control edges, which whoever puts a Const in its place must keep.
"""

from collections.abc import Iterable
from functools import cached_property

from xdsl.ir import Operation, OpResult, SSAValue
from xdsl.traits import ConstantLike

from tf_translate.dialect.analysis.graph_view import inner_value
from tf_translate.dialect.ir.constants import TensorAttr
from tf_translate.dialect.ir.functions import nested_ops
from tf_translate.dialect.ir.tf_executor import EnterOp, SwitchNOp, SwitchOp, is_control
from tf_translate.dialect.ir.traits import ForwardsOperands, OverwritesOperand, trait_of
from tf_translate.dialect.ir.xdsl_compat import operands_of


def forwarded_operand(value: SSAValue) -> SSAValue | None:
    """The operand that a result of an Identity, a Switch or their like merely passes on."""
    if not isinstance(value, OpResult) or is_control(value):
        return None
    op = value.op
    if trait_of(op, ForwardsOperands):
        return operands_of(op)[value.index]
    if isinstance(op, SwitchOp | SwitchNOp) or (isinstance(op, EnterOp) and op.is_constant):
        return operands_of(op)[0]
    return None


def origin_of(value: SSAValue) -> SSAValue:
    """The argument, or the result of the op, at the start of a chain that only passes it on."""
    value = inner_value(value)
    while (operand := forwarded_operand(value)) is not None:
        value = inner_value(operand)
    return value


def constant_of(value: SSAValue) -> TensorAttr | None:
    """The constant that a value is. To ask about many values, or to fold, use `Constants`."""
    return _held_by(origin_of(value).owner)


def _held_by(op: object) -> TensorAttr | None:
    if not isinstance(op, Operation) or not trait_of(op, ConstantLike):
        return None
    held = op.get_attr_or_prop("value")
    return held if isinstance(held, TensorAttr) else None


class Constants:
    """The same look-up for all of a function or module, which follows each chain only once.

    It also knows that a Const is no constant if an op such as InplaceUpdate writes into it.
    The IR may be rewritten meanwhile, as long as every value that stays keeps its meaning.
    """

    def __init__(self, root: Operation) -> None:
        self._root = root
        self._origins: dict[SSAValue, SSAValue] = {}

    @cached_property
    def _overwritten(self) -> set[SSAValue]:
        writers = (op for op in nested_ops(self._root) if trait_of(op, OverwritesOperand))
        return {self.origin_of(operands_of(op)[0]) for op in writers}

    def any_overwritten(self, values: Iterable[SSAValue]) -> bool:
        overwritten = self._overwritten
        return bool(overwritten) and not overwritten.isdisjoint(map(self.origin_of, values))

    def origin_of(self, value: SSAValue) -> SSAValue:
        chain = []
        value = inner_value(value)
        while (operand := forwarded_operand(value)) is not None:
            chain.append(value)
            known = self._origins.get(value)
            value = known if known is not None and self._holds(known) else inner_value(operand)
        for link in chain:
            self._origins[link] = value
        return value

    def of(self, value: SSAValue) -> TensorAttr | None:
        origin = self.origin_of(value)
        constant = _held_by(origin.owner)
        return None if constant is None or origin in self._overwritten else constant

    def _holds(self, value: SSAValue) -> bool:
        """False once a rewrite has erased the op that gave the value."""
        return self._root.is_ancestor(value.owner)
