"""Recognize the cells in a loop's body.

Libraries join, split and order the weights in many ways. So only the gates are matched as
patterns, and what goes into each gate is worked out as a sum of matrix products.
"""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from xdsl.ir import BlockArgument, OpResult, SSAValue

from tf_translate.dialect import ops
from tf_translate.dialect.ir.tf import TFOp
from tf_translate.dialect.kernels import Array, KernelError, PreparedKernel
from tf_translate.dialect.rewriting.queries import rank_of, shape_of
from tf_translate.dialect.rewriting.sources import Source, trace
from tf_translate.translate.onnx.passes.matching import captures
from tf_translate.translate.onnx.passes.recurrent.loops import MAX_DEPTH, Loop

_Sum: TypeAlias = dict[SSAValue | None, Array]
"""The matrix that each value is multiplied by. Under None is the bias, as a matrix of one row."""

_LSTM_HIDDEN = trace(lambda gate, cell: ops.mul(gate, ops.tanh(cell)))
_LSTM_CELL = trace(
    lambda forget, old, admit, candidate: ops.add_v2(
        ops.mul(forget, old), ops.mul(admit, ops.tanh(candidate))
    )
)
_GRU_HIDDEN = trace(
    lambda update, old, candidate: ops.add_v2(
        ops.mul(update, old), ops.mul(ops.sub(1, update), ops.tanh(candidate))
    )
)
_RESET = trace(lambda reset, recalled: ops.mul(reset, recalled))
_RESET_AFTER = trace(lambda given, reset, recalled: ops.add_v2(given, ops.mul(reset, recalled)))
_UNDROPPED = trace(lambda x: ops.mul(x, ops.ones_like(x)))


class Cell(NamedTuple):
    kind: str
    x: SSAValue
    """Its input, in the body."""
    states: Sequence[int]
    """The positions at which the loop carries the hidden state, and an LSTM's cell state."""
    weights: Sequence[Array]
    """ONNX's W, R and B."""
    linear_before_reset: bool


