"""The private op for ONNX's LSTM, GRU and RNN."""

from collections.abc import Sequence

from xdsl.ir import OpResult, SSAValue

from tf_translate.dialect import ops
from tf_translate.dialect.decompositions.registry import decomposition
from tf_translate.dialect.decompositions.shaping import fill, unpack
from tf_translate.dialect.decompositions.sizes import known, size_of
from tf_translate.dialect.decompositions.values import Value, lerp, zero_of
from tf_translate.dialect.ir.tf import TFOp
from tf_translate.dialect.shapes.algebra import Shape, Tensor
from tf_translate.dialect.shapes.registry import shape_rule
from tf_translate.translate.onnx.passes.private_ops import Operands, private_op


@private_op
class OnnxRecurrence(TFOp):
    """Everything is laid out as ONNX has it. After no steps at all, the last states are zeros."""

    x: SSAValue
    input_weights: SSAValue
    state_weights: SSAValue
    bias: SSAValue
    initial: Operands
    """The hidden state, and an LSTM's cell state. Without them, both start as zeros."""
    kind: str
    direction: str
    linear_before_reset: bool
    series: OpResult
    hidden: OpResult
    cell: OpResult
    """Only an LSTM gives this."""


@shape_rule("OnnxRecurrence")
def _shapes(x: Tensor, input_weights: Tensor, state_weights: Tensor) -> list[Shape]:
    state = state_weights.dim(0), x.dim(1), state_weights.dim(2)
    return [(x.dim(0), *state), state, state]


def _step(
    kind: str,
    linear_before_reset: bool,
    from_input: Value,
    weights: Value,
    bias: Value,
    states: Sequence[Value],
) -> list[Value]:
    def dense(state: Value) -> Value:
        return ops.add_v2(ops.mat_mul(state, weights, transpose_b=True), bias)

    hidden = states[0]
    if kind == "RNN":
        return [ops.tanh(ops.add_v2(from_input, dense(hidden)))]
    if kind == "LSTM":
        *sums, candidate = ops.split(1, ops.add_v2(from_input, dense(hidden)), 4).results
        input_gate, output_gate, forget_gate = map(ops.sigmoid, sums)
        cell = ops.add_v2(ops.mul(forget_gate, states[1]), ops.mul(input_gate, ops.tanh(candidate)))
        return [ops.mul(output_gate, ops.tanh(cell)), cell]
    given, own = (ops.split(1, each, 3).results for each in (from_input, dense(hidden)))
    update, reset = (ops.sigmoid(ops.add_v2(given[gate], own[gate])) for gate in (0, 1))
    if linear_before_reset:
        recalled: Value = ops.mul(reset, own[2])
    else:
        recalled = ops.split(1, dense(ops.mul(reset, hidden)), 3).results[2]
    return [lerp(ops.tanh(ops.add_v2(given[2], recalled)), hidden, update)]


@decomposition("OnnxRecurrence")
def _unrolled(
    x: Value,
    input_weights: Value,
    state_weights: Value,
    bias: Value,
    initial: Sequence[Value],
    *,
    kind: str,
    direction: str,
    linear_before_reset: bool,
) -> list[Value]:
    steps, sides = known(size_of(x, 0)), 2 if direction == "bidirectional" else 1
    sizes = [sides, size_of(x, 1), size_of(state_weights, 2)]
    zeros = [fill(sizes, zero_of(x))] * (2 if kind == "LSTM" else 1)
    if not steps:
        return [fill([0, *sizes], zero_of(x)), *zeros]
    series, last = [], []
    for side in range(sides):
        weights, recurrent, biases, *states = (
            unpack(each, sides)[side]
            for each in (input_weights, state_weights, bias, *(initial or zeros))
        )
        input_bias, state_bias = ops.split(0, biases, 2).results
        projected = ops.add_v2(ops.batch_mat_mul_v2(x, weights, adj_y=True), input_bias)
        order = -1 if side or direction == "reverse" else 1
        outputs = []
        for row in unpack(projected, steps)[::order]:
            states = _step(kind, linear_before_reset, row, recurrent, state_bias, states)
            outputs.append(states[0])
        series.append(ops.pack(outputs[::order]))
        last.append(states)
    return [ops.pack(series, axis=1), *map(ops.pack, zip(*last, strict=True))]
