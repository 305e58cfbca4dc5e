"""Folding of inference-mode batch norm into the weights and bias of the layer before it.

From each op that scales or shifts channels, a path leads up to a linear op. It may go through
earlier shifts, such as the layer's bias, and through ops that only move elements. The scale goes
into the weights, and all the shifts become one BiasAdd at the end of the path.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

import numpy as np
from xdsl.context import Context
from xdsl.dialects.builtin import ModuleOp
from xdsl.ir import Operation, SSAValue
from xdsl.passes import ModulePass

from tf_translate.dialect import ops
from tf_translate.dialect.ir.constants import TensorAttr
from tf_translate.dialect.ir.editing import constant_op, copy_op
from tf_translate.dialect.ir.tf import TFOp, create_op
from tf_translate.dialect.ir.tf_saved_model import global_tensors_of
from tf_translate.dialect.kernels.arrays import Array, widened
from tf_translate.dialect.kernels.folding import DEFAULT_MAX_BYTES
from tf_translate.dialect.rewriting.driver import Driver, pattern
from tf_translate.dialect.rewriting.rewriter import GraphRewriter
from tf_translate.dialect.support.diagnostics import warn
from tf_translate.dialect.transforms.fold_batch_norm.affine import (
    Affine,
    Symmetric,
    Terms,
    terms_of,
)
from tf_translate.dialect.transforms.fold_batch_norm.layers import (
    Channels,
    Layer,
    Linear,
    Movement,
    channels_after,
    layer_of,
)

_MAX_STEPS = 8


@dataclass(frozen=True)
class FoldBatchNormPass(ModulePass):
    """Fold inference-mode batch norm into the convolution or matmul before it."""

    name = "tf-fold-batch-norm"
    trusts_types = True

    def apply(self, ctx: Context, op: ModuleOp) -> None:
        with np.errstate(all="ignore"):
            has_folded = Driver([pattern(_Folder().fold)]).sweep_module(op)
        if not has_folded and global_tensors_of(op):
            hint = "use -freeze, or run tf-freeze-variables and tf-standard-pipeline first"
            warn(f"{self.name} found nothing to fold: the weights are still variables", hint=hint)


class _Step(NamedTuple):
    op: TFOp
    position: int
    """That of the operand by which the path comes in."""


class _Folder:
    def __init__(self) -> None:
        self._scaled: set[Operation] = set()
        self._biases: set[Operation] = set()

    def fold(self, op: Affine, rewriter: GraphRewriter) -> None:
        for linear, steps in _paths(op, rewriter, _MAX_STEPS) if rewriter.is_pure(op) else ():
            layer = layer_of(linear, rewriter)
            found = layer and _follow(layer.channels, steps, rewriter)
            if layer is None or found is None:
                continue
            terms, channels = found
            # A shift alone is the end of a batch norm only if its scale has been folded.
            if terms.scale is not None or (linear in self._scaled and op not in self._biases):
                self._replace(linear, layer, steps, terms, channels, rewriter)
                return

    def _replace(
        self,
        linear: TFOp,
        layer: Layer,
        steps: Sequence[_Step],
        terms: Terms,
        channels: Channels,
        rewriter: GraphRewriter,
    ) -> None:
        dtype = layer.weights.data.dtype
        bias = None if terms.offset is None else terms.offset.astype(dtype.numpy)
        if bias is not None and not np.isfinite(bias).all():
            return
        if terms.scale is not None:
            weights = _scaled_weights(layer, terms.scale)
            if weights is None:
                return
            operands = list(linear.operands)
            operands[1] = _constant(weights, linear, "/folded_weights", rewriter)
            scaled = copy_op(linear, operands)
            rewriter.replace(linear, scaled)
            self._scaled.add(scaled)
        *earlier, (op, position) = steps
        for step in earlier:
            if isinstance(step.op, Affine):
                _skip(step.op, step.op.operands[step.position], rewriter)
        if bias is None:
            _skip(op, op.operands[position], rewriter)
            return
        # BiasAdd takes its channels last or second.
        is_plain = channels.rank > 1 and (channels.are_last or channels.axis == 1)
        bias = bias if is_plain else bias.reshape(-1, *[1] * (channels.rank - 1 - channels.axis))
        operands = [
            op.operands[position],
            _constant(TensorAttr.from_numpy(bias, dtype), op, "/bias", rewriter),
        ]
        attrs = {"data_format": "NHWC" if channels.are_last else "NCHW"} if is_plain else {}
        added = create_op("BiasAdd" if is_plain else "AddV2", operands, op.result_types[:1], attrs)
        self._biases.add(added)
        rewriter.replace(op, added, [*added.results, *[None] * (len(op.results) - 1)])


def _paths(op: TFOp, rewriter: GraphRewriter, most: int) -> Iterator[tuple[Linear, list[_Step]]]:
    """The linear ops that `op` alone depends on, each with the steps from there down to `op`."""
    for position in (0, 1) if isinstance(op, Symmetric) else (0,):
        source = op.operands[position].owner
        if not isinstance(source, Linear | Affine | Movement) or not _is_private(source, rewriter):
            continue
        if isinstance(source, Linear):
            yield source, [_Step(op, position)]
        elif most > 1:
            for linear, steps in _paths(source, rewriter, most - 1):
                yield linear, [*steps, _Step(op, position)]


def _is_private(op: TFOp, rewriter: GraphRewriter) -> bool:
    """Whether one op alone reads the elements of its result, so that they may change."""
    uses = (use for result in op.results for use in result.uses)
    readers = (use for use in uses if not isinstance(use.operation, ops.ShapeOp))
    return (
        len(list(islice(readers, 2))) == 1 and rewriter.is_pure(op) and not rewriter.is_output(op)
    )


def _follow(
    start: Channels, steps: Sequence[_Step], rewriter: GraphRewriter
) -> tuple[Terms, Channels] | None:
    """What a path does to each channel, and where the channels end up."""
    terms, channels = Terms(), start
    for op, position in steps:
        if isinstance(op, Affine) and (later := terms_of(op, position, channels, rewriter)):
            terms = terms.then(later)
        elif isinstance(op, Movement) and (moved := channels_after(op, channels, rewriter)):
            channels = moved
        else:
            return None
    return terms, channels


def _skip(op: TFOp, value: SSAValue, rewriter: GraphRewriter) -> None:
    if len(op.results) == 1:
        rewriter.forward(op, [value])
    else:
        rewriter.replace(op, [], [value, *[None] * (len(op.results) - 1)])


def _constant(value: TensorAttr, user: TFOp, suffix: str, rewriter: GraphRewriter) -> SSAValue:
    constant = constant_op(value)
    rewriter.name_after(constant, user, suffix)
    return constant.results[0]


def _scaled_weights(layer: Layer, scale: Array) -> TensorAttr | None:
    weights, dtype = layer.weights, layer.weights.data.dtype
    if weights.is_splat and weights.size * dtype.itemsize > DEFAULT_MAX_BYTES:
        return None
    wide = widened(weights.numpy())
    scaled = wide * scale.reshape(layer.scale_shape).astype(wide.dtype)
    scaled = scaled.astype(dtype.numpy, copy=False)
    return TensorAttr.from_numpy(scaled, dtype) if np.isfinite(scaled).all() else None