class CellReader:
    def __init__(self, loop: Loop) -> None:
        self._loop = loop
        self._sums: dict[SSAValue, _Sum] = {}

    def cell_at(self, position: int) -> Cell | None:
        """The cell whose hidden state the loop carries at a position."""
        old, new = self._loop.arguments[position], self._loop.results[position]
        found = (*self._lstms(old, new), *self._grus(old, new), *self._plain(old, new))
        return next(filter(None, found), None)

    def _matches(self, source: Source, value: SSAValue) -> Iterator[dict[str, Any]]:
        return captures(source, value, self._loop.rewriter)

    def _plain(self, old: BlockArgument, new: SSAValue) -> Iterator[Cell | None]:
        if isinstance(new.owner, ops.TanhOp):
            yield _cell("RNN", [old], [self._sum(new.owner.x)])

    def _lstms(self, old: BlockArgument, new: SSAValue) -> Iterator[Cell | None]:
        for hidden in self._matches(_LSTM_HIDDEN, new):
            for found in self._matches(_LSTM_CELL, hidden["cell"]):
                cell = found["old"]
                if (
                    isinstance(cell, BlockArgument)
                    and self._loop.results[cell.index] is hidden["cell"]
                ):
                    gates = map(self._gate, (found["admit"], hidden["gate"], found["forget"]))
                    yield _cell("LSTM", [old, cell], [*gates, self._sum(found["candidate"])])

    def _grus(self, old: BlockArgument, new: SSAValue) -> Iterator[Cell | None]:
        for hidden in self._matches(_GRU_HIDDEN, new):
            if self._undropped(hidden["old"]) is not old:
                continue
            update, candidate = self._gate(hidden["update"]), self._sum(hidden["candidate"])
            for found in self._matches(_RESET_AFTER, hidden["candidate"]):
                given, recalled = self._sum(found["given"]), self._sum(found["recalled"])
                if old not in given and recalled.keys() - {None} == {old}:
                    gates = update, self._gate(found["reset"]), given | {old: recalled[old]}
                    state_bias = recalled.get(None, np.zeros_like(recalled[old][:1]))
                    yield _cell("GRU", [old], gates, state_bias)
            for term in filter(None, candidate):
                for found in self._matches(_RESET, term):
                    if old not in candidate and self._undropped(found["recalled"]) is old:
                        renamed = {old if key is term else key: m for key, m in candidate.items()}
                        yield _cell("GRU", [old], [update, self._gate(found["reset"]), renamed])

    def _undropped(self, value: SSAValue) -> SSAValue:
        """Outside training, Keras 2's dropout multiplies by ones."""
        found: SSAValue = next(self._matches(_UNDROPPED, value), {"x": value})["x"]
        return found

    def _gate(self, value: SSAValue) -> _Sum:
        """What a value is the sigmoid of. One Sigmoid may serve several gates."""
        op = value.owner
        if isinstance(op, TFOp) and (position := self._cuts_columns(op)) is not None:
            whole = op.operands[position].owner
            if isinstance(whole, ops.SigmoidOp):
                return self._cut(value, position, self._sum(whole.x))
        return self._sum(op.x) if isinstance(op, ops.SigmoidOp) else {}

    def _sum(self, value: SSAValue, depth: int = 0) -> _Sum:
        """It is empty for a value that is no such sum."""
        if value not in self._sums:
            is_followed = isinstance(value, OpResult) and depth < MAX_DEPTH
            self._sums[value] = self._computed(value, depth + 1) if is_followed else {}
        return self._sums[value]

    def _computed(self, value: SSAValue, depth: int) -> _Sum:
        op = value.owner
        if isinstance(op, ops.MatMulOp) and not op.transpose_a:
            weights = self._array(op.b)
            return (
                {}
                if weights is None
                else self._product(op.a, weights.T if op.transpose_b else weights)
            )
        if isinstance(op, ops.AddOp | ops.AddV2Op | ops.BiasAddOp):
            x, y = op.operands
            return self._added(x, y, depth) or self._added(y, x, depth)
        if isinstance(op, TFOp) and (position := self._cuts_columns(op)) is not None:
            return self._cut(value, position, self._sum(op.operands[position], depth))
        return {}

    def _array(self, value: SSAValue) -> Array | None:
        constant = self._loop.constant(value)
        return None if constant is None else constant.numpy()

    def _product(self, x: SSAValue, weights: Array) -> _Sum:
        """TF1's cells multiply the input and the state side by side."""
        joined = x.owner
        if not isinstance(joined, ops.ConcatV2Op):
            return {self._undropped(x): weights}
        if (
            len(set(joined.values)) != 2
            or len(joined.values) != 2
            or not self._is_last(joined.axis)
        ):
            return {}
        first, second = joined.values
        width = (shape_of(second) or [None])[-1]
        return {first: weights[:-width], second: weights[-width:]} if width else {}

    def _added(self, x: SSAValue, y: SSAValue, depth: int) -> _Sum:
        first, bias = self._sum(x, depth), self._array(y)
        if not first:
            return {}
        columns = next(iter(first.values())).shape[1]
        if bias is None:
            second = self._sum(y, depth)
        else:
            fits = bias.shape in ((), (1,), (columns,), (1, columns))
            second = {None: np.broadcast_to(bias, (1, columns))} if fits else {}
        if not second or any(matrix.shape[1] != columns for matrix in second.values()):
            return {}
        return first | second | {key: first[key] + second[key] for key in first.keys() & second}

    def _is_last(self, axis: SSAValue) -> bool:
        array = self._array(axis)
        return array is not None and array.size == 1 and array.item() in (1, -1)

    def _cuts_columns(self, op: TFOp) -> int | None:
        """The position of the operand of which an op takes whole columns."""
        if isinstance(op, ops.SplitOp | ops.SplitVOp) and self._is_last(op.split_dim):
            return list(op.operands).index(op.value)
        if not isinstance(op, ops.StridedSliceOp) or rank_of(op.output) != 2 or op.new_axis_mask:
            return None
        strides = self._array(op.strides)
        if strides is None or len(strides) != 2 or op.shrink_axis_mask:
            return None
        takes_rows = op.begin_mask & op.end_mask & 1 and strides[0] == 1
        return 0 if takes_rows or op.ellipsis_mask == 1 else None

    def _cut(self, part: SSAValue, position: int, whole: _Sum) -> _Sum:
        """The op that gives `part` takes the same columns of each matrix."""
        op = part.owner
        assert isinstance(part, OpResult) and isinstance(op, TFOp)
        arrays = [self._array(each) for at, each in enumerate(op.operands) if at != position]
        settings = [each for each in arrays if each is not None]
        if len(settings) < len(arrays):
            return {}
        run = PreparedKernel(op)
        try:
            return {
                key: run([*settings[:position], matrix, *settings[position:]])[part.index]
                for key, matrix in whole.items()
            }
        except KernelError:
            return {}


def _cell(
    kind: str,
    states: Sequence[BlockArgument],
    gates: Sequence[_Sum],
    state_bias: Array | None = None,
) -> Cell | None:
    """The gates are in ONNX's order. A GRU has a `state_bias` if it resets after its product."""
    hidden = states[0]
    inputs = {key for gate in gates for key in gate if key not in (None, hidden)}
    if len(inputs) != 1 or not all(inputs | {hidden} <= gate.keys() for gate in gates):
        return None
    (x,) = filter(None, inputs)
    width = len(gates[0][hidden])
    shapes = {(gate[x].shape, gate[hidden].shape) for gate in gates}
    if shapes != {((len(gates[0][x]), width), (width, width))} or not gates[0][x].size:
        return None
    zeros = np.zeros_like(gates[0][hidden][:1])
    biases = [gate.get(None, zeros) for gate in gates]
    biases += [*[zeros] * (len(gates) - 1), zeros if state_bias is None else state_bias]
    matrices = [np.concatenate([gate[key].T for gate in gates])[np.newaxis] for key in (x, hidden)]
    weights = [*matrices, np.concatenate(biases, axis=1)]
    return Cell(kind, x, [state.index for state in states], weights, state_bias is not None)
