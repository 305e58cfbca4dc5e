"""Folding of inference-mode batch norm into the weights and bias of the layer before it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from xdsl.context import Context
from xdsl.dialects.builtin import ModuleOp
from xdsl.ir import Operation, SSAValue
from xdsl.passes import ModulePass

from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.ir.constants import TensorAttr
from tf_translate.dialect.kernels.arrays import Array, widened
from tf_translate.dialect.kernels.folding import DEFAULT_MAX_BYTES
from tf_translate.dialect.rewriting.editor import Editor, editors
from tf_translate.dialect.rewriting.nodes import Node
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
            for editor in editors(op):
                editor.sweep(_Folder(editor).visit)


class _Layer(NamedTuple):
    """A linear op with constant weights, whose result nothing but the batch norm reads."""

    node: Node
    weights: TensorAttr
    channel_axis: int
    channel_shape: tuple[int, ...]
    """The shape in which a value per channel broadcasts against the weights."""
    bias: Array | None = None

    @property
    def channels(self) -> int:
        return int(np.prod(self.channel_shape))


class _Folder:
    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self._scaled: set[Operation] = set()
        self._computed: dict[SSAValue, TensorAttr | None] = {}

    def visit(self, editor: Editor, node: Node) -> None:
        self._computed.clear()
        if node.kind in _FUSED and editor.is_pure(node):
            self._fold_fused(node)
        elif node.kind in ("Mul", "Add", "AddV2") and editor.is_pure(node):
            for value, other in (node.operands, node.operands[::-1]):
                layer = self._biased_layer(value)
                term = self._per_channel(other, layer) if layer else None
                if layer and term is not None:
                    if node.kind == "Mul":
                        self._fold(node, layer, term, None, [other])
                    elif layer.node.op in self._scaled:
                        self._fold(node, layer, None, term, [other])
                    return

    def _fold_fused(self, node: Node) -> None:
        value, *parameters = node.operands
        if node.tf.attr("is_training") or any(map(self._editor.uses.is_used, node.results[1:])):
            return
        layer = self._biased_layer(value)
        if layer is None or _channel_axis(node, _RANKS[layer.node.kind]) != layer.channel_axis:
            return
        vectors = [self._vector(parameter, layer) for parameter in parameters]
        known = [vector for vector in vectors if vector is not None]
        if len(known) == len(vectors):
            gamma, beta, mean, variance = known
            scale = gamma / np.sqrt(variance + node.tf.attr("epsilon"))
            self._fold(node, layer, scale, beta - mean * scale, parameters)

    def _fold(
        self,
        node: Node,
        layer: _Layer,
        scale: Array | None,
        offset: Array | None,
        sources: Sequence[SSAValue],
    ) -> None:
        """Replace `node`, which computes `layer * scale + offset`."""
        editor, linear = self._editor, layer.node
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
            value, old = linear.operands
            new = editor.add_constant(linear, weights, [old], "/folded_weights")
            editor.set_inputs(linear, [value, new], linear.controls)
            self._scaled.add(linear.op)
        if bias is None:
            editor.forward(node, linear.results)
        else:
            added = editor.add_constant(node, TensorAttr.from_numpy(bias, dtype), sources, "/bias")
            is_last = layer.channel_axis == _RANKS[linear.kind] - 1
            attrs = {"data_format": "NHWC" if is_last else "NCHW"}
            editor.replace(node, "BiasAdd", [linear.results[0], added], attrs, result_count=1)

    def _private_source(self, value: SSAValue) -> Node | None:
        """The op that gives a value to one user alone, maybe through a few Identity ops."""
        for _ in range(_MAX_DEPTH):
            node = Node.giving(value)
            if node is None or not (self._editor.is_pure(node) and self._editor.is_private(node)):
                break
            if node.kind != "Identity":
                return node
            value = node.operands[0]
            if node.device not in ("", source.device if (source := Node.giving(value)) else ""):
                break
        return None

    def _biased_layer(self, value: SSAValue) -> _Layer | None:
        node = self._private_source(value)
        if node is None or node.kind not in _ADDS:
            return self._layer(value)
        for product, term in (node.operands, node.operands[::-1]):
            if layer := self._layer(product):
                if node.kind != "BiasAdd":
                    bias = self._per_channel(term, layer)
                elif _channel_axis(node, _RANKS[layer.node.kind]) == layer.channel_axis:
                    bias = self._vector(term, layer)
                else:
                    return None
                return None if bias is None else layer._replace(bias=bias)
        return None

    def _layer(self, value: SSAValue) -> _Layer | None:
        node = self._private_source(value)
        if node is None or node.kind not in _RANKS:
            return None
        weights, rank = self._constant(node.operands[1]), _RANKS[node.kind]
        if weights is None or weights.data.dtype not in _FLOATS or len(weights.data.shape) != rank:
            return None
        shape = weights.data.shape
        if node.kind == "MatMul" and node.tf.attr("transpose_b"):
            return _Layer(node, weights, 1, (shape[0], 1))
        count = 2 if node.kind == "DepthwiseConv2dNative" else 1
        return _Layer(node, weights, _channel_axis(node, rank), shape[-count:])

    def _vector(self, value: SSAValue, layer: _Layer) -> Array | None:
        constant = self._constant(value)
        if constant is None or constant.data.shape != (layer.channels,):
            return None
        return constant.numpy().astype(np.float64)

    def _per_channel(self, value: SSAValue, layer: _Layer) -> Array | None:
        """The value for each channel, of a constant that varies along no other axis."""
        constant, rank = self._constant(value), _RANKS[layer.node.kind]
        if constant is None or len(constant.data.shape) > rank:
            return None
        sizes = [1] * (rank - len(constant.data.shape)) + list(constant.data.shape)
        if sizes.pop(layer.channel_axis) not in (1, layer.channels) or set(sizes) != {1}:
            return None
        return np.broadcast_to(constant.numpy().reshape(-1).astype(np.float64), layer.channels)

    def _constant(self, value: SSAValue, depth: int = 0) -> TensorAttr | None:
        """A constant, or a short expression of constants, such as Keras's gamma * rsqrt(var)."""
        known = self._editor.constant(value)
        if known is None and value not in self._computed:
            self._computed[value] = self._compute(value, depth) if depth < _MAX_DEPTH else None
        return self._computed[value] if known is None else known

    def _compute(self, value: SSAValue, depth: int) -> TensorAttr | None:
        node = Node.giving(value)
        if node is None or len(node.results) != 1 or not self._editor.is_pure(node):
            return None
        operands = []
        for operand in node.operands:
            if (constant := self._constant(operand, depth + 1)) is None:
                return None
            operands.append(constant)
        results = fold_op(node.tf, operands, DEFAULT_MAX_BYTES)
        return results[0] if results else None


def _channel_axis(node: Node, rank: int) -> int:
    return 1 if node.tf.attr("data_format", "").startswith("NC") else rank - 1


def _scaled_weights(layer: _Layer, scale: Array) -> TensorAttr | None:
    weights, dtype = layer.weights, layer.weights.data.dtype
    if weights.is_splat and weights.size * dtype.itemsize > DEFAULT_MAX_BYTES:
        return None
    wide = widened(weights.numpy())
    scaled = (wide * scale.reshape(layer.channel_shape).astype(wide.dtype)).astype(
        dtype.numpy, copy=False
    )
    return TensorAttr.from_numpy(scaled, dtype) if np.isfinite(scaled).all() else None
