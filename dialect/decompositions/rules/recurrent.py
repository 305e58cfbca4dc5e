"""The fused LSTM and GRU cells."""

from functools import partial
from typing import NamedTuple

from tf_translate.dialect import ops
from tf_translate.dialect.decompositions.registry import decomposition
from tf_translate.dialect.decompositions.shaping import along, fill, unpack
from tf_translate.dialect.decompositions.sizes import iota, sizes_of
from tf_translate.dialect.decompositions.values import (
    Value,
    check,
    clamp,
    is_between,
    lerp,
    shape_of,
    zero_of,
)
from tf_translate.dialect.ir.dtypes import INT64
from tf_translate.dialect.ir.rules import Declined

MAX_STEPS = 10_000
"""The most time steps that a BlockLSTM is unrolled for."""


class _LstmStep(NamedTuple):
    """In the order of the ops' results."""

    input_gate: Value
    cell: Value
    forget_gate: Value
    output_gate: Value
    candidate: Value
    squashed_cell: Value
    hidden: Value


def _dense(x: Value, hidden: Value, weights: Value, bias: Value) -> Value:
    return ops.add_v2(ops.mat_mul(ops.concat_v2([x, hidden], 1), weights), bias)


def _lstm_step(
    gate_order: str,
    x: Value,
    cell: Value,
    hidden: Value,
    *parameters: Value,
    forget_bias: float = 0,
    cell_clip: float,
    use_peephole: bool,
) -> _LstmStep:
    """`gate_order` has the initials of the input, candidate, forget and output columns."""
    weights, input_peephole, forget_peephole, output_peephole, bias = parameters
    parts = ops.split(1, _dense(x, hidden, weights, bias), 4).results
    sums: dict[str, Value] = dict(zip(gate_order, parts, strict=True))

    def gate(total: Value, seen: Value, peephole: Value) -> Value:
        return ops.sigmoid(ops.add_v2(total, ops.mul(seen, peephole)) if use_peephole else total)

    input_gate, candidate = gate(sums["i"], cell, input_peephole), ops.tanh(sums["c"])
    forget_gate = gate(ops.add_v2(sums["f"], forget_bias), cell, forget_peephole)
    cell = ops.add_v2(ops.mul(candidate, input_gate), ops.mul(cell, forget_gate))
    if cell_clip > 0:
        cell = clamp(cell, -cell_clip, cell_clip)
    output_gate, squashed = gate(sums["o"], cell, output_peephole), ops.tanh(cell)
    hidden = ops.mul(output_gate, squashed)
    return _LstmStep(input_gate, cell, forget_gate, output_gate, candidate, squashed, hidden)


@decomposition("LSTMBlockCell")
def lstm_cell(
    *operands: Value, forget_bias: float, cell_clip: float, use_peephole: bool
) -> list[Value]:
    step = _lstm_step(
        "icfo", *operands, forget_bias=forget_bias, cell_clip=cell_clip, use_peephole=use_peephole
    )
    return list(step)


def _block_lstm(
    gate_order: str,
    length: Value,
    x: Value,
    cell: Value,
    hidden: Value,
    *parameters: Value,
    forget_bias: float = 0,
    cell_clip: float,
    use_peephole: bool,
) -> list[Value]:
    """The steps from `length` on are zeros."""
    count = shape_of(x)[0]
    if count is None or count > MAX_STEPS:
        raise Declined(f"its number of time steps is unknown or over {MAX_STEPS:,}")
    check(is_between(length, 0, count), "seq_len_max is not within the time steps")
    if not count:
        return [fill([0, *sizes_of(cell)], zero_of(x))] * len(_LstmStep._fields)
    advance = partial(
        _lstm_step,
        gate_order,
        forget_bias=forget_bias,
        cell_clip=cell_clip,
        use_peephole=use_peephole,
    )
    steps = []
    for row in unpack(x, count):
        steps.append(advance(row, cell, hidden, *parameters))
        cell, hidden = steps[-1].cell, steps[-1].hidden
    is_run = along(ops.less(iota(count, INT64), length), 0, 3)
    return [ops.select_v2(is_run, ops.pack(series), 0) for series in zip(*steps, strict=True)]


decomposition("BlockLSTM")(partial(_block_lstm, "icfo"))
decomposition("BlockLSTMV2")(partial(_block_lstm, "ifco"))


@decomposition("GRUBlockCell")
def gru_cell(
    x: Value, hidden: Value, gate_weights: Value, weights: Value, gate_bias: Value, bias: Value
) -> list[Value]:
    reset, update = ops.split(1, ops.sigmoid(_dense(x, hidden, gate_weights, gate_bias)), 2).results
    candidate = ops.tanh(_dense(x, ops.mul(hidden, reset), weights, bias))
    return [reset, update, candidate, lerp(candidate, hidden, update)]
