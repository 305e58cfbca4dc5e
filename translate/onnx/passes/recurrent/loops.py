"""What a While over time steps counts, reads and writes."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from xdsl.dialects.func import FuncOp
from xdsl.ir import BlockArgument, SSAValue

from tf_translate.dialect import ops
from tf_translate.dialect.ir.constants import TensorAttr
from tf_translate.dialect.ir.tf import TFOp
from tf_translate.dialect.kernels.folding import DEFAULT_MAX_BYTES, stored_bytes
from tf_translate.dialect.rewriting.queries import computed_constant, shape_of, splat_of
from tf_translate.dialect.rewriting.rewriter import GraphRewriter
from tf_translate.dialect.rewriting.sources import trace
from tf_translate.dialect.shapes import fold_op
from tf_translate.translate.onnx.passes.matching import captures
from tf_translate.translate.onnx.passes.sizes import Size, Sizes

While: TypeAlias = ops.WhileOp | ops.StatelessWhileOp
_Read: TypeAlias = ops.TensorListGetItemOp | ops.TensorArrayReadV3Op
_Write: TypeAlias = ops.TensorListSetItemOp | ops.TensorArrayWriteV3Op

MAX_DEPTH = 16
"""How far an expression in the body is followed."""

_INCREMENT = trace(lambda counter: ops.add_v2(counter, 1))
_COUNTING = trace(lambda count: ops.range_(0, count, 1))
# TF1's dynamic_rnn keeps its bound within the number of steps in this way.
_CLAMPED = trace(lambda count: ops.minimum(count, ops.maximum(1, count)))


class Written(NamedTuple):
    """A list that the loop fills with a value of its body."""

    item: SSAValue
    is_last_only: bool
    """The list has one element, which each step overwrites."""
    handle: SSAValue | None
    """That of a TensorArray, whose flow the loop carries in place of a list."""


class Loop:
    def __init__(self, op: While, condition: FuncOp, body: FuncOp, rewriter: GraphRewriter) -> None:
        self.op, self.rewriter, self.sizes = op, rewriter, Sizes()
        self._condition, self._body = condition, body
        self.arguments = body.args
        self.results = list(body.body.ops)[-1].operands
        self._constants: dict[SSAValue, TensorAttr | None] = {}

    def has_other_effects(self) -> bool:
        work = (op for f in (self._condition, self._body) for op in list(f.body.ops)[:-1])
        return not all(self.rewriter.is_pure(op) or isinstance(op, _Read | _Write) for op in work)

    def outside(self, value: SSAValue) -> SSAValue | None:
        """The operand that an argument of the body or the condition is in every step."""
        if (
            isinstance(value, BlockArgument)
            and self.results[value.index] is self.arguments[value.index]
        ):
            return self.op.operands[value.index]
        return None

    def constant(self, value: SSAValue, depth: int = 0) -> TensorAttr | None:
        """Weights come in as arguments, and some cells slice them anew in each step."""
        if value not in self._constants:
            op, outer = value.owner, self.outside(value)
            self._constants[value] = (
                computed_constant(outer, self.rewriter) if outer else self.rewriter.constant(value)
            )
            if isinstance(op, TFOp) and op.operands and depth < MAX_DEPTH:
                known = list(filter(None, (self.constant(each, depth + 1) for each in op.operands)))
                if len(known) == len(op.operands):
                    folded = fold_op(op, known, DEFAULT_MAX_BYTES + sum(map(stored_bytes, known)))
                    self._constants.update(zip(op.results, folded or (), strict=False))
        return self._constants[value]

    def is_counter(self, value: SSAValue) -> bool:
        """Whether an argument is 0 in the first step, 1 in the second, and so on."""
        if not isinstance(value, BlockArgument) or shape_of(value) != ():
            return False
        found = captures(_INCREMENT, self.results[value.index], self.rewriter)
        is_incremented = any(each["counter"] is self.arguments[value.index] for each in found)
        return is_incremented and splat_of(self.op.operands[value.index], self.rewriter) == 0

    def runs(self, steps: Size) -> bool:
        """Whether the condition allows exactly so many steps."""
        bounds, pending = [], list(list(self._condition.body.ops)[-1].operands)
        for test in (value.owner for value in pending):
            if isinstance(test, ops.LogicalAndOp) and len(pending) < MAX_DEPTH:
                pending += test.operands
            elif isinstance(test, ops.LessOp) and self.is_counter(test.x):
                bounds.append(self._number(self.outside(test.y) or test.y))
            else:
                return False
        spare = (bound and bound.plus(steps.scaled(-1)) for bound in bounds)
        return steps in bounds and all(n and not n.factor and n.offset >= 0 for n in spare)

    def _number(self, value: SSAValue) -> Size | None:
        clamped = next(captures(_CLAMPED, value, self.rewriter), {"count": value})
        elements = self.sizes.elements(clamped["count"])
        return elements[0] if shape_of(value) == () and elements else None

    def sequence_of(self, item: SSAValue) -> SSAValue | None:
        """The tensor outside the loop of which a value is row `t` in step `t`."""
        read = item.owner
        if not isinstance(read, _Read) or not self.is_counter(read.operands[1]):
            return None
        source = self.outside(read.operands[0 if isinstance(read, ops.TensorListGetItemOp) else 2])
        filling = source and source.owner
        if isinstance(filling, ops.TensorListFromTensorOp):
            return filling.tensor
        if isinstance(filling, ops.TensorArrayScatterV3Op) and self._counts_up(filling.indices):
            is_same_array = self.outside(read.operands[0]) is filling.handle
            return filling.value if is_same_array and self._is_only_write(filling) else None
        return None

    def _counts_up(self, indices: SSAValue) -> bool:
        if constant := self.rewriter.constant(indices):
            return bool(constant.numpy().tolist() == list(range(constant.size)))
        return any(captures(_COUNTING, indices, self.rewriter))

    def _is_only_write(self, scatter: ops.TensorArrayScatterV3Op) -> bool:
        return {use.operation for use in scatter.handle.uses} == {scatter, self.op}

    def written(self, position: int, steps: Size) -> Written | None:
        write, made = self.results[position].owner, self.op.operands[position].owner
        if isinstance(write, ops.TensorListSetItemOp) and isinstance(made, ops.TensorListReserveOp):
            carried, length, handle = write.input_handle, self._number(made.num_elements), None
        elif isinstance(write, ops.TensorArrayWriteV3Op) and isinstance(made, ops.TensorArrayV3Op):
            carried, length, handle = write.flow_in, self._number(made.size), made.handle
            if self.outside(write.handle) is not handle:
                return None
        else:
            return None
        index, item = write.operands[1:3]
        if carried is not self.arguments[position]:
            return None
        if self.is_counter(index) and length == steps:
            return Written(item, False, handle)
        is_last_only = splat_of(index, self.rewriter) == 0 and length == Size(1)
        return Written(item, True, None) if is_last_only and handle is None else None

    def written_arrays(self) -> Sequence[SSAValue]:
        """The flows of the body's writes to TensorArrays, which have an effect even if unused."""
        return [
            op.flow_out for op in self._body.body.ops if isinstance(op, ops.TensorArrayWriteV3Op)
        ]
