"""Folding of inference-mode batch norm into the weights and bias of the layer before it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from xdsl.context import Context
from xdsl.dialects.builtin import ModuleOp
from xdsl.ir import Operation, SSAValue
from xdsl.passes import ModulePass
from xdsl.pattern_rewriter import PatternRewriter, RewritePattern

from tf_translate.dialect import ops
from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.ir.constants import TensorAttr
from tf_translate.dialect.ir.editing import constant_op, copy_op
from tf_translate.dialect.ir.tf import TFOp, create_op
from tf_translate.dialect.kernels.arrays import Array, widened
from tf_translate.dialect.kernels.folding import DEFAULT_MAX_BYTES
from tf_translate.dialect.rewriting.driver import Driver
from tf_translate.dialect.rewriting.rewriter import GraphRewriter, device_of
from tf_translate.dialect.shapes import fold_op

_RANKS = {"Conv2D": 4, "DepthwiseConv2dNative": 4, "Conv3D": 5, "MatMul": 2}
"""The rank of both the weights and the result."""
_FUSED = frozenset({"FusedBatchNorm", "FusedBatchNormV2", "FusedBatchNormV3"})
_ADDS = frozenset({"Add", "AddV2", "BiasAdd"})
_FLOATS = dtypes.FLOAT16, dtypes.BFLOAT16, dtypes.FLOAT32, dtypes.FLOAT64
_MAX_DEPTH = 8


@dataclass(frozen=True)
class FoldBatchNormPass(ModulePass):
    """Fold inference-mode batch norm into the convolution or matmul before it."""

    name = "tf-fold-batch-norm"

    def apply(self, ctx: Context, op: ModuleOp) -> None:
        with np.errstate(all="ignore"):
            Driver([_Folder()]).sweep_module(op)


class _Layer(NamedTuple):
    """A linear op with constant weights, whose result nothing but the batch norm reads."""

    op: TFOp
    weights: TensorAttr
    channel_axis: int
    channel_shape: tuple[int, ...]
    """The shape in which a value per channel broadcasts against the weights."""
    bias: Array | None = None

    @property
    def channels(self) -> int:
        return int(np.prod(self.channel_shape))


class _Folder(RewritePattern):
    _rewriter: GraphRewriter

    def __init__(self) -> None:
        self._scaled: set[Operation] = set()
        self._computed: dict[SSAValue, TensorAttr | None] = {}

    def match_and_rewrite(self, op: Operation, rewriter: PatternRewriter, /) -> None:
        assert isinstance(rewriter, GraphRewriter)
        self._rewriter = rewriter
        self._computed.clear()
        if isinstance(op, TFOp) and op.schema.name in _FUSED and rewriter.is_pure(op):
            self._fold_fused(op)
        elif isinstance(op, ops.MulOp | ops.AddOp | ops.AddV2Op) and rewriter.is_pure(op):
            for value, other in ((op.x, op.y), (op.y, op.x)):
                layer = self._biased_layer(value)
                term = self._per_channel(other, layer) if layer else None
                if layer and term is not None:
                    if isinstance(op, ops.MulOp):
                        self._fold(op, layer, term, None)
                    elif layer.op in self._scaled:
                        self._fold(op, layer, None, term)
                    return

    def _fold_fused(self, op: TFOp) -> None:
        value, *parameters = op.operands
        if op.attr("is_training") or any(result.first_use for result in op.results[1:]):
            return
        layer = self._biased_layer(value)
        if layer is None or _channel_axis(op, _RANKS[layer.op.schema.name]) != layer.channel_axis:
            return
        vectors = [self._vector(parameter, layer) for parameter in parameters]
        known = [vector for vector in vectors if vector is not None]
        if len(known) == len(vectors):
            gamma, beta, mean, variance = known
            scale = gamma / np.sqrt(variance + op.attr("epsilon"))
            self._fold(op, layer, scale, beta - mean * scale)

    def _fold(self, op: TFOp, layer: _Layer, scale: Array | None, offset: Array | None) -> None:
        """Replace `op`, which computes `layer * scale + offset`."""
        rewriter, linear = self._rewriter, layer.op
        product: SSAValue = linear.results[0]
        dtype = layer.weights.data.dtype
        bias = layer.bias
        if bias is not None and scale is not None:
            bias = bias * scale
        if offset is not None:
            bias = offset if bias is None else bias + offset
        if bias is not None and not np.isfinite(bias := bias.astype(dtype.numpy)).all():
            return
        if scale is not None:
            weights = _scaled_weights(layer, scale)
            if weights is None:
                return
            constant = constant_op(weights)
            rewriter.name_after(constant, linear, "/folded_weights")
            scaled = copy_op(linear, [linear.operands[0], *constant.results])
            rewriter.replace(linear, scaled)
            self._scaled.add(scaled)
            product = scaled.results[0]
        if bias is None:
            rewriter.forward(op, [product])
            return
        constant = constant_op(TensorAttr.from_numpy(bias, dtype))
        rewriter.name_after(constant, op, "/bias")
        is_last = layer.channel_axis == _RANKS[linear.schema.name] - 1
        attrs = {"data_format": "NHWC" if is_last else "NCHW"}
        added = create_op("BiasAdd", [product, *constant.results], op.result_types[:1], attrs)
        rewriter.replace(op, added, [*added.results, *[None] * (len(op.results) - 1)])

    def _private_source(self, value: SSAValue) -> TFOp | None:
        """The op that gives a value to one user alone, maybe through a few Identity ops."""
        for _ in range(_MAX_DEPTH):
            op = value.owner
            if not isinstance(op, TFOp) or not self._rewriter.is_pure(op):
                break
            if not value.has_one_use() or self._rewriter.is_output(op):
                break
            if not isinstance(op, ops.IdentityOp):
                return op
            value = op.input
            if device_of(op) not in ("", device_of(value.owner)):
                break
        return None

    def _biased_layer(self, value: SSAValue) -> _Layer | None:
        op = self._private_source(value)
        if op is None or op.schema.name not in _ADDS:
            return self._layer(value)
        for product, term in (op.operands[:], op.operands[::-1]):
            if layer := self._layer(product):
                if op.schema.name != "BiasAdd":
                    bias = self._per_channel(term, layer)
                elif _channel_axis(op, _RANKS[layer.op.schema.name]) == layer.channel_axis:
                    bias = self._vector(term, layer)
                else:
                    return None
                return None if bias is None else layer._replace(bias=bias)
        return None

    def _layer(self, value: SSAValue) -> _Layer | None:
        op = self._private_source(value)
        if op is None or op.schema.name not in _RANKS:
            return None
        weights, rank = self._constant(op.operands[1]), _RANKS[op.schema.name]
        if weights is None or weights.data.dtype not in _FLOATS or len(weights.data.shape) != rank:
            return None
        shape = weights.data.shape
        if op.schema.name == "MatMul" and op.attr("transpose_b"):
            return _Layer(op, weights, 1, (shape[0], 1))
        count = 2 if op.schema.name == "DepthwiseConv2dNative" else 1
        return _Layer(op, weights, _channel_axis(op, rank), shape[-count:])

    def _vector(self, value: SSAValue, layer: _Layer) -> Array | None:
        constant = self._constant(value)
        if constant is None or constant.data.shape != (layer.channels,):
            return None
        return constant.numpy().astype(np.float64)

    def _per_channel(self, value: SSAValue, layer: _Layer) -> Array | None:
        """The value for each channel, of a constant that varies along no other axis."""
        constant, rank = self._constant(value), _RANKS[layer.op.schema.name]
        if constant is None or len(constant.data.shape) > rank:
            return None
        sizes = [1] * (rank - len(constant.data.shape)) + list(constant.data.shape)
        if sizes.pop(layer.channel_axis) not in (1, layer.channels) or set(sizes) != {1}:
            return None
        return np.broadcast_to(constant.numpy().reshape(-1).astype(np.float64), layer.channels)

    def _constant(self, value: SSAValue, depth: int = 0) -> TensorAttr | None:
        """A constant, or a short expression of constants, such as Keras's gamma * rsqrt(var)."""
        known = self._rewriter.constant(value)
        if known is None and value not in self._computed:
            self._computed[value] = self._compute(value, depth) if depth < _MAX_DEPTH else None
        return self._computed[value] if known is None else known

    def _compute(self, value: SSAValue, depth: int) -> TensorAttr | None:
        op = value.owner
        if not isinstance(op, TFOp) or len(op.results) != 1 or not self._rewriter.is_pure(op):
            return None
        operands = []
        for operand in op.operands:
            if (constant := self._constant(operand, depth + 1)) is None:
                return None
            operands.append(constant)
        results = fold_op(op, operands, DEFAULT_MAX_BYTES)
        return results[0] if results else None


def _channel_axis(op: TFOp, rank: int) -> int:
    return 1 if op.attr("data_format", "").startswith("NC") else rank - 1


def _scaled_weights(layer: _Layer, scale: Array) -> TensorAttr | None:
    weights, dtype = layer.weights, layer.weights.data.dtype
    if weights.is_splat and weights.size * dtype.itemsize > DEFAULT_MAX_BYTES:
        return None
    wide = widened(weights.numpy())
    scaled = (wide * scale.reshape(layer.channel_shape).astype(wide.dtype)).astype(
        dtype.numpy, copy=False
    )
    return TensorAttr.from_numpy(scaled, dtype) if np.isfinite(scaled).all() else None
