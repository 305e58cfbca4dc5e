"""Turn a While that runs LSTM, GRU or plain cells over a sequence into one op for each cell.

`loops` finds what the loop counts, reads and writes, and `cells` what its body computes. A loop
stays if any of its results that is used comes from something else, such as a mask.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from xdsl.context import Context
from xdsl.dialects.builtin import ModuleOp
from xdsl.ir import SSAValue
from xdsl.passes import ModulePass

from tf_translate.dialect import ops
from tf_translate.dialect.analysis.call_graph import CallGraph
from tf_translate.dialect.builders import build
from tf_translate.dialect.decompositions.sizes import iota, scalar, size_of
from tf_translate.dialect.decompositions.values import dtype_of
from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.kernels import Array
from tf_translate.dialect.pipeline.running import run_steps
from tf_translate.dialect.rewriting.declarative import rewrite
from tf_translate.dialect.rewriting.driver import apply_patterns, pattern
from tf_translate.dialect.rewriting.queries import shape_of, vector_of
from tf_translate.dialect.rewriting.rewriter import GraphRewriter
from tf_translate.translate.onnx.passes.matching import ANY, filler_of
from tf_translate.translate.onnx.passes.private_ops import rebuilt
from tf_translate.translate.onnx.passes.recurrent.cells import Cell, CellReader
from tf_translate.translate.onnx.passes.recurrent.loops import Loop, While, Written
from tf_translate.translate.onnx.passes.recurrent.op import OnnxRecurrence
from tf_translate.translate.onnx.passes.sizes import Size


@dataclass(frozen=True)
class FuseRecurrencesPass(ModulePass):
    """Replace the loops of recurrent layers. It must see their TensorLists and TensorArrays."""

    name = "onnx-fuse-recurrences"

    def apply(self, ctx: Context, op: ModuleOp) -> None:
        calls = CallGraph(op)

        def fuse_loop(op: While, rewriter: GraphRewriter) -> None:
            if functions := calls.callees(op):
                _fuse(Loop(op, functions[0], functions[1], rewriter))

        if apply_patterns(op, pattern(fuse_loop)):
            apply_patterns(op, _skip_list, _skip_reversals, _join_directions, _pick_side)
            run_steps(ctx, op, "tf-dce,tf-remove-unused-functions")


def _fuse(loop: Loop) -> None:
    reader = CellReader(loop)
    cells = list(filter(None, map(reader.cell_at, range(len(loop.arguments)))))
    sequences = {cell.x: found for cell in cells if (found := loop.sequence_of(cell.x))}
    if len(sequences) != 1 or loop.has_other_effects():
        return
    ((item, sequence),) = sequences.items()
    sizes = loop.sizes.of(sequence)
    if len(sizes) != 3 or Size(0) in sizes or dtype_of(sequence) is not dtypes.FLOAT32:
        return
    # A cell may take the new hidden state of another, which must come first.
    inputs, stack = [item], []
    for x in inputs:
        stack += (layer := [cell for cell in cells if cell.x is x])
        inputs += (loop.results[cell.states[0]] for cell in layer)
    if not loop.runs(sizes[0]) or not all(_has_batch(loop, cell, sizes[1]) for cell in stack):
        return
    hidden, states = inputs[1:], {loop.results[at] for cell in stack for at in cell.states}
    lists: dict[int, Written] = {}
    arrays = loop.written_arrays()
    for position, result in enumerate(loop.results):
        is_other = result not in states and result is not loop.arguments[position]
        if (written := loop.written(position, sizes[0])) and written.item in hidden:
            lists[position] = written
        elif is_other and loop.op.results[position].first_use:
            return
    if set(arrays) <= {loop.results[position] for position in lists}:
        _replace(loop, stack, sequence, lists)


def _has_batch(loop: Loop, cell: Cell, batch: Size) -> bool:
    """TensorFlow would broadcast a state of one row, or an input of one, and ONNX does not."""
    for position in cell.states:
        sizes = loop.sizes.of(loop.op.operands[position])
        if len(sizes) != 2 or (sizes[0] != batch and Size(1) in (sizes[0], batch)):
            return False
    return True


def _replace(loop: Loop, stack: Sequence[Cell], x: SSAValue, lists: dict[int, Written]) -> None:
    op, rewriter = loop.op, loop.rewriter
    batch, reversal = loop.sizes.of(x)[1], x.owner
    is_reversed = isinstance(reversal, ops.ReverseV2Op) and vector_of(reversal.axis, rewriter) == [
        0
    ]
    x = reversal.tensor if is_reversed and isinstance(reversal, ops.ReverseV2Op) else x
    series, last = {stack[0].x: x}, dict[SSAValue, SSAValue]()
    for index, cell in enumerate(stack):
        initial = [op.operands[position] for position in cell.states]
        if all(filler_of(s, rewriter) == 0 and loop.sizes.of(s)[0] == batch for s in initial):
            initial = []
        attrs = {
            "kind": cell.kind,
            "direction": "reverse" if is_reversed else "forward",
            "linear_before_reset": cell.linear_before_reset,
        }
        inputs = [series[cell.x], *cell.weights, [ops.expand_dims(s, 0) for s in initial]]
        fused = build(OnnxRecurrence, inputs, attrs)
        rewriter.name_after(fused, op, f"/{cell.kind}_{index}" if index else f"/{cell.kind}")
        new_states = [loop.results[position] for position in cell.states]
        series[new_states[0]] = rewriter.insert(ops.squeeze(fused.series, squeeze_dims=[1])).output
        last.update(zip(new_states, fused.results[1:], strict=False))

    def result_at(position: int) -> SSAValue:
        start, new = op.operands[position], loop.results[position]
        if position in lists:
            item, is_last_only, handle = lists[position]
            rows = last[item] if is_last_only else series[item]
            rows = ops.reverse_v2(rows, [0]).output if is_reversed and not is_last_only else rows
            if handle is None:
                return ops.tensor_list_from_tensor(rows, [-1, -1]).output_handle
            return ops.tensor_array_scatter_v3(handle, iota(size_of(x, 0)), rows, start).flow_out
        if new not in last:
            return start
        state = ops.squeeze(last[new], squeeze_dims=[0]).output
        if (shape_of(x) or [None])[0] or filler_of(start, rewriter) == 0:
            return state
        return ops.select_v2(ops.greater(scalar(size_of(x, 0)), 0), state, start).output

    arrays = {position for position, written in lists.items() if written.handle}
    results = [result_at(r.index) if r.first_use or r.index in arrays else None for r in op.results]
    rewriter.replace(op, [], results)


@rewrite(
    lambda rows: ops.tensor_list_stack(
        ops.tensor_list_from_tensor(rows, ANY), ANY, element_dtype=ANY, num_elements=ANY
    ),
    allow_shared=True,
)
def _skip_list(rows: SSAValue) -> SSAValue:
    return rows


@rewrite(lambda x: ops.reverse_v2(ops.transpose(ops.reverse_v2(x, [0]), [1, 0, 2]), [1]))
def _skip_reversals(x: SSAValue) -> ops.TransposeOp:
    """A bidirectional layer turns the outputs of its backward half around again."""
    return ops.transpose(x, [1, 0, 2])


@pattern
def _join_directions(op: OnnxRecurrence, rewriter: GraphRewriter) -> None:
    for other in [use.operation for use in op.x.uses]:
        if (
            not isinstance(other, OnnxRecurrence)
            or other.x is not op.x
            or other.initial
            or op.initial
        ):
            continue
        forward, reverse = sorted([op, other], key=lambda each: each.direction)
        is_alike = all(
            op.attr(name) == other.attr(name) for name in ("kind", "linear_before_reset")
        )
        if (forward.direction, reverse.direction) != ("forward", "reverse") or not is_alike:
            continue
        if shape_of(op.state_weights) != shape_of(other.state_weights) or other.is_before_in_block(
            op
        ):
            continue
        pairs = zip(forward.operands[1:], reverse.operands[1:], strict=True)
        constants = ([c.numpy() for c in map(rewriter.constant, pair) if c] for pair in pairs)
        both = rebuilt(op, [op.x, *map(np.concatenate, constants), []], direction="bidirectional")
        both.location = forward.location
        rewriter.insert(both)
        for side, half in enumerate((forward, reverse)):
            parts = [
                ops.gather_v2(whole, [side], axis).output if old.first_use else None
                for old, whole, axis in zip(half.results, both.results, (1, 0, 0), strict=True)
            ]
            rewriter.name_after(half, half, "/half")
            rewriter.replace(half, [], parts)
        return


@rewrite(
    lambda x, side: ops.squeeze(ops.gather_v2(x, ops.const(side), 1), squeeze_dims=[1]),
    lambda x, side: ops.squeeze(ops.gather_v2(x, ops.const(side), 0), squeeze_dims=[0]),
    where=lambda side: side.shape == (1,),
)
def _pick_side(x: SSAValue, side: Array, op: ops.SqueezeOp) -> ops.GatherV2Op:
    return ops.gather_v2(x, side[0], op.squeeze_dims[0])
